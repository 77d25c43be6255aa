"""Events for entering the class list and selecting the cells of a pasted table that are names."""

from dataclasses import replace

from game.app.effects import ScrollIntoView
from game.app.events import edit_in, event_in
from game.app.model import Model
from game.classroom.lists.inference import infer_selection, read_edited_names
from game.classroom.lists.selection import get_selected_names
from game.classroom.lists.table import parse_class_table
from game.classroom.register import find_respellings, merge_registers, normalize_names
from game.i18n import _
from game.rules.errors import InputError
from game.screens.classroom.documents import get_register, rename_in_tournaments, with_register
from game.screens.classroom.state import ClassDialog


@edit_in(ClassDialog)
def edit_class_list(dialog: ClassDialog, model: Model, text: str) -> Model | ClassDialog:
    original = dialog.original or dialog.base
    dialog = replace(dialog, text=text, error_message="", table=None, original=original)
    try:
        table = parse_class_table(text)
        if names := read_edited_names(text, get_register(model).names):
            return _store_names(normalize_names(names), dialog, model)
        selection, is_unambiguous = infer_selection(table)
        if not is_unambiguous:
            return replace(dialog, table=table, selection=selection)
        return _store_names(get_selected_names(table, selection), dialog, model)
    except InputError as error:
        return replace(dialog, error_message=str(error))


@edit_in(ClassDialog)
def select_name_column(dialog: ClassDialog, model: Model, is_selected: bool, column: int) -> ClassDialog:
    return replace(dialog, selection=dialog.selection.with_column(column, is_selected))


@edit_in(ClassDialog)
def select_name_row(dialog: ClassDialog, model: Model, is_selected: bool, row: int) -> ClassDialog:
    return replace(dialog, selection=dialog.selection.with_row(row, is_selected))


@edit_in(ClassDialog)
def set_name_span(dialog: ClassDialog, model: Model, span: str) -> ClassDialog:
    return replace(dialog, selection=dialog.selection._replace(span=int(span)))


@event_in(ClassDialog)
def swap_name_columns(dialog: ClassDialog, model: Model) -> ClassDialog:
    return replace(dialog, selection=dialog.selection.reverse_name_order())


@event_in(ClassDialog)
def confirm_class_names(dialog: ClassDialog, model: Model) -> Model:
    names = get_selected_names(dialog.table, dialog.selection) if dialog.table else ()
    if not names:
        raise InputError(_("Tick the columns and rows that hold names."))
    return _store_names(names, replace(dialog, text=None, table=None), model).add_effects(
        ScrollIntoView("class-list")
    )


@event_in(ClassDialog)
def restore_class_list(dialog: ClassDialog, model: Model) -> Model:
    register = get_register(model)
    original = dialog.original or register
    restored = merge_registers(dialog.base, original, register)
    return with_register(_store_names(original.names, dialog, model), restored)._replace(dialog=ClassDialog())


@edit_in(ClassDialog)
def set_pupil_presence(dialog: ClassDialog, model: Model, is_present: bool, name: str) -> Model:
    return with_register(model, get_register(model).with_presence(name, is_present))


def _store_names(names: tuple[str, ...], dialog: ClassDialog, model: Model) -> Model:
    """Store `names`. Respellings are relative to the list before typing, so draws keep no partial name."""
    register = get_register(model)
    base = dialog.base
    original = dialog.original or base
    previous_respellings, current_respellings = (
        dict(dialog.respellings),
        find_respellings(original.names, names),
    )
    new_names = {
        previous_respellings.get(name, name): current_respellings.get(name, name)
        for name in {*previous_respellings, *current_respellings}
    }
    absent = (*base.rename_pupils(new_names).absent, *original.rename_pupils(current_respellings).absent)
    levels = {**original.rename_pupils(current_respellings).levels, **base.rename_pupils(new_names).levels}
    edited = base._replace(absent=absent, levels=levels).with_names(names)
    model = rename_in_tournaments(model, register, new_names)
    model = with_register(model, merge_registers(base, edited, register))
    return model._replace(dialog=replace(dialog, respellings=tuple(current_respellings.items()), base=edited))
