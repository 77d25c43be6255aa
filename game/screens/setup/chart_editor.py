"""State and events of the chart editor. Each edit updates the draft of the dialog that opened it."""

from dataclasses import dataclass, replace

from game.app.effects import FocusElement
from game.app.events import edit_in, event_in
from game.app.model import Dialog, Model
from game.i18n import _
from game.rules.errors import InputError
from game.rules.games import GAMES
from game.rules.options import OPTIONS
from game.rules.setup import Game, Setup
from game.rules.setup_fields import ChartChanges
from game.screens.setup.lineup import get_name_error
from game.screens.setup.options import OptionsDialog
from game.storage.document_types import SAVED_CHARTS, SavedChart

CHART = OPTIONS["chart"]


@dataclass(frozen=True)
class ChartEditorDialog(Dialog):
    parent: OptionsDialog
    selected_key: str  # the key of the selected row
    name: str = ""
    previous_changes: ChartChanges = ()  # what Reset or a saved chart replaced, until the next edit

    def get_parent(self) -> Dialog:
        return self.parent

    @property
    def setup(self) -> Setup:
        return self.parent.parsed_options.setup

    def with_changes(self, changes: ChartChanges, replaced: ChartChanges = ()) -> ChartEditorDialog:
        parent = self.parent.with_draft(self.parent.draft.with_value(CHART, changes))
        return replace(self, parent=parent, previous_changes=replaced if replaced != changes else ())


def get_saved_charts(model: Model, game: Game) -> dict[str, ChartChanges]:
    return {
        name: saved_chart.changes
        for name, saved_chart in model.documents.get_all(SAVED_CHARTS).items()
        if saved_chart.game == game
    }


@event_in(OptionsDialog)
def open_chart_editor(parent: OptionsDialog, model: Model) -> ChartEditorDialog:
    *_other_keys, last_key = GAMES[parent.draft.game].CHART.keys
    return ChartEditorDialog(parent, last_key)


@event_in(ChartEditorDialog)
def close_chart_editor(editor: ChartEditorDialog, model: Model) -> Model:
    return model.close_dialog().add_effects(FocusElement("edit-chart"))


@event_in(ChartEditorDialog)
def select_chart_row(editor: ChartEditorDialog, model: Model, row: str) -> ChartEditorDialog:
    return replace(editor, selected_key=row)


@event_in(ChartEditorDialog)
def set_chart_score(editor: ChartEditorDialog, model: Model, points: int) -> ChartEditorDialog:
    setup = editor.setup
    return editor.with_changes(CHART.validate(dict(setup.chart) | {editor.selected_key: points}, setup))


@event_in(ChartEditorDialog)
def reset_chart(editor: ChartEditorDialog, model: Model) -> ChartEditorDialog:
    return editor.with_changes((), editor.setup.chart)


@event_in(ChartEditorDialog)
def undo_chart_replacement(editor: ChartEditorDialog, model: Model) -> ChartEditorDialog:
    return editor.with_changes(editor.previous_changes)


@edit_in(ChartEditorDialog)
def set_chart_name(editor: ChartEditorDialog, model: Model, name: str) -> ChartEditorDialog:
    return replace(editor, name=name)


@event_in(ChartEditorDialog)
def save_chart(editor: ChartEditorDialog, model: Model) -> Model:
    setup, saved_charts = (
        editor.parent.parsed_options.get_valid_setup(),
        model.documents.get_all(SAVED_CHARTS),
    )
    default_names = (_("Chart {number}", number=number + 1) for number in range(len(saved_charts) + 1))
    name = editor.name.strip() or next(name for name in default_names if name not in saved_charts)
    chart = SavedChart(setup.game, dict(setup.chart))
    if not setup.chart:
        raise InputError(_("This is the standard chart."))
    if error := get_name_error(name):
        raise InputError(error)
    if saved_charts.get(name, chart) != chart:
        raise InputError(_("Another chart has that name."))
    return model._replace(
        documents=model.documents.put(SAVED_CHARTS, name, chart), dialog=replace(editor, name="")
    )


@event_in(ChartEditorDialog)
def load_saved_chart(editor: ChartEditorDialog, model: Model, name: str) -> ChartEditorDialog:
    setup = editor.setup
    return editor.with_changes(get_saved_charts(model, setup.game).get(name, setup.chart), setup.chart)


@event_in(ChartEditorDialog)
def delete_saved_chart(editor: ChartEditorDialog, model: Model, name: str) -> Model:
    """Delete the saved chart `name`. Only the displayed chart can be deleted, so saving restores it."""
    return model._replace(
        documents=model.documents.remove(SAVED_CHARTS, name), dialog=replace(editor, name=name)
    )
