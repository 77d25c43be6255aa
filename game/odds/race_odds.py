"""The odds of a match of darts or round the clock, before its first roll."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from game.odds.best_of import solve_match_endings
from game.odds.distribution import Distribution, Number, build_distribution
from game.odds.finishing import solve_finishing_turns
from game.odds.race_chances import create_opening_race, solve_chances_by_game
from game.odds.rolls import roll_distribution
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.countdown import DARTS_PER_TURN
from game.rules.dart_ways import WAYS, count_dart_ways
from game.rules.dice import TOTALS
from game.rules.games import clock, get_landings
from game.rules.race import Race, count_games_to_win
from game.rules.setup import Setup
from game.rules.sides import get_order_from
from game.rules.turn_table import get_turn_table

_STANDARD_DARTS = Setup()


class RaceOdds(NamedTuple):
    """`game_wins` and `match_wins` are in the first game's throwing order, starting with the opener."""

    turns: Distribution  # to finish one game, for the side with the smallest head start
    game_wins: Sequence[float]
    match_wins: Sequence[float]
    games: dict[int, float]  # the chance of each number of games in the match


def race_odds(setup: Setup) -> RaceOdds:
    return run_to_completion(solve_race(setup))


@resumable_cache(4)
def solve_race(setup: Setup) -> Sliced[RaceOdds]:
    turns = yield from solve_turns(setup)
    games = yield from solve_chances_by_game(setup)
    wins, lengths = yield from solve_match_endings(games, count_games_to_win(setup))
    order = get_order_from(setup.first, len(setup.sides))
    return RaceOdds(turns, [games[0][side] for side in order], [wins[side] for side in order], lengths)


def turns_to_finish(setup: Setup, side: int | None = None) -> Distribution:
    """Return the turns that `side` needs to finish a game; by default, for the smallest head start."""
    return run_to_completion(solve_turns(setup, side))


def solve_turns(setup: Setup, side: int | None = None) -> Sliced[Distribution]:
    race = create_opening_race(setup)
    ways = yield from solve_finishing_turns(race.countdown, _get_start_state(race, side))
    return Distribution(1, ways, sum(ways), is_exact=False, untruncated_mean=mean_turns(setup, side))


def mean_turns(setup: Setup, side: int | None = None) -> float:
    """Return the mean of `turns_to_finish` without computing the distribution."""
    race = create_opening_race(setup)
    table, start = get_turn_table(race.countdown), _get_start_state(race, side)
    table.validate_state(start)
    return table.mean_turns[start]


def _get_start_state(race: Race, side: int | None) -> int:
    return max(race.states) if side is None else race.states[side]


def turn_points(setup: Setup = _STANDARD_DARTS) -> Distribution:
    """Return the points of three two-dice darts, for a side that is in and cannot bust."""
    return roll_distribution(setup).times(DARTS_PER_TURN)


def compute_bed_hit_distribution(bed: str, setup: Setup) -> Distribution:
    """Return the distribution of hits (0 or 1) that one two-dice dart makes in `bed`, such as "single"."""
    return build_distribution(int(landing.bed == bed) for landing in get_landings(setup).values())


def compute_clock_hit_chances() -> dict[int, Fraction]:
    """Return the chance that one roll hits each target of round the clock, in playing order."""
    states = range(len(TOTALS), 0, -1)
    return {
        clock.get_target_total(state): 1 - Fraction(count_dart_ways(clock.COUNTDOWN, state).miss, WAYS)
        for state in states
    }


def compute_mean_clock_rolls() -> Number:
    """Return the mean roll count to go round the clock."""
    return sum(1 / chance for chance in compute_clock_hit_chances().values())
