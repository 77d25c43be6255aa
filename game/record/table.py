"""Splits delimited text into cells, for both rolls and class lists."""

import csv
import re
from collections.abc import Sequence

# In order of precedence: a cell is more likely to contain a comma than a tab.
DELIMITERS = ("\t", ";", "|", ",")

_QUOTED_CELL = re.compile(r'"[^"]*"')


def detect_delimiter(lines: Sequence[str]) -> str:
    """Return the delimiter that occurs, outside quotes, in the most lines. A tab counts double."""
    unquoted = _QUOTED_CELL.sub("", "\n".join(lines)).split("\n")
    return max(
        DELIMITERS,
        key=lambda delimiter: sum(delimiter in line for line in unquoted) * (1 + (delimiter == "\t")),
    )


def split_table(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    """Return rows of stripped cells. A quoted cell may span lines; quotes that are not valid CSV are text."""
    if delimiter == "|":
        lines = [line[1:-1] if line.startswith("|") and line.endswith("|") else line for line in lines]
    terminated = (f"{line}\n" for line in lines)
    try:
        rows = list(csv.reader(terminated, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        rows = [line.split(delimiter) for line in lines]
    return [[cell.strip() for cell in row] for row in rows]


def split_row(line: str, delimiter: str) -> list[str]:
    return split_table([line], delimiter)[0]
