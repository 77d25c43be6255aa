"""Computes the forecast in short time slices, so that it never delays a throw."""

from collections.abc import Callable
from math import inf
from time import perf_counter

from game.app.forecast import Forecast
from game.browser.callbacks import Task, Timer
from game.odds.standard_openings import is_standard_setup
from game.record.history import History

# Time budgets in seconds: within an event handler, and for each task between events.
HANDLER_BUDGET_SECONDS = 0.004
TASK_BUDGET_SECONDS = 0.008
GRAPH_INTERVAL_SECONDS = 0.2


class ForecastWorker:
    def __init__(
        self, forecast: Forecast, show_chances: Callable[[], None], show_graph: Callable[[], None]
    ) -> None:
        self._forecast = forecast
        self._show_chances, self._show_graph = show_chances, show_graph
        self._timer = Timer(self._run_task)
        self._continuation = Task(self._run_task)
        self._is_enabled = False
        self._next_graph_time = 0.0

    def set_history(self, history: History | None) -> None:
        """Start computing the chances for `history`, or stop if it is None."""
        forecast = self._forecast
        self._is_enabled, self._next_graph_time = history is not None, 0.0
        if history is not None:
            forecast.set_history(history)
            deadline = inf if is_standard_setup(history.setup) else perf_counter() + HANDLER_BUDGET_SECONDS
            while forecast.current_chances is None and perf_counter() < deadline:
                forecast.run_slice()
        if not self._timer.is_running:
            self._timer.start(0)

    def _run_task(self) -> None:
        forecast = self._forecast
        if self._is_enabled:
            previous_progress, deadline = self._get_progress(), perf_counter() + TASK_BUDGET_SECONDS
            while not forecast.is_idle and perf_counter() < deadline:
                forecast.run_slice()
            if not forecast.is_idle:
                self._continuation.schedule()
            if previous_progress != self._get_progress():
                self._next_graph_time = 0.0
                self._show_chances()
        if perf_counter() >= self._next_graph_time:
            self._show_graph()
            self._next_graph_time = inf if forecast.is_complete else perf_counter() + GRAPH_INTERVAL_SECONDS

    def _get_progress(self) -> object:
        return self._forecast.current_chances, self._forecast.is_complete, self._forecast.comeback_chance
