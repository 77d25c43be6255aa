"""The share link: a record in a URL's fragment, which a browser never sends to a server."""

import json
import zlib
from base64 import b32decode, b32encode
from collections.abc import Mapping
from string import ascii_letters, punctuation

from game.i18n import _
from game.record.decoding import MAX_BYTES, check_size
from game.record.format import RecordError, parse_json, to_record
from game.record.history import History
from game.rules.dice import ONE_DIE, TOTALS, TWO_DICE, RecordedRoll

PREFIX = "match="

_ROLLS: tuple[RecordedRoll, ...] = (*ONE_DIE, *TWO_DICE, *TOTALS)
_LETTERS_BY_ROLL = dict(zip(_ROLLS, ascii_letters + "0", strict=True))
_ROLLS_BY_LETTER = {letter: roll for roll, letter in _LETTERS_BY_ROLL.items()}


def encode_link_fragment(history: History, extra: Mapping[str, object] | None = None) -> str:
    """Return the fragment without its "#"."""
    return PREFIX + compress_json({**to_link_record(history), **(extra or {})}).lower()


def to_link_record(history: History) -> dict[str, object]:
    """Return the record of `history`, with one letter for each roll."""
    return {**to_record(history), "rolls": "".join(_LETTERS_BY_ROLL[throw.roll] for throw in history.played)}


def compress_json(data: object) -> str:
    """Base 32 avoids "_" and "-", which chat apps strip or format."""
    compressed = zlib.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 9)
    return b32encode(compressed).decode().rstrip("=")


def create_damaged_link_error() -> RecordError:
    return RecordError(_("the link is cut short or damaged; copy the whole of it, or ask for it again"))


def decode_link_record(code: str) -> object:
    """Decode `code`, the text after `PREFIX`, into an unvalidated record."""
    check_size(code)
    # A link that ends a sentence is often copied with the full stop or bracket.
    record = parse_json(_decompress_code(code.strip().rstrip(punctuation)))
    if isinstance(record, dict) and isinstance(record.get("rolls"), str):
        record["rolls"] = [_ROLLS_BY_LETTER.get(letter, letter) for letter in record["rolls"]]
    return record


def _decompress_code(code: str) -> str:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(b32decode(code + "=" * (-len(code) % 8), casefold=True), MAX_BYTES + 1)
    except ValueError, zlib.error:
        raise create_damaged_link_error() from None
    check_size(data)
    # The stream ends with a checksum, so `eof` is false for any truncated link.
    if not stream.eof:
        raise create_damaged_link_error()
    return data.decode(errors="surrogateescape")
