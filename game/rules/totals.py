"""Bare totals. A total stands for any roll that makes it, provided that all those rolls score alike."""

from functools import lru_cache

from game.i18n import _
from game.rules.dice import FACES, TOTALS, RecordedRoll, Roll
from game.rules.errors import RollError, quote_value
from game.rules.games import GAMES, get_landings
from game.rules.setup_fields import Setup


def resolve_roll(setup: Setup, roll: RecordedRoll) -> Roll:
    """Return faces that play as `roll` does. For a bare total they are arbitrary: never show them."""
    return _resolve_total(setup, roll) if isinstance(roll, int) else roll


def _resolve_total(setup: Setup, total: int) -> Roll:
    rolls_by_total = GAMES[setup.game].ROLLS_BY_BARE_TOTAL
    if total not in TOTALS:
        raise RollError(_("{total} is not a total of two dice, which make 2 to 12", total=quote_value(total)))
    if total not in rolls_by_total:
        raise RollError(_("a total of {total} is a double, so enter both dice", total=total))
    if not _has_equal_points(setup, rolls_by_total[total]):
        raise RollError(
            _(
                "on this chart the points for a total of {total} depend on the dice, so enter both",
                total=total,
            )
        )
    return rolls_by_total[total][0]


@lru_cache(4)
def accepts_all_totals(setup: Setup) -> bool:
    return get_accepted_totals(setup) == GAMES[setup.game].ROLLS_BY_BARE_TOTAL


def get_accepted_totals(setup: Setup) -> dict[int, tuple[Roll, ...]]:
    """Return the rolls of each bare total, except where the chart of `setup` gives them different points."""
    rolls_by_total = GAMES[setup.game].ROLLS_BY_BARE_TOTAL
    return {total: rolls for total, rolls in rolls_by_total.items() if _has_equal_points(setup, rolls)}


def get_separate_doubles(setup: Setup) -> list[Roll]:
    """Return the doubles that no bare total stands for, and that must be entered as faces."""
    rolls_by_total = GAMES[setup.game].ROLLS_BY_BARE_TOTAL
    return [(face, face) for face in FACES if (face, face) not in rolls_by_total.get(2 * face, ())]


def _has_equal_points(setup: Setup, rolls: tuple[Roll, ...]) -> bool:
    landings = get_landings(setup)
    return len({landings[roll].points for roll in rolls}) == 1
