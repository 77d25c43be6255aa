"""Selects the columns that hold names: by their headings, or failing that by their contents."""

import re
from collections.abc import Sequence

from game.classroom.lists.cells import Rows, are_full_names, could_be_name, get_filled_cells, has_name_values
from game.classroom.lists.headings import NamePart, get_name_part, is_title
from game.classroom.lists.selection import Selection
from game.rules.names import get_name_key


def select_columns(heading: Sequence[str], body: Rows, is_typed: bool) -> Selection:
    # A heading of one cell does not say which columns it spans: "Name" may stand above "Lee, Ann".
    by_headings = _select_by_headings(heading, body) if sum(map(bool, heading)) > 1 else None
    return by_headings or _select_by_contents(heading, body, is_typed)


def _select_by_headings(heading: Sequence[str], body: Rows) -> Selection | None:
    columns_by_part: dict[NamePart, list[int]] = {}
    for column, cell in enumerate(heading):
        if (part := get_name_part(cell)) and has_name_values(body, column):
            columns_by_part.setdefault(part, []).append(column)
    parts = [columns_by_part[part] for part in _select_parts(columns_by_part, body)]
    if not parts:
        return Selection(tuple(columns_by_part["group"])) if "group" in columns_by_part else None
    if heading[parts[-1][0]].startswith("姓"):  # a Chinese surname comes first
        parts.reverse()
    # A heading that is repeated begins another block of pupils.
    block_columns = [[column for column in part if heading[column] == heading[part[0]]] for part in parts]
    if any(len(columns) > 1 and _contains_column(body, *columns[:2]) for columns in block_columns):
        block_columns = [
            columns[:1] for columns in block_columns
        ]  # a block with the same surnames holds the parents
    if len(block_columns) == 1 and all(
        _is_merged_heading(heading, body, column) for column in block_columns[0]
    ):
        block_columns.append([column + 1 for column in block_columns[0]])
    return Selection(
        tuple(column for block in zip(*block_columns, strict=False) for column in block), len(block_columns)
    )


def _select_parts(columns_by_part: dict[NamePart, list[int]], body: Rows) -> list[NamePart]:
    """Return the parts that make one name, in spoken order."""
    order: tuple[NamePart, ...] = ("first", "whole", "last", "second_last")
    parts = [part for part in order if part in columns_by_part]
    if "whole" not in columns_by_part:
        return parts
    explicit_parts: list[NamePart] = [part for part in parts if part != "whole"]
    if "first" in columns_by_part and "last" in columns_by_part:
        return explicit_parts
    # Beside "Surname" a column headed "Name" holds first names, and beside "Vorname" it holds surnames,
    # unless it already contains them.
    if explicit_parts and _contains_column(
        body, columns_by_part["whole"][0], columns_by_part[explicit_parts[0]][0]
    ):
        return ["whole"]
    return parts


def _contains_column(body: Rows, outer: int, inner: int) -> bool:
    """Whether, in most rows, column `outer` has every word of column `inner`."""
    pairs = [(_get_words(cells[inner]), _get_words(cells[outer])) for cells in body if cells[inner]]
    return 2 * sum(part <= whole for part, whole in pairs) > len(pairs)


def _get_words(cell: str) -> set[str]:
    return set(get_name_key(cell).replace(",", " ").split())


def _is_merged_heading(heading: Sequence[str], body: Rows, column: int) -> bool:
    """Whether the heading of `column` also spans the next column, which holds the rest of each name."""
    return (
        column + 1 < len(heading)
        and not heading[column + 1]
        and not are_full_names(get_filled_cells(body, column))
        and _are_names(get_filled_cells(body, column + 1))
        and _is_capitalised(body, column + 1)
    )


def _select_by_contents(heading: Sequence[str], body: Rows, is_typed: bool) -> Selection:
    width = len(body[0])
    columns = [column for column in range(width) if _are_names(get_filled_cells(body, column))]
    if not columns:
        return Selection((next((column for column in range(width) if has_name_values(body, column)), 0),))
    has_full_names = are_full_names(get_filled_cells(body, columns[0]))
    spans_all_columns = (
        len(columns) == width and (is_typed or len(body) == 1) and (width > 2 or has_full_names)
    )
    if (
        spans_all_columns
        or _are_side_by_side(heading, body, columns)
        or (heading and all(is_title(heading[column]) for column in columns))
    ):
        return Selection(tuple(columns))
    has_surnames = (
        not has_full_names
        and columns[0] + 1 in columns
        and (is_typed or _is_capitalised(body, columns[0] + 1))
    )
    span = 2 if has_surnames else 1
    # Blocks side by side each have their own numbering.
    starts = [
        column for column in columns if column and all(map(_is_number, get_filled_cells(body, column - 1)))
    ]
    if columns[0] != 1 or 1 not in starts or any(start + span > width for start in starts):
        starts = columns[:1]
    return Selection(tuple(start + part for start in starts for part in range(span)), span)


def _are_side_by_side(heading: Sequence[str], body: Rows, columns: list[int]) -> bool:
    """Whether every cell is a pupil's full name. A row with a repeated surname is a pupil and a parent."""
    rows = [[name.split() for name in cells if name] for cells in body]
    return (
        not heading
        and len(columns) == len(body[0])
        and all(len(words) > 1 and words[-1][0].isupper() for names in rows for words in names)
        and 2 * sum(len({words[-1] for words in names}) < len(names) for names in rows) < len(rows)
    )


def _are_names(cells: list[str]) -> bool:
    """Whether `cells` are mostly distinct names. A house or a tutor column repeats its values."""
    return 2 * sum(map(could_be_name, cells)) > len(cells) and 3 * len(set(cells)) > len(cells)


def _is_capitalised(body: Rows, column: int) -> bool:
    """Whether `column` is capitalised like the previous one, which distinguishes surnames from remarks."""
    pairs = [(cells[column - 1], cells[column]) for cells in body if cells[column]]
    match_count = sum(
        last[0] not in "(<[" and first.islower() == last.split()[-1].islower() for first, last in pairs
    )
    return 2 * match_count > len(body)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\d{1,3}[.)]?", cell))
