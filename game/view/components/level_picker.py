"""The form field for a level of sums."""

from markupsafe import Markup

from game.app.events import Edit
from game.i18n import _
from game.sums.levels import Level, serialize_level
from game.view.html.fields import render_radio_group
from game.view.html.tags import tag
from game.view.sums_text import LEVEL_LABELS


def render_level_picker(legend: str, edit: Edit[str], selected_level: Level | None) -> Markup:
    """`edit` receives the chosen level as text, for `parse_level`."""
    labels = {serialize_level(level): _(label) for level, label in LEVEL_LABELS.items()}
    selected_text = "" if selected_level is None else serialize_level(selected_level)
    radio_group = render_radio_group(legend, edit, labels, selected_text)
    return tag("div", radio_group, class_="level-picker")
