"""Renders the model's dialog, and runs its preparation in time slices between events."""

from collections.abc import Callable
from time import perf_counter

from game.app.events import Event
from game.browser.callbacks import Task
from game.browser.forecast_worker import TASK_BUDGET_SECONDS
from game.browser.screen import Screen
from game.screens.registry import prepare_dialog, render_dialog_content, render_dialog_frame
from game.view.dialog import DialogContent, RenderContext


class DialogPresenter:
    def __init__(
        self, screen: Screen, get_context: Callable[[], RenderContext], dispatch: Callable[[Event], None]
    ) -> None:
        self.content: DialogContent | None = None
        self._screen, self._get_context, self._dispatch = screen, get_context, dispatch
        self._task = Task(self._continue_preparation)

    def refresh(self) -> None:
        context = self._get_context()
        if context.model.dialog is None:
            self.content = None
            self._task.cancel()
            self._screen.close_dialog()
            return
        is_prepared = _advance_preparation(context) is True
        self.content = render_dialog_content(context.model.dialog, context._replace(is_prepared=is_prepared))
        self._screen.show_dialog(self.content, render_dialog_frame(self.content, context.model))
        if not is_prepared:
            self._task.schedule()

    def _continue_preparation(self) -> None:
        outcome = _advance_preparation(self._get_context())
        if isinstance(outcome, Event):
            self._dispatch(outcome)
        elif outcome:
            self.refresh()
        else:
            self._task.schedule()


def _advance_preparation(context: RenderContext) -> Event | bool:
    """Prepare the dialog for one time budget. Return its final event if any, or else whether it is done."""
    if context.model.dialog is None:
        return True
    task, deadline = prepare_dialog(context.model.dialog, context.model), perf_counter() + TASK_BUDGET_SECONDS
    try:
        while perf_counter() < deadline:
            next(task)
    except StopIteration as stop:
        return stop.value if isinstance(stop.value, Event) else True
    return False
