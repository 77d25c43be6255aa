"""The distribution of one side's finishing turn, computed forward from one start state."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from game.odds.packing import ELEMENT_BITS, pack_integers, unpack_integers
from game.odds.slices import Sliced, resumable_cache
from game.rules.countdown import DARTS_PER_TURN, Countdown, get_remaining
from game.rules.turn_table import TURN_WAYS, TurnTable, get_turn_table

# A chance of 1 in fixed point, with enough headroom to multiply it by TURN_WAYS.
FIXED_POINT_ONE: int = 1 << (ELEMENT_BITS - TURN_WAYS.bit_length())
STATES_PER_SLICE = 16


def solve_turn_table(countdown: Countdown, state: int) -> Sliced[TurnTable]:
    """Return the turn table of `countdown`, extended up to `state`."""
    table = get_turn_table(countdown)
    for lower in range(STATES_PER_SLICE, get_remaining(state), STATES_PER_SLICE):
        if lower not in table.dart_ways:
            table.extend_to(lower)
            yield
    table.extend_to(state)
    return table


@resumable_cache(32)
def solve_finishing_turns(countdown: Countdown, start: int) -> Sliced[Sequence[int]]:
    """Return the chance of finishing in turn 1, 2, 3..., as numerators over FIXED_POINT_ONE."""
    table = yield from solve_turn_table(countdown, start)
    by_turn: Sequence[int] = ()
    for _state, by_turn in _iter_turn_starts(table, start):  # noqa: B007  # the last state is zero
        yield
    return by_turn[1:]


def solve_unfinished_chances(countdown: Countdown, start: int) -> Sliced[list[float]]:
    """Return the chance of being unfinished after 0, 1, 2... turns."""
    tail_sums = list(accumulate(reversed((yield from solve_finishing_turns(countdown, start)))))
    return [numerator / tail_sums[-1] for numerator in reversed(tail_sums)]


def _iter_turn_starts(table: TurnTable, start: int) -> Iterator[tuple[int, Sequence[int]]]:
    """Yield each state from `start` down, with its chance after 0, 1, 2... turns.

    State 0 is last, with the chance of first reaching it in each turn.
    """
    table.validate_state(start)
    # Indexed by darts thrown - 1, then by state: the packed chances by turn, times the number of ways.
    arrivals: list[dict[int, int]] = [defaultdict(int) for _ in range(DARTS_PER_TURN)]
    for state in dict.fromkeys([start, *range(get_remaining(start), -1, -1)]):
        dart = table.dart_ways[state]
        arrived = [after_darts.pop(state, 0) for after_darts in arrivals]
        if dart.miss:
            for thrown in range(1, DARTS_PER_TURN):
                arrived[thrown] += arrived[thrown - 1] * dart.miss
        entering = FIXED_POINT_ONE * TURN_WAYS if state == start else arrived[-1] << ELEMENT_BITS
        by_turn = _add_self_transitions(unpack_integers(entering), table.stay_ways[state])
        yield state, by_turn
        packed_starts = pack_integers(by_turn)
        for thrown, next_arrivals in enumerate(arrivals):
            packed_chances = (
                arrived[thrown - 1] + packed_starts * dart.miss**thrown if thrown else packed_starts
            )
            for ways, drops in dart.drops if packed_chances else ():
                weighted = ways * packed_chances
                for drop in drops:
                    next_arrivals[state - drop] += weighted


def _add_self_transitions(entering: Sequence[int], stay_ways: int) -> list[int]:
    """Add to `entering` the chance of remaining in the state, turn by turn until it rounds to zero."""
    if not stay_ways:
        return [(ways + TURN_WAYS // 2) // TURN_WAYS for ways in entering]
    occupancy = 0.0
    by_turn = [round(occupancy := (ways + stay_ways * occupancy) / TURN_WAYS) for ways in entering]
    while (occupancy := stay_ways * occupancy / TURN_WAYS) > 0.5:
        by_turn.append(round(occupancy))
    return by_turn
