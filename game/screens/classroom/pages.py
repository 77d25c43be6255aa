"""Splits a long list of names into pages that each fit a projector."""

from collections.abc import Sequence

from markupsafe import Markup

from game.app.effects import ScrollIntoView
from game.app.events import event
from game.app.model import Model
from game.i18n import _, format_number
from game.view.html.tags import button, join_markup, tag


@event
def scroll_to_page(model: Model, element_id: str) -> Model:
    return model.add_effects(ScrollIntoView(element_id))


def render_pages(id_prefix: str, pages: Sequence[Markup]) -> Markup:
    """Every page stays in the document, so scrolling and searching reach all of them."""
    if len(pages) < 2:
        return join_markup(pages)
    ids = [f"{id_prefix}-page-{index}" for index in range(len(pages))]
    buttons = (
        button(_("Page {number}", number=format_number(number)), scroll_to_page(element_id))
        for number, element_id in enumerate(ids, 1)
    )
    elements = (tag("div", page, id=element_id) for page, element_id in zip(pages, ids, strict=True))
    return tag("div", *elements, tag("p", *buttons, class_="pager"), class_="pages")
