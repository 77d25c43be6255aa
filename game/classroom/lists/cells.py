"""Classifies a cell by its contents, whatever its heading."""

import re
from collections.abc import Sequence
from typing import Literal

from game.classroom.register import MAX_FULL_NAME_LENGTH

type CellType = Literal["empty", "text", "data"]
type Rows = Sequence[Sequence[str]]

_CATEGORY = re.compile(
    "(fe)?male|boy|girl|männlich|weiblich|junge|mädchen|garçon|fille|masculin[oa]?|f[eé]m[ei]nin[oa]?"
    "|hombre|mujer|niñ[oa]|menin[oa]|男|女|ذكر|[أا]نثى|yes|no|true|false|[a-z\u0621-\u064a]",
    re.IGNORECASE,
)


def has_letters(cell: str) -> bool:
    return bool(re.search(r"[^\W\d_]", cell))


def is_category(cell: str) -> bool:
    """Whether `cell` is a sex, a boolean or a one-letter code."""
    return bool(_CATEGORY.fullmatch(cell))


def get_cell_type(cell: str) -> CellType:
    """A number, date, code, email address or category is "data". The suffix of "Ann (2)" is not."""
    if not cell:
        return "empty"
    is_data = not has_letters(cell) or is_category(cell) or re.search(r"[\d@](?!\d?\)$)", cell)
    return "data" if is_data else "text"


def could_be_name(cell: str) -> bool:
    return len(cell) <= MAX_FULL_NAME_LENGTH and get_cell_type(cell) == "text" and not re.search("[:/]", cell)


def get_filled_cells(rows: Rows, column: int) -> list[str]:
    return [cells[column] for cells in rows if cells[column]]


def has_name_values(rows: Rows, column: int) -> bool:
    """Whether `column` agrees with a heading that says it holds names. "Pupil 7" does."""
    cells = get_filled_cells(rows, column)
    name_count = sum(cell[0].isalpha() and "@" not in cell and not is_category(cell) for cell in cells)
    return 2 * name_count >= len(cells) > 0


def are_full_names(names: Sequence[str]) -> bool:
    return 2 * sum(" " in name for name in names) > len(names)
