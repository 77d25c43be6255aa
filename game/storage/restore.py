"""Merging a backup into the database. Each line is decoded and restored independently of the others."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from game.record.format import NewerFormatError, parse_json
from game.rules.errors import InputError
from game.storage import repository
from game.storage.backup import HEADER_ENTRY_TYPE, MATCH_ENTRY_TYPE, BackupEntry, parse_entry
from game.storage.database import Transaction, hash_text
from game.storage.document_types import find_document_type
from game.storage.documents import get_copy_name
from game.storage.repository import DOCUMENT_PREFIX
from game.storage.saves import Save, extract_summary, parse_save, serialize_save
from game.storage.serialization import CorruptDataError, dump_json, from_json
from game.storage.summary import compute_fingerprint
from game.storage.versions import merge_with_stored, reconcile_match

MAX_BATCH_LINES = 40
MAX_BATCH_BYTES = 200_000


class RestoreOutcome(Enum):
    ADDED = auto()
    UPDATED = auto()
    KEPT = auto()


class RestoreProgress(NamedTuple):
    lines: tuple[bytes, ...]
    line_index: int = 0  # of the next line to restore
    counts: Mapping[tuple[RestoreOutcome, str], int] = {}  # by outcome and type name
    skipped_line_numbers: tuple[int, ...] = ()
    needs_newer_version: bool = False
    expected_count: int = 0  # of entries, according to the header
    ends_in_mid_line: bool = False

    @property
    def is_finished(self) -> bool:
        return self.line_index == len(self.lines)

    @property
    def is_truncated(self) -> bool:
        entry_count = sum(self.counts.values()) + len(self.skipped_line_numbers)
        return self.ends_in_mid_line or entry_count < self.expected_count

    def skip_line(self, index: int, error: ValueError) -> RestoreProgress:
        return self._replace(
            skipped_line_numbers=(*self.skipped_line_numbers, index + 1),
            needs_newer_version=self.needs_newer_version or isinstance(error, NewerFormatError),
        )


def begin_restore(data: bytes) -> RestoreProgress:
    return RestoreProgress(tuple(data.splitlines(keepends=True)))


async def restore_batch(transaction: Transaction, progress: RestoreProgress) -> RestoreProgress:
    entries, progress = _parse_batch(progress)
    prefixes = (repository.SAVE_PREFIX, repository.SUMMARY_PREFIX)
    # Prefetches in one round trip.
    await transaction.get_many([prefix + entry.name for entry in entries.values() for prefix in prefixes])
    counts = Counter(progress.counts)
    for index, entry in entries.items():
        try:
            if entry.type_name == HEADER_ENTRY_TYPE:
                entry_count = from_json(dict[str, int], entry.value).get("entries", 0)
                progress = progress._replace(expected_count=progress.expected_count + entry_count)
            else:
                restore_entry = _restore_match if entry.type_name == MATCH_ENTRY_TYPE else _restore_document
                counts[await restore_entry(transaction, entry), entry.type_name] += 1
        except InputError as error:
            progress = progress.skip_line(index, error)
    return progress._replace(counts=counts)


def _parse_batch(progress: RestoreProgress) -> tuple[dict[int, BackupEntry], RestoreProgress]:
    entries, size = {}, 0
    for index, line in enumerate(
        progress.lines[progress.line_index :][:MAX_BATCH_LINES], progress.line_index
    ):
        progress = progress._replace(line_index=index + 1)
        try:
            if line.strip():
                entries[index] = parse_entry(parse_json(line.decode()))
        except (InputError, UnicodeDecodeError) as error:
            is_complete = line.endswith((b"\n", b"\r"))
            progress = (
                progress.skip_line(index, error) if is_complete else progress._replace(ends_in_mid_line=True)
            )
        size += len(line)
        if size > MAX_BATCH_BYTES:
            break
    return entries, progress


async def _restore_match(transaction: Transaction, entry: BackupEntry) -> RestoreOutcome:
    match_id, text = entry.name, entry.text
    stored_text = await transaction.get(repository.SAVE_PREFIX + match_id)
    if stored_text == text:
        return RestoreOutcome.KEPT
    try:
        text, record_fingerprint = _validate_save(entry)
    except InputError:
        if not isinstance(entry.value, str):
            raise
        # The match was unreadable on the source device, and is stored as unreadable here too.
        await reconcile_match(transaction, match_id, text, None)
        return RestoreOutcome.ADDED
    if stored_text is not None:
        incoming = parse_save(match_id, text).match
        stored, merged = await merge_with_stored(transaction, incoming)
        if stored and merged is stored.match:
            return RestoreOutcome.KEPT
        if stored:
            await repository.store_match(
                transaction, merged.id, text if merged is incoming else serialize_save(Save(merged))
            )
            return RestoreOutcome.UPDATED
        match_id = merged.id
    # A match that came from a plain record has its fingerprint for an ID.
    duplicate_prefix = f"{repository.FINGERPRINT_PREFIX}{record_fingerprint}/"
    if stored_text is not None or match_id == record_fingerprint:
        has_duplicate = bool(await transaction.scan_prefix(duplicate_prefix, 1))
    else:
        has_duplicate = await transaction.get(duplicate_prefix + record_fingerprint) is not None
    if has_duplicate:
        return RestoreOutcome.KEPT
    await repository.store_match(transaction, match_id, text)
    return RestoreOutcome.ADDED


def _validate_save(entry: BackupEntry) -> tuple[str, str]:
    """Return the text to store and its record's hash. The rolls are replayed only on a mismatch."""
    text = entry.text
    if not entry.name:
        raise CorruptDataError
    with suppress(InputError, LookupError, TypeError):
        record = {key: entry.value[key] for key in ("format", "setup", "rolls")}
        if (record_fingerprint := extract_summary(text).fingerprint) == hash_text(dump_json(record)):
            return text, record_fingerprint
    save = parse_save(entry.name, text)
    return serialize_save(save), compute_fingerprint(save.match.history)


async def _restore_document(transaction: Transaction, entry: BackupEntry) -> RestoreOutcome:
    prefix = f"{DOCUMENT_PREFIX}{entry.type_name}/"
    stored = await transaction.scan_prefix(prefix)
    name, text = import_document(stored, entry)
    if stored.get(name) == text:
        return RestoreOutcome.KEPT
    transaction.put(prefix + name, text)
    return RestoreOutcome.UPDATED if name in stored else RestoreOutcome.ADDED


def import_document(stored: Mapping[str, str], entry: BackupEntry) -> tuple[str, str]:
    """Return a name and a text that lose nothing of `stored`, the texts of `entry`'s type by name."""
    document_type, name, text = find_document_type(entry.type_name), entry.name, entry.text
    if document_type:
        document_type.parse(text)
    if stored.get(name) in (None, text):
        return name, text
    if document_type and (merged := document_type.merge_texts(None, stored[name], text)):
        return name, merged
    if not (document_type and document_type.is_singleton):
        name = get_copy_name(name, text)
    return name, stored.get(name, text)
