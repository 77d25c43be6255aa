"""Infers which cells of a table are names, and whether the teacher needs to confirm the result."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.classroom.lists.cells import are_full_names, could_be_name, is_category
from game.classroom.lists.columns import select_columns
from game.classroom.lists.headings import get_name_part, is_heading, is_summary, is_title
from game.classroom.lists.layout import find_layout
from game.classroom.lists.selection import Selection, join_name_cells
from game.classroom.lists.table import MAX_ROWS, ClassListTable, parse_class_table
from game.classroom.register import MAX_FULL_NAME_LENGTH, MAX_NAMES
from game.rules.names import MAX_NAME_LENGTH

_PERSONAL_DATA = re.compile(r"\S@\S|\d[\d/.-]{4}")  # an email address, a date or a long number


class Inference(NamedTuple):
    selection: Selection
    is_unambiguous: bool


class _LineShape(NamedTuple):
    is_multiword: bool
    is_uppercase: bool
    is_numbered: bool


def infer_selection(table: ClassListTable) -> Inference:
    return (
        _infer_from_list(table)
        if table.width <= 1
        else Inference(_infer_from_table(table), is_unambiguous=False)
    )


def read_edited_names(text: str, confirmed: Sequence[str]) -> list[str] | None:
    """Return the lines of `text` if it is a small edit of `confirmed`, an ambiguous list; otherwise None."""
    lines = [line.strip(" ") for line in text.split("\n", MAX_ROWS) if line.strip()]
    new_lines = [line for line in lines if line not in confirmed]
    are_names = all(
        len(line) <= MAX_NAME_LENGTH and re.fullmatch(r"[^\d\t\n@:;(]+", line) for line in new_lines
    )
    if 2 * len(new_lines) > len(lines) or not are_names:
        return None
    confirmed_table = parse_class_table("\n".join(confirmed[:MAX_NAMES]))
    return None if infer_selection(confirmed_table).is_unambiguous else lines


def _infer_from_table(table: ClassListTable) -> Selection:
    heading, start, regular_rows = find_layout(table)
    selection = select_columns(heading, table.rows[regular_rows[0] :], table.is_typed)
    names = {
        row: [
            name
            for block in selection.blocks
            if not _is_never_name(name := join_name_cells(table, row, block))
        ]
        for row in range(start, len(table.rows))
        if table.rows[row] != heading
    }
    has_full_names = are_full_names([name for row in regular_rows for name in names.get(row, ())])
    footer_start = max(table.section_starts, default=0)
    has_footer = footer_start > regular_rows[len(regular_rows) // 2]

    def is_pupil(row: int, name: str) -> bool:
        is_regular, is_footer = row in regular_rows, has_footer and row >= footer_start
        if is_regular and not is_footer:
            return True
        # Words count against a row only if its shape or its position already does.
        if is_title(name) or is_heading(name) or not (is_regular or could_be_name(name) or is_category(name)):
            return False
        if row < regular_rows[0] and not heading:
            return (" " in name) == has_full_names and row + 1 not in table.section_starts
        return not is_footer or row <= regular_rows[-1]

    pupil_rows = {row for row, row_names in names.items() if any(is_pupil(row, name) for name in row_names)}
    return selection._replace(skipped_rows=frozenset(range(len(table.rows))) - pupil_rows)


def _infer_from_list(table: ClassListTable) -> Inference:
    lines = [cell for (cell,) in table.rows]

    def find_rows(predicate: Callable[[str], object]) -> set[int]:
        return {row for row, line in enumerate(lines) if predicate(line)}

    def find_outliers(predicate: Callable[[str], object]) -> set[int]:
        """Return the rows that match `predicate`, unless most do, as in a list of "Red team", "Blue team"."""
        rows = find_rows(predicate)
        return rows if 2 * len(rows) <= len(lines) else set()

    non_names, titles = find_outliers(lambda line: not could_be_name(line)), find_outliers(is_title)
    non_names -= {len(lines) - 1} & find_rows(lambda line: len(line) == 1)  # a name that is being typed
    headings = find_rows(is_heading)
    skipped = (
        (non_names & (titles | find_rows(_is_never_name)))
        | find_rows(is_summary)
        | find_rows(_PERSONAL_DATA.search)
    )
    start = next((row for row in range(len(lines)) if row not in non_names | titles | headings), 0)
    title_count, is_start_ambiguous = _compare_first_lines(table, start)
    # Below the top, a heading word is a name unless it continues the headings of the top.
    top_keys = {_get_heading_key(line) for line in lines[:start]}
    skipped |= {
        *range(start + title_count),
        *(row for row in headings if _get_heading_key(lines[row]) in top_keys),
    }
    is_ambiguous = (
        skipped
        or non_names | titles | headings
        or is_start_ambiguous
        or find_rows(lambda line: len(line) > MAX_NAME_LENGTH or _ends_with_remark(line))
    )
    return Inference(Selection(skipped_rows=frozenset(skipped)), not is_ambiguous)


def _compare_first_lines(table: ClassListTable, start: int) -> tuple[int, bool]:
    """Return how many lines from `start` are titles by their shape, and whether the first one may be."""
    lines = [cell for (cell,) in table.rows[start:]]
    if len(lines) < 3:
        return 0, False
    shapes = [_get_line_shape(line, row in table.numbered_rows) for row, line in enumerate(lines, start)]
    ((common, count),) = Counter(shapes[:0:-1]).most_common(1)
    outlier_count = shapes.index(common)
    if not outlier_count or count < 2 * outlier_count or 5 * count < 4 * (len(lines) - outlier_count):
        return 0, bool(get_name_part(lines[0])) or (table.section_starts == {start + 1} and len(lines) > 3)
    # Above first names alone, "Mary Jane" and "JJ" are as likely to be pupils as titles.
    first = shapes[0]
    is_like_name = first.is_numbered == common.is_numbered and (
        (first == (" " in lines[0], common.is_uppercase, common.is_numbered) and first.is_multiword)
        or (len(lines[0]) <= 3 and lines[0].isascii())
    )
    return 0 if is_like_name else outlier_count, True


def _get_line_shape(line: str, is_numbered: bool) -> _LineShape:
    # Chinese has no spaces, and a name has at most four characters.
    return _LineShape(bool(re.search(r" |.{20}|[\u4e00-\u9fff]{5}", line)), line.isupper(), is_numbered)


def _get_heading_key(line: str) -> str:
    """Equal for a repeated heading, and for "Girls" and "Boys"."""
    return "group" if get_name_part(line) == "group" else line


def _ends_with_remark(line: str) -> bool:
    words = line.split()
    return len(words) > 2 and words[0].istitle() and words[-1].islower()


def _is_never_name(text: str) -> bool:
    return (
        len(text) > MAX_FULL_NAME_LENGTH or bool(re.fullmatch(r"[\d #.,:/()%?-]*", text)) or is_summary(text)
    )
