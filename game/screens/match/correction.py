"""State and events for correcting a roll. A change to more than the scores needs confirmation."""

from dataclasses import dataclass, replace

from game.app.events import event, event_in
from game.app.model import Model, NestedDialog
from game.i18n import _
from game.match.revisions import correct_match
from game.record.changes import find_changes
from game.record.correction import CorrectionDraft, create_correction_draft
from game.rules.dice import RecordedRoll, Roll, get_dice_count
from game.rules.errors import InputError
from game.view.components.face_pad import validate_entered_face


@dataclass(frozen=True)
class CorrectionDialog(NestedDialog):
    reveals_answer = True

    draft: CorrectionDraft
    previous_drafts: tuple[CorrectionDraft, ...] = ()  # the draft before each edit, for stepping back
    entry: Roll = ()
    is_inserting: bool = False


@event
def open_correction(model: Model, index: int) -> Model:
    history = model.match.history
    if not 0 <= index < history.cursor:
        return model
    return model.open_dialog(CorrectionDialog(model.dialog, create_correction_draft(history, index)))


@event_in(CorrectionDialog)
def enter_correction_die(dialog: CorrectionDialog, model: Model, face: int) -> Model | CorrectionDialog:
    draft = dialog.draft
    if not draft.pending:
        return dialog
    entry = (*dialog.entry, validate_entered_face(face))
    if len(entry) < get_dice_count(draft.new.position.due):
        return replace(dialog, entry=entry)
    return _enter_roll(entry, dialog, model)


@event_in(CorrectionDialog)
def enter_correction_total(dialog: CorrectionDialog, model: Model, total: int) -> Model | CorrectionDialog:
    return _enter_roll(total, dialog, model) if dialog.draft.pending else dialog


def _enter_roll(roll: RecordedRoll, dialog: CorrectionDialog, model: Model) -> Model | CorrectionDialog:
    draft = dialog.draft.insert_roll(roll) if dialog.is_inserting else dialog.draft.replace_roll(roll)
    return _advance_draft(draft, dialog, model)


@event_in(CorrectionDialog)
def insert_roll(dialog: CorrectionDialog, model: Model) -> CorrectionDialog:
    return replace(dialog, is_inserting=True, entry=())


@event_in(CorrectionDialog)
def remove_roll(dialog: CorrectionDialog, model: Model) -> Model | CorrectionDialog:
    return _advance_draft(dialog.draft.remove_roll(), dialog, model)


@event_in(CorrectionDialog)
def drop_later_rolls(dialog: CorrectionDialog, model: Model) -> Model | CorrectionDialog:
    return _advance_draft(dialog.draft.drop_pending_rolls(), dialog, model)


@event_in(CorrectionDialog)
def revert_correction_edit(dialog: CorrectionDialog, model: Model) -> CorrectionDialog:
    if dialog.entry or dialog.is_inserting or not dialog.previous_drafts:
        return replace(dialog, entry=(), is_inserting=dialog.is_inserting and bool(dialog.entry))
    return replace(dialog, draft=dialog.previous_drafts[-1], previous_drafts=dialog.previous_drafts[:-1])


@event_in(CorrectionDialog)
def apply_correction(dialog: CorrectionDialog, model: Model) -> Model:
    return model if dialog.draft.pending else _apply_draft(dialog.draft, model)


def _advance_draft(
    draft: CorrectionDraft, dialog: CorrectionDialog, model: Model
) -> Model | CorrectionDialog:
    """Apply `draft` if it is complete and changes only scores. Otherwise show it in the dialog."""
    if not (draft.pending or find_changes(draft)):
        return _apply_draft(draft, model)
    return CorrectionDialog(dialog.parent, draft, (*dialog.previous_drafts, dialog.draft))


def _apply_draft(draft: CorrectionDraft, model: Model) -> Model:
    if draft.old != model.match.history:
        raise InputError(_("The match has changed in another tab. Close this and choose the roll again."))
    if draft.new.played == draft.old.played:
        return model.close_dialog()
    corrected = model.show_match(correct_match(model.match, draft), _("The correction is made."))
    return corrected._replace(dialog=model.close_dialog().dialog)
