"""The settings for the next draw."""

from collections.abc import Sequence
from random import Random
from typing import Annotated, NamedTuple

from game.classroom.tournaments.draw import (
    assign_teams,
    check_entrants,
    check_teams,
    draw_tournament,
    get_max_rounds,
)
from game.classroom.tournaments.tournament import Format, Rules, Tournament
from game.i18n import _
from game.record.stored_keys import StoredKey
from game.rules.errors import InputError
from game.rules.names import MAX_SIDES

TEAM_SIZES = range(1, 7)
TEAM_COUNTS = range(2, MAX_SIDES + 1)
DEFAULT_ROUND_COUNT = 3
LESSON_MINUTES = range(5, 241)


class Plan(NamedTuple):
    format: Annotated[Format, StoredKey("format")] = "knockout"
    team_size: Annotated[int, StoredKey("team_size")] = 1
    team_count: Annotated[int, StoredKey("team_count")] = 2  # for one match of the whole class
    league_rounds: Annotated[int, StoredKey("league_rounds")] = DEFAULT_ROUND_COUNT
    # None means the rules of the current match.
    rules: Annotated[Rules | None, StoredKey("rules")] = None
    # If true, a league's round count and game length come from `minutes`.
    is_timed: Annotated[bool, StoredKey("timed")] = False
    minutes: Annotated[int, StoredKey("minutes")] = 40
    # If true, a timed league keeps the game length in `rules`.
    is_length_fixed: Annotated[bool, StoredKey("fixed_length")] = False

    @property
    def is_timed_league(self) -> bool:
        return self.is_timed and self.format == "league"

    def check(self) -> None:
        has_two_sides = self.rules is None or len(self.rules.setup.sides) == 2
        has_valid_teams = self.team_size in TEAM_SIZES and self.team_count in TEAM_COUNTS
        if not (has_valid_teams and has_two_sides and self.minutes in LESSON_MINUTES):
            raise InputError(_("The save is damaged."))

    def count_entrants(self, name_count: int) -> int:
        """Return the number of entrants, or raise `InputError`. Spare pupils enlarge some teams by one."""
        count = self.team_count if self.format == "match" else name_count // self.team_size
        count = max(2, count)
        check_teams(name_count, count)
        check_entrants(self.format, count)
        return count

    def get_max_team_size(self, name_count: int) -> int:
        return -(-name_count // self.count_entrants(name_count))

    def count_rounds(self, entrant_count: int) -> int:
        league_rounds = max(1, min(self.league_rounds, get_max_rounds(entrant_count)))
        return {"knockout": (entrant_count - 1).bit_length(), "league": league_rounds}.get(self.format, 1)

    def create_tournament(self, names: Sequence[str], rules: Rules, rng: Random, now: float) -> Tournament:
        count = self.count_entrants(len(names))
        entrants = [(name,) for name in names] if count == len(names) else assign_teams(names, count, rng)
        return draw_tournament(self.format, entrants, self.count_rounds(count), rules, rng, now)


# Not the field defaults, which are what a plan stored without those fields means.
INITIAL_PLAN = Plan("league", is_timed=True)
