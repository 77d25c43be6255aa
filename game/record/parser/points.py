"""Tokenizes cells of points, in which each number is one dart or arrow."""

import re
from collections.abc import Iterable

from game.i18n import _
from game.record.history import MAX_ROLLS, create_roll_limit_error
from game.record.parser.dice import Die
from game.record.parser.source import Cell
from game.rules.errors import RollError, quote_value

# A bullet, the decimals of a spreadsheet's 7.0, and a full stop at the end of a line.
_DECORATION = re.compile(r"^[-*•]\s+|\.0+\b|\.$")
# "-" and "+" do not separate tokens, so that dice such as 3-4 are refused rather than read as two darts.
_TOKEN = re.compile(r'((?:[\s,;|"()\[\]]|(?<= )/(?= ))*+)([^\s,;|"()\[\]]+|$)')


def tokenize_points(cells: Iterable[Cell]) -> list[Die]:
    """Return one token for each roll. The separator class "|" keeps tokens from being grouped in pairs."""
    tokens = []
    for cell in cells:
        for match in _TOKEN.finditer(_DECORATION.sub("", cell.text)):
            if match[2]:
                separator = (match[1].replace(" ", "") or " ") if match.start() else "\n"
                tokens.append(Die(match[2], cell, separator, "|"))
            if len(tokens) > MAX_ROLLS:
                raise create_roll_limit_error()
    return tokens


def parse_points(token: str) -> int:
    """Convert `token` to points. "M" is a miss, as on the score sheet."""
    if token.upper() in ("M", _("M").upper()):
        return 0
    if not (token.isdecimal() and len(token) <= 3):
        raise RollError(_("{text} is not a number of points", text=quote_value(token)))
    return int(token)
