"""The current match's score sheet, statistics, corrections and pasted rolls."""

from game.screens.match.correction import CorrectionDialog
from game.screens.match.correction_view import render_correction_dialog
from game.screens.match.paste import PasteDialog
from game.screens.match.paste_view import render_paste_dialog
from game.screens.match.sheet import ScoreSheetDialog
from game.screens.match.sheet_dialog import render_score_sheet_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(CorrectionDialog, render_correction_dialog),
    DialogView(PasteDialog, render_paste_dialog),
    DialogView(ScoreSheetDialog, render_score_sheet_dialog),
)
