"""The win chances at each point of a match, computed in slices between throws."""

from game.odds.chances import Chances
from game.odds.live import solve_chances
from game.odds.slices import Sliced
from game.record.history import History
from game.rules.dice import get_possible_rolls
from game.rules.match import Throw

MAX_GRAPH_STEPS = 128
# The probability mass that a graph point may omit: far less than a pixel.
GRAPH_TAIL = 1e-3
# A win is a comeback if the winner's chance fell below this fraction of their opening chance.
COMEBACK_RATIO = 0.4


class Forecast:
    """Solves, in order: the position at the cursor, the graph's points, and the winner's lowest chance."""

    def __init__(self) -> None:
        self._history: History | None = None
        self._chances: dict[int, Chances] = {}  # by roll count
        self._approximate: set[int] = set()  # roll counts solved only to GRAPH_TAIL
        self._graph_roll_counts: list[int] = []
        self._comeback_roll_count: int | None = None
        self._current_task: Sliced[None] | None = None
        self._background_task: Sliced[None] | None = None

    def set_history(self, history: History) -> None:
        """Switch to `history`, keeping the cached chances that are still valid for it."""
        previous, self._history = self._history, history
        has_same_setup = previous is not None and previous.setup == history.setup
        if previous is None or not has_same_setup or previous.throws is not history.throws:
            valid_count = (
                _count_common_throws(previous.throws, history.throws) + 1
                if previous and has_same_setup
                else 0
            )
            for roll_count in range(valid_count, len(previous.throws) + 1 if previous else 0):
                self._chances.pop(roll_count, None)
                self._approximate.discard(roll_count)
            self._graph_roll_counts = _select_graph_roll_counts(len(history.throws))
            self._comeback_roll_count = None
            self._background_task = self._solve_background(history)
        elif previous.cursor == history.cursor:
            return
        self._current_task = None if self.current_chances else self._solve_exactly(history, history.cursor)

    @property
    def current_chances(self) -> Chances | None:
        if self._history is None or self._history.cursor in self._approximate:
            return None
        return self._chances.get(self._history.cursor)

    def get_graph_points(self) -> list[tuple[int, Chances]]:
        """Return the graph's solved points as (roll count, chances), including undone rolls."""
        roll_counts = {*self._graph_roll_counts, self._history.cursor if self._history else 0}
        if self._comeback_roll_count is not None:
            roll_counts.add(self._comeback_roll_count)
        return [
            (roll_count, self._chances[roll_count])
            for roll_count in sorted(roll_counts & self._chances.keys())
        ]

    @property
    def is_complete(self) -> bool:
        """Whether the current chances and every point of the graph are known."""
        return self._current_task is None and all(map(self._chances.__contains__, self._graph_roll_counts))

    @property
    def is_idle(self) -> bool:
        return self._current_task is None and self._background_task is None

    @property
    def comeback_chance(self) -> float | None:
        """The winner's exact lowest chance, or None unless the match is over and was a comeback."""
        if self._history is None or self._comeback_roll_count is None:
            return None
        winner = self._history.position.winner
        return None if winner is None else self._chances[self._comeback_roll_count][winner]

    def run_slice(self) -> None:
        """Run one slice of the remaining work."""
        if self._current_task:
            if next(self._current_task, True):
                self._current_task = None
        elif self._background_task and next(self._background_task, True):
            self._background_task = None

    def _solve_exactly(self, history: History, roll_count: int) -> Sliced[None]:
        self._chances[roll_count] = yield from solve_chances(history.with_cursor(roll_count).position)
        self._approximate.discard(roll_count)

    def _solve_approximately(self, history: History, roll_count: int) -> Sliced[None]:
        if roll_count not in self._chances:
            chances = yield from solve_chances(history.with_cursor(roll_count).position, GRAPH_TAIL)
            if self._chances.setdefault(roll_count, chances) is chances:
                self._approximate.add(roll_count)
            yield

    def _solve_background(self, history: History) -> Sliced[None]:
        for roll_count in self._graph_roll_counts:
            yield from self._solve_approximately(history, roll_count)
        if not history.throws:
            # The opening needs fewer tables than play does. This builds the rest before the first throw.
            position = history.position
            yield from solve_chances(position.step(get_possible_rolls(position.due)[0]).after)
        elif (winner := history.throws[-1].after.winner) is not None:
            yield from self._solve_comeback(history, winner)

    def _solve_comeback(self, history: History, winner: int) -> Sliced[None]:
        def get_winner_chance(roll_count: int) -> float:
            return self._chances[roll_count][winner]

        roll_counts = range(len(history.throws))
        for roll_count in roll_counts:
            yield from self._solve_approximately(history, roll_count)
        # Any point within the approximation error of the lowest may be the true minimum.
        limit = min(map(get_winner_chance, roll_counts)) + 4 * GRAPH_TAIL
        candidates = [roll_count for roll_count in roll_counts if get_winner_chance(roll_count) <= limit]
        for roll_count in self._approximate.intersection([0, *candidates]):
            yield from self._solve_exactly(history, roll_count)
            yield
        lowest = min(candidates, key=get_winner_chance)
        if get_winner_chance(lowest) < COMEBACK_RATIO * get_winner_chance(0):
            self._comeback_roll_count = lowest


def _select_graph_roll_counts(length: int) -> list[int]:
    """Return roll counts, coarse to fine. Steps are powers of two, so a growing match keeps its points."""
    step, points = 1 << length.bit_length(), [length, 0]
    while step > 1 and length <= MAX_GRAPH_STEPS * step // 2:
        step //= 2
        points += range(step, length, 2 * step)
    return points


def _count_common_throws(previous: tuple[Throw, ...], current: tuple[Throw, ...]) -> int:
    # Histories share Throw objects up to their first difference, which is nearly always at the end.
    length = min(len(previous), len(current))
    while length and previous[length - 1] is not current[length - 1]:
        length -= 1
    return length
