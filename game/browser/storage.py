"""Adapters for IndexedDB, which is transactional, and localStorage, which is synchronous."""

from collections.abc import Callable, Coroutine, Generator, Sequence
from contextlib import suppress
from typing import Any

from js import JSON
from pyodide.ffi import JsException
from pyscript import document, window

from game.browser.callbacks import Task, Timer, add_listener, create_callback
from game.storage.database import SCHEMA, Transaction, TransactionBody

# Even reading `window.localStorage` can throw, and some browsers make it null when storage is disabled.
STORAGE_ERRORS = (JsException, AttributeError)
# For the first response, which a frozen page can block and Safari sometimes never delivers.
TIMEOUT_MS = 8000
TIMEOUT_AFTER_FAILURE_MS = 1000
# What WebKit reports when its storage process has gone: "Connection to Indexed Database server lost".
CONNECTION_LOST = "UnknownError"


class LocalStorage:
    def get(self, key: str) -> str | None:
        with suppress(*STORAGE_ERRORS):
            return window.localStorage.getItem(key) or None
        return None

    def put(self, key: str, text: str | None) -> None:
        with suppress(*STORAGE_ERRORS):
            if text is None:
                window.localStorage.removeItem(key)
            else:
                window.localStorage.setItem(key, text)

    def dump_json(self) -> str:
        with suppress(*STORAGE_ERRORS):
            if window.localStorage.length:
                return str(JSON.stringify(window.localStorage))
        return "{}"


class _AwaitableRequest:
    """Awaits an IDBRequest, and therefore every earlier request in its transaction."""

    def __init__(self, request: Any) -> None:
        self._request = request

    def __await__(self) -> Generator[Any]:
        yield self._request


def _create_key_range(prefix: str) -> Any:
    """Return the range of keys that start with `prefix`. A prefix ends with "/", and "0" follows "/"."""
    return window.IDBKeyRange.bound(prefix, prefix[:-1] + "0", False, True)


class _ObjectStore:
    def __init__(self, store: Any) -> None:
        self._store = store

    async def read(self, keys: Sequence[str]) -> list[str | None]:
        requests = [self._store.get(key) for key in keys]
        await _AwaitableRequest(requests[-1])
        return [request.result for request in requests]

    async def scan(self, prefix: str, limit: int | None) -> dict[str, str]:
        keys, texts = (
            self._store.getAllKeys(_create_key_range(prefix), limit),
            self._store.getAll(_create_key_range(prefix), limit),
        )
        await _AwaitableRequest(texts)
        return dict(zip(keys.result.to_py(), texts.result.to_py(), strict=True))

    def write(self, transaction: Transaction) -> None:
        for prefix in transaction.cleared_prefixes:
            self._store.delete(_create_key_range(prefix))
        for key, text in transaction.writes.items():
            if text is None:
                self._store.delete(key)
            else:
                self._store.put(text, key)


