"""The tab strip that every screen with tabs uses."""

from collections.abc import Callable, Mapping

from markupsafe import Markup

from game.app.events import Event
from game.view.html.tags import button, tag, to_aria_boolean


def render_tabs[K: str](
    label: str, titles: Mapping[K, str], selected_key: K, create_event: Callable[[K], Event], *panel: str
) -> Markup:
    """Render a tab for each of `titles`, followed by `panel`, the content of the selected tab."""
    tabs = (
        button(
            title,
            create_event(key),
            role="tab",
            id=f"tab-{key}",
            aria_selected=to_aria_boolean(key == selected_key),
        )
        for key, title in titles.items()
    )
    return tag("div", *tabs, role="tablist", aria_label=label, class_="tabs") + tag(
        "div",
        *panel,
        role="tabpanel",
        aria_labelledby=f"tab-{selected_key}",
        id=f"panel-{selected_key}",
        class_="tab-panel",
    )
