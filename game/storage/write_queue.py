"""Applies changes to the database in order, and retains them until a transaction commits."""

import json
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Protocol

from game.storage.changes import Change, apply_change
from game.storage.database import Database, LocalStore, Transaction, TransactionBody
from game.storage.serialization import dump_json, from_json, to_json

# By the key of each conflicting change: the key of its copy, or None if the tab's value is stale.
type Conflicts = dict[str, str | None]

# Selects the warning about Safari's storage limits. It is "" in other browsers.
SafariContext = Literal["", "tab", "frame", "app"]


class Device(Protocol):
    database: Database
    local_storage: LocalStore
    journal_key: str
    safari_context: SafariContext

    def notify_other_tabs(self) -> None: ...
    def request_persistence(self, may_interrupt: bool) -> None: ...


class _Job(NamedTuple):
    work: TransactionBody[Any]
    callback: Callable[[Any, bool], object]
    is_isolated: bool


class WriteQueue:
    """A commit takes a few milliseconds. A journal in localStorage covers a tab that closes within them."""

    def __init__(self, device: Device, tab_id: str, on_transaction_end: Callable[[Conflicts], None]) -> None:
        self._device, self._tab_id, self._on_transaction_end = device, tab_id, on_transaction_end
        self._jobs: deque[_Job] = deque()
        self._is_busy = False
        self._recovered: list[Change] = []  # from other tabs' journals, so never coalesced with each other
        self._in_flight: list[Change] = []
        self._pending: dict[str, Change] = {}
        self.is_saving = True
        self._recover_journals()

    @property
    def is_disconnected(self) -> bool:
        return self._device.database.is_disconnected

    @property
    def has_unsaved_work(self) -> bool:
        return not self.is_saving and any(change.has_user_data for change in self.unsaved_changes)

    @property
    def unsaved_changes(self) -> list[Change]:
        return [*self._recovered, *self._in_flight, *self._pending.values()]

    def write(self, changes: Iterable[Change]) -> None:
        if changes := list(changes):
            self._enqueue(changes)
            self._write_journal()
            self._flush()

    def discard_prefix(self, prefix: str) -> None:
        self._recovered = [change for change in self._recovered if not change.key.startswith(prefix)]
        self._pending = {key: change for key, change in self._pending.items() if not key.startswith(prefix)}
        self._write_journal()

    def run[T](
        self, work: TransactionBody[T], callback: Callable[[T, bool], object], is_isolated: bool = False
    ) -> None:
        """Queue `work` after the pending changes, which it sees even if they cannot be committed.

        `is_isolated` leaves those changes out of its transaction, for work that frees space.
        """
        self._jobs.append(_Job(work, callback, is_isolated))
        self._start_next_job()

    def _flush(self) -> None:
        if all(job.is_isolated for job in self._jobs):
            self.run(_run_no_op, lambda _result, _committed: None)

    def _enqueue(self, changes: Iterable[Change]) -> None:
        for change in changes:
            previous = self._pending.get(change.key, change)
            self._pending[change.key] = change._replace(before=previous.before)

    def _start_next_job(self) -> None:
        if self._is_busy or not self._jobs:
            return
        job = self._jobs.popleft()
        self._is_busy = True
        if not job.is_isolated:
            self._in_flight, self._pending = list(self._pending.values()), {}

        async def work(transaction: Transaction) -> tuple[Conflicts, Any, bool]:
            for change in () if job.is_isolated else self._recovered:
                await apply_change(transaction, change)
            outcomes = {change.key: await apply_change(transaction, change) for change in self._in_flight}
            result = await job.work(transaction)
            conflicts = {key: outcome for key, outcome in outcomes.items() if outcome != key}
            return conflicts, result, bool(transaction.writes or transaction.cleared_prefixes)

        self._device.database.run(work, lambda outcome, committed: self._finish_job(job, *outcome, committed))

    def _finish_job(
        self, job: _Job, conflicts: Conflicts, result: Any, has_writes: bool, committed: bool
    ) -> None:
        attempted, pending = self._in_flight, list(self._pending.values())
        self._in_flight, self._pending = [], {}
        if committed:
            self._enqueue(change._replace(key=conflicts.get(change.key) or change.key) for change in pending)
        else:
            self._enqueue([*attempted, *pending])
        if attempted or (self._recovered and not job.is_isolated):
            self.is_saving = committed
            if committed:
                self._recovered = []
            self._write_journal()
        if committed and has_writes:
            self._device.notify_other_tabs()
        try:
            self._on_transaction_end(conflicts if committed else {})
            job.callback(result, committed)
        finally:
            self._is_busy = False
            self._start_next_job()

    def _read_journals(self) -> dict[str, Any]:
        with suppress(ValueError, TypeError):
            return dict(json.loads(self._device.local_storage.get(self._device.journal_key) or "{}"))
        return {}

    def _write_journal(self, other_journals: dict[str, Any] | None = None) -> None:
        journals = self._read_journals() if other_journals is None else other_journals
        journals.pop(self._tab_id, None)
        if self.unsaved_changes:
            journals[self._tab_id] = to_json(self.unsaved_changes)
        self._device.local_storage.put(self._device.journal_key, dump_json(journals) if journals else None)

    def _recover_journals(self) -> None:
        """Changes are idempotent, so it does not matter whether a journal's tab is still open."""
        if journals := self._read_journals():
            for journal in journals.values():
                with suppress(ValueError):
                    self._recovered += from_json(list[Change], journal)
            self._write_journal(other_journals={})


async def _run_no_op(transaction: Transaction) -> None:
    return None
