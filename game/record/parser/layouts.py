"""The layouts that say whose rolls are whose. Each converts every row to cells, or does not match."""

import re
from collections.abc import Iterator, Sequence
from itertools import batched

from game.i18n import _, format_list
from game.record.parser.headers import SIDE_SEPARATORS, Header
from game.record.parser.headings import ARROW, DART, ColumnType, is_divider, is_numbered_as
from game.record.parser.source import MAX_ROW_LENGTH, Cell, Context, Line, split_cells
from game.record.table import DELIMITERS
from game.rules.errors import RollError, quote_value

MAX_CELLS_PER_TURN = 8

# "1." and "Turn 1:" can only be numbering, but a bare 1 may be a die.
MARKED_NUMBER = re.compile(r"(?i)(?:(?:turn|end|set|round|roll) ?(\d{1,5})[.):\s]|(\d{1,5})[.):]\s)\s*")
BARE_NUMBER = re.compile(r'\|? ?"?(\d{1,5})"?(?: *[\t,;|] *| +|$)')
_PAIR = re.compile(r"\W*[1-6⚀-⚅][-+]?[1-6⚀-⚅]")
_WIND = re.compile(r"([1-6⚀-⚅])(?:(?: *[\t,;|] *| +)(?=[1-6⚀-⚅][-+]?[1-6⚀-⚅])|$)")
_AT_MOST_ONE_ROLL = re.compile(r"(\w+([-+/]\w+)?|[⚀-⚅]{1,2}|\(\d,\d\))?[,;]?")
_NAME = r'"?([^\W\d_][^:\t,;]{0,60}?)(?:"? *[:\t,;]\s*| +)'
_NAME_BEFORE_DICE = re.compile(_NAME + r"(?=[\W1-6]{1,500}$)")
_NAME_BEFORE_POINTS = re.compile(_NAME + r"(?=[\W\dMm]{1,500}$)")


def strip_numbers(rows: Sequence[Line], pattern: re.Pattern[str]) -> list[Line]:
    """Return `rows` without their numbers if these count from 1, and otherwise no rows."""
    stripped = []
    for expected, row in enumerate(rows, 1):
        number = pattern.match(row.text)
        if not number or int(number[number.lastindex or 1]) != expected:
            return []
        stripped.append(Line(row.number, row.text[number.end() :]))
    return [row for row in stripped if row.text.strip(" \t,;|")]


def parse_named_line(line: Line, context: Context) -> Cell | None:
    name, _colon, dice = line.text.rpartition(":")
    pattern = _NAME_BEFORE_POINTS if context.is_points else _NAME_BEFORE_DICE
    if not name and (match := pattern.match(line.text)):
        name, dice = match[1], line.text[match.end() :]
    return Cell(line.number, dice.strip(), name=name) if name else None


def parse_named_lines(rows: Sequence[Line], context: Context) -> list[Cell] | None:
    """Match rows such as "Ann: 34 66 25", with dividers such as "End 2" between them."""
    cells, dividers = [], []
    for row in rows:
        if is_divider(row.text):
            dividers.append(row)
        elif cell := parse_named_line(row, context):
            cells.append(cell)
        else:
            return None
    names = {cell.name for cell in cells}
    if not all(map(context.find_sides, names)) and (len(names) == 1 or re.search(r"\d", "".join(names))):
        return None
    for divider in dividers:
        context.note_skipped(divider)
    return cells


def parse_columns(rows: Sequence[Line], sides: Sequence[int], has_wind: bool) -> list[Cell] | None:
    """Match rows of an optional number, an optional wind die, and a cell for each of `sides`."""
    unnumbered = strip_numbers(rows, BARE_NUMBER)
    is_numbered = unnumbered and (_WIND if has_wind else _PAIR).match(unnumbered[0].text)
    rows = strip_numbers(rows, MARKED_NUMBER) or (unnumbered if is_numbered else rows)
    if len(sides) == 1 or not rows:
        return [Cell(row.number, row.text, sides[0]) for row in rows]
    winds = {row.number: wind for row in rows if has_wind and (wind := _WIND.match(row.text))}
    rows = [Line(row.number, _WIND.sub("", row.text, 1)) if row.number in winds else row for row in rows]
    grid = _split_sides(rows, len(sides))
    if grid is None:
        return None
    cells = [Cell(number, wind[1]) for number, wind in winds.items()]
    for row, texts in zip(rows, grid, strict=True):
        # A row of separators alone becomes a cell, so that playback refuses it.
        pairs = zip(sides, texts if any(texts) else [row.text], strict=False)
        cells += [Cell(row.number, text, side) for side, text in pairs if text]
    return cells


def _split_sides(rows: Sequence[Line], side_count: int) -> list[list[str]] | None:
    """Find one separator that gives every row a cell for each side, or else equally many rolls for each."""
    if any(len(row.text) > MAX_ROW_LENGTH for row in rows):
        return None
    separators = [mark for mark in SIDE_SEPARATORS if any(mark in row.text for row in rows)]
    grids = {separator: _split_rows(rows, separator, side_count) for separator in separators}
    for cells_per_side in range(1, MAX_CELLS_PER_TURN + 1):
        for separator, grid in grids.items():
            lengths, width = [len(texts) for texts in grid], cells_per_side * side_count
            # The missing cells of a short row must be unambiguous.
            is_complete = lengths == sorted(lengths, reverse=True)
            if cells_per_side == 1:
                is_complete |= separator in DELIMITERS or (separator == "  " and side_count == 2)
            else:
                is_complete &= all(length == width or length <= cells_per_side for length in lengths)
                is_complete &= all(_AT_MOST_ONE_ROLL.fullmatch(text) for texts in grid for text in texts)
            if max(lengths) == width and is_complete:
                turns = (batched(texts, cells_per_side, strict=False) for texts in grid)
                return [["\t".join(filter(None, turn)) for turn in row] for row in turns]
    return None


