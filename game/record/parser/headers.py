"""Classifies a line that is not a row of dice: a header of names or headings, or a title."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from game.record.parser.headings import ColumnType, get_column_type
from game.record.parser.source import MAX_ROW_LENGTH, Context, Line, split_cells
from game.record.table import DELIMITERS

SIDE_SEPARATORS = (*DELIMITERS, " / ", " - ", "  ", "/", " ")

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    r"\b(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d\d(?:\d\d)?"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]{_MONTH}(?:[-, ]{{1,2}}\d\d(?:\d\d)?)?"
    rf"|{_MONTH}[- ]\d\d?(?:st|nd|rd|th)?(?:,? \d{{4}})?)(?:(?=t\d)t|\b)"
)
_TIME = re.compile(r"\b\d\d?(?::\d\d){1,2}(?: ?[ap]m)?z?\b")
# Numbers that a title gives a meaning of their own, and the product's name.
_TITLE_PHRASE = re.compile(
    r"\b(?:game|match|leg|round|week|day|term|year|grade|class|group|team|room|table|sheet|page|period|lesson"
    r"|session|version|report|best of|first to) ?#?\d+[a-z]?(?:[-/]\d+)?\b"
    r"|\b(?:die|dice|player|dart|arrow|roll|column|col|end|turn|set)[ _#]{0,2}\d\b(?![-+, \t]{1,3}\d)"
    r"|\b\d+ (?:ends|games|sets|players|sides|rolls|rows|dice)\b|\b\d(?:st|nd|rd|th)\b"
    r"|\b([a-z])1\W+\1[2]\b|double six(?=\W+\w)"
    r'|^[",;\t]*([a-z])[",;\t ]+(?!\2)[a-z](?:[",;\t ]+[a-z])*[",;\t]*$'  # column letters, as in "A,B"
)
_TITLE_WORD = re.compile(r"\b(?:darts|archery|clock|dice|rolls|scores|results|game|match|sep)\b")
_POSSIBLE_DICE = re.compile(r"(?<![^\W_])\d\d?(?![^\W_])|\b[1-6]{4,}\b|[⚀-⚅]|[a-z][1-6]{2}\b|\b[1-6]{2}[a-z]")
# What people write instead of dice, a spreadsheet's error values, and typos such as "er" or "xxx".
_ROLL_WORD = re.compile(
    r"(one|two|three|four|five)s?|six(es)?|seven|eight|nine|ten|eleven|twelve|and|single|double|treble|triple"
    r"|bull(seye)?|miss(ed)?|bust|gold|ton|snake|eyes|same|ditto"
    r"|nan|null|none|nil|ref|value|name|div|num|err(or)?|true|false|[a-z]{1,2}|(?P<letter>\w)(?P=letter)*"
)


class Column(NamedTuple):
    index_in_row: int
    heading: str
    type: ColumnType | None
    sides: set[int]  # those that the heading names

    @property
    def has_dice(self) -> bool:
        return self.type in (ColumnType.DIE, ColumnType.DICE, ColumnType.ROLL)


class Header(NamedTuple):
    line: Line
    delimiter: str
    columns: Sequence[Column]
    is_names_only: bool  # no heading, other than a side's name, says where the dice are

    @property
    def dice_columns(self) -> list[Column]:
        return [column for column in self.columns if column.has_dice]

    def split_groups(self) -> list[range]:
        """Return each side's column indices, split where the name changes or the dice headings repeat."""
        headed = [column for column in self.dice_columns if column.heading]
        starts = (
            column.index_in_row
            for previous, column in pairwise(headed)
            if column.heading == headed[0].heading or column.sides != previous.sides
        )
        return [range(start, stop) for start, stop in pairwise([0, *starts, len(self.columns)])]


def parse_header(line: Line, below: str, context: Context) -> Header | None:
    """Return a header if `line` names sides or has columns of dice. `below` is the next line's text."""
    if context.has_only_rolls(line.text) or len(line.text) > MAX_ROW_LENGTH:
        return None
    if sides := context.find_sides(line.text):
        return Header(line, "\t", [Column(0, line.text, ColumnType.DICE, sides)], is_names_only=True)
    for delimiter in (mark for mark in SIDE_SEPARATORS if mark in line.text):
        texts = _split_words(line.text, context) if delimiter == " " else split_cells(line.text, delimiter)
        columns = [_parse_column(index, text, context) for index, text in enumerate(texts)]
        unknown = [
            column.heading for column in columns if column.heading and not (column.type or column.sides)
        ]
        has_names, types = any(column.sides for column in columns), {column.type for column in columns}
        has_headings = (
            types - {None}
            and not any(_is_value(text, context) for text in unknown)
            and len(texts) > 1 + (delimiter == " ")
        )
        if not unknown if has_names else has_headings:
            is_names_only = has_names and not any(
                column.has_dice or column.type is ColumnType.ROLL_OR_COUNT for column in columns
            )
            header = Header(
                line, delimiter, _resolve_types(columns, split_cells(below, delimiter)), is_names_only
            )
            return header if header.dice_columns else None
    return None


