"""Distributions of the total of calm and windy arrows, including extra arrows."""

from array import array
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from math import comb, inf, log
from typing import NamedTuple

from game.odds.packing import ELEMENT_BITS, pack_integers, unpack_integers
from game.odds.slices import Sliced
from game.rules.arrows import ARROW_CHART, ARROWS_PER_END, apply_wind, earns_extra_arrow, is_windy_roll
from game.rules.dice import ONE_DIE, TWO_DICE
from game.rules.setup_fields import ChartChanges

WAYS = len(TWO_DICE)
# Fixed-point precision of a packed chance, with enough headroom to multiply it by WAYS.
_PRECISION_BITS = ELEMENT_BITS - WAYS.bit_length()
# The ways for this many arrows fit that precision without rounding.
_MAX_EXACT_ARROWS = int(log(1 << _PRECISION_BITS, WAYS))

_ELEMENT_MASK = (1 << ELEMENT_BITS) - 1
_MASK_BLOCK_SIZE = 256


class PackedDistribution:
    """The chance of each total from `low` up, as packed numerators over `denominator`, rounded down."""

    def __init__(self, low: int, packed: int, denominator: int) -> None:
        self.low, self.packed, self.denominator = low, packed, denominator

    @cached_property
    def weights(self) -> Sequence[float]:
        """The numerators as floats. Dividing a result by `denominator` is faster than dividing each."""
        return array("d", unpack_integers(self.packed).tolist())

    @cached_property
    def cumulative_weights(self) -> Sequence[float]:
        """The weight of less than each total, with the sum of all weights as the last element."""
        return array("d", [*accumulate(self.weights, initial=0.0)])

    def compute_chance_at_least(self, total: int) -> float:
        return sum(self.weights[max(0, total - self.low) :]) / self.denominator


class ArrowOutcomes(NamedTuple):
    min_points: int
    max_points: float  # infinite if extra arrows score
    packed_final_ways: int  # packed, indexed by points: the number of rolls that earn no extra arrow
    extra_points: tuple[int, ...]  # the points of each roll that earns an extra arrow


class ArrowTotals:
    """A cache of totals for one `chart` and `bonus`. The longest match needs about 1,500 entries."""

    def __init__(self, chart: ChartChanges, bonus: bool) -> None:
        self._chart, self._bonus = chart, bonus
        self._arrows: dict[bool, ArrowOutcomes] = {}
        self._cache = {(0, 0): PackedDistribution(0, 1 << _PRECISION_BITS, 1 << _PRECISION_BITS)}

    def get_arrow_outcomes(self, windy: bool) -> ArrowOutcomes:
        if windy not in self._arrows:
            final_ways = [0] * len(ARROW_CHART.scores)  # by points
            extra_points: list[int] = []
            for _key, rolls, landing, _standard_points in ARROW_CHART.build_rows(self._chart):
                points = apply_wind(landing, windy).points
                extra_count = sum(map(earns_extra_arrow, rolls)) if self._bonus else 0
                final_ways[points] += len(rolls) - extra_count
                extra_points += [points] * extra_count
            final_points = [points for points, ways in enumerate(final_ways) if ways]
            self._arrows[windy] = ArrowOutcomes(
                final_points[0],
                inf if any(extra_points) else final_points[-1],
                pack_integers(final_ways),
                tuple(extra_points),
            )
        return self._arrows[windy]

    def solve_total(self, calm_count: int, windy_count: int) -> Sliced[PackedDistribution]:
        """Add one arrow at a time, in an order that caches the totals needed later in the match."""
        missing = []
        while (calm_count, windy_count) not in self._cache:
            if calm_count + windy_count <= _MAX_EXACT_ARROWS and not self._bonus:
                self._cache[calm_count, windy_count] = self._compute_exact_total(calm_count, windy_count)
                break
            is_windy = not calm_count or windy_count % ARROWS_PER_END != 0
            missing.append((calm_count, windy_count, is_windy))
            calm_count, windy_count = (
                (calm_count, windy_count - 1) if is_windy else (calm_count - 1, windy_count)
            )
        distribution = self._cache[calm_count, windy_count]
        for calm_count, windy_count, is_windy in reversed(missing):
            distribution = self._cache[calm_count, windy_count] = _add_arrow(
                distribution, self.get_arrow_outcomes(is_windy)
            )
            if self._bonus:  # without the bonus, even the longest match fits in one slice
                yield
        return distribution

    def _compute_exact_total(self, calm_count: int, windy_count: int) -> PackedDistribution:
        packed = 1
        for is_windy, count in ((False, calm_count), (True, windy_count)):
            if count:
                packed *= self.get_arrow_outcomes(is_windy).packed_final_ways ** count
        denominator = WAYS ** (calm_count + windy_count)
        shift = _PRECISION_BITS - denominator.bit_length()
        return _trim_low_totals(0, packed << shift, denominator << shift)


