"""The argument parser of each command."""

import argparse
from functools import partial
from typing import NoReturn

from game.i18n import format_list
from game.record.setup_text import parse_setup_values
from game.rules.errors import InputError, quote_value
from game.rules.games import GAMES
from game.rules.option_types import NumberOption, Option
from game.rules.options import OPTIONS
from game.rules.setup import Setup, make_setup

COMMANDS = {
    "replay": "show a record's score sheet and position",
    "score": "the same for rolls typed as text, such as 3-4 6-6 2-5",
    "odds": "print the exact odds tables for a setup",
}
# Without a width, argparse imports shutil and three compression modules to measure the terminal.
_FIXED_WIDTH_FORMATTER = partial(argparse.HelpFormatter, width=78)


class UsageError(InputError):
    """The command line is invalid."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def format_overview(program: str) -> str:
    commands = "".join(f"  {command:8}{summary}\n" for command, summary in COMMANDS.items())
    return (
        f"usage: {program} COMMAND ...\n\nDouble Six: dice darts, round the clock and dice archery.\n\n"
        f"{commands}\n{program} COMMAND --help lists a command's options."
    )


def parse_arguments(program: str, command: str, argv: list[str]) -> argparse.Namespace:
    if command not in COMMANDS:
        raise UsageError(f"the command must be replay, score or odds, not {quote_value(command)}")
    parser = _Parser(
        prog=f"{program} {command}",
        description=COMMANDS[command],
        allow_abbrev=False,
        formatter_class=_FIXED_WIDTH_FORMATTER,
    )
    if command == "replay":
        parser.add_argument("file", metavar="FILE", help="a saved match, or - for standard input")
    else:
        _add_setup_arguments(parser)
    if command == "score":
        parser.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: standard input")
        parser.add_argument(
            "--points", action="store_true", help="read each number as the points of one dart or arrow"
        )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON")
    if command != "odds":
        output.add_argument("--csv", action="store_true", help="print the score sheet as CSV")
    # The plain parse_args cannot take FILE after the flags when GAME came before them.
    return parser.parse_intermixed_args(argv)


def build_setup(arguments: argparse.Namespace) -> Setup:
    option_values = {
        key: value for key, value in vars(arguments).items() if key in OPTIONS and value is not None
    }
    if (sides := option_values.get("sides", "")).isdecimal():
        raise UsageError(f"--sides takes names, such as Ann,Bo,Cy, not a count such as {quote_value(sides)}")
    return make_setup(parse_setup_values(option_values))


def _add_setup_arguments(parser: argparse.ArgumentParser) -> None:
    game, *other_options = OPTIONS.values()
    parser.add_argument("game", metavar="GAME", help=game.help)
    flags = parser.add_argument_group("setup")
    for option in other_options:
        flag = "--" + option.key.replace("_", "-")
        if option.value_type == "switch":
            flags.add_argument(flag, action="store_const", const="true", help=_format_help(option))
        else:
            flags.add_argument(flag, metavar=option.example or "N", help=_format_help(option))


def _format_help(option: Option) -> str:
    games = "" if len(option.games) == len(GAMES) else f"{format_list(option.games)}: "
    if not isinstance(option, NumberOption):
        return games + option.help
    with_two, with_three = (_format_allowed_values(option, Setup(sides=(("",),) * count)) for count in (2, 3))
    values = with_two if with_two == with_three else f"{with_two} with two sides, {with_three} with three"
    return f"{games}{option.help} ({values}; default: {option.default})"


def _format_allowed_values(option: NumberOption, setup: Setup) -> str:
    allowed = option.get_allowed_values(setup)
    return "/".join(map(str, allowed)) if option.value_type == "choice" else f"{allowed[0]} to {allowed[-1]}"