def _is_value(text: str, context: Context) -> bool:
    return context.has_only_rolls(text) or bool(_DATE.search(text.lower()))


def _parse_column(index: int, heading: str, context: Context) -> Column:
    """Parse `heading` as a name, a column type, or both, as in "Ann die 1"."""
    if sides := context.find_sides(heading):
        return Column(index, heading, None, sides)
    words = heading.replace("'s ", " ").split()
    for count in range(1, min(len(words), 6)):
        column_type = get_column_type(" ".join(words[count:]))
        if column_type and (sides := context.find_sides(" ".join(words[:count]))):
            return Column(index, heading, column_type, sides)
    return Column(index, heading, get_column_type(heading), set())


def _split_words(text: str, context: Context) -> list[str]:
    """Split `text` into the longest known headings and names, or return none if a word is unknown."""
    words, headings = text.split(), []
    while words:
        for count in (3, 2, 1):
            heading = " ".join(words[:count])
            column_type = get_column_type(heading)
            is_turn_and_dice = column_type is ColumnType.DIE and get_column_type(words[0]) is ColumnType.COUNT
            if context.find_sides(heading) or (column_type and not is_turn_and_dice):
                break
        else:
            return []
        headings.append(heading)
        del words[:count]
    return headings


def _resolve_types(columns: Sequence[Column], first_row: Sequence[str]) -> list[Column]:
    """Decide which columns have dice, where that depends on the other headings."""
    columns = [col._replace(type=ColumnType.DICE) if col.sides and not col.type else col for col in columns]
    has_dice = any(column.has_dice for column in columns)
    first = {column.type: text for column, text in zip(columns, first_row, strict=False)}
    types: dict[ColumnType | None, ColumnType] = {ColumnType.ROLL_OR_COUNT: ColumnType.COUNT}
    if any(column.type is ColumnType.DICE for column in columns):
        types[ColumnType.ROLL] = ColumnType.OTHER  # beside "Dice", "Dart 1" has the dart's score
    elif not has_dice and first.get(ColumnType.ROLL_OR_COUNT, "1") != "1":
        types[ColumnType.ROLL_OR_COUNT] = ColumnType.DICE
    elif not has_dice and len(first_row) == len(columns) and first.get(ColumnType.COUNT, "1") == "1":
        types[None] = ColumnType.DIE  # as in "Roll, Red, Blue"
    resolved: list[Column] = []
    for column in columns:
        if column.heading:
            resolved.append(column._replace(type=types.get(column.type, column.type)))
        else:  # a merged heading, as in "Ann,,Bo,"
            resolved.append(
                column._replace(type=ColumnType.DIE if any(c.has_dice for c in resolved) else None)
            )
    return resolved


def classify_line(text: str) -> Literal["title", "rolls", "ambiguous"]:
    """Return "title" only if `text` cannot be a roll. "rolls" are then parsed, and may be refused."""
    text = text.lower() if len(text) < 500 else "0"
    undated = _TIME.sub(" ", _DATE.sub(" ", text))
    rest = _TITLE_PHRASE.sub(" game ", undated)
    words = re.findall(r"[^\W\d_]+", rest)
    if undated != text and len(words) < 2 and not _TITLE_WORD.search(rest):
        # A spreadsheet converts 3-4 to the third of April, or the fourth of March.
        is_title = any(int(part) > 6 for part in re.findall(r"\b\d\d?\b", _TIME.sub("", text))[:2])
    elif all(len(word) == 1 and word.isascii() for word in words):
        return "rolls"
    else:
        is_title = not all(map(_ROLL_WORD.fullmatch, words))
    return "title" if is_title and not _POSSIBLE_DICE.search(rest) else "ambiguous"


def is_lowercase_word(text: str) -> bool:
    """Whether `text` is one lowercase word, such as "oops", which is more likely a typo than a title."""
    return bool(re.fullmatch("[a-z]+", text)) and not _TITLE_WORD.match(text)
