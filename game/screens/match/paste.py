"""State and events of the dialog that previews and applies typed or pasted rolls."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game.app.events import edit_in, event, event_in
from game.app.model import Dialog, Model
from game.app.new_match import create_match_from_history, switch_match
from game.i18n import _
from game.record.decoding import check_size
from game.record.history import History
from game.record.parser.playback import RollTextError
from game.record.parser.source import AmbiguousInputError
from game.record.roll_text import ParseResult, parse_rolls
from game.rules.errors import InputError
from game.storage.document_types import TYPED_SHEET, TypedSheet
from game.storage.serialization import dump_json, to_json


@dataclass(frozen=True)
class PasteDialog(Dialog):
    reveals_answer = True
    is_draft = True

    text: str = ""
    is_points: bool = False
    is_from_start: bool = True
    first: int = 0
    answers: tuple[str, ...] = ()
    stored_sheet: TypedSheet = TypedSheet()  # TYPED_SHEET as last read by this dialog
    # Derived by _refresh_preview.
    result: ParseResult | None = None
    error: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # answers and their labels, if `error` is a question

    def synchronize(self, model: Model) -> PasteDialog:
        sheet = _get_stored_sheet(model)
        if sheet == self.stored_sheet:
            return self
        if self.text != self.stored_sheet.text:  # an opened file, which is not stored
            return replace(self, stored_sheet=sheet)
        updated = replace(self, text=sheet.text, is_points=sheet.is_points, stored_sheet=sheet, answers=())
        return _refresh_preview(updated, model)


def _get_stored_sheet(model: Model) -> TypedSheet:
    return model.documents.get(TYPED_SHEET) or TypedSheet()


def _store_sheet(dialog: PasteDialog, model: Model) -> Model:
    """Show `dialog` with a new preview, and store its sheet unless that is blank or too large."""
    sheet, documents = TypedSheet(dialog.text, dialog.is_points), model.documents.remove(TYPED_SHEET)
    with suppress(InputError):
        check_size(dump_json(to_json(sheet)))
        if sheet.text.strip():
            documents = documents.put(TYPED_SHEET, "", sheet)
    model = model._replace(documents=documents)
    dialog = replace(dialog, stored_sheet=_get_stored_sheet(model))
    return model._replace(dialog=_refresh_preview(dialog, model))


def open_paste_with_text(model: Model, text: str, is_points: bool = False) -> Model:
    first = model.match.history.setup.first
    dialog = PasteDialog(text, is_points, first=first, stored_sheet=_get_stored_sheet(model))
    return model.open_dialog(_refresh_preview(dialog, model))


@event
def open_paste_dialog(model: Model) -> Model:
    """Reopen the draft or the stored sheet, and parse it again because the match may have changed."""
    draft, history, sheet = model.get_draft(PasteDialog), model.match.history, _get_stored_sheet(model)
    if draft is None or draft.stored_sheet != sheet:
        return open_paste_with_text(model, sheet.text, sheet.is_points)
    from_start = draft.is_from_start or not history.cursor
    restored = replace(draft, first=history.setup.first, is_from_start=from_start)
    return model.open_dialog(_refresh_preview(restored, model))


@edit_in(PasteDialog)
def set_paste_text(dialog: PasteDialog, model: Model, text: str) -> Model:
    """Keep the answers only if `text` changed at its end, so that they never apply to another text."""
    is_continued = text.strip() and (text.startswith(dialog.text) or dialog.text.startswith(text))
    return _store_sheet(replace(dialog, text=text, answers=dialog.answers if is_continued else ()), model)


@edit_in(PasteDialog)
def set_paste_notation(dialog: PasteDialog, model: Model, notation: str) -> Model | PasteDialog:
    updated = replace(dialog, is_points=notation == "points", answers=())
    is_stored = dialog.text == dialog.stored_sheet.text
    return _store_sheet(updated, model) if is_stored else _refresh_preview(updated, model)


@edit_in(PasteDialog)
def set_paste_target(dialog: PasteDialog, model: Model, target: str) -> PasteDialog:
    return _refresh_preview(replace(dialog, is_from_start=target == "start"), model)


@edit_in(PasteDialog)
def set_paste_opener(dialog: PasteDialog, model: Model, side: str) -> PasteDialog:
    return _refresh_preview(replace(dialog, first=int(side)), model)


@event_in(PasteDialog)
def answer_paste_question(dialog: PasteDialog, model: Model, choice: str) -> PasteDialog:
    return _refresh_preview(replace(dialog, answers=(*dialog.answers, choice)), model)


@event_in(PasteDialog)
def clear_paste_answers(dialog: PasteDialog, model: Model) -> PasteDialog:
    return _refresh_preview(replace(dialog, answers=()), model)


@event_in(PasteDialog)
def apply_pasted_rolls(dialog: PasteDialog, model: Model) -> Model:
    dialog = _refresh_preview(dialog, model)
    if not dialog.result:
        return model._replace(transient_error=dialog.error or _("There are no rolls to add yet."))
    if _get_stored_sheet(model).text == dialog.text:
        model = model._replace(documents=model.documents.remove(TYPED_SHEET))
    match, history = model.match, dialog.result.history
    if dialog.is_from_start and match.history.throws:
        new_match = create_match_from_history(history, match.mode, model.environment)
        return switch_match(model, new_match._replace(typed_rolls=history.cursor))
    toss_winner = match.toss_winner if history.setup == match.history.setup else None
    return model.show_match(
        match.rewrite_from_cursor(history)._replace(typed_rolls=history.cursor, toss_winner=toss_winner)
    )


def _refresh_preview(dialog: PasteDialog, model: Model) -> PasteDialog:
    history = model.match.history
    if dialog.is_from_start:
        history = History(history.setup._replace(first=dialog.first % len(history.setup.sides)))
    dialog = replace(dialog, result=None, error="", choices=())
    try:
        parse_result = parse_rolls(dialog.text, history, dialog.answers, is_points=dialog.is_points)
    except AmbiguousInputError as ambiguity:
        return replace(dialog, error=ambiguity.question, choices=tuple(ambiguity.choices.items()))
    except InputError as error:
        if isinstance(error, RollTextError) and error.may_be_points:
            return replace(dialog, error=_("{error}. If these are points, choose Points.", error=error))
        return replace(dialog, error=str(error))
    return replace(dialog, result=parse_result if parse_result.history.cursor > history.cursor else None)
