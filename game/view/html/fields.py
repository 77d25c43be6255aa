"""Form controls and dialog parts. Editing a field dispatches its `Edit` with the field's value."""

from collections.abc import Mapping

from markupsafe import Markup

from game.app.events import Edit, Event
from game.view.html.tags import EMPTY_MARKUP, get_event_attributes, tag, to_aria_boolean, void_tag
from game.view.match_text import to_sentence


def render_form(submit_event: Event, *children: str, **attributes: object) -> Markup:
    return tag(
        "form", *children, novalidate=True, **get_event_attributes(submit_event, "submit"), **attributes
    )


def _get_edit_attributes(event: Event) -> dict[str, object]:
    name = " ".join(map(str, [event.name, *event.arguments]))
    return {"name": name, "autocomplete": "off", **get_event_attributes(event, "edit")}


def render_input(edit: Edit[str], **attributes: object) -> Markup:
    return void_tag("input", **_get_edit_attributes(edit.event), **{"type": "text", **attributes})


def render_number_input(edit: Edit[str], text: str, is_invalid: bool = False, **attributes: object) -> Markup:
    invalid = to_aria_boolean(True) if is_invalid else None
    return render_input(
        edit, inputmode="numeric", value=text, dir="ltr", class_="number", aria_invalid=invalid, **attributes
    )


def render_checkbox(
    label: str, edit: Edit[bool], is_checked: bool, explanation: str = "", **attributes: object
) -> Markup:
    control = void_tag(
        "input", type="checkbox", checked=is_checked, **_get_edit_attributes(edit.event), **attributes
    )
    return tag(
        "label", control, tag("span", label, explanation and tag("small", explanation)), class_="check"
    )


def render_fieldset(legend: str, *children: str, **attributes: object) -> Markup:
    return tag("fieldset", tag("legend", legend), *children, **attributes)


def render_radio_group(
    legend: str, edit: Edit[str], labels: Mapping[str, str], selected_value: str, footer: str = ""
) -> Markup:
    radios = (
        tag(
            "label",
            render_input(edit, type="radio", value=value, checked=value == selected_value),
            tag("span", label),
        )
        for value, label in labels.items()
    )
    return render_fieldset(legend, tag("div", *radios, class_="choices"), footer)


def render_textarea(label: str, edit: Edit[str], value: str, **attributes: object) -> Markup:
    # The HTML parser drops a newline that directly follows the opening tag.
    control = tag(
        "textarea",
        "\n",
        value,
        spellcheck="false",
        **_get_edit_attributes(edit.event),
        **{"rows": 6, **attributes},
    )
    return tag("label", tag("span", label), control, class_="stacked")


def render_note(*children: str) -> Markup:
    return tag("p", *children, class_="note")


def render_error_notice(message: str, **attributes: object) -> Markup:
    return tag("p", to_sentence(message), class_="notice transient-error", **attributes)


def render_error_note(error: str, fallback: str = "") -> Markup:
    """Return `error` as an alert or, if it is empty, `fallback` as a note."""
    if error:
        return tag("p", to_sentence(error), class_="note error", role="alert")
    return render_note(fallback) if fallback else EMPTY_MARKUP


def render_action_bar(*buttons: str) -> Markup:
    return tag("div", *buttons, class_="actions")


def render_tiles(*buttons: str) -> Markup:
    return tag("div", *buttons, class_="tiles")


def render_submit_button(label: str) -> Markup:
    return tag("button", label, type="submit", class_="primary")
