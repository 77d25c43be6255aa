"""The vocabulary of column headings: in English, and as the blank sheets have it in the active language."""

import re
from enum import Enum, auto
from functools import cache

from game import i18n
from game.i18n import N_, _
from game.record.parser.source import normalize_text

# The blank sheets are headed with these, so that a copy of one is understood in every language.
TURN, END, SET = N_("Turn"), N_("End"), N_("Set")
GAME, SHOOT_OFF = N_("Game {number}"), N_("Shoot-off")
DART, ROLL, ARROW = N_("Dart {number}"), N_("Roll {number}"), N_("Arrow {number}")
WIND, DOUBLE_OUT, EXTRA = N_("Wind"), N_("Double out"), N_("Extra arrows")
# Translators: a narrow column that says whether an archer shoots first or second in an end.
ORDER = N_("Order")
POINTS, SET_POINTS, TOTAL = N_("Points"), N_("Set points"), N_("Total")
# Translators: the points that a side has still to score.
LEFT = N_("Left")
# Translators: how many of the totals 2 to 12 a side has hit, in round the clock.
HIT = N_("Totals hit")
# Translators: the score that a side starts with.
START = N_("Start")
# Translators: the average score of a turn, or in archery of an arrow.
MEAN = N_("Mean")


class ColumnType(Enum):
    DIE = auto()  # one die of a roll
    DICE = auto()  # a turn's rolls
    ROLL = auto()  # one dart or arrow, or else what it scored
    WIND = auto()
    SIDE = auto()
    PLAYER = auto()
    COUNT = auto()
    ROLL_OR_COUNT = auto()
    TOTAL = auto()  # of a roll or a turn, or the running total
    SCORE = auto()  # after the turn
    OTHER = auto()


_ENGLISH_PATTERNS = {
    ColumnType.ROLL: r"(dart|arrow|roll|throw|shot) ?#|#(st|nd|rd) (dart|arrow|roll|throw)"
    r"|(extra|further)( arrows?)?|double.out( die)?",
    ColumnType.WIND: r"wind( die)?",
    ColumnType.DICE: r"dice( rolled)?",
    ColumnType.DIE: r"(\S+ )?(die|dice) ?[#ab]?|d#",
    ColumnType.SIDE: r"side|team",
    ColumnType.PLAYER: r"(player|archer|thrower|pupil|student)( name)?|name|who",
    ColumnType.COUNT: r"(turn|end|round|set|game|leg)( no| number)?|(roll|throw) (no|number)"
    r"|no|nr|number|index",
    ColumnType.ROLL_OR_COUNT: r"rolls?|throws?",
    ColumnType.SCORE: r"left|remaining|running total|totals hit",
    ColumnType.TOTAL: r"(end )?total|sum|points|hits|score",
    ColumnType.OTHER: r"order|notes?|comments?|date|time|set points|head start",
}
_PRINTED_HEADINGS = {
    ColumnType.COUNT: (TURN, END, SET),
    ColumnType.ROLL: (DART, ROLL, ARROW, DOUBLE_OUT, EXTRA),
    ColumnType.WIND: (WIND,),
    ColumnType.SCORE: (LEFT, HIT),
    ColumnType.TOTAL: (TOTAL, POINTS, N_("Hits")),
    ColumnType.OTHER: (SET_POINTS, ORDER),
}
_SUMMARY = re.compile(r"(grand |sub)?totals?|mean( \w+)?|average|(head )?start")
_DIVIDER = re.compile(r"(game|leg|set|end|round|turn) #|shoot.?off")


def get_column_type(heading: str) -> ColumnType | None:
    if heading.endswith("#"):
        return ColumnType.COUNT
    key = _make_key(heading)
    english = (
        column_type for column_type, pattern in _ENGLISH_PATTERNS.items() if re.fullmatch(pattern, key)
    )
    return _get_printed_types(i18n.get_language().code).get(key) or next(english, None)


def is_summary(label: str) -> bool:
    """Whether `label`, such as "Total", starts a row that is not a turn."""
    key = _make_key(label)
    return bool(_SUMMARY.fullmatch(key)) or key in map(_translate_key, (TOTAL, MEAN, START))


def is_divider(text: str) -> bool:
    """Whether `text` only says where a game, an end or the shoot-off begins."""
    key = _make_key(text.strip("\t,;|"))
    return bool(_DIVIDER.fullmatch(key)) or key in map(_translate_key, (GAME, SHOOT_OFF))


def is_numbered_as(heading: str, template: str) -> bool:
    """Whether `heading` is `template`, such as `ARROW`, with any number."""
    return _make_key(heading) in (_make_key(template.format(number=1)), _translate_key(template))


def _make_key(heading: str) -> str:
    """Casefold `heading`, and replace each number with #."""
    return " ".join(re.sub(r"\d+", "#", re.sub(r"[_#*.:]", " ", heading.casefold())).split())


def _translate_key(message: str) -> str:
    return _make_key(normalize_text(_(message, number=1)))


@cache
def _get_printed_types(_language: str) -> dict[str, ColumnType]:
    return {
        _translate_key(heading): key for key, headings in _PRINTED_HEADINGS.items() for heading in headings
    }
