"""Limits the size of input, and decodes a file's bytes: UTF-8, or UTF-16 as in Excel's "Unicode text"."""

import json

from game.i18n import _
from game.rules.errors import InputError

MAX_BYTES = 1_000_000

_BYTE_ORDER_MARKS_AND_WHITESPACE = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"


def check_size(data: str | bytes) -> None:
    if len(data) > MAX_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES):
        raise InputError(_("This is larger than the limit of 1 MB."))


def is_json(data: bytes) -> bool:
    """Whether `data` is empty or starts as a JSON object does. Nothing is decoded."""
    return data.lstrip(_BYTE_ORDER_MARKS_AND_WHITESPACE)[:1] in (b"{", b"")


def decode_json(data: bytes) -> str:
    """Refuse invalid bytes, because the names in JSON are stored."""
    check_size(data)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            _("Check line {line}: the file is not UTF-8 text, so save it as UTF-8.", line=line)
        ) from None


def decode_text(data: bytes) -> str:
    """Replace each invalid byte with U+FFFD, which is harmless in a title and matches no die or name."""
    check_size(data)
    return data.decode(json.detect_encoding(data), "replace")
