"""Markup of the correction dialog: the roll to enter, and the resulting changes."""

from itertools import takewhile

from markupsafe import Markup

from game.i18n import N_, _, ngettext
from game.record.correction import CorrectionDraft, get_turn_key
from game.rules.dice import RollType, get_dice_count, is_thrown
from game.rules.match import Position
from game.rules.totals import accepts_all_totals, get_separate_doubles
from game.screens.match.correction import (
    CorrectionDialog,
    apply_correction,
    drop_later_rolls,
    enter_correction_die,
    enter_correction_total,
    insert_roll,
    remove_roll,
    revert_correction_edit,
)
from game.screens.match.correction_text import describe_changes, format_dice
from game.screens.match.sheet import format_round_name
from game.view import match_text
from game.view.components.face_pad import render_face_pad
from game.view.components.roll_pads import render_total_pad
from game.view.dialog import DialogContent, RenderContext
from game.view.games import get_sheet_style
from game.view.html.fields import render_action_bar, render_note
from game.view.html.icons import render_dice
from game.view.html.tags import EMPTY_MARKUP, button, join_markup, render_visually_hidden, tag
from game.view.text.names import format_side_name, format_thrower_name

_ROLL_PROMPTS = {
    RollType.TWO_DICE: N_("Enter two dice."),
    RollType.ONE_DIE: N_("Enter one die."),
    RollType.WIND_DIE: N_("Enter the wind die."),
    RollType.DOUBLE_OUT_DIE: N_("Enter the double-out die."),
}


def render_correction_dialog(dialog: CorrectionDialog, context: RenderContext) -> DialogContent:
    draft = dialog.draft
    can_step_back = dialog.previous_drafts or dialog.entry or dialog.is_inserting
    back_button = (
        button(_("Step back"), revert_correction_edit(), data_key="backspace", id="step-back")
        if can_step_back
        else EMPTY_MARKUP
    )
    change_list = _render_changes(draft) if dialog.previous_drafts else EMPTY_MARKUP
    if draft.pending:
        content = (
            _render_roll_prompt(dialog)
            + render_face_pad(enter_correction_die, id_prefix="correct")
            + _render_totals(draft.new.position)
            + change_list
            + render_action_bar(back_button, *_render_edit_buttons(dialog))
        )
    else:
        apply_button = button(
            _("Make the correction"), apply_correction(), class_="primary", data_key="enter", id="apply"
        )
        content = (
            change_list + _render_outcome(draft.new.position) + render_action_bar(back_button, apply_button)
        )
    return DialogContent("correction" if draft.pending else "correction-review", _("Correct a roll"), content)


def _render_totals(position: Position) -> Markup:
    setup = position.setup
    if position.due is not RollType.TWO_DICE or not accepts_all_totals(setup):
        return EMPTY_MARKUP
    label = (
        _("Or their total, unless it is a double:") if get_separate_doubles(setup) else _("Or their total:")
    )
    return tag("p", label) + render_total_pad(setup, enter_correction_total, id_prefix="correct-")


def _render_roll_prompt(dialog: CorrectionDialog) -> Markup:
    draft = dialog.draft
    position = draft.new.position
    index = None if dialog.is_inserting else draft.conflicting_index
    dice_icons = render_dice(dialog.entry, get_dice_count(position.due))
    if index is not None:
        dice_icons = render_dice(draft.old.throws[index].roll) + "→" + dice_icons
        message = (
            N_("This was {dice}, which no longer fits.") if dialog.previous_drafts else N_("This was {dice}.")
        )
        reason = _(message, dice=format_dice(draft.old.throws[index]))
    else:
        reason = "" if dialog.is_inserting else _("This roll is now needed, and is not on the sheet.")
    prompt = tag("h3", _format_roll_location(draft)) + tag(
        "p", f"{reason} {_(_ROLL_PROMPTS[position.due])}".strip()
    )
    first_die = (
        render_visually_hidden(_("First die: {face}.", face=dialog.entry[0]))
        if dialog.entry
        else EMPTY_MARKUP
    )
    return (
        tag("div", prompt, aria_live="polite", aria_atomic="true")
        + render_note(_format_side_score(position, position.side))
        + tag("p", dice_icons, class_="change", aria_hidden="true", dir="ltr")
        + tag("div", first_die, role="status")
    )


def _format_roll_location(draft: CorrectionDraft) -> str:
    """Return the location of the requested roll, such as "Turn 3 · Ann · Dart 2"."""
    position = draft.new.position
    sheet_cell, parts = get_turn_key(position), [format_round_name(position)]
    if sheet_cell.side is not None:
        parts.append(format_thrower_name(position))
    if is_thrown(position.due):
        previous_throws = takewhile(
            lambda throw: get_turn_key(throw.before) == sheet_cell, reversed(draft.new.played)
        )
        parts.append(_(get_sheet_style(position.setup).throw_template, number=len(list(previous_throws)) + 1))
    return " · ".join(parts)


def _format_side_score(position: Position, side: int) -> str:
    return f"{format_side_name(position.setup, side)} · {match_text.format_side_standing(position, side)}"


def _render_edit_buttons(dialog: CorrectionDialog) -> list[Markup]:
    draft, buttons = dialog.draft, []
    if not dialog.is_inserting and draft.conflicting_index is not None and is_thrown(draft.new.position.due):
        buttons.append(button(_("Remove it"), remove_roll(), id="remove-roll"))
        if not dialog.previous_drafts:
            buttons.append(button(_("Add one before it"), insert_roll(), id="insert-roll"))
    if dialog.previous_drafts:
        label = ngettext("Drop {count} later roll", "Drop {count} later rolls", len(draft.pending))
        buttons.append(button(label, drop_later_rolls(), id="drop-later-rolls"))
    return buttons


def _render_changes(draft: CorrectionDraft) -> Markup:
    items = [
        tag("li", *(tag("b", location) for location in locations), description)
        for locations, description in describe_changes(draft)
    ]
    return tag("h3", _("What will change")) + tag("ul", *items, class_="changes") if items else EMPTY_MARKUP


def _render_outcome(position: Position) -> Markup:
    result = (
        tag("p", match_text.format_result(position), class_="result")
        if position.winner is not None
        else EMPTY_MARKUP
    )
    return result + join_markup(
        render_note(_format_side_score(position, side)) for side in range(len(position.scores))
    )
