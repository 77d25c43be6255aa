"""Parses rolls as people type them: titles, then sections of rows under names, headings, both or neither.

Every line is played, or skipped with a note. Text with two possible results raises `AmbiguousInputError`.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from game.i18n import _
from game.record.decoding import check_size
from game.record.history import MAX_ROLLS, History, create_roll_limit_error
from game.record.parser import layouts
from game.record.parser.headers import Header, classify_line, is_lowercase_word, parse_header
from game.record.parser.headings import ColumnType, get_column_type, is_divider, is_summary
from game.record.parser.order import check_turn_boundaries, play_unnamed_rows, strip_counter
from game.record.parser.playback import (
    Playback,
    check_written_totals,
    count_turns,
    play_cells,
    play_named_cells,
    split_by_cell,
)
from game.record.parser.source import Cell, Context, Line, split_cells, split_lines
from game.rules.errors import RollError, quote_value
from game.rules.points import check_points_supported

MAX_TITLE_LINES = 20

_HORIZONTAL_RULE = re.compile(r"(?=.*[-=_*]{3})[-=_*:|+ ]+")
_DATA_ROW = re.compile(r"\W*(\d+\W|[1-6]{2}$)")
_EMPTY_CELL = re.compile(r"^[\t,;|]|\d[-+]?\d *[\t,;|]")
_ROW_LABEL = re.compile(r"\W*([^\W\d_][^\d\t,;:|]*)")
_BLOCK_LABEL = re.compile(r"[^\W\d_][^\t,;|]{0,40}")


class ParseResult(NamedTuple):
    history: History  # whose opener is the text's own, if the text names one
    notes: tuple[str, ...]


class _Section(NamedTuple):
    names: Header | None
    headings: Header | None
    rows: list[Line]


def parse_rolls(
    text: str, history: History, answers: Collection[str] = (), *, is_points: bool = False
) -> ParseResult:
    """Play all the rolls in `text` from the cursor, or none. `answers` resolve `AmbiguousInputError`s.

    With `is_points`, each number is the points of one dart or arrow.
    """
    check_size(text)
    if is_points:
        check_points_supported(history.setup)
    lines = split_lines(text)
    if len(lines) > MAX_ROLLS + MAX_TITLE_LINES:
        raise create_roll_limit_error()
    if not lines:
        return ParseResult(history, ())
    lines[1:] = [line for above, line in pairwise(lines) if not _is_underline(line, above)]
    context = Context(history, answers, is_points)
    _add_block_aliases(lines, context)
    sections = _split_sections(lines, context)
    playback = _play_sections(sections, context) if sections else _play_plain_lines(lines, context)
    if playback.history.cursor == history.cursor:
        raise _make_no_rolls_error(lines[-1], context)
    check_written_totals(playback, context)
    return ParseResult(playback.history, tuple(dict.fromkeys(context.notes)))


def _is_underline(line: Line, above: Line) -> bool:
    return bool(_HORIZONTAL_RULE.fullmatch(line.text)) and classify_line(above.text) != "rolls"


def _make_no_rolls_error(line: Line, context: Context) -> RollError:
    if context.is_points:
        return RollError(_("Check line {line}: there are no points here.", line=line.number))
    return RollError(_("Check line {line}: there are no rolls, such as 3-4, here.", line=line.number))


def _add_block_aliases(lines: Sequence[Line], context: Context) -> None:
    """Ask whether unknown names stand for the sides, if there is exactly one block for each side."""
    candidates = (index for index, line in enumerate(lines) if _is_block_label(line, context))
    indices = list(islice(candidates, 2 * MAX_TITLE_LINES))
    labels = [lines[index] for index in indices if index + 1 not in (*indices, len(lines))]
    names = {label.text.strip("\t,;"): label.number for label in labels}
    if 1 < len(context.setup.sides) == len(labels) == len(names):
        context.add_aliases(names, range(len(names)), must_confirm=True)


def _is_block_label(line: Line, context: Context) -> bool:
    text = line.text.strip("\t,;")
    if not _BLOCK_LABEL.fullmatch(text):
        return False
    return bool(context.find_sides(text)) or (
        text.replace(" ", "").rstrip(":").isalpha()
        and not (
            get_column_type(text) or is_summary(text) or is_divider(text) or parse_header(line, "", context)
        )
    )


def _split_sections(lines: Sequence[Line], context: Context) -> list[_Section]:
    """Start a section at each header, and skip the titles. Return none if no header precedes the rolls."""
    sections: list[_Section] = []
    titles: list[Line] = []
    for line, below in zip(lines, [*(line.text for line in lines[1:]), ""], strict=True):
        last = sections[-1] if sections else _Section(None, None, [])
        header = None if last.rows and _DATA_ROW.match(line.text) else parse_header(line, below, context)
        if header and header.is_names_only and (last.names or not last.rows):
            sections.append(_Section(header, None, []))
        elif header and last.names and not last.rows and not last.headings:
            sections[-1] = last._replace(headings=header)
        elif header and not header.is_names_only and below:
            sections.append(_Section(last.names, header, []))
        elif sections:
            last.rows.append(line)
        elif len(titles) == MAX_TITLE_LINES or (
            context.has_only_rolls(line.text) and classify_line(line.text) == "rolls"
        ):
            return []
        else:
            titles.append(line)
    if not sections or (len(sections) == 1 and _has_names_as_title(sections[0], context)):
        return []
    for title in titles:
        context.note_skipped(title)
    return sections


def _has_names_as_title(section: _Section, context: Context) -> bool:
    """Whether the names head no columns, as with "Ann, Bo" above one roll a line."""
    names, headings, rows = section
    if headings or not names or len(context.setup.sides) == 1:
        return False
    rows = layouts.strip_numbers(rows, layouts.MARKED_NUMBER) or rows
    sides = [min(column.sides) for column in names.columns if column.sides]
    lacks_columns = not any(names.delimiter in row.text for row in rows) and (
        len(rows) == 1
        or names.delimiter.strip() in ("-", "/")
        or not layouts.parse_columns(rows, sides, context.setup.wind)
    )
    is_one_roll_each = all(
        context.count_dice(row.text) <= 2 and not _EMPTY_CELL.search(row.text) for row in rows
    )
    return len(sides) == 1 or lacks_columns or is_one_roll_each


def _play_sections(sections: Sequence[_Section], context: Context) -> Playback:
    use_counts = Counter[int]()
    cells = [cell for section in sections for cell in _parse_section(section, use_counts, context)]
    if not cells or any(cell.side is not None for cell in cells):
        return play_cells(context, cells)
    if any(cell.name for cell in cells):
        return play_named_cells(cells, context)
    playback = play_cells(context, cells)
    if any(count_turns(rolls) > 1 for rolls in split_by_cell(playback.rolls)[:1]):
        # The headings do not say whose turns share a cell, so the other layouts are possible.
        rows = [Line(cell.line_number, cell.text) for cell in cells]
        if (chosen := play_unnamed_rows(rows, "", context)).history != playback.history:
            return chosen
    check_turn_boundaries(playback, context, within_lines=False)
    return playback


def _parse_section(section: _Section, use_counts: Counter[int], context: Context) -> Iterator[Cell]:
    names, headings, rows = section
    if names and not headings and rows and not all(column.sides for column in names.columns):
        # As in "Turn, Ann, Bo" or "Ann,,Bo,", the names' positions say which columns are whose.
        is_aligned = len(split_cells(rows[0].text, names.delimiter)) == len(names.columns)
        if is_aligned and " " not in names.delimiter and len(names.split_groups()) > 1:
            names, headings = None, names
    sides = _assign_sides(names, use_counts) if names else []
    if headings:
        values = {"line": headings.line.number, "text": quote_value(headings.line.text)}
        context.notes.append(_("Read line {line} as headings: {text}", **values))
        sides = _assign_sides(headings, use_counts) or sides
        if len(headings.split_groups()) > 1:
            sides = sides or list(range(len(context.setup.sides)))
        elif len(sides) > 1:
            sides = []  # the names were a title
    rows = _remove_summaries(rows, context, has_sides=bool(sides))
    if headings:
        yield from layouts.parse_table(headings, rows, [*sides] or [None], context)
    elif (cells := layouts.parse_columns(rows, sides, context.setup.wind)) is not None:
        yield from cells
    else:
        raise RollError(
            _(
                "Check the rows from line {line}: each needs a cell for each player or team. "
                "Put | between them.",
                line=rows[0].number,
            )
        )


def _assign_sides(header: Header, use_counts: Counter[int]) -> list[int]:
    """Return the side of each named group of columns. Sides that share a name alternate."""
    sides = []
    for group in header.split_groups():
        if candidates := next((col.sides for col in header.dice_columns if col.index_in_row in group), None):
            sides.append(min(sorted(candidates), key=use_counts.__getitem__))
            use_counts[sides[-1]] += 1
    return sides


def _remove_summaries(rows: Sequence[Line], context: Context, *, has_sides: bool) -> list[Line]:
    """Skip rows such as "Start", "Mean" and "Game 2" if `has_sides`, and otherwise only a final total."""
    kept = []
    for row in rows:
        label = (has_sides or (row is rows[-1] and len(rows) > 1)) and _ROW_LABEL.match(row.text)
        is_heading = label and get_column_type(row.text) in (ColumnType.DICE, ColumnType.ROLL_OR_COUNT)
        if label and (is_summary(label[1]) or (has_sides and (is_heading or is_divider(row.text)))):
            context.note_skipped(row)
        else:
            kept.append(row)
    return kept


def _play_plain_lines(lines: Sequence[Line], context: Context) -> Playback:
    start = _skip_titles(lines, context)
    rows = _remove_summaries(lines[start:], context, has_sides=False)
    unnumbered = layouts.strip_numbers(rows, layouts.MARKED_NUMBER)
    if not unnumbered and (cells := layouts.parse_named_lines(rows, context)):
        return play_named_cells(cells, context)
    title = lines[start - 1].text if start else ""
    return play_unnamed_rows(strip_counter(unnumbered or rows, context), title, context)


def _skip_titles(lines: Sequence[Line], context: Context) -> int:
    """Return the index of the first line of rolls, after asking about each line that may be a title."""
    for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        line_type = classify_line(line.text)
        below = next((other for other in lines[index + 1 : index + 3] if not is_divider(other.text)), None)
        is_named = below is None or (
            layouts.parse_named_line(line, context) and layouts.parse_named_line(below, context)
        )
        if line_type == "rolls" or (line_type == "ambiguous" and is_named):
            return index
        if below and (
            line_type == "ambiguous" or is_lowercase_word(line.text) or context.find_sides(line.text)
        ):
            values = {"line": line.number, "text": quote_value(line.text)}
            message = _(
                "Check roll 1 (line {line}): {text} may be a roll or a title. "
                "Write it as dice, or remove it.",
                **values,
            )
            question = _("Is line {line}, {text}, a title? If it is a roll, write only its dice.", **values)
            context.require_answer(message, {f"title {line.text}": _("Skip it as a title")}, question)
        context.note_skipped(line)
    raise _make_no_rolls_error(line, context)
