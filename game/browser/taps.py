"""Cancels the second click of a double tap in the capture phase, before any control receives it."""

from collections.abc import Hashable
from typing import Any

from pyscript import document

from game.browser.callbacks import add_listener, create_callback
from game.screens.play.taps import FINGER_PIXELS, MOUSE_PIXELS, Tap, TapGuard

CONTROL_SELECTOR = "[data-do], button, a, label, input, select, textarea, summary, dialog"
NEIGHBOUR_OFFSETS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def _get_control_key(target: Any) -> Hashable:
    control = target and target.closest(CONTROL_SELECTOR)
    if not control:
        return None
    control = getattr(control, "control", None) or control  # a label identifies its field
    attributes = [control.getAttribute(key) for key in ("data-do", "name", "data-with", "aria-label")]
    # A `data-repeats` button is meant to be tapped steadily, even when its label changes.
    is_named_by_text = control.localName in ("button", "a") and not control.hasAttribute("data-repeats")
    choice = control.getAttribute("value") if getattr(control, "type", "") == "radio" else ""
    return control.localName, *attributes, choice, control.textContent if is_named_by_text else ""


class DoubleTapFilter:
    def __init__(self, root: Any) -> None:
        self._guard = TapGuard()
        self._radius = MOUSE_PIXELS
        add_listener(root, "pointerdown", self._handle_pointer_down)
        root.addEventListener("click", create_callback(self._handle_click), True)

    def _handle_pointer_down(self, pointer_event: Any) -> None:
        self._radius = MOUSE_PIXELS if pointer_event.pointerType == "mouse" else FINGER_PIXELS

    def _handle_click(self, click: Any) -> None:
        # A click from the keyboard or a screen reader has a `detail` of 0.
        if not click.detail:
            return
        x, y, radius = click.clientX, click.clientY, self._radius
        neighbours = (
            document.elementFromPoint(x + radius * dx, y + radius * dy) for dx, dy in NEIGHBOUR_OFFSETS
        )
        tap = Tap(
            click.timeStamp,
            (x, y),
            radius,
            _get_control_key(click.target),
            frozenset(map(_get_control_key, neighbours)),
            is_after_match=bool(document.querySelector("[data-testid=result]")),
        )
        if not self._guard.accept_tap(tap):
            click.preventDefault()
            click.stopPropagation()
