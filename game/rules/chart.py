"""Charts: the mapping from each roll of two dice to its bed and points."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from game.rules.dice import PAIRS, TOTALS, TWO_DICE, Roll, format_roll
from game.rules.setup_fields import ChartChanges

Bed = Literal["miss", "single", "double", "treble", "outer bull", "bull", "ring"]

ROLLS_BY_PAIR = {format_roll(pair): tuple(dict.fromkeys([pair, pair[::-1]])) for pair in PAIRS}
ROLLS_BY_TOTAL = {total: tuple(roll for roll in TWO_DICE if sum(roll) == total) for total in TOTALS}
ROLLS_BY_TOTAL_KEY = {str(total): rolls for total, rolls in ROLLS_BY_TOTAL.items()}


class Landing(NamedTuple):
    """`number` is the one on the dartboard's rim, a bull's points, or a target's ring from 1 to 10."""

    bed: Bed
    number: int
    points: int

    @property
    def is_bull(self) -> bool:
        """Inner or outer: a custom chart may make the bull worth 25."""
        return self.bed in ("bull", "outer bull")


MISS = Landing("miss", 0, 0)


class ChartRow(NamedTuple):
    key: str  # as the `chart` option names it: "1-2", or a total such as "7"
    rolls: tuple[Roll, ...]
    landing: Landing
    standard_points: int  # its points on the standard chart


class Chart:
    """A game's chart.

    `keys` maps each row's key to its rolls. `scores` are the points that a house rule may give a row.
    """

    def __init__(
        self,
        keys: Mapping[str, tuple[Roll, ...]],
        get_standard_points: Callable[[Roll], int],
        find_landing: Callable[[Roll, int], Landing],
        scores: tuple[int, ...] = (),
    ) -> None:
        self.keys, self.find_landing, self.scores = keys, find_landing, scores
        self.standard_points = {key: get_standard_points(rolls[0]) for key, rolls in keys.items()}
        self.get_landings = lru_cache(16)(self._compute_landings)

    def build_rows(self, changes: ChartChanges) -> list[ChartRow]:
        points = self.standard_points | dict(changes)
        return [
            ChartRow(key, rolls, self.find_landing(rolls[0], points[key]), self.standard_points[key])
            for key, rolls in self.keys.items()
        ]

    def _compute_landings(self, changes: ChartChanges) -> Mapping[Roll, Landing]:
        landings = {roll: row.landing for row in self.build_rows(changes) for roll in row.rolls}
        return {roll: landings[roll] for roll in TWO_DICE}
