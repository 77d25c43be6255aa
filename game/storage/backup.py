"""The backup format, in JSON Lines: a header, then one entry for each match and document."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from game.i18n import _
from game.record.format import NewerFormatError, parse_json
from game.record.stored_keys import StoredKey
from game.rules.errors import InputError
from game.storage import repository
from game.storage.database import Transaction
from game.storage.documents import FORMAT, Documents, serialize_entry
from game.storage.serialization import dump_json, from_json

MAX_BACKUP_BYTES = 50_000_000
MAX_HEADER_BYTES = 100
MATCH_ENTRY_TYPE = "match"
HEADER_ENTRY_TYPE = "backup"


class BackupEntry(NamedTuple):
    type_name: Annotated[str, StoredKey("kind")]
    name: Annotated[str, StoredKey("name")] = ""
    # A string if the stored text is not valid JSON.
    value: Annotated[Any, StoredKey("value")] = None

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else dump_json(self.value)


def parse_entry(data: Any) -> BackupEntry:
    entry = from_json(BackupEntry, data)
    if data.get("format") != FORMAT:
        raise NewerFormatError(_("This needs a newer version of Double Six."))
    return entry


def is_backup(data: bytes) -> bool:
    return f'"kind":"{HEADER_ENTRY_TYPE}"'.encode() in data[:40]


async def write_backup(transaction: Transaction, documents: Documents) -> list[str]:
    """Return the text of one file, or of several where one would be too large to restore."""
    saves = await transaction.scan_prefix(repository.SAVE_PREFIX)
    listed_ids = (await transaction.scan_prefix(repository.LISTED_PREFIX)).values()
    summaries = await transaction.scan_prefix(repository.SUMMARY_PREFIX)
    lines = []
    for match_id in listed_ids:
        # Only the stored summary knows whether the match is a repeat.
        summary, text = json.loads(summaries[match_id]), saves[match_id]
        save = _parse_if_valid(text) if summary else text
        lines.append(
            serialize_entry(
                MATCH_ENTRY_TYPE, match_id, save | {"summary": summary} if isinstance(save, dict) else text
            )
        )
    for key, text in documents.texts.items():
        type_name, _slash, name = key.partition("/")
        lines.append(serialize_entry(type_name, name, _parse_if_valid(text)))
    return [
        "\n".join((serialize_entry(HEADER_ENTRY_TYPE, "", {"entries": len(part)}), *part, ""))
        for part in _split_by_size(lines)
    ]


def _parse_if_valid(text: str) -> Any:
    with suppress(InputError):
        return parse_json(text)
    return text


def _split_by_size(lines: Iterable[str]) -> Iterator[list[str]]:
    """Group ASCII `lines`. Each line ending counts as two bytes, since an editor may convert it to CRLF."""
    part: list[str] = []
    size = MAX_HEADER_BYTES
    for line in lines:
        if part and size + len(line) + 2 > MAX_BACKUP_BYTES:
            yield part
            part, size = [], MAX_HEADER_BYTES
        part.append(line)
        size += len(line) + 2
    yield part
