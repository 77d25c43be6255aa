"""A selection of the cells of a pasted table that hold names."""

from typing import NamedTuple

from game.classroom.lists.table import ClassListTable
from game.classroom.register import normalize_names, shorten_name


class Selection(NamedTuple):
    columns: tuple[int, ...] = (0,)  # in the spoken order of a name's parts
    span: int = 1  # columns per name: less than len(columns) if a row holds several pupils
    skipped_rows: frozenset[int] = frozenset()  # row indices

    @property
    def blocks(self) -> list[tuple[int, ...]]:
        return [self.columns[start : start + self.span] for start in range(0, len(self.columns), self.span)]

    @property
    def spans(self) -> list[int]:
        """The valid values of `span` for `columns`, largest first."""
        count = len(self.columns)
        return sorted({span for span in (count, 2, 1) if span and count % span == 0}, reverse=True)

    def with_column(self, column: int, is_selected: bool) -> Selection:
        columns = tuple(other for other in self.columns if other != column) + (column,) * is_selected
        is_one_name = self.span >= len(self.columns)
        changed = self._replace(columns=columns, span=max(1, len(columns)))
        return changed._replace(span=self.span) if not is_one_name and self.span in changed.spans else changed

    def with_row(self, row: int, is_selected: bool) -> Selection:
        return self._replace(
            skipped_rows=self.skipped_rows - {row} if is_selected else self.skipped_rows | {row}
        )

    def reverse_name_order(self) -> Selection:
        return self._replace(columns=tuple(column for block in self.blocks for column in reversed(block)))


def join_name_cells(table: ClassListTable, row: int, block: tuple[int, ...]) -> str:
    # A typed "Patel, Ann" keeps its comma, as it does when a spreadsheet quotes it.
    separator = ", " if table.is_typed and len(block) == table.width == 2 and block[0] == 0 else " "
    return separator.join(filter(None, (table.rows[row][column] for column in block)))


def get_full_names(table: ClassListTable, selection: Selection) -> list[str]:
    rows = [row for row in range(len(table.rows)) if row not in selection.skipped_rows]
    # Typed text is read row by row, and a spreadsheet block by block.
    if table.is_typed:
        names = [join_name_cells(table, row, block) for row in rows for block in selection.blocks]
    else:
        names = [join_name_cells(table, row, block) for block in selection.blocks for row in rows]
    return [name for name in names if name]


def get_selected_names(table: ClassListTable, selection: Selection) -> tuple[str, ...]:
    """Return the names as they will be stored: distinct, and shortened to `MAX_NAME_LENGTH`."""
    return normalize_names([shorten_name(name) for name in get_full_names(table, selection)])
