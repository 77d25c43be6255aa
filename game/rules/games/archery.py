"""Dice archery. `game.rules.arrows` scores a roll, and `game.rules.shoot` plays the ends."""

from math import ceil

from game.i18n import _
from game.rules.arrows import ARROW_CHART, ARROW_SCORES, ARROWS_PER_END, MIN_SETS
from game.rules.chart import ROLLS_BY_TOTAL
from game.rules.errors import SetupError
from game.rules.setup_fields import Setup
from game.rules.shoot import Shoot, create_shoot

END_COUNTS = range(1, 25)
CHART = ARROW_CHART
ROLLS_BY_BARE_TOTAL = ROLLS_BY_TOTAL
TOSS_WINNER_CHOOSES = True


def create_opening_position(setup: Setup) -> Shoot:
    return create_shoot(setup)


def get_max_head_start(setup: Setup) -> int:
    return ARROWS_PER_END * ARROW_SCORES[-1] * (1 if setup.sets else setup.ends)


def lengthen_for_all_members(setup: Setup) -> Setup | None:
    required_ends = ceil(max(map(len, setup.sides)) / ARROWS_PER_END)
    guaranteed_ends = MIN_SETS if setup.sets else setup.ends
    return setup._replace(sets=False, ends=required_ends) if required_ends > guaranteed_ends else None


def validate_chart(setup: Setup) -> None:
    if len({row.landing for row in CHART.build_rows(setup.chart)}) == 1:
        raise SetupError(_("with this chart every total is worth the same, so a tie could never be broken"))
