"""Renders the dialog for typed or pasted rolls, with their preview."""

from markupsafe import Markup

from game.i18n import _, format_number, ngettext
from game.record.history import History
from game.record.roll_text import ParseResult
from game.record.sheet import group_turns
from game.screens.match.paste import (
    PasteDialog,
    answer_paste_question,
    apply_pasted_rolls,
    clear_paste_answers,
    set_paste_notation,
    set_paste_opener,
    set_paste_target,
    set_paste_text,
)
from game.screens.match.sheet import build_sheet_rows, render_sheet
from game.view import match_text
from game.view.components.sides import get_side_choices, render_standings_table
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import (
    render_action_bar,
    render_error_notice,
    render_form,
    render_note,
    render_radio_group,
    render_submit_button,
    render_textarea,
    render_tiles,
)
from game.view.html.tags import EMPTY_MARKUP, button, render_scroller, tag
from game.view.text.names import format_thrower_name

PREVIEW_ROLL_COUNT = 120
MAX_NOTES = 24


def render_paste_dialog(dialog: PasteDialog, context: RenderContext) -> DialogContent:
    history = context.model.match.history
    instruction = (
        _("Write each roll’s points. For a column or block for each player, put the names above them.")
        if dialog.is_points
        else _(
            "Write both dice of each roll. For a column or block for each player, put the names above them."
        )
    )
    notations = {"dice": _("Dice"), "points": _("Points")}
    content = render_form(
        apply_pasted_rolls(),
        render_note(tag("b", match_text.describe_setup(history.setup))),
        render_radio_group(
            _("The sheet shows"), set_paste_notation(), notations, "points" if dialog.is_points else "dice"
        ),
        render_note(instruction),
        render_textarea(
            _("Rolls"),
            set_paste_text(),
            dialog.text,
            placeholder="7 10 5" if dialog.is_points else "34 66 25",
            dir="ltr",
            wrap="off",
            autocapitalize="off",
        ),
        tag("div", _render_status(dialog, history), role="status", class_="paste-status"),
        tag("div", _render_answers(dialog)),
        tag("div", _render_target_choice(dialog, history)),
        tag("div", _render_opener_choice(dialog, history)),
        tag("div", _render_preview(dialog.result.history) if dialog.result else EMPTY_MARKUP),
        render_action_bar(render_submit_button(_("Apply rolls"))),
    )
    return DialogContent("paste", _("Enter rolls from paper"), content)


def _render_target_choice(dialog: PasteDialog, history: History) -> Markup:
    if not history.cursor or (history.position.winner is not None and dialog.is_from_start):
        return EMPTY_MARKUP
    targets = {"start": _("A new match"), "on": _("The rest of this one")}
    return render_radio_group(
        _("These rolls are"), set_paste_target(), targets, "start" if dialog.is_from_start else "on"
    )


def _render_opener_choice(dialog: PasteDialog, history: History) -> Markup:
    setup = history.setup
    if not dialog.is_from_start or len(setup.sides) == 1:
        return EMPTY_MARKUP
    first = dialog.result.history.setup.first if dialog.result else dialog.first
    return render_radio_group(_("Who opens"), set_paste_opener(), get_side_choices(setup), str(first))


def _render_status(dialog: PasteDialog, history: History) -> Markup:
    if dialog.result:
        return _render_summary(dialog.result, 0 if dialog.is_from_start else history.cursor)
    if dialog.choices:
        return tag("p", tag("b", dialog.error))
    return render_error_notice(dialog.error) if dialog.error else EMPTY_MARKUP


def _render_summary(parse_result: ParseResult, earlier_roll_count: int) -> Markup:
    position = parse_result.history.position
    count = ngettext("{count} roll", "{count} rolls", parse_result.history.cursor - earlier_roll_count)
    state = (
        _("{name} is next", name=format_thrower_name(position))
        if position.winner is None
        else match_text.format_result(position)
    )
    notes = parse_result.notes
    if len(notes) > MAX_NOTES:
        notes = (*notes[: MAX_NOTES - 1], "…", notes[-1])
    listing = tag("ul", *(tag("li", text) for text in notes), class_="note") if notes else EMPTY_MARKUP
    return tag("p", tag("b", f"{count} · {state}")) + listing


def _render_answers(dialog: PasteDialog) -> Markup:
    if dialog.choices:
        return render_tiles(
            *(button(label, answer_paste_question(choice)) for choice, label in dialog.choices)
        )
    return (
        button(_("Ask me again"), clear_paste_answers(), class_="quiet") if dialog.answers else EMPTY_MARKUP
    )


def _render_preview(history: History) -> Markup:
    sheet_rows = build_sheet_rows(
        history.setup, group_turns(history, history.cursor - PREVIEW_ROLL_COUNT), is_correctable=False
    )
    count = history.cursor - sheet_rows[0].first_roll_index
    truncation_note = _(
        "The preview shows the last {shown} of {count} rolls.",
        shown=format_number(count),
        count=format_number(history.cursor),
    )
    return (
        render_standings_table(_("Preview"), history.position)
        + (render_note(truncation_note) if sheet_rows[0].first_roll_index else EMPTY_MARKUP)
        + render_scroller(_("Preview"), render_sheet(history.setup, sheet_rows))
    )
