"""Converts the points that a scorer wrote down back into a roll, by the chart in play."""

from functools import lru_cache

from game.i18n import _
from game.rules.dice import FACES, PAIRS, RecordedRoll, RollType
from game.rules.errors import RollError
from game.rules.games import GAMES, get_landings
from game.rules.match import Position, play_roll
from game.rules.setup_fields import Setup
from game.rules.totals import get_accepted_totals


def check_points_supported(setup: Setup) -> None:
    if setup.wind or setup.double_in or setup.double_out:
        raise RollError(_("With wind, double in or double out, points do not tell enough. Enter the dice."))


def resolve_points(position: Position, points: int) -> RecordedRoll:
    """Return the bare total, or else the only faces, that score `points` in `position`."""
    check_points_supported(position.setup)
    if position.due is RollType.ONE_DIE:
        if points not in FACES:
            raise RollError(_("one die is due here, and it cannot score {points}", points=points))
        return (points,)
    roll, *alternatives = _find_scoring_rolls(position.setup, points)
    if alternatives:
        after = play_roll(position, roll).after
        if any(play_roll(position, other).after != after for other in alternatives):
            raise RollError(
                _("the rolls that score {points} play differently; enter the dice", points=points)
            )
        if not isinstance(roll, int):
            raise RollError(_("several pairs of dice score {points}; enter the dice", points=points))
    return roll


@lru_cache(256)
def _find_scoring_rolls(setup: Setup, points: int) -> tuple[RecordedRoll, ...]:
    """Return the totals that score `points`, the standard chart's first, then the pairs outside them."""
    landings, standard_landings = get_landings(setup), GAMES[setup.game].CHART.get_landings(())
    totals = {
        total: rolls
        for total, rolls in get_accepted_totals(setup).items()
        if landings[rolls[0]].points == points
    }
    pairs = [
        pair for pair in PAIRS if landings[pair].points == points and pair not in totals.get(sum(pair), ())
    ]
    if not (totals or pairs):
        raise RollError(_("no roll of two dice scores {points}", points=points))
    return *sorted(totals, key=lambda total: standard_landings[totals[total][0]].points != points), *pairs
