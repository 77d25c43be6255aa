"""Writes markup to the DOM, updating only what has changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from markupsafe import Markup
from pyscript import document, window
from pyscript.ffi import to_js

from game.browser.callbacks import FrameCallback
from game.screens.match.sheet import SheetRow
from game.screens.play.frame import FRAME
from game.view.dialog import DialogContent


@cache
def get_element(element_id: str) -> Any:
    """Return an element of the static frame. These are never replaced, so they can be cached."""
    return document.documentElement if element_id == "html" else document.getElementById(element_id)


def _get_dialog_content() -> Any:
    return get_element("dialog-body").querySelector(".content")


class Screen:
    def __init__(self) -> None:
        self.root = get_element("game")
        self.root.innerHTML = str(FRAME)
        self._morph_children = window.doubleSix.morphChildren
        self._prevent_scroll = to_js({"preventScroll": True})
        self._region_markup: dict[str, str] = {}
        self._data_attributes: dict[tuple[str, str], str] = {}
        self._rows: list[SheetRow] = []
        self._dialog_name = ""
        self._parent_scroll_offsets: dict[str, float] = {}  # by dialog name
        self._centred_side = 0
        self._scroll_callback = FrameCallback(self._centre_column)

    def focus_root(self) -> None:
        self.root.focus(self._prevent_scroll)

    @contextmanager
    def preserve_focus(self) -> Iterator[None]:
        """Refocus a control that morphing moves, or focus the root if it is removed."""
        focused = document.activeElement
        focused_id = focused.id if self.root.contains(focused) else None
        yield
        if focused_id is not None and document.activeElement == document.body:
            (document.getElementById(focused_id) or self.root).focus(self._prevent_scroll)

    def update_regions(self, regions: Mapping[str, Markup]) -> None:
        for region, markup in regions.items():
            previous_markup = self._region_markup.get(region, "")
            if markup == previous_markup:
                continue
            self._region_markup[region] = markup
            if previous_markup and markup:
                self._morph_children(get_element(region), str(markup))
            else:
                get_element(region).innerHTML = str(markup)

    def set_data_attributes(self, element_id: str, **values: object) -> None:
        """Set `data-` attributes."""
        for name, value in values.items():
            if self._data_attributes.get((element_id, name)) != str(value):
                self._data_attributes[element_id, name] = str(value)
                get_element(element_id).setAttribute(f"data-{name}", str(value))

    def update_rows(self, rows: Sequence[SheetRow]) -> None:
        body = get_element("sheet-rows")
        previous_rows = self._rows
        if rows == previous_rows:
            return
        while previous_rows and rows and previous_rows[0].first_roll_index < rows[0].first_roll_index:
            body.deleteRow(0)
            previous_rows = previous_rows[1:]
        for _ in previous_rows[len(rows) :]:
            body.deleteRow(-1)
        for index, row in enumerate(rows):
            if index >= len(previous_rows):
                body.insertRow().innerHTML = str(row.cells)
            elif row.cells != previous_rows[index].cells:
                self._morph_children(body.rows.item(index), str(row.cells))
        self._rows = list(rows)

    def scroll_to_column(self, side: int) -> None:
        """Scroll the score sheet horizontally to centre the column of `side`."""
        self._centred_side = side
        self._scroll_callback.schedule()

    def _centre_column(self) -> None:
        box, headings = get_element("sheet-box"), get_element("sheet-head").rows.item(0).cells
        # A match with fewer sides may have started since the call was scheduled.
        if heading := headings.item(self._centred_side + 1):
            box.scrollLeft = heading.offsetLeft + (heading.offsetWidth - box.clientWidth) / 2

    def show_dialog(self, content: DialogContent, markup: Markup) -> None:
        dialog = get_element("dialog")
        is_new_dialog = content.name != self._dialog_name
        is_return = is_new_dialog and self._switch_dialog(content.name)
        self.set_data_attributes("dialog", name=content.name, size=content.size)
        focused = document.activeElement
        focus_key = focused.id, focused.getAttribute("name"), focused.getAttribute("value")
        open_details = list(dialog.querySelectorAll("details[open]"))
        self.update_regions({"dialog-body": markup})
        for details in open_details:
            details.open = True
        if not dialog.open:
            dialog.showModal()
        if is_new_dialog:
            document.getElementById("dialog-title").focus(self._prevent_scroll)
        else:
            self._restore_focus(*focus_key)
        if is_return:
            _get_dialog_content().scrollTop = self._parent_scroll_offsets.pop(content.name)

    def _switch_dialog(self, name: str) -> bool:
        """Return whether `name` is a dialog that the current one was opened from."""
        is_return = name in self._parent_scroll_offsets
        if self._dialog_name and not is_return:
            self._parent_scroll_offsets[self._dialog_name] = _get_dialog_content().scrollTop
        self._dialog_name = name
        self._region_markup.pop("dialog-body", None)
        return is_return

    def _restore_focus(self, element_id: str, name: str | None, value: str | None) -> None:
        """Morphing reuses the focused element for another control when controls are added or removed."""
        fields = list(document.getElementsByName(name)) if name else []
        control = document.getElementById(element_id) or next(
            (field for field in fields if len(fields) == 1 or field.getAttribute("value") == value), None
        )
        if control and get_element("dialog").contains(control):
            control.focus(self._prevent_scroll)
        elif not get_element("dialog").contains(document.activeElement):
            document.getElementById("dialog-title").focus(self._prevent_scroll)

    def close_dialog(self) -> None:
        if self._dialog_name:
            self._dialog_name, self._parent_scroll_offsets = "", {}
            self.set_data_attributes("dialog", name="")
            get_element("dialog").close()
            get_element("dialog-body").innerHTML = ""

    @property
    def live_region_id(self) -> str:
        """A modal dialog makes the page's own region inert."""
        return "dialog-announcer" if self._dialog_name else "announcer"
