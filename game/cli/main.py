"""The entry points. A command imports what it needs when it runs, so that each starts quickly."""

import io
import os
import sys
from argparse import Namespace

from game.cli.arguments import build_setup, format_overview, parse_arguments
from game.record.decoding import MAX_BYTES, decode_json, decode_text
from game.record.history import History
from game.rules.errors import InputError
from game.view.text.plain_text import escape_control_characters

HELP_FLAGS = ("-h", "--help")
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130


def main() -> int:
    """Run the installed command, which serves the game if it has no subcommand."""
    argv = sys.argv[1:]
    if argv and argv[0] in HELP_FLAGS:
        print(format_overview("double-six"), "With no command, it serves the game:\n", sep="\n\n")
    if argv and not argv[0].startswith("-"):
        return run_command(argv, "double-six")
    from game.cli.server import serve

    return serve(argv)


def run_command(argv: list[str], program: str) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if not argv or argv[0] in HELP_FLAGS:
            print(format_overview(program))
        else:
            _execute_command(argv[0], parse_arguments(program, argv[0], argv[1:]))
        sys.stdout.flush()
    except InputError as error:
        _print_error(str(error))
        return EXIT_BAD_INPUT
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            _print_error(f"cannot write the output: {error.strerror}")
        # Python flushes once more as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    return 0


def _execute_command(command: str, arguments: Namespace) -> None:
    if command == "odds":
        from game.cli.odds import print_odds

        print_odds(build_setup(arguments), arguments.json)
    elif arguments.csv:
        from game.view.spreadsheet import format_sheet_csv

        sys.stdout.buffer.write(format_sheet_csv(_load_history(command, arguments)).encode())
    else:
        history = _load_history(command, arguments)
        from game.cli.report import format_json_report, format_text_report

        print(format_json_report(history) if arguments.json else format_text_report(history))


def _load_history(command: str, arguments: Namespace) -> History:
    if command == "replay":
        from game.record.format import read_record

        return read_record(decode_json(_read_input(arguments.file)))
    from game.record.parser.playback import RollTextError
    from game.record.roll_text import parse_rolls

    empty_history = History(build_setup(arguments))
    text = decode_text(_read_input(arguments.file))
    if '"format"' in text and '"rolls"' in text:
        raise InputError("this is a saved match, not typed rolls: use the replay command")
    try:
        history, notes = parse_rolls(text, empty_history, is_points=arguments.points)
    except RollTextError as error:
        if error.may_be_points:
            raise InputError(f"{error} (for a sheet of points, use --points)") from None
        raise
    for note in notes if history.cursor else ["there are no rolls in the text"]:
        _print_error(note)
    return history


def _print_error(message: str) -> None:
    print(f"double-six: {escape_control_characters(message)}", file=sys.stderr)


def _read_input(path: str) -> bytes:
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"cannot read {'standard input' if path == '-' else path}: {error.strerror}"
        ) from None
