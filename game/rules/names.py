"""The names of players and teams: their limits, identity and order, and lists of them as text."""

import re
import unicodedata
from collections.abc import Iterable

from game.i18n import _
from game.rules.errors import SetupError, quote_value
from game.rules.setup_fields import Side

MAX_SIDES = 8
MAX_MEMBERS = 40
MAX_NAME_LENGTH = 40

_MAX_TEXT_LENGTH = 2 * MAX_SIDES * MAX_MEMBERS * (MAX_NAME_LENGTH + 1)  # with every character escaped
_ESCAPES = str.maketrans({"\\": "\\\\", ",": "\\,", "+": "\\+"})
# Latin letters that Unicode does not decompose into a base letter and an accent.
_BASE_LETTERS = str.maketrans(
    dict(zip("æœøłđðþ\u0131", ("ae", "oe", "o", "l", "d", "d", "th", "i"), strict=True))
)


def get_name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode normal form, whitespace or style of apostrophe."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.replace("\u2019", "'").split())


def get_sort_key(name: str) -> tuple[list[str | int], str]:
    """Natural order, in which accents only break ties: Émile before Zoe, Pupil 2 before Pupil 10."""
    key = get_name_key(name)
    letters = "".join(char for char in unicodedata.normalize("NFD", key) if not unicodedata.combining(char))
    parts = re.split(r"(\d+)", letters.translate(_BASE_LETTERS))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], key


def validate_name(name: object) -> str:
    if not isinstance(name, str) or any("\ud800" <= character <= "\udfff" for character in name):
        raise SetupError(
            _("{name} is not valid Unicode text, so it cannot be a name", name=quote_value(name))
        )
    if len(name) > MAX_NAME_LENGTH:
        raise SetupError(
            _(
                "the names of players and sides can have no more than {most} characters: {name}",
                most=MAX_NAME_LENGTH,
                name=quote_value(name),
            )
        )
    return name


def validate_sides(sides: object) -> tuple[Side, ...]:
    if not isinstance(sides, list | tuple) or not 1 <= len(sides) <= MAX_SIDES:
        raise SetupError(
            _("sides must hold 1 to {most} sides, not {value}", most=MAX_SIDES, value=_format_size(sides))
        )
    for number, side in enumerate(sides, 1):
        if not isinstance(side, list | tuple) or not 1 <= len(side) <= MAX_MEMBERS:
            raise SetupError(
                _(
                    "sides: side {side} must be a list of 1 to {most} names, not {value}",
                    side=number,
                    most=MAX_MEMBERS,
                    value=_format_size(side),
                )
            )
        if not all(validate_name(name).strip() for name in side):
            raise SetupError(_("sides: side {side} has an empty name", side=number))
    return tuple(tuple(side) for side in sides)


def format_sides(sides: Iterable[Side]) -> str:
    return ",".join("+".join(name.translate(_ESCAPES) for name in side) for side in sides)


def parse_sides(key: str, text: str) -> list[list[str]]:
    """Split `text` into sides at commas, and each side into members at plus signs. A backslash escapes."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise SetupError(_("{key} is too long", key=key))
    sides: list[list[list[str]]] = [[[]]]
    is_escaped = False
    for character in text:
        name = sides[-1][-1]
        if is_escaped and ord(character) in _ESCAPES:
            name[-1] = character
            is_escaped = False
            continue
        if character == ",":
            sides.append([[]])
        elif character == "+":
            sides[-1].append([])
        else:
            name.append(character)
        is_escaped = character == "\\"
    return [["".join(name).strip() for name in side] for side in sides]


def _format_size(value: object) -> str:
    return quote_value(len(value) if isinstance(value, list | tuple) else value)


def translate_default_name(name: str) -> str:
    """Translate "Player 1" or "Computer", which are stored in English. Any other `name` is unchanged."""
    prefix, _space, number = name.partition(" ")
    if prefix == "Player" and number.isdecimal():
        return _("Player {number}", number=number)
    if prefix == "Computer" and (number.isdecimal() or name == prefix):
        return " ".join([_("Computer"), number]).strip()
    return name
