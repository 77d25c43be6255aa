"""The survival function of every state: the chance of being unfinished after 0, 1, 2... turns.

A side is unfinished after t + 1 turns if its first turn ends on a state that is unfinished after t.
That state is either lower, and already solved, or the same state, whose value for t was just computed.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise
from math import ceil, inf, log
from typing import NamedTuple

from game.odds.chances import TAIL_PROBABILITY
from game.odds.finishing import FIXED_POINT_ONE, solve_turn_table
from game.odds.packing import ELEMENT_BITS, pack_integers, unpack_integers
from game.odds.slices import Sliced, resumable_cache
from game.rules.countdown import DARTS_PER_TURN, Countdown
from game.rules.dart_ways import WAYS, count_double_out_ways
from game.rules.race import Race
from game.rules.turn_table import TURN_WAYS, TurnTable, list_states, solve_state

# Every dart may need a double-out die.
_MAX_ROLLS_PER_TURN = 2 * DARTS_PER_TURN


class SurvivalTable(NamedTuple):
    """`by_state` holds the chances for 0 to `turn_count` turns, as packed numerators over FIXED_POINT_ONE."""

    turn_table: TurnTable
    turn_count: int
    by_state: dict[int, int]

    def get_waiting_survival(self, state: int) -> list[float]:
        """Return the survival function of a side that is on `state` between turns."""
        self.turn_table.validate_state(state)
        return self._unpack_chances(self.by_state[state], 1)

    def compute_thrower_survival(self, race: Race) -> list[float]:
        """Return the survival function of `race.side`, whose first turn is the rest of the current one."""
        state = race.states[race.side]
        if race.awaits_double:
            packed, bust_ways, dart_count = 0, count_double_out_ways(state).bust, 1
        elif race.darts_thrown:
            dart_count = race.in_hand
            end_states, bust_ways = self.turn_table.count_outcomes(state, dart_count)
            packed = sum([ways * self.by_state[end_state] for end_state, ways in end_states.items()])
        else:
            return self.get_waiting_survival(state)
        return [
            1.0,
            *self._unpack_chances(
                packed + bust_ways * self.by_state[race.state_before_turn], WAYS**dart_count
            ),
        ]

    def _unpack_chances(self, packed: int, ways: int) -> list[float]:
        scale = 1 / (FIXED_POINT_ONE * ways)
        return [numerator * scale for numerator in unpack_integers(packed, self.turn_count + 1)]


@resumable_cache(3)
def solve_survival_table(countdown: Countdown, max_state: int, side_count: int) -> Sliced[SurvivalTable]:
    """Solve states up to `max_state`, for as many turns as bound the error by TAIL_PROBABILITY."""
    table = yield from solve_turn_table(countdown, max_state)
    states, tail = list_states(max_state), TAIL_PROBABILITY ** (1 / side_count)
    for state in states:
        if state not in table.dart_ways:
            table.extend_to(state)
            yield
    # Initial estimate: the largest mean, plus the turns until staying in one state has chance below `tail`.
    finishable = [state for state in states if table.mean_turns[state] < inf]
    max_stay_chance = max(map(table.stay_ways.__getitem__, finishable)) / TURN_WAYS
    turn_count = ceil(max(map(table.mean_turns.__getitem__, finishable)) + log(tail, max_stay_chance))
    while True:
        by_state = yield from _solve_states(table, dict.fromkeys(states, FIXED_POINT_ONE), turn_count)
        if max(by_state.values()) >> (turn_count * ELEMENT_BITS) <= tail * FIXED_POINT_ONE:
            return SurvivalTable(table, turn_count, by_state)
        turn_count += turn_count // 2


def solve_rolls_by_turn(survival: SurvivalTable, starts: Iterable[int]) -> Sliced[list[list[float]]]:
    """Return, for each of `starts`, the mean roll count of turn 1, 2, 3..., which is 0 once finished."""
    table, states = survival.turn_table, [state for state in survival.by_state if state]
    # The mean roll count of the rest of a turn, by darts in hand - 1 and then by state.
    by_darts_in_hand: list[dict[int, float]] = [{0: 0.0} for _ in range(DARTS_PER_TURN)]
    for state in states:
        dart = table.dart_ways[state]
        dart_rolls = by_darts_in_hand[0][state] = 1 + dart.awaits_double / WAYS
        for later_rolls, rolls in pairwise(by_darts_in_hand):
            later_sum = dart.compute_weighted_sum(state, later_rolls) + dart.miss * later_rolls[state]
            rolls[state] = dart_rolls + later_sum / WAYS
        yield
    scale = FIXED_POINT_ONE / _MAX_ROLLS_PER_TURN
    initial_values = {state: round(by_darts_in_hand[-1][state] * scale) for state in states}
    by_state = yield from _solve_states(table, initial_values, survival.turn_count)
    return [[numerator / scale for numerator in unpack_integers(by_state[start])] for start in starts]


def _solve_states(
    table: TurnTable, initial_values: Mapping[int, int], turn_count: int
) -> Sliced[dict[int, int]]:
    """Return, by state, the packed mean of `initial_values` over the states reached in 0, 1, 2... turns.

    A state that cannot finish gets 0, since a valid setup never starts a turn on one.
    """
    sums = [{0: 0} for _ in range(DARTS_PER_TURN)]
    # Rounding to nearest lets the errors of successive turns cancel.
    rounding_offset = pack_integers([TURN_WAYS // 2] * turn_count)

    def solve_turns(value: int, packed_lower: int, stay_ways: int) -> int:
        lower_ways = unpack_integers(packed_lower + rounding_offset, turn_count + 1)[:turn_count]
        if stay_ways:
            return pack_integers(
                [value, *[value := (ways + stay_ways * value) // TURN_WAYS for ways in lower_ways]]
            )
        return pack_integers([value, *[ways // TURN_WAYS for ways in lower_ways]])

    for state, initial_value in initial_values.items():
        can_finish = table.mean_turns[state] < inf
        solver = partial(solve_turns, initial_value) if can_finish else lambda _lower, _stay: 0
        solve_state(state, table.dart_ways[state], table.stay_ways[state], sums, solver)
        yield
    return sums[0]
