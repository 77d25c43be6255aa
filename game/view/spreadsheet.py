"""The score sheet as text cells, one row per turn, for the terminal and CSV. Always in English."""

import csv
import io
from collections.abc import Callable, Iterable

from game.i18n import Language, get_language, override_language
from game.record.history import History
from game.record.sheet import Turn, group_turns
from game.rules.arrows import ARROWS_PER_END
from game.rules.match import get_thrower_name
from game.rules.setup import Setup
from game.view.games import get_sheet_style
from game.view.match_text import format_throw_label
from game.view.text.plain_text import escape_spreadsheet_cell

Column = tuple[str, Callable[[Turn], object]]

_NOTES = {"bust": "Bust", "won": "Game won", "awaits double": "Double-out die due", "not in": "Not in"}


def build_sheet_rows(history: History, format_name: Callable[[str], str] = str) -> list[list[str]]:
    """Return a heading row, then a row per turn. `format_name` is applied to every name."""
    columns = _build_columns(history.setup, format_name)
    with override_language(Language()):
        rows = [[str(get_cell(turn)) for _, get_cell in columns] for turn in group_turns(history)]
    return [[heading for heading, _ in columns], *rows]


def get_list_separator(browser_locale: str, browser_decimal_mark: str) -> str:
    """Excel splits a CSV at ";" in Switzerland, and wherever the decimal mark is a comma."""
    language = get_language()
    if browser_locale.partition("-")[0] != language.code:
        return ";" if language.decimal_mark == "," else ","
    return ";" if browser_decimal_mark == "," or browser_locale.endswith("-CH") else ","


def format_sheet_csv(history: History, delimiter: str = ",") -> str:
    return format_csv(build_sheet_rows(history, escape_spreadsheet_cell), delimiter)


def format_csv(rows: Iterable[Iterable[str]], delimiter: str) -> str:
    """Return CSV text with a byte-order mark, which Excel needs to detect UTF-8."""
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return "\ufeff" + output.getvalue()


def _build_columns(setup: Setup, format_name: Callable[[str], str]) -> list[Column]:
    style = get_sheet_style(setup)
    sides = [format_name(setup.get_full_name(side)) for side in range(len(setup.sides))]
    names = {name: format_name(name) for side in setup.sides for name in side}

    def format_players(turn: Turn) -> str:
        return _join_items(dict.fromkeys(names[get_thrower_name(throw.before)] for throw in turn.darts))

    def create_label_formatter(start: int, stop: int | None) -> Callable[[Turn], str]:
        return lambda turn: _join_items(map(format_throw_label, turn.darts[start:stop]))

    candidates: list[tuple[bool, Column]] = [
        (setup.best_of > 1, ("Game", lambda turn: turn.game + 1)),
        (True, ("End" if setup.sets else style.round_heading, lambda turn: turn.round + 1)),
        (True, ("Side", lambda turn: sides[turn.side])),
        (any(len(side) > 1 for side in setup.sides), ("Player", format_players)),
        (True, ("Dice", _format_dice)),
        *(
            (True, (style.throw_template.format(number=index + 1), create_label_formatter(index, index + 1)))
            for index in range(ARROWS_PER_END)
        ),
        (setup.bonus, ("Further arrows", create_label_formatter(ARROWS_PER_END, None))),
        (True, (style.points_heading, lambda turn: turn.points)),
        (True, (style.score_heading, lambda turn: turn.score)),
        (setup.sets, ("Set points", _format_set_points)),
        (any(setup.head_start), ("Head start", lambda turn: setup.get_head_start(turn.side))),
        (True, ("Note", _format_note)),
    ]
    return [column for is_included, column in candidates if is_included]


def _join_items(items: Iterable[str]) -> str:
    """Join with "|", and dice with "+", because a spreadsheet parses 3-4 or 5, 2, 1 as a date."""
    return " | ".join(items)


def _format_dice(turn: Turn) -> str:
    return _join_items(
        f"total {throw.roll}" if isinstance(throw.roll, int) else "+".join(map(str, throw.roll))
        for throw in turn.throws
    )


def _format_set_points(turn: Turn) -> str:
    """Return both sides' set points if `turn` decides a set, otherwise an empty string."""
    last = turn.throws[-1]
    has_changed = last.after.match_points != last.before.match_points
    return " to ".join(map(str, last.after.match_points)) if has_changed else ""


def _format_note(turn: Turn) -> str:
    last = turn.throws[-1]
    if turn.is_shoot_off:
        return "Shoot-off"
    return "Wind" if last.before.windy or last.outcome == "wind" else _NOTES.get(last.outcome, "")
