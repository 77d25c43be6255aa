"""Fills the print-only element with the open dialog if that is printable, and otherwise with the match."""

from pyscript import window

from game.app.effects import PrintPage
from game.browser.page import Page
from game.browser.screen import get_element
from game.match.state import Match
from game.screens.registry import render_dialog_paper
from game.screens.share.paper import (
    FONT_SIZES,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    get_candidate_font_sizes,
    render_match_paper,
)

PIXELS_PER_POINT = 96 / 72


def print_page(effect: PrintPage, page: Page) -> None:
    prepare_printout(page)
    window.print()


def prepare_printout(page: Page) -> None:
    model, printout = page.session.model, get_element("paper")
    printout.style.fontSize = f"{FONT_SIZES[0]}pt"
    if markup := render_dialog_paper(model):
        printout.innerHTML = str(markup)
    elif page.dialog_content and page.dialog_content.is_printable:
        printout.innerHTML = get_element("dialog-body").innerHTML
    else:
        _fit_match_to_page(model.match)


def _fit_match_to_page(match: Match) -> None:
    """Use the largest font size that fits `match` on one page, or else the smallest on several pages."""
    printout = get_element("paper")
    printout.style.width = f"{PAGE_WIDTH}pt"
    printout.classList.add("measuring")
    sizes = get_candidate_font_sizes(match.history.cursor)
    for size in sizes:
        printout.style.fontSize = f"{size}pt"
        printout.innerHTML = str(render_match_paper(match, size))
        if size == sizes[-1] or printout.offsetHeight <= PAGE_HEIGHT * PIXELS_PER_POINT:
            break
    printout.classList.remove("measuring")
    printout.style.width = ""
