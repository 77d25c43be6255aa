"""The fields of a setup and their defaults. `game.rules.setup` validates them."""

from typing import Literal, NamedTuple

Game = Literal["darts", "clock", "archery"]
Side = tuple[str, ...]
# The rows that differ from the standard chart, in its order, such as (("6-6", 25),).
ChartChanges = tuple[tuple[str, int], ...]


def get_default_name(side: int) -> str:
    """Return the untranslated name that records and links hold for `side`."""
    return f"Player {side + 1}"


class Setup(NamedTuple):
    """A match's game, sides and options. For external input use `make_setup`, which validates it."""

    game: Game = "darts"
    sides: tuple[Side, ...] = ((get_default_name(0),), (get_default_name(1),))
    first: int = 0
    start: int = 301
    double_out: bool = False
    best_of: int = 1
    ends: int = 6
    sets: bool = False
    wind: bool = False
    bonus: bool = False
    trailing_first: bool = False
    double_in: bool = False
    head_start: tuple[int, ...] = ()  # by side, or empty when no side has one
    chart: ChartChanges = ()
    team_names: tuple[str, ...] = ()  # by side with "" for none, or empty when no side has one

    def get_head_start(self, side: int) -> int:
        return self.head_start[side] if self.head_start else 0

    def get_team_name(self, side: int) -> str:
        return self.team_names[side] if self.team_names else ""

    def get_full_name(self, side: int) -> str:
        """Return the name of `side` for a file or a terminal, never shortened or translated."""
        return self.get_team_name(side) or " & ".join(self.sides[side])

    def without_names(self) -> Setup:
        """Return a copy with default player names and no team names."""
        names = map(get_default_name, range(sum(map(len, self.sides))))
        sides = tuple(tuple(next(names) for _ in side) for side in self.sides)
        return self._replace(sides=sides, team_names=())
