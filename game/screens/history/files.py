"""Opening a file: a backup, a match, a document, or rolls as text."""

from typing import Any

from game.app.events import event
from game.app.loading import OpenSharedMatch
from game.app.model import Model
from game.i18n import _
from game.record.decoding import decode_json, decode_text, is_json
from game.record.format import parse_json
from game.rules.errors import InputError
from game.screens.classroom.state import TournamentDialog
from game.screens.history.backup import advance_restore
from game.screens.match import paste
from game.storage.backup import MAX_BACKUP_BYTES, BackupEntry, is_backup, parse_entry
from game.storage.document_types import TOURNAMENTS, find_document_type
from game.storage.restore import begin_restore, import_document
from game.storage.sharing import parse_shared_match


@event
def open_file(model: Model, data: bytes) -> Model:
    try:
        if is_backup(data):
            if len(data) > MAX_BACKUP_BYTES:
                raise InputError(_("This is larger than the limit of 50 MB."))
            # The report of an earlier restore is outdated, but a failure to save is not.
            return advance_restore(model._replace(persistent_error=model.saved.failure), begin_restore(data))
        if is_json(data):
            return _open_json(model, parse_json(decode_json(data)))
        return paste.open_paste_with_text(model, decode_text(data))
    except InputError as error:
        raise InputError(_("That file cannot be opened: {cause}", cause=error)) from error


def _open_json(model: Model, data: Any) -> Model:
    if isinstance(data, dict) and "kind" in data and "rolls" not in data:
        return _open_document(model, parse_entry(data))
    shared, mode = parse_shared_match(data)
    local_mode = model.match.mode._replace(computers=(), exempt_players=(), levels=())
    return model.add_effects(
        OpenSharedMatch(shared, mode._replace(work_it_out=local_mode.work_it_out) if mode else local_mode)
    )


def _open_document(model: Model, entry: BackupEntry) -> Model:
    document_type = find_document_type(entry.type_name)
    if document_type is None:
        raise InputError(_("This needs a newer version of Double Six."))
    name, text = import_document(model.documents.get_texts(document_type), entry)
    model = model._replace(documents=model.documents.put(document_type, name, document_type.parse(text)))
    return model.open_dialog(TournamentDialog(name)) if document_type is TOURNAMENTS else model
