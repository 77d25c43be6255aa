"""The active language: gettext messages, and locale formats for numbers, dates and lists.

A message is a whole sentence or label with named placeholders, such as `_("{name} wins", name=name)`.
Translated text must not be cached or created at import, because the language can change.
"""

import json
import re
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import NamedTuple

# Language codes and native names. Every language but English has a catalogue in locales/.
LANGUAGES = {
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "pt": "Português",
    "ar": "العربية",
    "zh": "简体中文",
}

# CLDR's rule for "e" in place of "y": Inés and Hilda, but not Hierro. U+2068 opens an isolated name.
_SPANISH_I_SOUND = re.compile("\u2068?([ií]|h[ií](?![aeáé]))", re.IGNORECASE)


class Language(NamedTuple):
    """The defaults are English. The patterns are CLDR's."""

    code: str = "en"
    catalogue: NullTranslations = NullTranslations()
    right_to_left: bool = False
    decimal_mark: str = "."
    group_mark: str = ","
    minimum_grouping_digits: int = 1  # before the first group mark
    percent_pattern: str = "{0}%"
    list_patterns: Sequence[str] = ("{0} and {1}", "{0}, {1}", "{0} and {1}")  # pair, middle, end
    date_pattern: str = "{day} {month_name} {year}, {hour:02}:{minute:02}"
    month_names: Sequence[str] = tuple("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split())  # noqa: SIM905
    is_chosen: bool = False  # selected in the menu, as opposed to taken from the browser or the URL


_active_language = Language()


def get_language() -> Language:
    return _active_language


def activate_language(language: Language) -> None:
    global _active_language
    _active_language = language


@contextmanager
def override_language(language: Language) -> Iterator[None]:
    previous = _active_language
    activate_language(language)
    try:
        yield
    finally:
        activate_language(previous)


def parse_language(compressed: bytes) -> Language:
    """Parse a language file: a line of JSON conventions and a compiled catalogue, zlib-compressed."""
    if not compressed:
        return Language()
    conventions, catalogue = zlib.decompress(compressed).split(b"\n", 1)
    return Language(catalogue=GNUTranslations(BytesIO(catalogue)), **json.loads(conventions))


def _(message: str, /, **placeholders: object) -> str:
    return _fill_placeholders(_active_language.catalogue.gettext(message), placeholders)


def pgettext(context: str, message: str, /, **placeholders: object) -> str:
    """`context` disambiguates a short `message` for translators."""
    return _fill_placeholders(_active_language.catalogue.pgettext(context, message), placeholders)


def ngettext(singular: str, plural: str, count: int, /, **placeholders: object) -> str:
    """Select the plural form for `count`, which also fills the `{count}` placeholder."""
    return _fill_placeholders(
        _active_language.catalogue.ngettext(singular, plural, count),
        {"count": format_number(count), **placeholders},
    )


def N_(message: str) -> str:
    """Mark `message` for extraction only. Pass it through `_` when it is displayed."""
    return message


def _fill_placeholders(message: str, placeholders: Mapping[str, object]) -> str:
    return message.format_map(placeholders) if placeholders else message


def format_number(value: float, decimal_places: int = 0, trim: bool = False) -> str:
    """Format `value` with `decimal_places` decimals. `trim` removes trailing zeros from them."""
    whole, _point, decimals = f"{value:,.{decimal_places}f}".partition(".")
    if "," in whole:
        is_grouped = len(whole.lstrip("-")) >= len(",000") + _active_language.minimum_grouping_digits
        whole = whole.replace(",", _active_language.group_mark if is_grouped else "")
    if trim:
        decimals = decimals.rstrip("0")
    return f"{whole}{_active_language.decimal_mark}{decimals}" if decimals else whole


def format_percentage(fraction: float, decimal_places: int = 0, trim: bool = False) -> str:
    return _active_language.percent_pattern.format(format_number(100 * fraction, decimal_places, trim))


def format_expression(*terms: object) -> str:
    """Join `terms` with non-breaking spaces, left to right in any language."""
    return isolate_left_to_right("\u00a0".join(map(str, terms)))


def isolate_left_to_right(text: str) -> str:
    """Isolate `text`, such as an equation, so that it keeps its order inside right-to-left text."""
    return f"\u2066{text}\u2069" if _active_language.right_to_left else text


def format_list(items: Iterable[str]) -> str:
    """Join `items` as in "Ann, Bo and Cy"."""
    *others, last = list(items) or [""]
    pair, middle, end = _active_language.list_patterns
    if _active_language.code == "es" and _SPANISH_I_SOUND.match(last):
        pair, end = pair.replace(" y ", " e "), end.replace(" y ", " e ")
    if len(others) < 2:
        return pair.format(*others, last) if others else last
    text = end.format(others.pop(), last)
    for item in reversed(others):
        text = middle.format(item, text)
    return text


def format_team(names: Iterable[str]) -> str:
    """Join `names` as in "Ann & Cy". Other languages do not use an ampersand between names."""
    return " & ".join(names) if _active_language.code == "en" else format_list(names)


def format_datetime(timestamp: float) -> str:
    year, month, day, hour, minute = time.localtime(timestamp)[:5]
    return _active_language.date_pattern.format(
        year=year,
        month=month,
        month_name=_active_language.month_names[month - 1],
        day=day,
        hour=hour,
        minute=minute,
    )
