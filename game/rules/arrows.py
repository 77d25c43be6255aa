"""Archery scoring: the ring of each roll, the wind die, the bonus arrow and set points."""

from game.rules.chart import MISS, ROLLS_BY_TOTAL_KEY, Chart, Landing
from game.rules.dice import Roll
from game.rules.setup_fields import ChartChanges

ARROWS_PER_END = 3
SET_POINTS_TO_WIN = 6
SET_POINTS_PER_SET = 2
MIN_SETS = SET_POINTS_TO_WIN // SET_POINTS_PER_SET
MIN_GOLD_POINTS = 9
ARROW_SCORES = tuple(range(11))

_RINGS = tuple(Landing("ring", points, points) if points else MISS for points in ARROW_SCORES)
ARROW_CHART = Chart(
    ROLLS_BY_TOTAL_KEY, lambda roll: sum(roll) - 2, lambda _roll, points: _RINGS[points], ARROW_SCORES
)


def get_arrow_landing(chart_changes: ChartChanges, roll: Roll, windy: bool = False) -> Landing:
    return apply_wind(ARROW_CHART.get_landings(chart_changes)[roll], windy)


def apply_wind(landing: Landing, windy: bool) -> Landing:
    """Return `landing`, or the next ring outwards if `windy`."""
    return _RINGS[landing.points - 1] if windy and landing.points else landing


def is_windy_roll(roll: Roll) -> bool:
    return roll[0] == 1


def earns_extra_arrow(roll: Roll) -> bool:
    """Return whether `roll` earns an extra arrow when the bullseye bonus is on."""
    return roll == (6, 6)


def add_set_points(set_points: tuple[int, ...], lead: int) -> tuple[int, int]:
    """Return `set_points` after a set that side 0 led by `lead`, which may be negative."""
    gained = SET_POINTS_PER_SET if lead > 0 else 1 if lead == 0 else 0
    return set_points[0] + gained, set_points[1] + SET_POINTS_PER_SET - gained


def is_set_match_over(set_points: tuple[int, ...]) -> bool:
    """Return whether a side has won, or both are one point short and must shoot off."""
    return max(set_points) >= SET_POINTS_TO_WIN or min(set_points) == SET_POINTS_TO_WIN - 1
