"""Dice darts: the landing of each roll, and its effect on a score."""

from typing import NamedTuple

from game.rules.chart import MISS, ROLLS_BY_PAIR, ROLLS_BY_TOTAL, Bed, Chart, Landing
from game.rules.countdown import AWAITS_DOUBLE, BUST, NOT_IN, Dart
from game.rules.dice import Roll, RollType, is_double
from game.rules.race import Race, create_race
from game.rules.setup_fields import ChartChanges, Setup
from game.rules.turn_table import get_turn_table

START_SCORES = range(10, 1002)
MAX_ONE_DIE_SCORE = 12
TON = 100

_BULL = Landing("bull", 50, 50)
_MULTIPLIERS: dict[Bed, int] = {"single": 1, "double": 2, "treble": 3}
_LANDINGS = (
    MISS,
    _BULL,
    Landing("outer bull", 25, 25),
    *(
        Landing(bed, number, multiplier * number)
        for bed, multiplier in _MULTIPLIERS.items()
        for number in range(1, 21)
    ),
)


def _get_standard_points(roll: Roll) -> int:
    if roll == (6, 6):
        return _BULL.points
    return 3 * sum(roll) if is_double(roll) and roll != (1, 1) else sum(roll)


def _find_landing(roll: Roll, points: int) -> Landing:
    landings_by_bed = {landing.bed: landing for landing in _LANDINGS if landing.points == points}
    preferred_beds: tuple[Bed, ...] = ("treble", "double") if is_double(roll) else ("single", "treble")
    return next(landings_by_bed[bed] for bed in (*preferred_beds, *landings_by_bed) if bed in landings_by_bed)


CHART = Chart(
    ROLLS_BY_PAIR,
    _get_standard_points,
    _find_landing,
    tuple(sorted({landing.points for landing in _LANDINGS})),
)
# A double plays differently from other rolls of its total, so a bare total means two different faces.
ROLLS_BY_BARE_TOTAL = {
    total: non_doubles
    for total, rolls in ROLLS_BY_TOTAL.items()
    if (non_doubles := tuple(roll for roll in rolls if not is_double(roll)))
}
TOSS_WINNER_CHOOSES = False


class DartsCountdown(NamedTuple):
    chart: ChartChanges
    double_out: bool

    def get_start_state(self, setup: Setup, side: int) -> int:
        return setup.start - setup.get_head_start(side) + (NOT_IN if setup.double_in else 0)

    def get_roll_type(self, state: int) -> RollType:
        return RollType.ONE_DIE if state <= MAX_ONE_DIE_SCORE else RollType.TWO_DICE

    def apply_dart(self, state: int, dart: Dart) -> int:
        if state >= NOT_IN:
            return self.apply_dart(state - NOT_IN, dart) if dart.is_double else state
        left = state - dart.points
        if left == 0 and self.double_out and not dart.is_double:
            return AWAITS_DOUBLE if dart.dice_count == 1 else BUST
        return left if left >= 0 else BUST

    def get_landing(self, roll: Roll) -> Landing:
        return CHART.get_landings(self.chart)[roll] if len(roll) == 2 else Landing("single", roll[0], roll[0])

    def get_score(self, left: int) -> int:
        return left


def create_opening_position(setup: Setup) -> Race:
    return create_race(setup, DartsCountdown(setup.chart, setup.double_out))


def get_max_head_start(setup: Setup) -> int:
    return setup.start - START_SCORES[0]


def lengthen_for_all_members(setup: Setup) -> Setup | None:
    return None


def validate_chart(setup: Setup) -> None:
    race = create_opening_position(setup)
    for state in race.states:
        get_turn_table(race.countdown).validate_state(state)
