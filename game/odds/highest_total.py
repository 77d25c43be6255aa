"""The chance that each of several independent totals is highest. Tied sides share the win equally."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import cos, pi, prod, sumprod
from operator import truediv

from game.odds.arrow_totals import PackedDistribution
from game.odds.chances import TAIL_PROBABILITY
from game.odds.slices import Sliced

# A side's current score, and the distribution of its remaining points.
type ScoreProjection = tuple[int, PackedDistribution]


def compute_win_and_tie_chances(entry: ScoreProjection, rival_entry: ScoreProjection) -> tuple[float, float]:
    """Return the chances that `entry` ends above `rival_entry`, and equal to it."""
    (score, own), (rival_score, rival) = entry, rival_entry
    gap = score + own.low - rival_score - rival.low
    own_offset, rival_offset = max(0, -gap), max(0, gap)
    weights, denominator = own.weights[own_offset:], own.denominator * rival.denominator
    above_rival_max = sum(weights[max(0, len(rival.cumulative_weights) - rival_offset) :]) * rival.denominator
    ahead = above_rival_max + _sum_products(weights, rival.cumulative_weights[rival_offset:])
    return ahead / denominator, _sum_products(weights, rival.weights[rival_offset:]) / denominator


def _sum_products(first: Sequence[float], second: Sequence[float]) -> float:
    """Like `sumprod`, but ignores the excess of the longer sequence."""
    return sumprod(first[: len(second)], second[: len(first)])


def solve_highest_chances(entries: Sequence[ScoreProjection], tail: float) -> Sliced[Sequence[float]]:
    """Return each entry's win chance, omitting extreme winning totals whose chances sum to `tail`.

    Each side gets a tie-break u, uniform on [0, 1], so a rival is behind with chance P(below) + u P(equal).
    The product over the rivals is a polynomial in u, which Gauss-Legendre quadrature integrates exactly.
    """
    if len(entries) == 2:
        ahead, level = compute_win_and_tie_chances(*entries)
        return ahead + level / 2, 1 - ahead - level / 2
    windows = _compute_windows(entries, tail)
    shares = [0.0] * len(entries)
    for u, weight in _compute_gauss_points((len(entries) + 1) // 2):
        yield
        behind = [[below + u * equal for below, equal in zip(*window, strict=True)] for window in windows]
        all_behind = list(map(prod, zip(*behind, strict=True)))
        for index, ((_, own_equal), own_behind) in enumerate(zip(windows, behind, strict=True)):
            shares[index] += weight * sumprod(own_equal, map(truediv, all_behind, own_behind))
    denominator = _multiply_denominators(entries)
    return [share / denominator for share in shares]


def solve_no_tie_chance(entries: Sequence[ScoreProjection]) -> Sliced[float]:
    """Return the chance that there is no tie for first."""
    windows, weight = _compute_windows(entries, TAIL_PROBABILITY), 0.0
    for index, (_, equal) in enumerate(windows):
        rivals_below = [below for rival, (below, _) in enumerate(windows) if rival != index]
        weight += sum(map(prod, zip(equal, *rivals_below, strict=True)))
        yield
    return weight / _multiply_denominators(entries)


def _multiply_denominators(entries: Sequence[ScoreProjection]) -> int:
    return prod(distribution.denominator for _, distribution in entries)


def _compute_windows(
    entries: Sequence[ScoreProjection], tail: float
) -> list[tuple[list[float], list[float]]]:
    lows, highs = [], []
    for score, distribution in entries:
        cumulative, cutoff = (
            distribution.cumulative_weights,
            distribution.denominator * tail / (len(entries) + 1),
        )
        lows.append(score + distribution.low + bisect(cumulative, cutoff) - 1)
        highs.append(score + distribution.low + bisect(cumulative, cumulative[-1] - cutoff))
    return [_slice_window(entry, max(lows), max(highs)) for entry in entries]


def _slice_window(entry: ScoreProjection, low: int, high: int) -> tuple[list[float], list[float]]:
    """Return the weights of ending below, and equal to, each total in `range(low, high)`."""
    score, distribution = entry
    span = slice(low - score - distribution.low, high - score - distribution.low)
    below, equal = list(distribution.cumulative_weights[span]), list(distribution.weights[span])
    certain = float(distribution.denominator)
    return below + [certain] * (high - low - len(below)), equal + [0.0] * (high - low - len(equal))


@cache
def _compute_gauss_points(count: int) -> list[tuple[float, float]]:
    """Return `count` Gauss-Legendre (point, weight) pairs on [0, 1], exact below degree `2 * count`."""
    points = []
    for index in range(count):
        x, slope = cos(pi * (index + 0.75) / (count + 0.5)), 1.0
        for _ in range(6):  # Newton's method doubles the digits each time
            previous, value = 1.0, x
            for degree in range(2, count + 1):
                previous, value = value, ((2 * degree - 1) * x * value - (degree - 1) * previous) / degree
            slope = count * (x * value - previous) / (x * x - 1)
            x -= value / slope
        points.append(((1 + x) / 2, 1 / ((1 - x * x) * slope**2)))
    return points
