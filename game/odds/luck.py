"""The percentile of a side's score among all possible outcomes of the same rolls."""

from cmath import rect
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import ceil, cos, log, pi, sqrt, tan

from game.odds.chances import TAIL_PROBABILITY
from game.odds.games import GAME_ODDS
from game.rules.dice import Roll, get_possible_rolls, is_thrown
from game.rules.match import Throw
from game.rules.totals import resolve_roll


def luck(throws: Sequence[Throw], side: int) -> float | None:
    """Return the chance that `side`'s rolls would score less, with ties counted half, or None if no rolls.

    Darts count their chart points once the side is in, bust or not, and the clock counts hits. The wind
    die and the double-out die are ignored.
    """
    roll_values: dict[Hashable, dict[Roll, int]] = {}
    counts: Counter[Hashable] = Counter()
    score = 0
    for throw in throws:
        position = throw.before
        if position.side == side and is_thrown(position.due):
            odds = GAME_ODDS[position.setup.game]
            key = odds.get_roll_value_key(position)
            if key not in roll_values:
                roll_values[key] = {
                    roll: odds.get_roll_value(position, roll) for roll in get_possible_rolls(position.due)
                }
            counts[key] += 1
            score += roll_values[key][resolve_roll(position.setup, throw.roll)]
    if not counts:
        return None
    return _compute_percentile(
        [(_compute_value_chances(roll_values[key]), count) for key, count in counts.items()], score
    )


def _compute_value_chances(roll_values: dict[Roll, int]) -> dict[int, float]:
    return {score: ways / len(roll_values) for score, ways in sorted(Counter(roll_values.values()).items())}


def _compute_percentile(rolls: list[tuple[dict[int, float], int]], score: int) -> float:
    """Return the mid-percentile of `score` in the sum of `rolls`, which are (chance by value, count) pairs.

    Inverts the sum's characteristic function. Sampling `step_count` angles is exact for totals
    within `2 * step_count` of `score`.
    """
    mean = sum(count * points * chance for die, count in rolls for points, chance in die.items())
    squared_ranges = sum(count * (max(die) - min(die)) ** 2 for die, count in rolls)
    max_deviation = sqrt(squared_ranges * log(2 / TAIL_PROBABILITY) / 2)  # by Hoeffding's inequality
    if abs(score - mean) > max_deviation:
        return float(score > mean)
    step_count = ceil((abs(score - mean) + max_deviation) / 2) + 1
    # Adjacent scores cancel as the angle grows, which bounds each later term by exp(-damping (1 - cos)).
    damping = sum(
        count * die[low] * die[high] for die, count in rolls for low, high in pairwise(die) if high == low + 1
    )
    total = 0.0
    for step in range(step_count):
        angle = pi * (step + 0.5) / step_count
        if damping * (1 - cos(angle)) > -log(TAIL_PROBABILITY / 10):
            break
        term = rect(1, -angle * score)
        for die, count in rolls:
            term *= sum([rect(chance, angle * points) for points, chance in die.items()]) ** count
        total += term.imag / tan(angle / 2)
    return min(1.0, max(0.0, 0.5 - total / (2 * step_count)))
