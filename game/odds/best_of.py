"""Match win chances of a best-of match, from the win chances of its games."""

from collections.abc import Sequence
from itertools import product
from math import sumprod
from typing import NamedTuple

from game.odds.chances import Chances
from game.odds.slices import Sliced, resumable_cache
from game.rules.sides import add_at

type Tally = tuple[int, ...]  # games won, by side
# Win chances by game index, then by side. The sequence repeats once every side has opened.
type ChancesByGame = tuple[Chances, ...]

TALLIES_PER_SLICE = 32


class MatchEndings(NamedTuple):
    wins: Sequence[float]  # by side
    lengths: dict[int, float]  # the chance of each number of games


@resumable_cache(16)
def solve_match_endings(games: ChancesByGame, target_wins: int) -> Sliced[MatchEndings]:
    """Solve a match from 0-0. A tally's list index is the tally read as digits in base `target_wins`."""
    sides = range(len(games[0]))
    strides = [target_wins**side for side in reversed(sides)]
    tally_chances = [1.0] + [0.0] * (target_wins ** len(sides) - 1)
    wins = [0.0] * len(sides)
    lengths = dict.fromkeys(range(target_wins, (target_wins - 1) * len(sides) + 2), 0.0)
    for index, tally in enumerate(product(range(target_wins), repeat=len(sides))):
        game_count, chance = sum(tally), tally_chances[index]
        for side, game_chance in enumerate(games[game_count % len(games)]):
            if tally[side] + 1 == target_wins:
                wins[side] += chance * game_chance
                lengths[game_count + 1] += chance * game_chance
            else:
                tally_chances[index + strides[side]] += chance * game_chance
        if index % TALLIES_PER_SLICE == 0:
            yield
    return MatchEndings(wins, lengths)


def solve_match_chances(
    tally: Tally, current_game: Sequence[float], games: ChancesByGame, target_wins: int
) -> Sliced[Sequence[float]]:
    """Return the match win chances at `tally`, given the win chances of `current_game`."""
    return _compute_match_chances(
        tally, current_game, (yield from _solve_tally_table(games, target_wins)), target_wins
    )


@resumable_cache(3)
def _solve_tally_table(games: ChancesByGame, target_wins: int) -> Sliced[dict[Tally, Sequence[float]]]:
    table: dict[Tally, Sequence[float]] = {}
    for tally in product(reversed(range(target_wins)), repeat=len(games[0])):
        table[tally] = _compute_match_chances(tally, games[sum(tally) % len(games)], table, target_wins)
        yield
    return table


def _compute_match_chances(
    tally: Tally, game_chances: Sequence[float], table: dict[Tally, Sequence[float]], target_wins: int
) -> Sequence[float]:
    zeros = (0,) * len(tally)
    chances_by_winner = [
        add_at(zeros, side, 1) if win_count + 1 == target_wins else table[add_at(tally, side, 1)]
        for side, win_count in enumerate(tally)
    ]
    return [sumprod(game_chances, column) for column in zip(*chances_by_winner, strict=True)]
