"""The text and JSON output of the `replay` and `score` commands."""

import json

from game.cli.columns import append_direction_mark, format_table
from game.odds.live import win_chances
from game.record.format import to_record
from game.record.history import History
from game.record.statistics import compute_side_statistics
from game.rules.dice import get_dice_count
from game.rules.match import Position, get_thrower_name
from game.rules.options import OPTIONS
from game.rules.setup import Setup
from game.view import match_text
from game.view.games import PRESENTATIONS, get_sheet_style
from game.view.spreadsheet import build_sheet_rows
from game.view.text.chances import format_whole_percent
from game.view.text.names import format_thrower_name
from game.view.text.plain_text import escape_control_characters


def format_json_report(history: History) -> str:
    """The report includes the record's keys, so it can be opened as a saved match."""
    position = history.position
    is_in_play = position.winner is None
    report = {
        "scores": position.scores,
        "match_points": position.match_points,
        "to_throw": position.side if is_in_play else None,
        "dice": get_dice_count(position.due) if is_in_play else None,
        "winner": position.winner,
        "win_chance": win_chances(position),
        "statistics": [side._asdict() for side in compute_side_statistics(history)],
    }
    return json.dumps(report | to_record(history))


def format_text_report(history: History) -> str:
    position = history.position
    sheet = format_table(build_sheet_rows(history, _escape_name))
    return "\n\n".join(
        filter(
            None, [_format_title(history.setup), sheet, _format_standings(position), _format_status(position)]
        )
    )


def _escape_name(name: str) -> str:
    return append_direction_mark(escape_control_characters(name))


def _format_title(setup: Setup) -> str:
    return ", ".join(
        [
            match_text.format_game_name(setup) + _format_start_score(setup),
            *map(str.lower, match_text.format_options(setup)),
        ]
    )


def _format_start_score(setup: Setup) -> str:
    return f" from {setup.start}" if setup.game in OPTIONS["start"].games else ""


def _format_standings(position: Position) -> str:
    setup = position.setup
    has_match_points = setup.sets or setup.best_of > 1
    headings = [
        "Side",
        get_sheet_style(setup).score_heading,
        "Set points" if setup.sets else "Games",
        "Win chance",
    ]
    rows = [
        [
            _format_full_name(setup, side),
            str(score),
            str(points) if has_match_points else "",
            format_whole_percent(chance),
        ]
        for side, (score, points, chance) in enumerate(
            zip(position.scores, position.match_points, win_chances(position), strict=True)
        )
    ]
    return format_table([headings, *rows])


def _format_full_name(setup: Setup, side: int) -> str:
    return _escape_name(setup.get_full_name(side))


def _format_status(position: Position) -> str:
    if position.winner is not None:
        return f"Winner: {_format_full_name(position.setup, position.winner)}"
    # Keep the page's bidi isolates, and any control characters in the name, out of the terminal.
    prompt = PRESENTATIONS[position.setup.game].format_prompt(position)
    return match_text.add_full_stop(
        prompt.replace(format_thrower_name(position), _escape_name(get_thrower_name(position)), 1)
    )
