"""Parses typed or pasted text into rows of cells."""

import re
from typing import NamedTuple

from game.classroom.register import MAX_NAMES, create_name_limit_error
from game.i18n import _
from game.record.table import detect_delimiter, split_table
from game.rules.errors import InputError

MAX_ROWS = MAX_NAMES + 80  # room for titles, headings and spare numbered rows
MAX_CELLS = 20_000
MAX_CHARACTERS = 200_000

_PUNCTUATION_TRANSLATION = str.maketrans("，、،；؛\u00a0\u3000", ",,,;;  ", "\0\ufeff\u200b\u200e\u200f")
_DECORATION = re.compile(r"[\s,;|\"`=_*:.-]*|\s*```\w*\s*|\W*sep=.\W*")
_QUOTED = re.compile(r'"[^"]*"')
_NUMBERING = re.compile(r"^(#?\d{1,3}(\s?[.):-]\s*|\s+)(?=[^\W\d])|[-*\u2013]\s+|[•·◦▪☐]\s*(?=\S))")
_CJK_NUMBER = re.compile(r"^(\d{1,3})、", re.MULTILINE)
_AND = re.compile(r"(?:^| )(?:and|und|et|&|y|e|و) ")
# The separator between a name and a trailing remark, date or email address.
_REMARK = re.compile(
    r"(?<=\S)(?: [-–—] |: |(?<=\d{4}) (?=[^\W\d])| (?=[(<\[](?!\d\d?\)$)|[^ @]{1,64}@|\+?\d[\d/.-]{3}))"
)
_LAST_CODE = re.compile(r" (?=(?:\w*\d\w*|[FM男女])$|[FM] \w*\d\w*$|\w*\d\w* [FM]$)")


class ClassListTable(NamedTuple):
    """Every row has the same number of cells, and no row or column is empty."""

    rows: tuple[tuple[str, ...], ...] = ()
    is_typed: bool = False  # commas are followed by spaces, unlike in a spreadsheet's CSV
    section_starts: frozenset[int] = frozenset()  # indices of the rows that follow a blank line
    numbered_rows: frozenset[int] = frozenset()  # indices of the rows that had a list number or a bullet

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0


def parse_class_table(text: str) -> ClassListTable:
    lines = _split_lines(text)
    delimiter = detect_delimiter(lines)
    if sum(line.count(delimiter) for line in lines) > MAX_CELLS:
        raise _create_size_error()
    rows = [[" ".join(cell.split()) for cell in row] for row in split_table(lines, delimiter)]
    is_typed = delimiter == "," and ", " in _QUOTED.sub("", "\n".join(lines))
    if len(rows) == 1 and "\t" not in lines[0] and all(_is_word(cell) for cell in rows[0] if cell):
        rows = [[name] for name in _split_sentence(rows[0])]
    elif is_typed and len(rows[-1]) > 1:
        rows[-1][-1:] = _AND.split(rows[-1][-1], 1)
    filled_indices = [index for index, row in enumerate(rows) if any(row)]
    if len(filled_indices) > MAX_ROWS:
        raise create_name_limit_error()
    cells = _pad_rows([[_NUMBERING.sub("", cell) for cell in rows[index]] for index in filled_indices])
    if cells and len(cells[0]) == 1:
        cells = _pad_rows(_split_remarks([cell for (cell,) in cells]))
    return ClassListTable(
        tuple(map(tuple, cells)),
        is_typed,
        frozenset(row for row, index in enumerate(filled_indices) if row and not any(rows[index - 1])),
        frozenset(row for row, index in enumerate(filled_indices) if _NUMBERING.match(rows[index][0])),
    )


def _split_lines(text: str) -> list[str]:
    """Return the lines of `text`, with one empty line for each interior run of blank or decorative lines."""
    if len(text) > MAX_CHARACTERS:
        raise _create_size_error()
    lines = (
        "" if _DECORATION.fullmatch(line) else re.sub(r"(?<=\S) {3,}(?=\S)", "\t", line)
        for line in _CJK_NUMBER.sub(r"\1. ", text).translate(_PUNCTUATION_TRANSLATION).splitlines()
    )
    collapsed = re.sub("\n{3,}", "\n\n", "\n".join(lines).strip("\n")).splitlines()
    if len(collapsed) > 3 * MAX_ROWS:  # a quoted cell may have several lines
        raise create_name_limit_error()
    return collapsed


def _is_word(cell: str) -> bool:
    return _NUMBERING.sub("", cell)[0].isalpha()


def _split_sentence(cells: list[str]) -> list[str]:
    *others, last = [cell for cell in cells if cell] or [""]
    # The full stop of a sentence, but not that of "Bo D." or "Bo Jr."
    last = re.sub(r"(^|and )(\w\w+)\.$", r"\1\2", last) if others else last
    return [*others, *_AND.split(last, 1)]


def _split_remarks(cells: list[str]) -> list[list[str]]:
    """Split each cell that holds more than a name, such as "Ann Lee 5B". "Pupil 1" stays whole."""
    coded_names = [parts[0] for cell in cells if len(parts := _LAST_CODE.split(cell)) > 1]
    have_codes = 2 * len(set(coded_names)) > len(cells) and (len(cells) > 1 or " " in coded_names[0])
    split_cells = (_REMARK.split(cell, 1) for cell in cells)
    return [_LAST_CODE.split(parts[0]) + parts[1:] if have_codes else parts for parts in split_cells]


def _pad_rows(rows: list[list[str]]) -> list[list[str]]:
    """Return `rows` at one width, without the empty columns."""
    used_columns = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    if len(used_columns) * len(rows) > MAX_CELLS:
        raise _create_size_error()
    return [[row[column] if column < len(row) else "" for column in used_columns] for row in rows]


def _create_size_error() -> InputError:
    return InputError(_("That is too much for a class list. Paste only the columns with names."))
