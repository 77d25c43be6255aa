"""Parsing of whole numbers and chances from text fields."""

import re
from collections.abc import Sequence

from game.i18n import _, format_percentage
from game.rules.errors import InputError, quote_value

_INTEGER_PATTERN = re.compile(r"\d{1,9}")
_DECIMAL_PATTERN = re.compile(
    r"(\d{0,9}[.,\N{ARABIC DECIMAL SEPARATOR}]?\d{1,9})([%\N{ARABIC PERCENT SIGN}％]?)"
)


def format_range_error(allowed: Sequence[int]) -> str:
    return _("Type a whole number from {low} to {high}.", low=allowed[0], high=allowed[-1])


def parse_whole_number(text: str) -> int:
    if not _INTEGER_PATTERN.fullmatch(text.strip()):
        raise InputError(_("{text} is not a whole number.", text=quote_value(text)))
    return int(text)


def format_ratio(numerator: object, denominator: object) -> str:
    # Translators: a chance, such as "2 in 3"
    return _("{ways} in {all}", ways=numerator, all=denominator)


def parse_chance(text: str) -> float:
    """Parse "60%", "60", "0.6", "3/5" or "3 in 5". Raise `InputError` unless 0 < chance < 1."""
    text = "".join(text.lower().split())
    chance = 0.0
    if decimal_match := _DECIMAL_PATTERN.fullmatch(text):
        number = float(re.sub(r"\D", ".", decimal_match[1]))
        chance = number / 100 if decimal_match[2] or number >= 1 else number
    elif len(numbers := sorted(_INTEGER_PATTERN.findall(text), key=int)) == 2 and int(numbers[0]):
        forms = ("/".join(numbers), "in".join(numbers), "".join(format_ratio(*numbers).lower().split()))
        chance = int(numbers[0]) / int(numbers[1]) if text in forms else 0.0
    if not 0 < chance < 1:
        raise InputError(_("Type a chance such as {percentage} or 2/3.", percentage=format_percentage(0.6)))
    return chance
