"""Rolls that name no side. They are in throwing order only if no other layout could be meant."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from game.i18n import _
from game.record.parser.headings import get_column_type
from game.record.parser.layouts import BARE_NUMBER, parse_columns, strip_numbers
from game.record.parser.playback import (
    Playback,
    count_turns,
    find_misaligned_segment,
    play_cells,
    split_by_cell,
)
from game.record.parser.source import AmbiguousInputError, Cell, Context, Line, split_cells
from game.record.table import detect_delimiter
from game.rules.arrows import ARROWS_PER_END
from game.rules.errors import RollError

MIN_COUNTER_ROWS = 3

_SIDE_SEPARATOR = re.compile(r"[\t|]|  | [-/] ")
_ROLL_AND_SUM = re.compile(r"([1-6])\W{1,4}([1-6])\W{1,4}(\d\d?)\W*")


def strip_counter(rows: Sequence[Line], context: Context) -> Sequence[Line]:
    """Remove a first column that counts from 1, after asking if it could also be dice."""
    unnumbered = strip_numbers(rows, BARE_NUMBER)
    if len(rows) == 1 or not unnumbered or "dice" in context.answers:
        return rows
    matches = [match for row in unnumbered if (match := _ROLL_AND_SUM.fullmatch(row.text))]
    correct_count = sum(int(match[1]) + int(match[2]) == int(match[3]) for match in matches)
    note = _("The first column is read as line numbers.")
    if not context.is_points and len(matches) == len(unnumbered) < 2 * correct_count:
        unnumbered = [Line(row.number, _ROLL_AND_SUM.sub(r"\1+\2=\3", row.text)) for row in unnumbered]
        note = _("The first column is read as line numbers, and the last as totals.")
    is_short = len(rows) < MIN_COUNTER_ROWS
    if _is_playable(rows, context) and (not is_short or _is_playable(unnumbered, context)):
        message = _(
            "Check line {line}: the first column may be dice or line numbers. "
            "Put headings such as Turn, Die 1, Die 2 above it.",
            line=rows[0].number,
        )
        choices = {"numbers": _("Line numbers"), "dice": _("Points") if context.is_points else _("Dice")}
        context.require_answer(message, choices, _("What is in the first column?"))
    elif is_short:
        return rows
    context.notes.append(note)
    return unnumbered


def _is_playable(rows: Sequence[Line], context: Context) -> bool:
    results = _match_layouts(rows, context).values()
    return any(isinstance(_try_playing(cells, context), Playback) for cells in results)


def _try_playing(cells: Sequence[Cell], context: Context) -> Playback | RollError:
    try:
        return play_cells(context, cells)
    except RollError as error:
        return error


def _match_layouts(rows: Sequence[Line], context: Context) -> dict[str, list[Cell]]:
    """Return the cells of each layout that has the shape of `rows`, keyed by the answer that selects it."""
    layouts, sides = {}, range(len(context.setup.sides))
    if len(sides) > 1 and context.count_dice(rows[0].text) >= 2 * len(sides):
        if cells := parse_columns(rows, sides, context.setup.wind):
            layouts["columns"] = cells
        if len(rows) == len(sides):
            layouts["rows"] = [Cell(row.number, row.text, side) for side, row in enumerate(rows)]
    return layouts | {"order": [Cell(row.number, row.text) for row in rows]}


def play_unnamed_rows(rows: Sequence[Line], title: str, context: Context) -> Playback:
    """Play `rows` in throwing order if every plausible layout agrees, and otherwise as the scorer answers."""
    layouts = _match_layouts(rows, context)
    labels = {"columns": _("A column for each player or team"), "rows": _("A row for each player or team")}
    if answer := next((layout for layout in layouts if layout in context.answers), None):
        context.notes += [labels[answer]] if answer in labels else []
        return play_cells(context, layouts[answer])
    in_order, side_count = _try_playing(layouts.pop("order"), context), len(context.setup.sides)
    has_side_separator = bool(_SIDE_SEPARATOR.search(rows[0].text))
    is_one_run = len(rows) == 1 and not title and not has_side_separator
    results = (
        {} if is_one_run else {layout: _try_playing(cells, context) for layout, cells in layouts.items()}
    )
    playable = {layout: result.history for layout, result in results.items() if isinstance(result, Playback)}
    if isinstance(in_order, RollError):
        if not playable:
            raise in_order
        alternatives, message = list(playable), str(in_order)
    else:
        lines = split_by_cell(in_order.rolls)
        turns_per_line = count_turns(lines[0]) if lines else 0
        is_aligned = find_misaligned_segment(lines) is None
        words = [word for word in split_cells(title, detect_delimiter([title])) if word]
        may_be_names = len(words) == side_count and not any(map(get_column_type, words))
        if is_aligned and turns_per_line == 1:
            is_plausible = {"columns": may_be_names and "columns" in playable, "rows": False}
        else:  # a layout that does not play may still be meant, with an error in it
            is_plausible = {
                "columns": "columns" in playable or may_be_names or has_side_separator,
                "rows": "rows" in playable or turns_per_line > 1,
            }
        alternatives = [key for key in results if is_plausible[key] and playable.get(key) != in_order.history]
        # Lines of one turn for each side look like columns, whatever separates the turns.
        has_round_lines = len(lines) > 1 and is_aligned and turns_per_line == side_count
        if not alternatives and not (has_round_lines and any(line[0].throw.before.side for line in lines)):
            check_turn_boundaries(in_order, context, within_lines=True)
            return in_order
        message = _format_layout_question(alternatives, rows[0].number)
    choices = {layout: labels[layout] for layout in alternatives or layouts} | {
        "order": _("In throwing order")
    }
    raise AmbiguousInputError(message, choices, _("How are the rolls laid out?"))


def _format_layout_question(alternatives: list[str], line: int) -> str:
    if alternatives == ["rows"]:
        return _(
            "Check line {line}: the rolls may be in throwing order, or in a row for each player or team. "
            "Start each row with a name, or write one turn a line.",
            line=line,
        )
    return _(
        "Check line {line}: the rolls may be in throwing order, or in a column for each player or team. "
        "Put their names above the columns, or write one turn a line.",
        line=line,
    )


def check_turn_boundaries(playback: Playback, context: Context, *, within_lines: bool) -> None:
    """Ask unless line breaks, and every separator but the most frequent, fall between whole turns."""
    rolls, lines = playback.rolls, split_by_cell(playback.rolls)
    if count_turns(rolls) <= 1:
        return
    # One run may be wrapped at a fixed width that no number of whole turns explains.
    width = len(lines[0])
    is_fixed = len(lines) > 2 and all(len(line) == width for line in lines[:-1]) and len(lines[-1]) <= width
    splits_turn = is_fixed and lines[0][-1].turn == lines[1][0].turn
    partitions = [] if splits_turn and width > ARROWS_PER_END and width % ARROWS_PER_END else [lines]
    counts = Counter(roll.separator for line in lines for roll in line[1:] if within_lines)
    for separator, _count in counts.most_common(4)[1:]:
        starts = [index for index, roll in enumerate(rolls) if roll.separator in (separator, "\n")]
        partitions.append([rolls[start:stop] for start, stop in pairwise([*starts, len(rolls)])])
    for segments in partitions:
        if (index := find_misaligned_segment(segments)) is not None:
            message = _(
                "Line {line} does not divide into whole turns. Is a roll missing or extra?",
                line=segments[index][0].cell.line_number,
            )
            context.require_answer(message, {"order": _("No, they are in throwing order")})
