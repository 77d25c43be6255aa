"""Round the clock: hit the totals in order. The state is the number of totals still to hit."""

from game.rules.chart import ROLLS_BY_TOTAL, ROLLS_BY_TOTAL_KEY, Chart, Landing
from game.rules.countdown import Dart
from game.rules.dice import TOTALS, Roll, RollType
from game.rules.race import Race, create_race
from game.rules.setup_fields import Setup

CHART = Chart(ROLLS_BY_TOTAL_KEY, sum, lambda _roll, total: Landing("single", total, total))
ROLLS_BY_BARE_TOTAL = ROLLS_BY_TOTAL
TOSS_WINNER_CHOOSES = False


def get_target_total(left: int) -> int:
    return TOTALS[-left]


class ClockCountdown:
    def get_start_state(self, setup: Setup, side: int) -> int:
        return len(TOTALS) - setup.get_head_start(side)

    def get_roll_type(self, state: int) -> RollType:
        return RollType.TWO_DICE

    def apply_dart(self, state: int, dart: Dart) -> int:
        return state - 1 if dart.points == get_target_total(state) else state

    def get_landing(self, roll: Roll) -> Landing:
        return CHART.find_landing(roll, sum(roll))

    def get_score(self, left: int) -> int:
        return len(TOTALS) - left


COUNTDOWN = ClockCountdown()


def create_opening_position(setup: Setup) -> Race:
    return create_race(setup, COUNTDOWN)


def get_max_head_start(setup: Setup) -> int:
    return len(TOTALS) - 1


def lengthen_for_all_members(setup: Setup) -> Setup | None:
    return None


def validate_chart(setup: Setup) -> None:
    """Do nothing: this game has no custom chart."""
