"""Builds each language's file: its compiled catalogue and its CLDR conventions."""

import json
import zlib
from functools import cache
from io import BytesIO

from babel import Locale
from babel.dates import tokenize_pattern
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from game.i18n import Language, parse_language
from sitebuild.catalogues import read_catalogue

# CLDR's minimumGroupingDigits where it is not 1. Babel does not include it.
_MINIMUM_GROUPING_DIGITS = {"es": 2}

_DATE_FIELDS = {
    ("y", 1): "{year}",
    ("M", 1): "{month}",
    ("M", 2): "{month:02}",
    ("M", 3): "{month_name}",
    ("d", 1): "{day}",
    ("d", 2): "{day:02}",
}


@cache
def compile_language(code: str) -> Language:
    """Return language `code` with all messages, including those that only the build renders."""
    return Language() if code == "en" else parse_language(pack_language(code, read_catalogue(code)))


@cache
def build_language_file(code: str) -> bytes:
    """Return the file for language `code` with only the game's messages. It is empty for English."""
    if code == "en":
        return b""
    catalogue = read_catalogue(code)
    for entry in list(catalogue):
        if entry.id and not any(location.startswith("game/") for location, _line in entry.locations):
            catalogue.delete(entry.id, entry.context)
    return pack_language(code, catalogue)


def pack_language(code: str, catalogue: Catalog) -> bytes:
    """Serialize `catalogue` in the format that `game.i18n.parse_language` reads."""
    mo_file = BytesIO()
    write_mo(mo_file, catalogue)
    return zlib.compress(json.dumps(_get_conventions(code)).encode() + b"\n" + mo_file.getvalue(), 9)


def _get_conventions(code: str) -> dict[str, object]:
    locale = Locale.parse(code)
    # Dice, keys and sums use the digits 0 to 9 in every language, so the symbols are the Latin ones.
    symbols, list_patterns = locale.number_symbols["latn"], locale.list_patterns["standard"]
    date = "".join(
        _DATE_FIELDS[value] if isinstance(value, tuple) else value
        for _token_type, value in tokenize_pattern(locale.date_formats["medium"].pattern)
    )
    return {
        "code": code,
        "right_to_left": locale.text_direction == "rtl",
        "decimal_mark": symbols["decimal"],
        "group_mark": symbols["group"],
        "minimum_grouping_digits": _MINIMUM_GROUPING_DIGITS.get(code, 1),
        "percent_pattern": locale.percent_formats[None].pattern.replace("#,##0", "{0}"),
        "list_patterns": [list_patterns["2"], list_patterns["middle"], list_patterns["end"]],
        "date_pattern": locale.datetime_formats["short"]
        .replace("'", "")
        .format("{hour:02}:{minute:02}", date),
        "month_names": [locale.months["format"]["abbreviated"][month] for month in range(1, 13)],
    }
