"""Tokenizes cells into dice, grouped as written so that a missing or extra die contradicts the rules."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.i18n import _
from game.record.history import MAX_ROLLS, create_roll_limit_error
from game.record.parser.source import Cell
from game.rules.dice import RecordedRoll
from game.rules.errors import RollError, quote_value

_FACES = {symbol: face for symbols in ("123456", "⚀⚁⚂⚃⚄⚅") for face, symbol in enumerate(symbols, 1)}
_BRACKETED_ROLL = re.compile(r'[(\[{"] {0,2}([1-6⚀-⚅])(?:[-+,; \t]{0,3}([1-6⚀-⚅]))? {0,2}[)\]}"]')
_OTHER_BRACKETS = str.maketrans(dict.fromkeys("()[]{}\"'", "|"))
_EQUATION = re.compile(r"\b([1-6]) ?[-+]? ?([1-6]) {0,3}= {0,3}(\d\d?)\b")
# A bare total as the exported sheet writes it, between bars. Its token has no space.
_BARE_TOTAL = re.compile(r"(?<![^|]) ?total (\d\d?) ?(?![^|])")
_BARE_TOTAL_TOKEN = re.compile(r"total(\d\d?)")
# A bullet, the decimals of a spreadsheet's 3.0, and a full stop at the end of a line.
_DECORATION = re.compile(r"^[-*•]\s+|(?<=\b[1-6])\.0+\b|(?<=\b[1-6]{2})\.0+\b|\.$")
# A dash with a digit after it and no die before it is a minus sign, and so part of the token.
_TOKEN = re.compile(r"((?:(?<![^\s,;|])(?<![\d⚀-⚅] )-(?=\d))?[^-+/&\s,;|]+)")

# Classes of separator, from the tightest to the loosest. Both "3,4 6,6" and "3 4,6 6" are in use.
_PRECEDENCES = (
    ("", "-", ",", ";", "- ", " ", ", ", "\t", "; ", "|"),
    ("", "-", " ", "- ", ",", ", ", "\t", ";", "; ", "|"),
)


class NonFaceNumberError(RollError):
    """A number is not a face, so the text may be a sheet of points."""


class Die(NamedTuple):
    token: str  # a face, or text that should have been one
    cell: Cell
    separator: str  # the text before it without spaces, or "\n" at the start of a cell
    separator_class: str


class RollQueue:
    def __init__(self, dice: Sequence[Die], precedence: Sequence[str]) -> None:
        # "5,2" alone is one roll, but "5 2" may be two single dice.
        is_pair = len(dice) == 2 and dice[1].separator_class in (",", ";", "\t")
        self._groups = deque([(dice, True)] if is_pair else _group_dice(dice, precedence))
        self._offset = 0

    def peek_dice(self) -> Sequence[Die]:
        """Return up to two dice of the next group."""
        return self._groups[0][0][self._offset : self._offset + 2] if self._groups else ()

    def pop_roll(self, dice_count: int) -> Sequence[Die]:
        """Return the next roll as it is written, or `dice_count` dice of an ungrouped run."""
        dice, is_one_roll = self._groups[0]
        roll = dice if is_one_roll else dice[self._offset : self._offset + dice_count]
        self._offset = (self._offset + len(roll)) % len(dice)
        if not self._offset:
            self._groups.popleft()
        return roll


def get_precedences(dice: Iterable[Die]) -> list[tuple[str, ...]]:
    """Return the precedences to try. Beside pairs such as "34", a spaced mark ("5 + 2") never joins dice."""
    classes = {die.separator_class for die in dice}
    candidates = _PRECEDENCES[1:] if {"", "- "} <= classes else _PRECEDENCES
    return list(dict.fromkeys(tuple(name for name in order if name in classes) for order in candidates))


def parse_roll(tokens: Sequence[str], dice_count: int) -> RecordedRoll:
    """Convert `tokens` to a roll of at least `dice_count` dice. No other function interprets a token."""
    if len(tokens) == 1 and (total := _BARE_TOTAL_TOKEN.fullmatch(tokens[0])):
        return int(total[1])
    for token in tokens:
        if token in _FACES:
            continue
        text = quote_value(token)
        if "\ufffd" in token:
            raise RollError(_("{text} could not be read; save the file as UTF-8", text=text))
        if token in ("7", "8", "9", "10"):
            raise NonFaceNumberError(
                _("{face} is not a face of a die; give the two dice, such as 3-4, not their total", face=text)
            )
        error_type = NonFaceNumberError if token.isdecimal() else RollError
        raise error_type(_("{face} is not a face of a die, which shows 1 to 6", face=text))
    if len(tokens) < dice_count:
        raise RollError(_("{face} is a lone die, but the rules want two dice here", face=tokens[0]))
    return tuple(_FACES[token] for token in tokens)


def tokenize_cells(cells: Iterable[Cell]) -> list[Die]:
    dice = []
    for cell in cells:
        text = _BARE_TOTAL.sub(r"total\1", cell.text) if cell.allows_bare_totals else cell.text
        text = _BRACKETED_ROLL.sub(lambda roll: f" {roll[1]}{roll[2] or ''} ", text)
        text = _remove_sums(text, cell.line_number).replace(" and ", " & ").rstrip()
        pieces = _TOKEN.split(_DECORATION.sub("", text).translate(_OTHER_BRACKETS), 2 * MAX_ROLLS + 1)
        if len(pieces) == 1 and cell.text.strip("[], \t"):
            pieces = ["", cell.text]
        for index in range(1, len(pieces), 2):
            token, before = pieces[index], pieces[index - 1] if index > 1 else "\n"
            separator, separator_class = before.replace(" ", "") or " ", _classify_separator(before)
            # Three digits in a row are a score or a typo, but dice symbols can only be dice.
            is_faces = set(token) <= _FACES.keys() and (len(token) <= 2 or min(token) > "6")
            for face in token if is_faces else [token]:
                dice.append(Die(face, cell, separator, separator_class))
                separator = separator_class = ""
            if len(dice) > 2 * MAX_ROLLS:
                raise create_roll_limit_error()
    return dice


def _remove_sums(text: str, line_number: int) -> str:
    """Convert "3+4 = 7" to "34"."""
    for equation in _EQUATION.finditer(text):
        if (total := int(equation[1]) + int(equation[2])) != int(equation[3]):
            values = {"line": line_number, "text": quote_value(equation[0]), "total": total}
            raise RollError(_("Check line {line}: the dice in {text} add up to {total}.", **values))
    return _EQUATION.sub(r"\1\2", text)


@lru_cache(maxsize=64)
def _classify_separator(text: str) -> str:
    space = " " if " " in text else ""
    classes = {"|\n": "|", ";": ";" + space, "\t": "\t", ",": "," + space, "-+/&": "-" + space}
    return next((name for marks, name in classes.items() if any(mark in text for mark in marks)), " ")


def _group_dice(dice: Sequence[Die], precedence: Sequence[str]) -> Iterator[tuple[Sequence[Die], bool]]:
    """Split at the loosest separator, recursively. Yield each group, and whether it is one roll."""
    classes = {die.separator_class for die in dice[1:]}
    if len(classes) <= 1 and "|" not in classes:
        if dice:
            yield dice, len(dice) == 2 and dice[1].separator_class in ("", "-", "- ")
        return
    loosest = max(classes, key=precedence.index)
    starts = [index for index, die in enumerate(dice) if index == 0 or die.separator_class == loosest]
    parts = [dice[start:stop] for start, stop in pairwise([*starts, len(dice)])]
    are_rolls = all(len(part) <= 2 for part in parts)
    for part in parts:
        yield from [(part, True)] if are_rolls else _group_dice(part, precedence)
