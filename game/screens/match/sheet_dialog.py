"""The dialog with the current match's score sheet and statistics."""

from game.i18n import _
from game.screens.match.sheet import ScoreSheetDialog, SheetTab, open_sheet, render_sheet_panel
from game.screens.match.statistics import open_statistics, render_statistics_panel
from game.view.components.tabs import render_tabs
from game.view.dialog import DialogContent, RenderContext


def render_score_sheet_dialog(dialog: ScoreSheetDialog, context: RenderContext) -> DialogContent:
    titles: dict[SheetTab, str] = {"sheet": _("Sheet"), "statistics": _("Statistics")}
    events = {"sheet": open_sheet(), "statistics": open_statistics()}
    panel = (
        render_sheet_panel(context.model.match.visible_history, dialog.pages_back)
        if dialog.tab == "sheet"
        else render_statistics_panel(context)
    )
    title = _("Score sheet")
    return DialogContent(
        "sheet", title, render_tabs(title, titles, dialog.tab, events.__getitem__, panel), "wide"
    )
