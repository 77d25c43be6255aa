"""The forms for a new match, its players and its rules."""

from game.screens.setup.chart_editor import ChartEditorDialog
from game.screens.setup.chart_editor_view import render_chart_editor_dialog, render_chart_editor_paper
from game.screens.setup.levels import LevelDialog, render_level_dialog
from game.screens.setup.new_match import NewMatchDialog
from game.screens.setup.new_match_view import prepare_new_match_dialog, render_new_match_dialog
from game.screens.setup.players import PlayersDialog, render_players_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(LevelDialog, render_level_dialog),
    DialogView(ChartEditorDialog, render_chart_editor_dialog, render_paper=render_chart_editor_paper),
    DialogView(NewMatchDialog, render_new_match_dialog, prepare=prepare_new_match_dialog),
    DialogView(PlayersDialog, render_players_dialog),
)
