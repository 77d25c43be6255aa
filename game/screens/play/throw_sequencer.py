"""Sequences throws: the animation, the landing, the delay before the next roll, and the computer's turn."""

from collections.abc import Callable, Sequence
from typing import Protocol

from game.app.events import Event
from game.app.model import Model
from game.match.state import Match
from game.screens.play.pending_rolls import (
    get_computer_delay,
    get_roll_delay,
    has_virtual_dice,
    should_flush_rolls,
    split_by_roll,
)


class Timer(Protocol):
    @property
    def is_running(self) -> bool: ...
    def start(self, milliseconds: int) -> None: ...
    def stop(self) -> None: ...


class ThrowAnimator(Protocol):
    @property
    def allows_motion(self) -> bool: ...
    def start_throw(self, match: Match) -> int: ...
    def stop_throw(self) -> None: ...
    def show_moment(self, match: Match, just_landed: bool) -> int: ...


class ThrowSequencer:
    """Keeps `visible_model` behind the current model until the rolls that an event made have landed."""

    def __init__(
        self,
        get_model: Callable[[], Model],
        animator: ThrowAnimator,
        render: Callable[[Model], None],
        on_landed: Callable[[Sequence[Model]], None],
        create_timer: Callable[[Callable[[], None]], Timer],
        computer_timer: Timer,
    ) -> None:
        """`on_landed` receives one model per roll. `computer_timer` throws for the computer when it fires."""
        self.visible_model = get_model()
        self._get_model, self._animator = get_model, animator
        self._render, self._on_landed = render, on_landed
        self._pending: list[Match] = []  # the match after each roll that has yet to land
        self._landing_timer = create_timer(lambda: self._land_rolls(1, get_model()))
        self._next_throw_timer = create_timer(self._start_throw)
        self._computer_timer = computer_timer

    def handle_event(self, event: Event, previous: Model, current: Model) -> bool:
        """Return whether `event` made rolls. If it made none, the caller must call `refresh_view`."""
        if self._pending and should_flush_rolls(event, previous, current):
            self._land_rolls(len(self._pending), previous)
        if current.change_type != "roll" or current.match.history.cursor <= previous.match.history.cursor:
            return False
        self._pending = split_by_roll(previous.match, current.match)
        if has_virtual_dice(previous.match) and self._animator.allows_motion:
            self._start_throw()
        else:
            self._land_rolls(len(self._pending), current)
        return True

    def refresh_view(self) -> None:
        """Render the current model without its pending rolls, which are dropped if its history changed."""
        model = self._get_model()
        if self._pending and self._pending[-1].history is not model.match.history:
            self._pending = []
            self._stop_throw()
        self._show_model(model._replace(match=self.visible_model.match) if self._pending else model)

    def _start_throw(self) -> None:
        self._computer_timer.stop()
        self._landing_timer.start(self._animator.start_throw(self._pending[0]))

    def _stop_throw(self) -> None:
        self._landing_timer.stop()
        self._next_throw_timer.stop()
        self._animator.stop_throw()

    def _land_rolls(self, roll_count: int, model: Model) -> None:
        """Show the first `roll_count` pending rolls. `model` is the latest model that ends with them all."""
        landed, self._pending = self._pending[:roll_count], self._pending[roll_count:]
        if not self._pending:
            landed[-1] = model.match
        models = [model._replace(match=match, change_type="roll") for match in landed]
        self._stop_throw()
        self._show_model(models[-1])
        moment_rank = self._animator.show_moment(landed[-1], just_landed=True)
        if self._pending:
            self._next_throw_timer.start(get_roll_delay(moment_rank))
        self._on_landed(models)

    def _show_model(self, model: Model) -> None:
        self.visible_model = model
        self._render(model)
        if not model.match.is_computer_turn or model.dialog or self._pending:
            self._computer_timer.stop()
        elif model.change_type or not self._computer_timer.is_running:
            self._computer_timer.start(get_computer_delay(model, self._animator.allows_motion))
