"""The choices offered before the first roll: the game, and the computer as the opponent."""

from markupsafe import Markup

from game.app.events import event
from game.app.model import Model
from game.app.new_match import create_match_from_history
from game.i18n import _
from game.record.history import History
from game.rules.setup import Setup
from game.rules.setup_fields import Game
from game.screens.play.phase import get_phase
from game.screens.setup.fair_start import change_first_side
from game.screens.setup.lineup import Entrant, LineupDialog, Player, build_entrants
from game.view.games import PRESENTATIONS
from game.view.html.tags import EMPTY_MARKUP, button, tag, to_aria_boolean


def is_setup_editable(model: Model) -> bool:
    """Return False after the first roll, and for a fixture, whose setup belongs to its tournament."""
    return get_phase(model) == "start" and not model.match.fixture


@event
def select_game_tab(model: Model, game: Game) -> Model:
    """Start `game` with the same players. The previous game's options return with its tab."""
    match, previous = model.match, model.match.history.setup
    if not is_setup_editable(model) or game == previous.game:
        return model
    kept = next((other for other in model.tab_matches if other.history.setup.game == game), None)
    if kept and len(kept.history.setup.sides) != len(previous.sides):
        kept = None
    target = kept.head_start_target if kept else None
    options = kept.history.setup if kept else Setup(game)
    setup = options._replace(sides=previous.sides, team_names=previous.team_names)
    history = History(change_first_side(setup, previous.first, target))
    selected = create_match_from_history(history, match.mode, model.environment)._replace(
        toss_winner=match.toss_winner, head_start_target=target, url_key=kept.url_key if kept else ""
    )
    others = (other for other in model.tab_matches if other.history.setup.game != previous.game)
    return model.show_match(selected)._replace(tab_matches=(match, *others))


def render_game_tabs(model: Model) -> Markup:
    if not is_setup_editable(model):
        return EMPTY_MARKUP
    tabs = (
        button(
            _(presentation.NAME),
            select_game_tab(game),
            id=f"game-{game}",
            role="tab",
            aria_selected=to_aria_boolean(game == model.match.history.setup.game),
        )
        for game, presentation in PRESENTATIONS.items()
    )
    return tag("div", *tabs, class_="game-tabs", role="tablist", aria_label=_("Game"))


def can_toggle_computer(model: Model) -> bool:
    """Return whether one person faces one unnamed opponent, so that toggling discards no name."""
    if not is_setup_editable(model):
        return False
    match build_entrants(model.match.history.setup, model.match.mode):
        case (Entrant(is_computer=False), Entrant(players=(Player(name=""),), team_name="")):
            return True
    return False


@event
def toggle_computer(model: Model) -> Model:
    """Replace the second player with the computer, or the computer with a person."""
    if not can_toggle_computer(model):
        return model
    match = model.match
    person, opponent = build_entrants(match.history.setup, match.mode)
    lineup = LineupDialog((person, opponent._replace(is_computer=not opponent.is_computer)))
    match = match.replace_history(match.history.with_names(lineup.sides, lineup.team_names))
    match = match.with_mode(lineup.build_mode(match.mode))
    if match.is_computer_turn:
        # The computer would roll at once, before the person could choose anything else.
        setup = change_first_side(match.history.setup, 0, match.head_start_target)
        match = match.replace_history(History(setup))._replace(toss_winner=None)
    return model.show_match(match)
