"""The length of a match, in rolls and in turns."""

from itertools import accumulate

from game.odds.games import GAME_ODDS
from game.odds.match_turns import TurnChances
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.setup import Setup


def mean_rolls(setup: Setup) -> float:
    """Return the mean roll count of all sides, including wind and double-out dice but no shoot-off."""
    return run_to_completion(solve_mean_rolls(setup))


@resumable_cache(8)
def solve_mean_rolls(setup: Setup) -> Sliced[float]:
    return GAME_ODDS[setup.game].solve_mean_rolls(setup)


@resumable_cache(8)
def solve_match_turns(setup: Setup) -> Sliced[TurnChances]:
    return GAME_ODDS[setup.game].solve_match_turns(setup)


def solve_longest_match_turns(setup: Setup, match_count: int) -> Sliced[float]:
    """Return the mean turn count of the longest of `match_count` independent two-sided matches."""
    chances = yield from solve_match_turns(setup)
    return sum(1 - cumulative**match_count for cumulative in accumulate(chances))
