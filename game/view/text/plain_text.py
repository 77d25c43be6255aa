"""Escaping of user text, so that it cannot act as a terminal control code or a spreadsheet formula."""

import re

# Control characters, line breaks, and the marks that override the direction of the text after them.
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# A spreadsheet may split at the list separator of another region, so a formula can start after either.
_FORMULA = re.compile(r"(?:^|(?<=[;,]))(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")
# A spreadsheet converts 007, 1e5, 5 pm, True and May 5, with the months of its own language.
_MONTH = (
    "(jan|ene|f[eé][bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nli]|aug|ago|aoû|se[pt]|o[cku]t|nov|d[eéi][cz])[a-zçéû]*"
)
_CONVERTIBLE = re.compile(rf"(?=.*\d)[\W\d]*(e|[ap]m|{_MONTH})?[\W\d]*|\s*(true|false)\s*", re.IGNORECASE)


def escape_control_characters(text: str) -> str:
    """Replace each control character in `text` with its escape sequence, such as \\x1b."""
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)


def escape_spreadsheet_cell(text: str) -> str:
    """Insert an apostrophe wherever a spreadsheet would evaluate or convert `text`."""
    text = _FORMULA.sub("'", escape_control_characters(text))
    return "'" + text if not text.startswith("'") and _CONVERTIBLE.fullmatch(text) else text
