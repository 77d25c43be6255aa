"""The levels of sums, and their text form in URLs: `add`, `add,0` by side, or `add+1,0` by team member."""

import re
from typing import Literal

from game.rules.option_types import create_choice_error

# False is no sums and True is every sum, which is how `work_it_out` is stored.
type Level = Literal[False, "add", "score", True]
type LevelsBySide = tuple[tuple[Level, ...], ...]

LEVELS: dict[str, Level] = {"0": False, "add": "add", "score": "score", "1": True}  # in ascending order
_SYNONYMS = {"false": "0", "true": "1"}


def parse_level(text: str) -> Level:
    code = text.strip().lower()
    if (level := LEVELS.get(_SYNONYMS.get(code, code))) is None:
        raise create_choice_error("work_it_out", text, tuple(LEVELS))
    return level


def serialize_level(level: Level) -> str:
    return level if isinstance(level, str) else str(int(level))


def parse_levels(text: str) -> LevelsBySide:
    # A URL decodes an unescaped "+" as a space.
    return tuple(tuple(map(parse_level, re.split(r"[\s+]+", side.strip()))) for side in text.split(","))


def serialize_levels(levels: LevelsBySide) -> str:
    return ",".join("+".join(map(serialize_level, side)) for side in levels)


def get_highest_level(levels: LevelsBySide) -> Level:
    return max((level for side in levels for level in side), key=list(LEVELS.values()).index, default=False)
