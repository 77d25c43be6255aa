"""HTML builders. Any value that is not already `Markup` is escaped."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from markupsafe import Markup, escape

from game.app.events import Event, serialize_arguments
from game.view.html.caching import memoize

EMPTY_MARKUP = Markup()

# Markup's constructor is Python code that looks for `__html__`, which a plain `str` never has.
_mark_safe: Callable[[str], Markup] = partial(str.__new__, Markup)


@memoize(256)
def _escape_text(text: str) -> str:
    return str(escape(text))


@memoize(4096)
def _render_attribute(key: str, value: object) -> str:
    if value is None or value is False:
        return ""
    name = key.rstrip("_").replace("_", "-")
    return f" {name}" if value is True else f' {name}="{escape(value)}"'


def _render_attributes(attributes: Mapping[str, object]) -> str:
    return "".join(map(_render_attribute, attributes, attributes.values()))


def _join_escaped(parts: Iterable[str], separator: str = "") -> str:
    return separator.join([part if type(part) is Markup else _escape_text(part) for part in parts])


@memoize(1024)
def tag(element: str, /, *children: str, **attributes: object) -> Markup:
    """`data_do` becomes `data-do` and `class_` `class`. True is bare; False and None are omitted."""
    content = _join_escaped(filter(None, children))
    return _mark_safe(f"<{element}{_render_attributes(attributes)}>{content}</{element}>")


def void_tag(element: str, /, **attributes: object) -> Markup:
    return _mark_safe(f"<{element}{_render_attributes(attributes)}/>")


def join_markup(parts: Iterable[str], separator: str = "") -> Markup:
    return _mark_safe(_join_escaped(parts, _escape_text(separator)))


@memoize(256)
def fill_markup(message: str, **placeholders: object) -> Markup:
    """Escape `message`, then fill it with `placeholders`, which may be markup."""
    return escape(message).format(**placeholders)


def render_visually_hidden(text: str) -> Markup:
    """Return `text` visually hidden, for screen readers only."""
    return tag("span", text, class_="visually-hidden")


def render_unbroken_scores(text: str) -> Markup:
    """Return `text` with each score such as "104–90" kept on one line."""
    parts = re.split(r"(\d+–\d+)", text)
    return join_markup(
        tag("span", part, class_="unbroken") if index % 2 else part for index, part in enumerate(parts)
    )


def get_event_attributes(event: Event, trigger: str = "do") -> dict[str, object]:
    """Return the attributes that dispatch `event` on `trigger`: "do" (a click), "edit" or "submit"."""
    return {f"data_{trigger}": event.name, "data_with": serialize_arguments(event)}


def button(label: str, event: Event, /, **attributes: object) -> Markup:
    return tag("button", label, type="button", **get_event_attributes(event), **attributes)


def to_aria_boolean(value: bool) -> str:
    """Return `value` as an ARIA attribute's string."""
    return "true" if value else "false"


def render_table(
    caption: str, headings: Sequence[str], rows: Iterable[Sequence[str]], **attributes: object
) -> Markup:
    """Return a table with `headings` as column headers and each row's first cell as its header."""
    columns = tag("tr", *(tag("th", cell, scope="col") for cell in headings))
    body = (
        tag("tr", tag("th", first, scope="row"), *(tag("td", cell) for cell in rest)) for first, *rest in rows
    )
    return tag("table", tag("caption", caption), tag("thead", columns), tag("tbody", *body), **attributes)


def render_scroller(label: str, content: Markup) -> Markup:
    """Wrap `content` in a focusable container, so that the keyboard can scroll its overflow."""
    return tag("div", content, class_="scroller", role="group", aria_label=label, tabindex=0)
