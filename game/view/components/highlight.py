"""One notable fact on the result card."""

from markupsafe import Markup

from game.view.html.tags import tag


def render_highlight(title: str, *details: str) -> Markup:
    """Render `title` above `details`, each of which is text or a control."""
    return tag("li", tag("b", title), *(" " + tag("span", detail) for detail in details))
