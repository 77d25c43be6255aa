"""Class-list parsing from text to names, for the fuzz test and the benchmark."""

from game.classroom.lists.inference import infer_selection
from game.classroom.lists.selection import get_selected_names
from game.classroom.lists.table import parse_class_table


def parse_class_list(text):
    """Return the names that are selected in `text` before the teacher changes anything."""
    table = parse_class_table(text)
    return get_selected_names(table, infer_selection(table).selection)
