"""The distribution of the length of a two-sided match, in turns of either side."""

from collections.abc import Sequence
from itertools import product, zip_longest
from math import sumprod

from game.odds.finishing import solve_unfinished_chances
from game.odds.race_chances import create_opening_race
from game.odds.shoot_chances import solve_final_set_scores
from game.odds.slices import Sliced
from game.rules.race import count_games_to_win
from game.rules.setup import Setup

type TurnChances = Sequence[float]  # the chance of ending after exactly 0, 1, 2... turns

_TAIL_PROBABILITY = 1e-9
_SUMS_PER_SLICE = 64


def solve_race_turns(setup: Setup) -> Sliced[TurnChances]:
    race, target_wins = create_opening_race(setup), count_games_to_win(setup)
    unfinished = []
    for state in race.states:
        unfinished.append((yield from solve_unfinished_chances(race.countdown, state)))
    games = [_compute_game_turns(unfinished, opener) for opener in range(2)]
    by_tally: dict[tuple[int, ...], TurnChances] = {(0, 0): [1.0]}
    finished: TurnChances = []
    for tally in product(range(target_wins), repeat=2):
        for winner, game_turns in enumerate(games[(setup.first + sum(tally)) % 2]):
            turns = yield from _solve_convolution(by_tally[tally], game_turns)
            next_tally = tuple(wins + (side == winner) for side, wins in enumerate(tally))
            if target_wins in next_tally:
                finished = _add_chances(finished, turns)
            else:
                by_tally[next_tally] = _add_chances(by_tally.get(next_tally, ()), turns)
    return finished


def solve_shoot_turns(setup: Setup) -> Sliced[TurnChances]:
    """A shoot-off's single arrows are not counted as turns."""
    endings = [(setup.ends, 1.0)]
    if setup.sets:
        scores = yield from solve_final_set_scores(setup)
        endings = [(set_count, chance) for (set_count, _points), chance in scores.items()]
    turns: TurnChances = []
    for end_count, chance in endings:
        turns = _add_chances(turns, [0.0] * (2 * end_count) + [chance])
    return turns


def _compute_game_turns(unfinished: Sequence[Sequence[float]], opener: int) -> list[list[float]]:
    """Return, by side, the chance of winning one game in exactly 0, 1, 2... turns."""
    by_winner = [[0.0], [0.0]]
    turn_counts, survival, side = [0, 0], [1.0, 1.0], opener
    while survival[0] * survival[1] > _TAIL_PROBABILITY:
        turn_counts[side] += 1
        remaining = unfinished[side][turn_counts[side]] if turn_counts[side] < len(unfinished[side]) else 0.0
        by_winner[side].append((survival[side] - remaining) * survival[1 - side])
        by_winner[1 - side].append(0.0)
        survival[side], side = remaining, 1 - side
    return by_winner


def _solve_convolution(first: TurnChances, second: TurnChances) -> Sliced[TurnChances]:
    padding = [0.0] * (len(first) - 1)
    padded, kernel, result = [*padding, *second, *padding], first[::-1], []
    for index in range(len(first) + len(second) - 1):
        result.append(sumprod(kernel, padded[index : index + len(first)]))
        if index % _SUMS_PER_SLICE == 0:
            yield
    return result


def _add_chances(first: TurnChances, second: TurnChances) -> TurnChances:
    return [left + right for left, right in zip_longest(first, second, fillvalue=0.0)]
