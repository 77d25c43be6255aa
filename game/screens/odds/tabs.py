"""The four tabs of the odds screen, each with one or more pages. The lab's state is a `LabDialog`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from game.app.events import Edit, event
from game.app.model import Model
from game.i18n import _
from game.screens.odds.lab import restore_lab_dialog
from game.screens.odds.state import OddsDialog, restore_odds_dialog
from game.view.components.tabs import render_tabs
from game.view.dialog import DialogContent
from game.view.games import PRESENTATIONS
from game.view.html.fields import render_radio_group
from game.view.html.tags import tag

OddsTab = Literal["scores", "winning", "compare", "lab"]


def get_pages_by_tab(dialog: OddsDialog) -> dict[OddsTab, dict[str, str]]:
    """Return the page titles by page key, for each tab except the lab."""
    sections = PRESENTATIONS[dialog.draft.game].get_section_titles(dialog.parsed_options.setup)
    opening_page = {"winning": _("From the start")} if sections.pop("winning", None) else {}
    return {
        "scores": sections | {"ways": _("All 36 rolls")},
        "winning": opening_page | {"position": _("From any score")},
        "compare": {"compare": _("What if")},
    }


@event
def select_odds_tab(model: Model, tab: OddsTab) -> Model:
    model = model.close_dialog()  # saves the previous tab's input as a draft
    if tab == "lab":
        return model.open_dialog(restore_lab_dialog(model))
    dialog = restore_odds_dialog(model)
    pages = get_pages_by_tab(dialog)[tab]
    return model.open_dialog(dialog if dialog.page in pages else replace(dialog, page=next(iter(pages))))


def render_odds_screen(
    title: str, tab: OddsTab, pages: Mapping[str, str], page: str, select_page: Edit[str], content: Markup
) -> DialogContent:
    """Render the tab strip, a selector for `pages` if there are several, and the `content` of `page`."""
    titles: dict[OddsTab, str] = {
        # Translators: a short tab, about the chance of each score
        "scores": _("Scoring"),
        "winning": _("Winning"),
        "compare": _("What if"),
        "lab": _("Dice lab"),
    }
    selector = render_radio_group(titles[tab], select_page, pages, page) if len(pages) > 1 else ""
    tabs = render_tabs(
        _("Odds"),
        titles,
        tab,
        select_odds_tab,
        selector,
        tag("div", content, id=f"page-{page}", class_="odds-page"),
    )
    return DialogContent("odds", title, tag("div", tabs, class_="odds"), "full", is_printable=True)
