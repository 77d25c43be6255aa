"""Discrete probability distributions over the integers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from struct import unpack
from typing import NamedTuple

# A Fraction if the value is exact, otherwise a float within 1e-9.
Number = Fraction | float


class Distribution(NamedTuple):
    """`low + i` has chance `ways[i] / denominator`. Unless `is_exact`, `ways` is rounded and truncated."""

    low: int
    ways: Sequence[int]
    denominator: int
    is_exact: bool = True
    untruncated_mean: float | None = None  # set if truncating the tail would change the mean

    @property
    def high(self) -> int:
        return self.low + len(self.ways) - 1

    @property
    def values(self) -> list[int]:
        """The values with a nonzero chance."""
        return [value for value, ways in enumerate(self.ways, self.low) if ways]

    @property
    def mean(self) -> Number:
        if self.untruncated_mean is not None:
            return self.untruncated_mean
        return self._normalize(sum(value * ways for value, ways in enumerate(self.ways, self.low)))

    @property
    def median(self) -> int:
        return self.compute_quantile(0.5)

    def compute_quantile(self, chance: float) -> int:
        """Return the lowest value whose cumulative probability is at least `chance`."""
        cumulative = enumerate(accumulate(self.ways), self.low)
        return next((value for value, ways in cumulative if ways / self.denominator >= chance), self.high)

    def between(self, low: int, high: int) -> Number:
        """Return the chance of a value from `low` to `high` inclusive."""
        return self._normalize(sum(self.ways[max(0, low - self.low) : max(0, high + 1 - self.low)]))

    def chance(self, value: int) -> Number:
        return self.between(value, value)

    def at_least(self, value: int) -> Number:
        return self.between(value, self.high)

    def at_most(self, value: int) -> Number:
        return self.between(self.low, value)

    def plus(self, points: int) -> Distribution:
        """Return the distribution with `points` added to every value."""
        mean = None if self.untruncated_mean is None else self.untruncated_mean + points
        return self._replace(low=self.low + points, untruncated_mean=mean)

    def times(self, count: int) -> Distribution:
        """Return the sum of `count` independent samples, computed as a power of the packed `ways`."""
        denominator = self.denominator**count
        width = denominator.bit_length() // 8 + 1
        packed = int.from_bytes(b"".join([ways.to_bytes(width) for ways in self.ways])) ** count
        length = count * (len(self.ways) - 1) + 1
        ways = list(map(int.from_bytes, unpack(f"{width}s" * length, packed.to_bytes(width * length))))
        return Distribution(self.low * count, ways, denominator, self.is_exact)

    def _normalize(self, ways: int) -> Number:
        return Fraction(ways, self.denominator) if self.is_exact else ways / self.denominator


def build_distribution(values: Iterable[int]) -> Distribution:
    """Return the distribution of a uniform choice from `values`, which may repeat."""
    ways = Counter(values)
    return Distribution(min(ways), [ways[value] for value in range(min(ways), max(ways) + 1)], ways.total())


def mix_distributions(components: Sequence[tuple[int, Distribution]]) -> Distribution:
    """Return the mixture of (weight, distribution) `components`, which must share a denominator."""
    low, high = (
        min(component.low for _, component in components),
        max(component.high for _, component in components),
    )
    ways = [0] * (high - low + 1)
    for weight, component in components:
        for index, count in enumerate(component.ways, component.low - low):
            ways[index] += weight * count
    denominator = sum(weight * component.denominator for weight, component in components)
    return Distribution(low, ways, denominator, all(component.is_exact for _, component in components))
