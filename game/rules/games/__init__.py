"""The registry of games. Each is one module that implements `GameRules`."""

from collections.abc import Mapping
from typing import Protocol

from game.rules.chart import Chart, ChartRow, Landing
from game.rules.dice import Roll
from game.rules.games import archery, clock, darts
from game.rules.race import Race
from game.rules.setup_fields import Game, Setup
from game.rules.shoot import Shoot


class GameRules(Protocol):
    CHART: Chart
    ROLLS_BY_BARE_TOTAL: dict[int, tuple[Roll, ...]]  # the rolls that each accepted total stands for
    TOSS_WINNER_CHOOSES: bool  # to go first or second

    def create_opening_position(self, setup: Setup) -> Race | Shoot: ...

    def get_max_head_start(self, setup: Setup) -> int: ...

    def lengthen_for_all_members(self, setup: Setup) -> Setup | None:
        """Return `setup` with enough rounds for every team member to throw, or None if it has enough."""

    def validate_chart(self, setup: Setup) -> None:
        """Raise SetupError if a match with this chart might never end."""


GAMES: dict[Game, GameRules] = {"darts": darts, "clock": clock, "archery": archery}


def get_landings(setup: Setup) -> Mapping[Roll, Landing]:
    """Return the landing of each of the 36 rolls of two dice, without wind."""
    return GAMES[setup.game].CHART.get_landings(setup.chart)


def build_chart_rows(setup: Setup) -> list[ChartRow]:
    """Return the chart by pair or by total, as it is printed and edited."""
    return GAMES[setup.game].CHART.build_rows(setup.chart)
