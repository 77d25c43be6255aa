"""State transitions for one dart, counted by applying every possible roll to a countdown."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from game.rules.countdown import AWAITS_DOUBLE, BUST, Countdown, Dart, create_dart, resolve_double_out
from game.rules.dice import ONE_DIE, TWO_DICE, RollType, get_possible_rolls

# One die, two dice, and one die followed by the double-out die all divide evenly into this many ways.
WAYS = len(TWO_DICE)


class DartWays(NamedTuple):
    """Outcome counts out of WAYS. `drops` groups the decreases in state by their count: (ways, decreases)."""

    bust: int
    miss: int
    drops: tuple[tuple[int, tuple[int, ...]], ...]
    awaits_double: int = 0  # also counted above, by the result of the double-out die

    def list_transitions(self, state: int) -> list[tuple[int, int]]:
        """Return (next state, ways) for each outcome from `state` that is not a bust."""
        transitions = [(state - drop, ways) for ways, drops in self.drops for drop in drops]
        return [*transitions, (state, self.miss)] if self.miss else transitions

    def compute_weighted_sum[Value: (int, float)](self, state: int, values: Mapping[int, Value]) -> Value:
        """Return the sum of `values` over the states below `state`, each weighted by its ways."""
        total: Value = 0
        for ways, drops in self.drops:
            subtotal: Value = 0
            for drop in drops:
                subtotal += values[state - drop]
            total += ways * subtotal
        return total


def count_dart_ways(countdown: Countdown, state: int) -> DartWays:
    darts, ways = _count_distinct_darts(countdown, countdown.get_roll_type(state))
    throw = countdown.apply_dart
    results = [throw(state, dart) for dart in darts]
    if AWAITS_DOUBLE not in results:
        return _count_ways(_to_drops(state, results), ways)
    awaiting_ways = sum(count for result, count in zip(results, ways, strict=True) if result == AWAITS_DOUBLE)
    results += [resolve_double_out(state, roll) for roll in ONE_DIE]
    return _count_ways(_to_drops(state, results), ways + (awaiting_ways // len(ONE_DIE),) * len(ONE_DIE))


def count_double_out_ways(state: int) -> DartWays:
    """Return the outcome counts of the double-out die alone, from `state`."""
    results = [resolve_double_out(state, roll) for roll in ONE_DIE]
    return _count_ways(_to_drops(state, results), (WAYS // len(ONE_DIE),) * len(ONE_DIE))


@lru_cache(8)
def _count_distinct_darts(countdown: Countdown, due: RollType) -> tuple[tuple[Dart, ...], tuple[int, ...]]:
    rolls = get_possible_rolls(due)
    counts = Counter(create_dart(countdown, roll) for roll in rolls)
    return tuple(counts), tuple(count * WAYS // len(rolls) for count in counts.values())


def _to_drops(state: int, results: list[int]) -> tuple[int, ...]:
    """Convert `results` to decreases, which most states share, so that `_count_ways` hits its cache."""
    return tuple([state - result if result >= 0 else result for result in results])


@lru_cache(256)
def _count_ways(drops: tuple[int, ...], ways: tuple[int, ...]) -> DartWays:
    ways_by_drop: dict[int, int] = {}
    for drop, count in zip(drops, ways, strict=True):
        ways_by_drop[drop] = ways_by_drop.get(drop, 0) + count
    bust, miss, awaits_double = (
        ways_by_drop.pop(BUST, 0),
        ways_by_drop.pop(0, 0),
        ways_by_drop.pop(AWAITS_DOUBLE, 0),
    )
    drops_by_ways: dict[int, tuple[int, ...]] = {}
    for drop, count in ways_by_drop.items():
        drops_by_ways[count] = (*drops_by_ways.get(count, ()), drop)
    return DartWays(bust, miss, tuple(drops_by_ways.items()), awaits_double)
