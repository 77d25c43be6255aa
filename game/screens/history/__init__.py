"""Past matches, backups, and opening a file."""

from game.screens.history.review import prepare_review, render_review_dialog
from game.screens.history.state import HistoryDialog, ReviewDialog
from game.screens.history.view import render_history_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(ReviewDialog, render_review_dialog, prepare=prepare_review),
    DialogView(HistoryDialog, render_history_dialog),
)
