"""Updates the model from storage, which another tab may have changed."""

from contextlib import suppress
from typing import Protocol

from game.app.events import Event
from game.app.model import Model
from game.app.new_match import generate_id
from game.rules.errors import InputError
from game.screens.history.state import HistoryDialog, reload_history
from game.session import sync_events
from game.session.autosave import Autosave
from game.session.sync_events import StoredState, read_stored_state
from game.storage import repository
from game.storage.changes import diff_documents, diff_settings
from game.storage.database import Transaction
from game.storage.documents import Documents
from game.storage.preferences import Preferences
from game.storage.repository import DOCUMENT_PREFIX, SETTING_PREFIX
from game.storage.saves import parse_save
from game.storage.write_queue import Conflicts, WriteQueue

# A random value, which changes only when the database is deleted and created again.
DATABASE_ID_KEY = "database-id"


class Tab(Protocol):
    """The read-only view of a `Session` that synchronization needs."""

    @property
    def model(self) -> Model: ...
    @property
    def autosave(self) -> Autosave: ...
    def dispatch_background_event(self, event: Event) -> None: ...


class TabSynchronizer:
    def __init__(self, tab: Tab, write_queue: WriteQueue) -> None:
        self._tab, self._write_queue = tab, write_queue
        self._is_reading = self._is_notified = False
        self._database_id: str | None = None
        self.has_deferred_change = False  # a stored change is deferred until the open dialog closes

    def handle_transaction_end(self, conflicts: Conflicts) -> None:
        tab = self._tab
        if copy_key := conflicts.get(repository.SAVE_PREFIX + tab.model.match.id):
            tab.autosave.mark_match_stored(tab.autosave.stored_text)
            tab.dispatch_background_event(
                sync_events.switch_to_conflict_copy(copy_key.removeprefix(repository.SAVE_PREFIX))
            )
        is_saving, saved = self._write_queue.is_saving, tab.model.saved
        if conflicts or (is_saving and not saved.is_saving):
            self.refresh()
        if is_saving and not saved.is_saving:
            tab.dispatch_background_event(sync_events.report_save_success())
        elif not is_saving and (saved.is_saving or self._needs_reminder()):
            tab.dispatch_background_event(sync_events.report_save_failure(self._write_queue.is_disconnected))

    def _needs_reminder(self) -> bool:
        """iOS has no `beforeunload` to warn of unsaved work, so in Safari a dismissed warning returns."""
        model = self._tab.model
        is_dismissed = model.saved.failure not in model.persistent_error
        return bool(model.saved.safari_context) and is_dismissed and self._write_queue.has_unsaved_work

    def refresh(self, by_other_tab: bool = False) -> None:
        self._is_notified |= by_other_tab
        if not self._is_reading:
            self._is_reading = True
            self._write_queue.run(self._read_state, self._apply_state)

    async def _read_state(self, transaction: Transaction) -> tuple[str, str | None, StoredState]:
        self._is_reading = False
        model = self._tab.model
        database_id, text = await transaction.get_many(
            [DATABASE_ID_KEY, repository.SAVE_PREFIX + model.match.id]
        )
        if database_id is None:
            database_id = generate_id(model.environment)
            transaction.put(DATABASE_ID_KEY, database_id)
        return database_id, text, await read_stored_state(transaction, model.match)

    def _apply_state(self, result: tuple[str, str | None, StoredState], committed: bool) -> None:
        """Changes that this tab has made since the read began take precedence over `result`."""
        database_id, text, stored = result
        if committed:
            previous_id, self._database_id = self._database_id, database_id
            if previous_id not in (None, database_id):
                self._write_back(stored)
                return
        if stored.match_id != self._tab.model.match.id:
            return
        unsaved_keys = [change.key for change in self._write_queue.unsaved_changes]
        if committed and repository.SAVE_PREFIX + stored.match_id not in unsaved_keys:
            self._sync_match(text)
        if committed and any(key.startswith((SETTING_PREFIX, DOCUMENT_PREFIX)) for key in unsaved_keys):
            self.refresh()
        elif committed:
            self._tab.autosave.set_baseline(stored.preferences, stored.documents)
        self._sync_stored_state(stored)

    def _write_back(self, stored: StoredState) -> None:
        """Store this tab's data again after the database was deleted."""
        tab, documents = self._tab, self._tab.model.documents
        self._is_notified = False
        self._write_queue.write(
            [
                *tab.autosave.get_recovery_changes(),
                *diff_settings(Preferences(), tab.model.preferences),
                *diff_documents(stored.documents, Documents({**documents.texts, **stored.documents.texts})),
            ]
        )
        tab.dispatch_background_event(sync_events.report_database_reset())
        self.refresh()

    def _sync_match(self, text: str | None) -> None:
        tab = self._tab
        # A match deleted while this page was frozen stays on screen, and the next roll saves it again.
        was_deleted, self._is_notified = text is None and self._is_notified, False
        # Such a dialog may hold a copy of the current rolls, and would overwrite the newer ones.
        self.has_deferred_change = text != tab.autosave.stored_text and bool(
            tab.model.dialog and tab.model.dialog.reveals_answer
        )
        if text == tab.autosave.stored_text or self.has_deferred_change:
            return
        if was_deleted and tab.model.match.history.throws:
            tab.dispatch_background_event(sync_events.replace_deleted_match())
        elif text is not None:
            with suppress(InputError):
                save = parse_save(tab.model.match.id, text)
                tab.autosave.mark_match_stored(text)
                tab.dispatch_background_event(sync_events.sync_match(save))

    def _sync_stored_state(self, stored: StoredState) -> None:
        model, baseline = self._tab.model, self._tab.autosave.baseline
        saved = model.saved._replace(recent_names=stored.names, recent_sums=stored.sums)
        if stored.tallies or saved.tallies:
            saved = saved._replace(tallies=stored.tallies, tallies_match_id=stored.match_id)
        has_changed = (saved, *baseline) != (model.saved, model.preferences, model.documents)
        if has_changed:
            self._tab.dispatch_background_event(sync_events.sync_stored_state(saved, *baseline))
        if isinstance(model.dialog, HistoryDialog):
            self._tab.dispatch_background_event(reload_history())
