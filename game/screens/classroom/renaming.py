"""Events that rename or remove one pupil."""

from dataclasses import replace

from game.app.effects import FocusElement
from game.app.events import edit_in, event, event_in
from game.app.model import Model
from game.classroom.register import check_is_new, normalize_name
from game.i18n import _
from game.rules.errors import InputError
from game.rules.names import get_name_key
from game.screens.classroom.documents import (
    get_register,
    get_tournament,
    is_from_class,
    rename_in_tournaments,
    with_register,
    with_tournament,
)
from game.screens.classroom.state import ClassDialog, RenamePupilDialog


@event_in(ClassDialog)
def toggle_name_editing(dialog: ClassDialog, model: Model) -> ClassDialog:
    return ClassDialog(is_editing=not dialog.is_editing)


@event
def open_pupil_rename(model: Model, name: str, tournament: str | None) -> Model:
    parent = ClassDialog(is_editing=True) if tournament is None else model.dialog
    return model.open_dialog(RenamePupilDialog(parent, name, name, tournament)).add_effects(
        FocusElement("new-name")
    )


@edit_in(RenamePupilDialog)
def edit_pupil_name(dialog: RenamePupilDialog, model: Model, text: str) -> RenamePupilDialog:
    return replace(dialog, text=text)


@event_in(RenamePupilDialog)
def rename_pupil(dialog: RenamePupilDialog, model: Model) -> Model:
    register, new_name = get_register(model), normalize_name(dialog.text)
    new_names = {dialog.old_name: new_name}
    if new_name == dialog.old_name:
        return model.close_dialog()
    tournament = None if dialog.tournament is None else get_tournament(model, dialog.tournament)
    names = tournament.names if tournament else register.names
    if dialog.old_name not in names:
        raise InputError(_("{name} is no longer on the list.", name=dialog.old_name))
    check_is_new(new_name, [name for name in names if name != dialog.old_name])
    if tournament and dialog.tournament is not None:
        is_other_pupil = get_name_key(new_name) in set(map(get_name_key, register.names)) - {
            get_name_key(dialog.old_name)
        }
        if is_other_pupil or not is_from_class(tournament, register):
            return with_tournament(
                model, dialog.tournament, tournament.rename_players(new_names)
            ).close_dialog()
    return with_register(
        rename_in_tournaments(model, register, new_names), register.rename_pupils(new_names)
    ).close_dialog()


@event_in(RenamePupilDialog)
def remove_pupil(dialog: RenamePupilDialog, model: Model) -> Model:
    register = get_register(model)
    remaining = register.with_names([name for name in register.names if name != dialog.old_name])
    return with_register(model, remaining).open_dialog(ClassDialog(original=register, base=remaining))
