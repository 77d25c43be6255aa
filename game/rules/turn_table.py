"""Turn transitions from each state of a countdown, and the mean number of turns to finish.

The rules use these to reject an endless chart. The odds reuse them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf

from game.i18n import _
from game.rules.countdown import DARTS_PER_TURN, NOT_IN, Countdown, get_remaining
from game.rules.dart_ways import WAYS, DartWays, count_dart_ways
from game.rules.errors import SetupError

TURN_WAYS: int = WAYS**DARTS_PER_TURN
MAX_MEAN_TURNS = 150

_FINISHED = DartWays(bust=0, miss=WAYS, drops=())


class TurnTable:
    """Tables by state, filled on demand from zero upwards, since no roll leads to a higher state.

    `stay_ways` counts the ways out of TURN_WAYS that a turn ends in its initial state. `mean_turns` is
    infinite for a state that can reach one whose mean exceeds MAX_MEAN_TURNS.
    """

    def __init__(self, countdown: Countdown) -> None:
        self.countdown = countdown
        self.dart_ways = {0: _FINISHED}
        self.stay_ways = {0: 0}
        self._mean_sums: list[dict[int, float]] = [{0: 0.0} for _index in range(DARTS_PER_TURN)]
        self.mean_turns = self._mean_sums[0]
        self._bust_ways = [{0: 0} for _index in range(DARTS_PER_TURN)]  # by darts in hand - 1
        self._highest_state = 0

    def extend_to(self, state: int) -> None:
        while self._highest_state < get_remaining(state):
            self._highest_state += 1
            self._add_state(self._highest_state)
        if state not in self.dart_ways:
            self._add_state(state)

    def count_outcomes(self, state: int, dart_count: int) -> tuple[dict[int, int], int]:
        """Return the ways that `dart_count` darts from `state` reach each state, and the ways to bust."""
        ways_by_state = {state: 1}
        for _index in range(dart_count):
            previous, ways_by_state = ways_by_state, defaultdict(int)
            for start, count in previous.items():
                for end, ways in self.dart_ways[start].list_transitions(start):
                    ways_by_state[end] += count * ways
        return ways_by_state, WAYS**dart_count - sum(ways_by_state.values())

    def can_finish_from(self, state: int) -> bool:
        self.extend_to(state)
        return self.mean_turns[state] < inf

    def validate_state(self, state: int) -> None:
        """Raise SetupError if a game from `state` might be endless."""
        if self.can_finish_from(state):
            return
        while endless_states := [
            end
            for end in self.count_outcomes(state, DARTS_PER_TURN)[0]
            if end < state and self.mean_turns[end] == inf
        ]:
            state = min(endless_states)
        if self.stay_ways[state] == TURN_WAYS:
            raise SetupError(
                _("with this chart a side on {score} could never finish", score=get_remaining(state))
            )
        raise SetupError(
            _(
                "with this chart a side on {score} would need over {most} turns on average to finish",
                score=get_remaining(state),
                most=MAX_MEAN_TURNS,
            )
        )

    def _add_state(self, state: int) -> None:
        dart = self.dart_ways[state] = count_dart_ways(self.countdown, state)
        busts = self._bust_ways[0][state] = dart.bust
        for later_darts in range(1, DARTS_PER_TURN):
            lower_busts = dart.compute_weighted_sum(state, self._bust_ways[later_darts - 1])
            busts = self._bust_ways[later_darts][state] = (
                dart.bust * WAYS**later_darts + dart.miss * busts + lower_busts
            )
        stay_ways = self.stay_ways[state] = busts + dart.miss**DARTS_PER_TURN
        solve_state(state, dart, stay_ways, self._mean_sums, _compute_mean_turns)


@lru_cache(4)
def get_turn_table(countdown: Countdown) -> TurnTable:
    return TurnTable(countdown)


def list_states(max_state: int) -> list[int]:
    """Return every state of a game that starts at `max_state`, with any head start, in ascending order."""
    return [*range(1, get_remaining(max_state) + 1), *range(NOT_IN + 1, max_state + 1)]


def solve_state[Value: (int, float)](
    state: int,
    dart: DartWays,
    stay_ways: int,
    sums: Sequence[dict[int, Value]],
    solve: Callable[[Value, int], Value],
) -> None:
    """Compute the value of `state`, such as its mean turns, from the lower states, and store it in `sums`.

    `sums[n][state]` sums the final values over every way to throw n darts without a bust, so `sums[0]`
    holds the values themselves. `solve` receives that sum over turns that end lower, and `stay_ways`.
    """
    lower_sums: list[Value] = []
    for values in sums:
        weighted_sum = dart.compute_weighted_sum(state, values)
        lower_sums.append(
            weighted_sum + dart.miss * lower_sums[-1] if dart.miss and lower_sums else weighted_sum
        )
    value = sums[0][state] = solve(lower_sums[-1], stay_ways)
    for dart_count in range(1, len(sums)):
        sums[dart_count][state] = (
            lower_sums[dart_count - 1] + dart.miss**dart_count * value
            if dart.miss
            else lower_sums[dart_count - 1]
        )


def _compute_mean_turns(lower_sum: float, stay_ways: int) -> float:
    mean = (TURN_WAYS + lower_sum) / (TURN_WAYS - stay_ways) if stay_ways < TURN_WAYS else inf
    return mean if mean <= MAX_MEAN_TURNS else inf
