"""The class list, the plan for a draw, and tournaments."""

from game.screens.classroom.collect import CollectDialog
from game.screens.classroom.collect_view import render_collect_dialog, render_round_scanner
from game.screens.classroom.hand_out import FixtureChooserDialog, HandOutDialog, ResultCodesDialog
from game.screens.classroom.hand_out_view import (
    render_fixture_chooser,
    render_hand_out_dialog,
    render_result_codes_dialog,
)
from game.screens.classroom.levels import PupilLevelsDialog, render_pupil_levels_dialog
from game.screens.classroom.nested_dialogs import (
    render_confirm_clear_dialog,
    render_confirm_delete_dialog,
    render_rename_pupil_dialog,
    render_result_change_dialog,
)
from game.screens.classroom.overview import prepare_overview
from game.screens.classroom.plan import FixtureRulesDialog
from game.screens.classroom.plan_view import prepare_plan, render_fixture_rules_dialog
from game.screens.classroom.report import ReportDialog
from game.screens.classroom.report_view import render_printed_report, render_report_dialog
from game.screens.classroom.scanner import RoundScannerDialog
from game.screens.classroom.state import (
    ClassDialog,
    ConfirmClearDialog,
    ConfirmDeleteDialog,
    RenamePupilDialog,
    ResultChangeDialog,
    TournamentDialog,
)
from game.screens.classroom.tournament_view import render_printed_tournament, render_tournament_dialog
from game.screens.classroom.view import render_class_dialog
from game.view.dialog import DialogView

DIALOG_VIEWS = (
    DialogView(RenamePupilDialog, render_rename_pupil_dialog),
    DialogView(ConfirmDeleteDialog, render_confirm_delete_dialog),
    DialogView(ResultChangeDialog, render_result_change_dialog),
    DialogView(ConfirmClearDialog, render_confirm_clear_dialog),
    DialogView(HandOutDialog, render_hand_out_dialog),
    DialogView(FixtureChooserDialog, render_fixture_chooser),
    DialogView(ResultCodesDialog, render_result_codes_dialog),
    DialogView(RoundScannerDialog, render_round_scanner),
    DialogView(CollectDialog, render_collect_dialog),
    DialogView(FixtureRulesDialog, render_fixture_rules_dialog),
    DialogView(
        TournamentDialog,
        render_tournament_dialog,
        prepare=prepare_overview,
        render_paper=render_printed_tournament,
    ),
    DialogView(PupilLevelsDialog, render_pupil_levels_dialog),
    DialogView(ReportDialog, render_report_dialog, render_paper=render_printed_report),
    DialogView(ClassDialog, render_class_dialog, prepare=prepare_plan),
)
