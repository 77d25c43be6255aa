"""The parser's input and state: lines, cells of dice, the sides' names and the scorer's answers."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game.i18n import _, format_list, format_team
from game.record.history import History
from game.record.table import split_row
from game.rules.errors import InputError, RollError, quote_value
from game.rules.names import get_name_key, translate_default_name

MAX_ROW_LENGTH = 2000

_FACE = re.compile("[1-6⚀-⚅]")
_POINTS = re.compile(r"\d+|\b[Mm]\b")
_ASCII_EQUIVALENTS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **str.maketrans("\u201c\u201d\u2018\u2019\u3001\u060c\u00a0\u3000", "\"\"'',,  "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\u2068\u2069\ufe0e\ufe0f\ufeff"), None),
}


class AmbiguousInputError(InputError):
    """The terminal prints the message. The page asks `question`; `choices` maps each answer to its label."""

    def __init__(self, message: str, choices: Mapping[str, str], question: str = "") -> None:
        super().__init__(message)
        self.choices, self.question = choices, question or message


class Line(NamedTuple):
    number: int
    text: str
    indent: int = 0


class Cell(NamedTuple):
    """One side's dice on one line."""

    line_number: int
    text: str
    side: int | None = None  # from its column or block
    name: str = ""  # from its line
    score: str = ""  # the side's score afterwards, as written
    totals: tuple[str, ...] = ()  # other written sums
    allows_bare_totals: bool = False  # elsewhere "total 7" is more likely a sum than a roll


class Context:
    def __init__(self, history: History, answers: Collection[str], is_points: bool) -> None:
        self.history, self.setup, self.answers = history, history.setup, answers
        self.is_points = is_points  # each number is the points of a roll, not dice
        self.notes: list[str] = []
        self._sides: dict[str, set[int]] = {}
        self._members: dict[str, set[int]] = {}
        for side, members in enumerate(self.setup.sides):
            translated = [translate_default_name(member) for member in members]
            for name in (" & ".join(members), format_team(translated), self.get_side_name(side)):
                self._sides.setdefault(_make_name_key(name), set()).add(side)
            for name in (_("{name}’s team", name=translated[0]), *members, *translated):
                self._members.setdefault(_make_name_key(name), set()).add(side)

    def require_answer(self, message: str, choices: Mapping[str, str], question: str = "") -> None:
        if choices.keys().isdisjoint(self.answers):
            raise AmbiguousInputError(message, choices, question)

    def count_dice(self, text: str) -> int:
        """Return the number of dice in `text`. A number of points counts as two."""
        return 2 * len(_POINTS.findall(text)) if self.is_points else len(_FACE.findall(text))

    def has_only_rolls(self, text: str) -> bool:
        rest, count = (_POINTS if self.is_points else _FACE).subn("", text)
        return count > 0 and not re.search(r"[^\W_]", rest)

    def note_skipped(self, line: Line) -> None:
        self.notes.append(_("Skipped line {line}: {text}", line=line.number, text=quote_value(line.text)))

    def get_side_name(self, side: int) -> str:
        members = map(translate_default_name, self.setup.sides[side])
        return self.setup.get_team_name(side) or format_team(members)

    def find_sides(self, name: str) -> set[int]:
        """Return the sides that `name` refers to: more than one only where sides share a name."""
        key = _make_name_key(name)
        first, *others = (self._members.get(part, set()) for part in re.split(r"&|\+|,|and", key))
        return self._sides.get(key) or self._members.get(key) or first.intersection(*others)

    def add_aliases(self, names: Mapping[str, int], sides: Sequence[int], *, must_confirm: bool) -> None:
        """Assign the unknown keys of `names`, whose values are line numbers, to the unnamed `sides`."""
        named_sides = set[int]().union(*map(self.find_sides, names))
        unnamed_sides, aliases = [side for side in sides if side not in named_sides], {}
        for name, line in names.items():
            if self.find_sides(name):
                continue
            if not unnamed_sides:
                values = {"line": line, "name": quote_value(name)}
                raise RollError(_("Check line {line}: {name} is not in this match.", **values))
            aliases[quote_value(name)] = side = unnamed_sides.pop(0)
            self._sides[_make_name_key(name)] = {side}
        if aliases:
            pairs = format_list(
                # Translators: a name in pasted text, and the player or team of the match that it stands for.
                _("{name} is {side}", name=name, side=self.get_side_name(side))
                for name, side in aliases.items()
            )
            if must_confirm:
                message = _(
                    "The text has names that are not in this match: {names}.", names=format_list(aliases)
                )
                self.require_answer(message, {f"names {aliases}": pairs})
            self.notes.append(_("Names in the text: {pairs}.", pairs=pairs))


def _make_name_key(name: str) -> str:
    """Return a key that ignores the apostrophes and escapes with which the exported CSV guards `name`."""
    escaped = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in normalize_text(name))
    return re.sub(r"[\s'\":*]", "", get_name_key(escaped)) or name


def normalize_text(text: str) -> str:
    """Convert digits, dashes, quotation marks and spaces to ASCII."""
    return re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text.translate(_ASCII_EQUIVALENTS))


def split_lines(text: str) -> list[Line]:
    """Return the normalized lines without "2d6:", blank lines, code fences or a spreadsheet's empty rows."""
    return [
        Line(number, line.strip(" "), len(line) - len(line.lstrip(" ")))
        for number, line in enumerate(re.sub(r"(?i)\b2d6\b:?", "", normalize_text(text)).splitlines(), 1)
        if line.strip(' \t,;"`').strip()
    ]


def split_cells(text: str, delimiter: str) -> list[str]:
    """Split `text` at `delimiter`. A lone "-" marks an empty cell."""
    cells = split_row(text, delimiter) if len(delimiter) == 1 else re.split(f"{delimiter} *", text)
    return ["" if cell in ("-", "--") else cell for cell in cells]
