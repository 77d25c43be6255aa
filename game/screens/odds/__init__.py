"""The chart, the odds tables and the dice lab."""

from game.screens.odds.chart import ChartDialog, render_chart_dialog
from game.screens.odds.lab import LabDialog
from game.screens.odds.lab_view import render_lab_dialog
from game.screens.odds.state import OddsDialog
from game.screens.odds.view import prepare_odds_dialog, render_odds_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(ChartDialog, render_chart_dialog),
    DialogView(LabDialog, render_lab_dialog),
    DialogView(OddsDialog, render_odds_dialog, prepare=prepare_odds_dialog),
)
