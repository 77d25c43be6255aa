"""One open page: holds the model, and keeps it synchronized with storage."""

from collections.abc import Callable
from random import Random

from game.app.effects import DeleteMatch, StorageEffect
from game.app.events import Event
from game.app.messages import show_transient_error
from game.app.model import Environment, Model
from game.app.new_match import generate_id
from game.app.saved_state import StorageState
from game.app.url_parameters import UrlParameters
from game.i18n import _
from game.rules.errors import InputError
from game.screens.history.state import HistoryDialog
from game.session.autosave import Autosave
from game.session.startup import Startup, StartupResolver, apply_startup
from game.session.sync import TabSynchronizer
from game.session.update import update_model
from game.storage import repository
from game.storage.database import Transaction
from game.storage.documents import Documents
from game.storage.migrations import Migration
from game.storage.preferences import Preferences
from game.storage.repository import read_documents, read_settings
from game.storage.write_queue import Conflicts, Device, WriteQueue


class Session:
    """The public attributes below exist once `start` has called `on_ready`."""

    model: Model
    url_parameters: UrlParameters
    autosave: Autosave

    def __init__(self, device: Device, rng: Random, clock: Callable[[], float]) -> None:
        self._device, self._rng, self._clock = device, rng, clock
        self._write_queue = WriteQueue(device, generate_id(self.environment), self._handle_transaction_end)
        self._migration = Migration(device.local_storage)
        self._is_started = self._is_migrating = False
        self._deferred_effects: list[StorageEffect] = []
        self.synchronizer = TabSynchronizer(self, self._write_queue)
        self._dispatcher: Callable[[Event], object] = self.dispatch

    @property
    def environment(self) -> Environment:
        return Environment(self._rng, self._clock())

    @property
    def has_unsaved_work(self) -> bool:
        return self._write_queue.has_unsaved_work

    def set_dispatcher(self, dispatcher: Callable[[Event], object]) -> None:
        """Route background events through `dispatcher`, which must call `dispatch` and may then render."""
        self._dispatcher = dispatcher

    def dispatch_background_event(self, event: Event) -> None:
        self._dispatcher(event._replace(is_background=True))

    def start(
        self, url_parameters: UrlParameters, tab_match_id: str | None, on_ready: Callable[[], object]
    ) -> None:
        async def read_initial_state(transaction: Transaction) -> tuple[Startup, Preferences, Documents]:
            await self._migration.begin(transaction)
            await repository.reindex_readable(transaction)
            await repository.migrate_indexes(transaction)
            startup = await self._create_resolver(transaction).resolve(url_parameters, tab_match_id)
            return startup, await read_settings(transaction), await read_documents(transaction)

        def finish_start(result: tuple[Startup, Preferences, Documents], committed: bool) -> None:
            startup, preferences, documents = result
            match, saved = (
                startup.resolved.save.match,
                StorageState(safari_context=self._device.safari_context),
            )
            self.model = Model(match, self.environment, preferences, documents, saved=saved)
            self._apply_startup(url_parameters, startup)
            on_ready()
            self._is_started = True
            self._handle_transaction_end({})
            if committed:
                self._migration.remove_replaced_settings()
            self.synchronizer.refresh()
            self._migrate_next_batch(committed)

        self._write_queue.run(read_initial_state, finish_start)

    def navigate(self, url_parameters: UrlParameters, tab_match_id: str | None) -> None:
        """Navigate to another link in this tab, or back from one."""
        self._write_queue.run(
            lambda transaction: self._create_resolver(transaction).resolve(url_parameters, tab_match_id),
            lambda startup, _committed: self._apply_startup(url_parameters, startup),
        )

    def _handle_transaction_end(self, conflicts: Conflicts) -> None:
        if self._is_started:
            self.synchronizer.handle_transaction_end(conflicts)

    def _create_resolver(self, transaction: Transaction) -> StartupResolver:
        return StartupResolver(transaction, self.environment, self._migration.import_match)

    def _apply_startup(self, url_parameters: UrlParameters, startup: Startup) -> None:
        self.url_parameters = url_parameters
        self.autosave = Autosave(startup.resolved.save, startup.page_keys, self.model)
        self._write_queue.write(self.autosave.get_initial_changes(is_latest=startup.needs_saving))
        self.dispatch_background_event(apply_startup(url_parameters, startup))

    def dispatch(self, event: Event) -> None:
        """Apply `event`. Its changes are journaled and queued before the caller can render them."""
        previous = self.model
        current = update_model(previous, event, self.environment)
        storage_effects = [
            effect for effect in current.effects if isinstance(effect, StorageEffect | DeleteMatch)
        ]
        self.model = current._replace(
            effects=tuple(effect for effect in current.effects if effect not in storage_effects)
        )
        self._write_queue.write(self.autosave.collect_changes(current))
        if current.match.history.throws or current.documents.texts:
            self._device.request_persistence(may_interrupt=isinstance(current.dialog, HistoryDialog))
        for effect in storage_effects:
            if isinstance(effect, DeleteMatch):
                self._delete_matches(effect.match_id)
            elif effect.requires_migration and self._is_migrating:
                self._deferred_effects.append(effect)
            else:
                self._run_effect(effect)
        has_match_changed = (
            current.match.id != previous.match.id
            or current.match.history.setup != previous.match.history.setup
        )
        if has_match_changed or (
            self.synchronizer.has_deferred_change and current.dialog is not previous.dialog
        ):
            self.synchronizer.refresh()

    def _run_effect(self, effect: StorageEffect) -> None:
        async def execute_effect(transaction: Transaction) -> tuple[Event, bool]:
            writes = dict(transaction.writes)
            try:
                result_event = await effect.run(
                    transaction, self.model._replace(environment=self.environment)
                )
            except InputError as error:
                result_event = show_transient_error(str(error))
            return result_event, transaction.writes != writes

        def handle_result(result: tuple[Event, bool], committed: bool) -> None:
            result_event, has_writes = result
            self.dispatch_background_event(
                result_event if committed else effect.get_failure_event() or result_event
            )
            if has_writes and committed:
                self.synchronizer.refresh()

        self._write_queue.run(execute_effect, handle_result)

    def _delete_matches(self, match_id: str | None) -> None:
        def handle_deletion(was_stored: bool, committed: bool) -> None:
            if was_stored and not committed:
                self.dispatch_background_event(
                    show_transient_error(_("The browser’s storage refused the change."))
                )
                return
            self._write_queue.discard_prefix(
                repository.MATCHES_PREFIX if match_id is None else repository.SAVE_PREFIX + match_id
            )
            if match_id is None:
                # The deletion also removed the empty match that replaced the current one.
                self._write_queue.write(self.autosave.get_recovery_changes())
            self.synchronizer.refresh()

        self._migration.delete_legacy_matches(match_id)
        self._write_queue.run(
            lambda transaction: repository.delete_matches(transaction, match_id),
            handle_deletion,
            is_isolated=True,
        )

    def _migrate_next_batch(self, can_save: bool) -> None:
        def handle_batch(match_ids: list[str], committed: bool) -> None:
            self._migration.mark_imported(match_ids)
            self._migrate_next_batch(committed)
            self.synchronizer.refresh()

        self._is_migrating = can_save and bool(self._migration.pending_matches)
        if self._is_migrating:
            self._write_queue.run(self._migration.import_batch, handle_batch)
        while self._deferred_effects and not self._is_migrating:
            self._run_effect(self._deferred_effects.pop(0))
