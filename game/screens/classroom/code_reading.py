"""Reads scanned or pasted links: opens a round, or passes each result on to be stored."""

from dataclasses import replace

from game.app.events import event_in
from game.app.model import Model
from game.app.sounds import PlaySound
from game.i18n import _
from game.rules.errors import InputError
from game.screens.classroom.codes import decode_result, find_codes, join_parts, parse_part
from game.screens.classroom.collect import CollectDialog, Result, StoreResult
from game.screens.classroom.fixture_matches import parse_fixture_reference
from game.screens.classroom.hand_out import open_handout_code
from game.screens.classroom.scanner import ScannerDialog


def open_result_code(model: Model, code: str) -> Model:
    """Handle the page's URL as a scan, without asking for the camera."""
    return _read_result_code(CollectDialog(None, camera_state="off"), model, code)


@event_in(ScannerDialog)
def read_scanned_text(dialog: ScannerDialog, model: Model, text: str) -> Model:
    return _read_links(replace(dialog, last_scanned_text=text), model, text)


@event_in(ScannerDialog)
def read_pasted_text(dialog: ScannerDialog, model: Model) -> Model:
    return _read_links(replace(dialog, pasted_text=""), model, dialog.pasted_text)


def _read_links(dialog: ScannerDialog, model: Model, text: str) -> Model:
    model = model._replace(dialog=dialog)
    try:
        if not isinstance(dialog, CollectDialog):
            return open_handout_code(model, _require_codes(text, "handout")[0])
        for code in _require_codes(text, "handin"):
            if isinstance(model.dialog, CollectDialog):
                model = _read_result_code(model.dialog, model, code)
    except InputError as error:
        # Not re-raised, because `update_model` would then discard `last_scanned_text`.
        if isinstance(dialog, CollectDialog):
            return _with_error(dialog, model, str(error))
        return model._replace(transient_error=str(error))
    return model


def _with_error(dialog: CollectDialog, model: Model, message: str) -> Model:
    return model._replace(dialog=replace(dialog, outcome=message)).add_effects(PlaySound("wrong"))


def _require_codes(text: str, expected_key: str) -> list[str]:
    if codes := [code for key, code in find_codes(text) if key == expected_key]:
        return codes
    raise InputError(
        _("That is not a finished match’s code.")
        if expected_key == "handin"
        else _("That is not a round’s code.")
    )


def _read_result_code(dialog: CollectDialog, model: Model, code: str) -> Model:
    try:
        if part := parse_part(code):
            dialog = replace(dialog, parts=dialog.parts | {part})
            parts = dialog.get_parts(part)
            if len(parts) < part.part_count:
                return model._replace(dialog=replace(dialog, outcome=part)).add_effects(PlaySound("thud"))
            code = join_parts(parts.values())
        match = decode_result(code)._replace(started=model.environment.now)
    except InputError as error:
        return _with_error(dialog, model, _("This link cannot be opened: {cause}", cause=error))
    reference = parse_fixture_reference(match)
    assert reference
    effect = StoreResult(Result(match, reference), dialog.tournament)
    return model._replace(dialog=dialog).add_effects(effect)
