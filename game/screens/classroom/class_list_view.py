"""Renders the class list's text box, the attendance list and the preview of a pasted table."""

from markupsafe import Markup

from game.classroom.lists.cells import could_be_name
from game.classroom.lists.selection import Selection, get_full_names, get_selected_names
from game.classroom.lists.table import ClassListTable
from game.classroom.register import MAX_NAMES, Register, create_name_limit_error, shorten_name
from game.i18n import _, format_number, ngettext
from game.rules.errors import InputError
from game.screens.classroom.class_list import (
    confirm_class_names,
    edit_class_list,
    restore_class_list,
    select_name_column,
    select_name_row,
    set_name_span,
    set_pupil_presence,
    swap_name_columns,
)
from game.screens.classroom.deletion import open_class_deletion
from game.screens.classroom.renaming import open_pupil_rename, toggle_name_editing
from game.screens.classroom.state import ClassDialog
from game.view.html.fields import (
    render_action_bar,
    render_checkbox,
    render_error_notice,
    render_fieldset,
    render_note,
    render_radio_group,
    render_textarea,
)
from game.view.html.icons import render_icon
from game.view.html.tags import EMPTY_MARKUP, button, render_scroller, render_visually_hidden, tag


def render_class_list_box(dialog: ClassDialog, register: Register) -> Markup:
    text = "\n".join(register.names) if dialog.text is None else dialog.text
    box = render_textarea(
        _("Names"),
        edit_class_list(),
        text,
        placeholder=_("Type one name on each line, or paste a class list from a spreadsheet."),
        rows=3 if dialog.table else 4,
        dir="auto",
        id="class-list",
        data_testid="class-list",
    )
    error_message = dialog.error_message
    if not error_message and len(register.names) > MAX_NAMES:
        error_message = str(create_name_limit_error())
    removed_names = set(dialog.original.names if dialog.original else ()).difference(
        register.names, dict(dialog.respellings)
    )
    return (
        box
        + render_note(_("Only the names are kept, and only on this device."))
        + tag("div", render_error_notice(error_message) if error_message else "", role="status")
        + tag(
            "div",
            button(_("Bring back the earlier list"), restore_class_list(), class_="quiet")
            if removed_names
            else "",
        )
    )


def render_attendance(dialog: ClassDialog, register: Register) -> Markup:
    if not register.names:
        return EMPTY_MARKUP
    legend = _(
        "Here today: {here} of {total}",
        here=format_number(len(register.present)),
        total=format_number(len(register.names)),
    )
    pupils = (_render_pupil(name, dialog, register) for name in register.names)
    tools = (
        button(_("Done") if dialog.is_editing else _("Edit a name"), toggle_name_editing(), id="edit-names"),
        button(_("Forget this class"), open_class_deletion(None), class_="danger"),
    )
    return render_fieldset(
        legend,
        tag("div", *pupils, class_="attendance"),
        tag("div", *tools, class_="tools"),
    )


def _render_pupil(name: str, dialog: ClassDialog, register: Register) -> Markup:
    label = tag("bdi", name, data_testid="pupil")
    if dialog.is_editing:
        return button(render_icon("pencil") + label, open_pupil_rename(name, None))
    return render_checkbox(label, set_pupil_presence(name), name not in register.absent)


_ALWAYS_VISIBLE_COLUMNS = 8  # later columns are hidden unless they may hold names
_MAX_CELL_LENGTH = 60


def render_name_selection(table: ClassListTable, selection: Selection) -> Markup:
    try:
        names, error_notice = get_selected_names(table, selection), EMPTY_MARKUP
    except InputError as error:
        names, error_notice = (), render_error_notice(str(error), role="alert")
    name_items = (tag("li", name, dir="auto", data_testid="pupil") for name in names)
    confirm = ngettext("Keep this {count} name", "Keep these {count} names", len(names))
    return tag(
        "section",
        tag("h3", _("Which are the names?"), id="class-question"),
        render_note(_("Our guess is ticked. Only the names will be kept.")),
        tag(
            "div",
            render_scroller(_("Which are the names?"), _render_selection_table(table, selection)),
            tag(
                "div",
                _render_span_choices(selection),
                error_notice,
                _render_shortening_notes(table, selection),
                tag("ul", *name_items, class_="selected-names"),
            ),
            class_="columns",
        ),
        render_action_bar(button(confirm, confirm_class_names(), class_="primary", id="confirm-names")),
        aria_labelledby="class-question",
        data_testid="class-question",
        class_="class-question",
    )


def _render_shortening_notes(table: ClassListTable, selection: Selection) -> Markup:
    notes = (
        render_note(_("{name} is too long, so it will be shortened to {short}.", name=name, short=short))
        for name in get_full_names(table, selection)
        if (short := shorten_name(name)) != name
    )
    return tag("div", *notes, role="status")


def _render_selection_table(table: ClassListTable, selection: Selection) -> Markup:
    columns = [
        column
        for column in range(table.width)
        if column < _ALWAYS_VISIBLE_COLUMNS
        or column in selection.columns
        or any(could_be_name(cells[column]) for cells in table.rows[1:])
    ]
    header_boxes = (
        render_checkbox(
            _("Column {number}", number=format_number(column + 1)),
            select_name_column(column),
            column in selection.columns,
        )
        for column in columns
    )
    rows = (_render_selection_row(table, selection, row, columns) for row in range(len(table.rows)))
    head = tag("thead", tag("tr", tag("td"), *(tag("th", box, scope="col") for box in header_boxes)))
    return tag("table", head if table.width > 1 else "", tag("tbody", *rows))


def _render_selection_row(
    table: ClassListTable, selection: Selection, row: int, columns: list[int]
) -> Markup:
    is_selected = row not in selection.skipped_rows
    box = render_checkbox(
        render_visually_hidden(_("Row {number}", number=format_number(row + 1))),
        select_name_row(row),
        is_selected,
    )
    cells = (
        tag(
            "td",
            table.rows[row][column][:_MAX_CELL_LENGTH],
            dir="auto",
            class_="chosen" if is_selected and column in selection.columns else None,
        )
        for column in columns
    )
    return tag("tr", tag("th", box, scope="row"), *cells)


def _render_span_choices(selection: Selection) -> Markup:
    if len(selection.columns) < 2:
        return EMPTY_MARKUP
    labels = {
        str(span): ngettext("{count} name", "{count} names", len(selection.columns) // span)
        for span in selection.spans
    }
    swap = (
        button(_("Swap first and last names"), swap_name_columns(), class_="quiet")
        if selection.span > 1
        else ""
    )
    return render_radio_group(_("Each row holds"), set_name_span(), labels, str(selection.span), swap)
