"""Markup of the Odds dialog's selected page."""

from typing import cast

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _
from game.odds.slices import Sliced, run_to_completion
from game.rules.errors import SetupError
from game.screens.odds.position import render_position_panel, solve_position
from game.screens.odds.sections import SetupSolution, render_compare_panel, render_section_panel, solve_setup
from game.screens.odds.state import OddsDialog, select_odds_page
from game.screens.odds.tabs import OddsTab, get_pages_by_tab, render_odds_screen
from game.screens.odds.ways import render_ways_panel
from game.view import match_text
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_error_note, render_note


def prepare_odds_dialog(dialog: OddsDialog, model: Model) -> Sliced[None]:
    if dialog.page == "position":
        yield from solve_position(dialog)
    elif dialog.page != "ways":
        for setup in dialog.setups:
            yield from solve_setup(setup)


def render_odds_dialog(dialog: OddsDialog, context: RenderContext) -> DialogContent:
    pages_by_tab = get_pages_by_tab(dialog)
    tab: OddsTab = next((tab for tab, pages in pages_by_tab.items() if dialog.page in pages), "scores")
    pages = pages_by_tab[tab]
    page = dialog.page if dialog.page in pages else next(iter(pages))
    title = _("Odds: {game}", game=match_text.describe_setup(dialog.parsed_options.setup))
    return render_odds_screen(
        title, tab, pages, page, select_odds_page(), _render_page(dialog, page, context)
    )


def _render_page(dialog: OddsDialog, page: str, context: RenderContext) -> Markup:
    if page == "compare":
        return render_compare_panel(dialog, [_poll_solution(solve_setup(setup)) for setup in dialog.setups])
    try:
        setup = dialog.parsed_options.get_valid_setup()
    except SetupError as error:
        return render_error_note(str(error))
    if page == "ways":
        return render_ways_panel(setup, dialog.selected_score)
    if page == "position":
        return render_position_panel(dialog, context.is_prepared)
    if not context.is_prepared:
        return render_note(_("Working out the odds…"))
    return render_section_panel(
        dialog, [run_to_completion(solve_setup(setup)) for setup in dialog.setups], page
    )


def _poll_solution(work: Sliced[SetupSolution]) -> SetupSolution | None:
    """Run one slice of `work`, and return its result if it has finished."""
    try:
        next(work)
    except StopIteration as stop:
        return cast(SetupSolution, stop.value)
    return None
