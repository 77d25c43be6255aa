"""The arithmetic quiz: answering questions in a match or in a practice round."""

from game.screens.sums.practice import (
    TopicsDialog,
    render_means_dialog,
    render_practice_dialog,
    render_topics_dialog,
)
from game.screens.sums.state import MeansDialog, PracticeDialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(TopicsDialog, render_topics_dialog),
    DialogView(MeansDialog, render_means_dialog),
    DialogView(PracticeDialog, render_practice_dialog),
)
