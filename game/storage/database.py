"""A transactional key-value store of strings, and the protocols that the browser implements for it."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, NamedTuple, Protocol


class Schema(NamedTuple):
    """The build injects this into the loader, which opens the database before Python starts."""

    prefix: str  # of the database's name; the site's directory follows it
    version: int
    store: str


SCHEMA = Schema("double-six ", 1, "texts")


class TransactionSource(Protocol):
    async def read(self, keys: Sequence[str]) -> list[str | None]: ...
    async def scan(self, prefix: str, limit: int | None) -> dict[str, str]: ...


class Transaction:
    """Buffers writes, which its reads see. Without a `source`, the store is empty."""

    def __init__(self, source: TransactionSource | None = None) -> None:
        self._source = source
        self.cleared_prefixes: tuple[str, ...] = ()  # key prefixes, which are deleted before the writes
        self.writes: dict[str, str | None] = {}  # None deletes the key
        self._cache: dict[str, str | None] = {}

    async def get(self, key: str) -> str | None:
        return (await self.get_many([key]))[0]

    async def get_many(self, keys: Sequence[str]) -> list[str | None]:
        missing_keys = [key for key in keys if key not in self.writes and key not in self._cache]
        if self._source and missing_keys:
            self._cache.update(zip(missing_keys, await self._source.read(missing_keys), strict=True))
        return [self._get_cached(key) for key in keys]

    def _get_cached(self, key: str) -> str | None:
        return self.writes.get(key, None if key.startswith(self.cleared_prefixes) else self._cache.get(key))

    async def scan_prefix(self, prefix: str, limit: int | None = None) -> dict[str, str]:
        """Return the first `limit` values whose keys start with `prefix`, by key without `prefix`."""
        written = {key: text for key, text in self.writes.items() if key.startswith(prefix)}
        stored = await self._source.scan(prefix, limit and limit + len(written)) if self._source else {}
        texts = {
            key: text for key, text in stored.items() if not key.startswith(self.cleared_prefixes)
        } | written
        items = sorted((key.removeprefix(prefix), text) for key, text in texts.items() if text is not None)
        return dict(items[:limit])

    def put(self, key: str, text: str | None) -> None:
        self.writes[key] = text

    def clear(self, prefix: str) -> None:
        self.cleared_prefixes += (prefix,)
        self.writes = {key: text for key, text in self.writes.items() if not key.startswith(prefix)}


type TransactionBody[T] = Callable[[Transaction], Coroutine[Any, Any, T]]


class Database(Protocol):
    # The last transaction failed because the connection was lost, and could not be reopened.
    is_disconnected: bool

    def run[T](self, work: TransactionBody[T], callback: Callable[[T, bool], None]) -> None:
        """Call `callback` with the result of `work`, and whether its writes were committed.

        `work` may await only its transaction. If storage is blocked, that transaction has no source.
        """


class LocalStore(Protocol):
    """localStorage, which is synchronous but flushed to disk late. On failure it reads as empty."""

    def get(self, key: str) -> str | None: ...
    def put(self, key: str, text: str | None) -> None: ...
    def dump_json(self) -> str:
        """Return every key and value as one JSON object."""


def hash_text(text: str) -> str:
    """Return a non-cryptographic hash of `text`. The page's standard library has no hashlib."""
    return f"{int.from_bytes(text.encode(errors='surrogatepass')) % 0x9E3779B97F4A7C55:016x}"
