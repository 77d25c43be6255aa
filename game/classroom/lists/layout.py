"""Finds the heading row and the body of a table from the types of its cells.

A heading differs in type from the rows below it, and has no row of their shape above it. Heading words only
add to that evidence, so a pupil called Child stays in the body.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.classroom.lists.cells import (
    CellType,
    Rows,
    are_full_names,
    get_cell_type,
    get_filled_cells,
    has_letters,
    has_name_values,
)
from game.classroom.lists.headings import get_name_part, is_heading, is_title
from game.classroom.lists.table import ClassListTable

MAX_TITLE_ROWS = 30
_SAMPLE_ROWS = 20

type Shape = Sequence[CellType]


class Layout(NamedTuple):
    heading: tuple[str, ...]  # empty if the table has none
    start: int  # the index of the first row below the titles and the heading
    regular_rows: list[int]  # the indices, from `start` on, of the rows that have the body's shape


def find_layout(table: ClassListTable) -> Layout:
    rows = table.rows
    shapes = [[get_cell_type(cell) for cell in cells] for cells in rows]
    # A heading that is repeated on each page counts where it first occurs.
    candidates = [
        index for index in range(min(MAX_TITLE_ROWS, len(rows) - 1)) if rows[index] not in rows[:index]
    ]
    score, index = max(
        ((_score_heading(table, shapes, index), index) for index in candidates), default=(0, 0)
    )
    heading, start = (rows[index], index + 1) if score > 0 else ((), _count_title_rows(rows))
    body_shape = _get_common_shape(shapes[start:])
    regular_rows = [index for index in range(start, len(rows)) if _has_shape(shapes[index], body_shape)]
    return Layout(heading, start, regular_rows or list(range(start, len(rows))))


def _score_heading(table: ClassListTable, shapes: Sequence[Shape], index: int) -> float:
    """Return the evidence that row `index` is the heading, less the evidence against."""
    cells, sample = table.rows[index], slice(index + 1, index + 1 + _SAMPLE_ROWS)
    below, body_shape = table.rows[sample], _get_common_shape(shapes[sample])
    data_columns = [
        column
        for column, types in enumerate(zip(*shapes[sample], strict=True))
        if types.count("data") > types.count("text")
    ]
    contrast = sum(_compare_with_data(cells[column], below[-1][column]) for column in data_columns)
    name_columns = [
        column for column, cell in enumerate(cells) if get_name_part(cell) and has_name_values(below, column)
    ]
    # One word that may be a name, such as Child, needs support from the shape.
    is_supported = (
        len(name_columns) > 1
        or contrast > 0
        or any(
            is_heading(cells[column])
            or (" " not in cells[column] and are_full_names(get_filled_cells(below, column)))
            for column in name_columns
        )
    )
    word_count = len(name_columns) if is_supported else 0
    blank_count = sum(
        not cell and cell_type != "empty" for cell, cell_type in zip(cells, body_shape, strict=True)
    )
    # A blank line separates a heading from the titles above it, unless every row has one.
    is_separated = word_count > 0 and index + 1 not in table.section_starts
    section_start = max(
        (start for start in table.section_starts if is_separated and start <= index), default=0
    )
    pupils_above = sum(
        _has_shape(shapes[row], body_shape) or (not word_count and shapes[row] == shapes[index])
        for row in range(section_start, index)
        if not _is_title_row(table.rows[row])
    )
    return word_count + contrast - blank_count / 2 - pupils_above


def _compare_with_data(cell: str, value: str) -> int:
    """Return 1 if `cell` looks like a label above `value`, -1 if it looks like another value, or else 0."""
    is_label = get_cell_type(cell) == "text" or cell.lower() in ("#", "no", "n")
    if is_label or (re.match(r"[^\W\d]{3}", cell) and value and not has_letters(value)):
        return 1
    # Short numbers may be the numbers of tests, in a mark book's heading.
    return -(
        len(cell) > 3 and re.sub(r"\d", "0", cell) == re.sub(r"\d", "0", value) and not has_letters(cell)
    )


def _get_common_shape(shapes: Sequence[Shape]) -> Shape:
    """Return each column's commonest type. A tie goes to "data", and then to "text"."""
    precedence: tuple[CellType, ...] = ("data", "text", "empty")
    return [max(precedence, key=column.count) for column in zip(*shapes, strict=True)]


def _has_shape(shape: Shape, body_shape: Shape) -> bool:
    matches = [
        actual == expected for actual, expected in zip(shape, body_shape, strict=True) if expected != "empty"
    ]
    return 2 * sum(matches) > len(matches)


def _is_title_row(cells: Sequence[str]) -> bool:
    return is_title(next(filter(None, cells)))


def _count_title_rows(rows: Rows) -> int:
    """Return 0 if every row reads as a title, as in a list of "Red team" and "Blue team"."""
    return next((index for index, cells in enumerate(rows) if not _is_title_row(cells)), 0)