class IndexedDB:
    """Runs one transaction at a time.

    A transaction auto-commits when a task ends with no request pending, so the coroutine is resumed from
    each request's success event, and not by asyncio.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._connection: Any = None
        self._idb_transaction: Any = None  # the IDBTransaction, until `commit` is called
        self._work: TransactionBody[Any] | None = None
        self._on_done: Callable[[Any, bool], None] | None = None
        self._coroutine: Coroutine[Any, Any, None] | None = None
        self._result: list[Any] = []  # the work's result, once it has one
        self._is_suspended = self._has_written = self._has_failed = False
        self._has_connected = self._has_retried = self.is_disconnected = False
        self._error_name = ""
        self._timeout_timer = Timer(self._retry_or_fail)
        # Opening a transaction would delay the response to input, and the journal already has the changes.
        self._start_task = Task(self._start_attempt)
        self._on_success = create_callback(lambda _event: self._handle_success())
        self._on_complete = create_callback(lambda _event: self._finish_work(committed=True))
        self._on_failure = create_callback(self._handle_error_event)
        self._on_open = create_callback(self._handle_open)
        self._on_upgrade = create_callback(lambda event: event.target.result.createObjectStore(SCHEMA.store))
        self._on_version_change = create_callback(lambda event: event.target.close())
        for target, suspend_event, resume_event in (
            (window, "pagehide", "pageshow"),
            (document, "freeze", "resume"),
        ):
            add_listener(target, suspend_event, self._handle_page_suspend)
            add_listener(target, resume_event, self._handle_page_resume)

    def run[T](self, work: TransactionBody[T], on_done: Callable[[T, bool], None]) -> None:
        self._work, self._on_done, self._result = work, on_done, []
        self._has_retried = False
        self._start_task.schedule()

    def _handle_page_suspend(self, _event: Any) -> None:
        """A page that is frozen in the middle of a transaction would block every other tab."""
        self._is_suspended = True
        self._timeout_timer.stop()
        if self._idb_transaction:
            self._result = []
        self._abort_transaction()
        if self._connection:
            self._connection.close()

    def _handle_page_resume(self, _event: Any) -> None:
        was_suspended, self._is_suspended = self._is_suspended, False
        if was_suspended and self._work and not self._result:
            self._start_task.schedule()

    def _abort_transaction(self) -> None:
        idb_transaction, self._idb_transaction, self._coroutine = self._idb_transaction, None, None
        if idb_transaction:
            idb_transaction.oncomplete = idb_transaction.onabort = None
            with suppress(JsException):
                idb_transaction.abort()

    def _start_attempt(self) -> None:
        if self._is_suspended:
            return
        self._error_name = ""
        self._timeout_timer.start(TIMEOUT_AFTER_FAILURE_MS if self._has_failed else TIMEOUT_MS)
        # A connection can be lost, as when the site's data is cleared.
        if self._try_begin_transaction():
            return
        try:
            request = window.indexedDB.open(self._name, SCHEMA.version)
            request.onupgradeneeded, request.onsuccess = self._on_upgrade, self._on_open
            request.onerror = self._on_failure
        except STORAGE_ERRORS as error:
            self._handle_exception(error)

    def _handle_open(self, event: Any) -> None:
        self._connection, self._has_connected = event.target.result, True
        self._connection.onversionchange = self._on_version_change
        is_awaited = self._work and not (
            self._idb_transaction or self._result or self._is_suspended or self._start_task.is_scheduled
        )
        if is_awaited and not self._try_begin_transaction():
            self._fail_work()

    def _try_begin_transaction(self) -> bool:
        try:
            self._idb_transaction = self._connection.transaction(SCHEMA.store, "readwrite")
        except STORAGE_ERRORS:
            return False
        self._idb_transaction.oncomplete, self._idb_transaction.onabort = self._on_complete, self._on_failure
        self._coroutine = self._run_and_commit(_ObjectStore(self._idb_transaction.objectStore(SCHEMA.store)))
        self._resume_coroutine()
        return True

    async def _run_and_commit(self, store: _ObjectStore) -> None:
        transaction = Transaction(store)
        try:
            if self._work:
                self._result = [await self._work(transaction)]
            self._has_written = bool(transaction.writes or transaction.cleared_prefixes)
            store.write(transaction)
            self._idb_transaction.commit()
            self._idb_transaction = None
        except JsException as error:
            self._handle_exception(error)

    def _handle_success(self) -> None:
        self._timeout_timer.stop()
        idb_transaction = self._idb_transaction
        self._resume_coroutine()
        if idb_transaction and self._result and not self._has_written:
            idb_transaction.oncomplete = idb_transaction.onabort = None
            self._finish_work(committed=True)

    def _resume_coroutine(self) -> None:
        with suppress(StopIteration):
            if self._coroutine:
                self._coroutine.send(None).onsuccess = self._on_success

    def _handle_error_event(self, event: Any) -> None:
        self._error_name = getattr(event.target.error, "name", "")
        self._retry_or_fail()

    def _handle_exception(self, error: Exception) -> None:
        self._error_name = getattr(error, "name", "")
        self._timeout_timer.start(0)

    def _retry_or_fail(self) -> None:
        """The transaction was aborted, so it is safe to run the work again on a new connection."""
        self.is_disconnected = self._has_connected and self._error_name == CONNECTION_LOST
        self._abort_transaction()
        if self._connection:
            self._connection.close()
        if self.is_disconnected and self._work and not self._has_retried:
            self._has_retried, self._result = True, []
            self._start_attempt()
        else:
            self._fail_work()

    def _fail_work(self) -> None:
        self._abort_transaction()
        if self._work and not self._result:
            try:
                self._work(Transaction()).send(None)
            except StopIteration as stop:
                self._result = [stop.value]
        self._finish_work(committed=False)

    def _finish_work(self, committed: bool) -> None:
        self._has_failed = not committed
        self.is_disconnected &= not committed
        self._timeout_timer.stop()
        self._start_task.cancel()
        on_done, self._work, self._on_done, self._coroutine = self._on_done, None, None, None
        if on_done and self._result:
            on_done(self._result[0], committed)
