"""A timer that waits for the game to be visible."""

from collections.abc import Callable
from typing import Any

from js import IntersectionObserver

from game.browser.callbacks import Timer, create_callback
from game.browser.screen import get_element


class VisibilityTimer(Timer):
    """Once the delay has elapsed, calls `function` as soon as part of the game is in the viewport.

    No intersection is reported in a background tab, or in a frame that is hidden or scrolled out of view.
    """

    def __init__(self, function: Callable[[], object]) -> None:
        super().__init__(self._observe)
        self._on_visible = function
        self._observer = IntersectionObserver.new(create_callback(self._handle_entries))
        self._is_observing = False

    @property
    def is_running(self) -> bool:
        return self._is_observing or super().is_running

    def stop(self) -> None:
        super().stop()
        if self._is_observing:
            self._is_observing = False
            self._observer.disconnect()

    def _observe(self) -> None:
        self._is_observing = True
        self._observer.observe(get_element("game"))

    def _handle_entries(self, entries: Any, _observer: Any) -> None:
        if self._is_observing and entries.at(-1).isIntersecting:
            self.stop()
            self._on_visible()
