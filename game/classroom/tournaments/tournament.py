"""A tournament is its draw plus its results. `fixtures` derives everything else."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from game.record.stored_keys import StoredKey
from game.rules.games import GAMES
from game.rules.names import get_name_key
from game.rules.setup import Setup, Side
from game.sums.levels import Level

MAX_ENTRANTS = 64

# An entrant is an index into `Tournament.entrants`. A fixture's side may be one of these instead.
COMPUTER = -1
BYE = -2
UNDECIDED = -3

# A "round" is one round of separate matches, and a "match" has every entrant in it.
Format = Literal["knockout", "league", "round", "match"]
FORMATS: tuple[Format, ...] = ("knockout", "league", "round", "match")

Pairing = tuple[int, ...]
Pairings = tuple[Pairing, ...]


class Rules(NamedTuple):
    """The settings that apply to every fixture."""

    setup: Annotated[Setup, StoredKey("setup")] = Setup()  # has two sides, whose names are ignored
    real_dice: Annotated[bool, StoredKey("real_dice")] = False
    work_it_out: Annotated[Level, StoredKey("work_it_out")] = False
    has_toss: Annotated[bool, StoredKey("has_toss")] = True  # if false, `setup.first` opens

    @property
    def is_even(self) -> bool:
        """Whether both sides of a fixture have the same chance of winning."""
        return self.has_toss and not any(self.setup.head_start)

    def lengthen_for_team(self, team_size: int) -> Rules | None:
        """Return rules long enough for all `team_size` members to throw, or None if these already are."""
        team_setup = self.setup._replace(sides=(("",) * team_size,) * 2)
        lengthened = GAMES[team_setup.game].lengthen_for_all_members(team_setup)
        return lengthened and self._replace(setup=lengthened._replace(sides=self.setup.sides))


class LateEntry(NamedTuple):
    """A latecomer to a knock-out, who adds one fixture.

    N entrants have fixtures 1 to N - 1, so the added fixture's number equals `entrant` and no other changes.
    """

    entrant: Annotated[int, StoredKey("entrant")]
    # The slot that the added fixture's winner fills. 0 means that `entrant` replaced a BYE in the draw.
    fixture_number: Annotated[int, StoredKey("fixture_number")] = 0
    side_index: Annotated[int, StoredKey("side_index")] = 0


class Tournament(NamedTuple):
    format: Annotated[Format, StoredKey("format")]
    entrants: Annotated[tuple[Side, ...], StoredKey("entrants")]
    draw: Annotated[tuple[Pairings, ...], StoredKey("draw")]  # by round; a knock-out draws only its first
    # A draw from the first release has none until one of its matches begins.
    rules: Annotated[Rules | None, StoredKey("rules")] = None
    drawn_at: Annotated[float, StoredKey("drawn_at")] = 0
    seed: Annotated[int, StoredKey("seed")] = 0  # for a play-off
    # `winners` and `matches` use `Fixture.key`, which includes the sides, so no other entrant inherits them.
    winners: Annotated[Mapping[str, int], StoredKey("winners")] = {}
    # The ID of each match begun on this device.
    matches: Annotated[Mapping[str, str], StoredKey("matches")] = {}
    withdrawn: Annotated[tuple[int, ...], StoredKey("withdrawn")] = ()  # in order of withdrawal
    link: Annotated[str, StoredKey("link")] = ""  # a digest of the URL that created and resumes it
    late_entries: Annotated[tuple[LateEntry, ...], StoredKey("late_entries")] = ()
    # Latecomers who got no fixture and are on no class list. The next draw includes them.
    waiting_list: Annotated[tuple[Side, ...], StoredKey("waiting_list")] = ()

    @property
    def names(self) -> list[str]:
        return [name for entrant in self.entrants for name in entrant]

    @property
    def has_teams(self) -> bool:
        return any(len(entrant) > 1 for entrant in self.entrants)

    def rename_players(self, new_names: Mapping[str, str]) -> Tournament:
        """Apply `new_names`, except any that would duplicate another entrant's name."""
        owners = {get_name_key(name): name for name in self.names}
        allowed = {old: new for old, new in new_names.items() if owners.get(get_name_key(new), old) == old}
        return self._replace(
            entrants=tuple(tuple(allowed.get(name, name) for name in entrant) for entrant in self.entrants)
        )
