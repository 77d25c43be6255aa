"""Events that choose the opening side: swapping before the first roll, and a rematch."""

from game.app.events import event
from game.app.model import Model
from game.app.new_match import create_match_from_history
from game.app.series import compute_current_tallies
from game.match.state import Match
from game.record.history import History
from game.rules.games import GAMES
from game.rules.sides import get_opener
from game.screens.setup.fair_start import change_first_side


@event
def start_rematch(model: Model) -> Model:
    previous = model.match
    if not previous.is_over:
        return model
    setup = change_first_side(
        previous.history.setup, get_opener(previous.history.setup, 1), previous.head_start_target
    )
    match = create_match_from_history(History(setup), previous.mode, model.environment)._replace(
        url_key=previous.url_key, head_start_target=previous.head_start_target
    )
    saved = model.saved._replace(tallies_match_id=match.id, tallies=compute_current_tallies(model))
    return model.show_match(match)._replace(saved=saved)


def get_alternative_opener(match: Match) -> int | None:
    """Return the side that `change_opener` would select, or None if the opener cannot change."""
    setup = match.history.setup
    if match.history.cursor or len(setup.sides) == 1:
        return None
    if GAMES[setup.game].TOSS_WINNER_CHOOSES and match.toss_winner is not None:
        return get_opener(setup, -1) if setup.first == match.toss_winner else match.toss_winner
    return get_opener(setup, 1)


@event
def change_opener(model: Model) -> Model:
    """Restart with the other opener. A match with several undone rolls is kept under Past matches."""
    match = model.match
    first = get_alternative_opener(match)
    if first is None:
        return model
    setup = change_first_side(match.history.setup, first, match.head_start_target)
    swapped = create_match_from_history(History(setup), match.mode, model.environment)._replace(
        url_key=match.url_key,
        fixture=match.fixture,
        handout=match.handout,
        head_start_target=match.head_start_target,
        toss_winner=match.toss_winner if GAMES[setup.game].TOSS_WINNER_CHOOSES else None,
    )
    return model.show_match(swapped if len(match.history.throws) > 1 else swapped._replace(id=match.id))
