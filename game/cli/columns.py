"""Text tables for a terminal, aligned by display width."""

import unicodedata
from collections.abc import Sequence
from functools import cache

# One very long cell, such as a long run of extra arrows, overflows instead of widening every row.
MAX_COLUMN_WIDTH = 60

_MAX_NUMBER_LENGTH = 6
_JOINER = "\u200d"
_EMOJI_STYLE = "\ufe0f"
_SKIN_TONES = ("\U0001f3fb", "\U0001f3ff")
_LEFT_TO_RIGHT_MARK = "\u200e"


def measure_width(text: str) -> int:
    return len(text) if text.isascii() else _measure_unicode_width(text)


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """`rows[0]` is the headings. Numeric columns are right-aligned, and empty columns are omitted."""
    columns = []
    for column in zip(*rows, strict=True):
        if any(column[1:]):
            column_width = min(max(map(measure_width, column)), MAX_COLUMN_WIDTH)
            is_numeric = _is_numeric_column(column[1:])
            padding = [" " * (column_width - measure_width(cell)) for cell in column]
            columns.append(
                map(str.__add__, padding, column) if is_numeric else map(str.__add__, column, padding)
            )
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def append_direction_mark(name: str) -> str:
    """Append a left-to-right mark to a right-to-left `name`, so adjacent numbers keep their order."""
    is_right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in name)
    return name + _LEFT_TO_RIGHT_MARK if is_right_to_left else name


def _is_numeric_column(cells: Sequence[str]) -> bool:
    """A numeric column may include short labels, such as T8 or Bull."""
    return any(cell.strip("<>%").isdecimal() for cell in cells) and max(map(len, cells)) <= _MAX_NUMBER_LENGTH


@cache
def _measure_unicode_width(text: str) -> int:
    total = 0
    for previous, character in zip(" " + text, text, strict=False):
        if character == _EMOJI_STYLE:
            total += not _is_wide(previous)
        elif _is_wide(character) and (previous == _JOINER or _SKIN_TONES[0] <= character <= _SKIN_TONES[1]):
            continue
        elif unicodedata.category(character) not in ("Mn", "Me", "Cf"):
            total += 1 + _is_wide(character)
    return total


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")