def _split_rows(rows: Sequence[Line], separator: str, side_count: int) -> list[list[str]]:
    grid = [split_cells(row.text, separator) for row in rows]
    if separator.isspace() and separator != "\t":  # an indent stands for the first of two sides' cells
        margin, width = min(row.indent for row in rows), max(map(len, grid))
        return [
            [""] * (width - len(texts)) + texts if side_count == 2 and row.indent >= margin + 2 else texts
            for row, texts in zip(rows, grid, strict=True)
        ]
    used_indices = sorted({index for texts in grid for index, text in enumerate(texts) if text})
    width = max(used_indices, default=0) + 1
    if width > side_count and width % side_count and not len(used_indices) % side_count:  # spacer columns
        return [[texts[index] for index in used_indices if index < len(texts)] for texts in grid]
    return [texts[: width + -width % side_count] for texts in grid]


def parse_table(
    header: Header, rows: Sequence[Line], sides: Sequence[int | None], context: Context
) -> Iterator[Cell]:
    """Read the dice under `header`, which has one group of columns for each of `sides`."""
    _check_table(header, len(sides), context)
    columns, groups = header.columns, header.split_groups()
    if len(groups) == 1 and all(column.type in (ColumnType.DIE, ColumnType.DICE) for column in columns):
        yield from (Cell(row.number, row.text, sides[0]) for row in rows)
        return
    grid = [(row, split_cells(row.text, header.delimiter)) for row in rows]
    while grid and _is_unused(header, grid[-1][1]):
        grid.pop()
    dice_columns, name = header.dice_columns, ""
    # Spaces hide an empty cell, which would move a sum into a column of dice.
    may_shift = header.delimiter == " " or (" " in header.delimiter and len(dice_columns) > 1)
    for row, texts in grid:
        if sides[0] is not None and _is_unused(header, texts):
            continue
        line = row.number
        if may_shift and len(texts) not in (len(columns), dice_columns[-1].index_in_row + 1):
            raise RollError(
                _(
                    "Check line {line}: it needs a cell under each heading. Write - in an empty one.",
                    line=line,
                )
            )
        filled = [(column, text) for column, text in zip(columns, texts, strict=False) if text]
        filled += [
            (columns[-1]._replace(type=ColumnType.DIE), text) for text in texts[len(columns) :] if text
        ]
        winds = dict.fromkeys(text for column, text in filled if column.type is ColumnType.WIND)
        cells = [Cell(line, wind) for wind in winds]
        for group, side in zip(groups, sides, strict=True):
            group_cells = [(column, text) for column, text in filled if column.index_in_row in group]
            first = {column.type: text for column, text in reversed(group_cells)}
            # Bars keep two darts' dice from being read as one roll.
            dice = [
                f"|{text}|" if col.type is ColumnType.ROLL else text
                for col, text in group_cells
                if col.has_dice
            ]
            if dice:
                name = first.get(ColumnType.SIDE) or first.get(ColumnType.PLAYER) or name
                totals = tuple(text for column, text in group_cells if column.type is ColumnType.TOTAL)
                score = first.get(ColumnType.SCORE, "")
                cells.append(Cell(line, "\t".join(dice), side, name, score, totals, ColumnType.DICE in first))
        if not cells:
            heading = quote_value(dice_columns[0].heading)
            raise RollError(
                _("Check line {line}: there is nothing under {heading}.", line=line, heading=heading)
            )
        yield from cells


def _check_table(header: Header, side_count: int, context: Context) -> None:
    is_archery = context.setup.game == "archery"
    if any(is_numbered_as(column.heading, DART if is_archery else ARROW) for column in header.columns):
        raise RollError(
            _("This is a darts sheet. Start a darts match first.")
            if is_archery
            else _("This is an archery sheet. Start an archery match first.")
        )
    if side_count != len(header.split_groups()):
        line = header.line.number
        raise RollError(
            _("Check line {line}: it needs one set of columns for each player or team.", line=line)
        )
    inputs = (ColumnType.WIND, ColumnType.SIDE, ColumnType.PLAYER)
    others = (
        column.heading for column in header.columns if not column.has_dice and column.type not in inputs
    )
    if headings := [quote_value(heading) for heading in dict.fromkeys(others) if heading]:
        context.notes.append(_("Columns not read as dice: {headings}", headings=format_list(headings)))


def _is_unused(header: Header, texts: Sequence[str]) -> bool:
    """Whether `texts` is a blank sheet's spare row, which has only its preprinted numbers."""
    filled = [(column, text) for column, text in zip(header.columns, texts, strict=False) if text]
    return bool(filled and (len(texts) > 1 or header.delimiter == " ")) and all(
        column.type in (ColumnType.COUNT, ColumnType.OTHER) and (text.isdecimal() or is_divider(text))
        for column, text in filled
    )
