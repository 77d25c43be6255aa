"""Translates clicks, key presses and field input into events, with delegated listeners on the root."""

from typing import Any

from pyscript import document

from game.app.events import Edit, Event, parse_event
from game.app.messages import close_dialog
from game.browser.callbacks import add_listener
from game.browser.page import Page
from game.browser.screen import get_element
from game.browser.taps import DoubleTapFilter
from game.i18n import get_language
from game.screens.play.keys import CONFIRM_KEYS, KeyPress, get_key_event, normalize_key

TEXT_FIELD_SELECTOR = "textarea, select, input:not([type=checkbox], [type=radio])"


def _read_control_event(control: Any, attribute: str) -> Event:
    return parse_event(control.getAttribute(attribute), control.getAttribute("data-with") or None)


class InputHandler:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._is_focused_by_pointer = False

    def add_listeners(self) -> None:
        root = self._page.screen.root
        DoubleTapFilter(root)
        add_listener(root, "click", self._handle_click)
        add_listener(root, "pointerdown", self._handle_pointer_down)
        add_listener(root, "input", self._handle_input)
        add_listener(root, "submit", self._handle_submit)
        add_listener(document, "keydown", self._handle_key_down)
        add_listener(get_element("dialog"), "close", self._handle_dialog_close)

    def _handle_click(self, click: Any) -> None:
        target = click.target
        if control := target.closest("[data-do]"):
            self._activate_control(control)
        elif target.id == "dialog" and not target.querySelector("form"):
            # A tap on the backdrop of a form is usually accidental.
            self._page.dispatch(close_dialog())

    def _activate_control(self, control: Any) -> None:
        if control.getAttribute("aria-disabled") != "true":
            self._page.dispatch(_read_control_event(control, "data-do"))

    def _handle_pointer_down(self, _event: Any) -> None:
        self._is_focused_by_pointer = True

    def _handle_input(self, input_event: Any) -> None:
        field = input_event.target
        if field.hasAttribute("data-edit"):
            edit: Edit[object] = Edit(_read_control_event(field, "data-edit"))
            self._page.dispatch(edit.with_value(field.checked if field.type == "checkbox" else field.value))

    def _handle_submit(self, submission: Any) -> None:
        submission.preventDefault()
        self._page.dispatch(_read_control_event(submission.target, "data-submit"))

    def _handle_dialog_close(self, _event: Any) -> None:
        """Handle a close request that bypassed the model, such as a phone's Back button."""
        if self._page.session.model.dialog and not get_element("dialog").open:
            self._page.dispatch(close_dialog())

    def _handle_key_down(self, key_event: Any) -> None:
        # Autofill dispatches keydown events that have no `key`.
        key = normalize_key(getattr(key_event, "key", None) or "", getattr(key_event, "code", None) or "")
        if key == "tab":
            self._is_focused_by_pointer = False
        if (
            key_event.altKey
            or getattr(key_event, "isComposing", False)
            or (key != "escape" and key_event.target.closest(TEXT_FIELD_SELECTOR))
        ):
            return
        if key in ("arrowleft", "arrowright") and key_event.target.matches("[role=tab]"):
            self._select_adjacent_tab(
                key_event.target, is_forward=(key == "arrowright") != get_language().right_to_left
            )
            return
        if key in CONFIRM_KEYS and self._is_keyboard_focused_control(key_event.target):
            if key_event.repeat:
                key_event.preventDefault()
            return
        model, press = (
            self._page.session.model,
            KeyPress(key, key_event.ctrlKey or key_event.metaKey, key_event.shiftKey),
        )
        event = self._find_dialog_shortcut(press) if model.dialog else get_key_event(model, press)
        if event:
            key_event.preventDefault()
            if not key_event.repeat:
                self._page.dispatch(event)

    def _select_adjacent_tab(self, tab: Any, is_forward: bool) -> None:
        if neighbour := tab.nextElementSibling if is_forward else tab.previousElementSibling:
            neighbour.focus()
            self._activate_control(neighbour)

    @staticmethod
    def _find_dialog_shortcut(press: KeyPress) -> Event | None:
        """Return the event of the dialog's button whose `data-key` is `press.key`."""
        if press.key == "escape":
            return close_dialog()
        for control in () if press.command else get_element("dialog").querySelectorAll("[data-key]"):
            if (
                control.getAttribute("data-key") == press.key
                and control.getAttribute("aria-disabled") != "true"
            ):
                return _read_control_event(control, "data-do")
        return None

    def _is_keyboard_focused_control(self, target: Any) -> bool:
        """Space and Enter activate a control that has keyboard focus. After a click, they still throw."""
        return not self._is_focused_by_pointer and bool(target.closest("button, a, summary, input"))