@lru_cache(4)
def get_arrow_totals(chart: ChartChanges, bonus: bool) -> ArrowTotals:
    return ArrowTotals(chart, bonus)


def count_windy_ways(end_count: int) -> list[int]:
    """Return the number of ways for 0, 1, 2... of `end_count` ends to be windy."""
    windy_faces = sum(map(is_windy_roll, ONE_DIE))
    calm_faces = len(ONE_DIE) - windy_faces
    return [
        comb(end_count, count) * windy_faces**count * calm_faces ** (end_count - count)
        for count in range(end_count + 1)
    ]


@cache
def compute_windy_end_chances(end_count: int) -> tuple[float, ...]:
    """Return the chance that 0, 1, 2... of `end_count` ends are windy."""
    return tuple(ways / len(ONE_DIE) ** end_count for ways in count_windy_ways(end_count))


def _add_arrow(distribution: PackedDistribution, arrow: ArrowOutcomes) -> PackedDistribution:
    packed, denominator = distribution.packed * arrow.packed_final_ways, distribution.denominator
    if arrow.extra_points:
        packed = pack_integers(_add_extra_arrows(unpack_integers(packed).tolist(), arrow.extra_points))
    else:
        # One shift of the packed integer is much faster than dividing each element by WAYS.
        shift = (denominator * WAYS).bit_length() - _PRECISION_BITS
        block_count = packed.bit_length() // (ELEMENT_BITS * _MASK_BLOCK_SIZE) + 1
        packed = (packed >> shift) & _build_shift_mask(shift, block_count)
        denominator = denominator * WAYS >> shift
    return _trim_low_totals(distribution.low, packed, denominator)


def _trim_low_totals(low: int, packed: int, denominator: int) -> PackedDistribution:
    while not packed & _ELEMENT_MASK:
        low, packed = low + 1, packed >> ELEMENT_BITS
    return PackedDistribution(low, packed, denominator)


@lru_cache(16)
def _build_shift_mask(shift: int, block_count: int) -> int:
    """Return a mask that clears the bits which a right `shift` moves in from each next element."""
    return pack_integers(array("Q", [_ELEMENT_MASK >> shift]) * (block_count * _MASK_BLOCK_SIZE))


def _add_extra_arrows(ways: list[int], extra_points: tuple[int, ...]) -> list[int]:
    """Normalise `ways` in place, carrying each total's chance up by each of `extra_points`."""
    nonzero_points = [points for points in extra_points if points]
    roll_count = WAYS - extra_points.count(0)  # an extra-arrow roll of 0 points is equivalent to a reroll
    # Each extra arrow divides the chance by WAYS, so totals beyond this padding round to zero.
    ways += [0] * (max(extra_points) * ELEMENT_BITS // (WAYS.bit_length() - 1))
    for total, numerator in enumerate(ways):
        ways[total] = numerator = numerator // roll_count
        if numerator:
            for points in nonzero_points:
                ways[total + points] += numerator
    return ways
