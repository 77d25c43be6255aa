"""Renders the dialogs that open from the class screen or a tournament, and return to it on closing."""

from game.app.messages import close_dialog
from game.classroom.tournaments.results import find_cleared_fixtures
from game.classroom.tournaments.tournament import UNDECIDED
from game.i18n import _, ngettext
from game.screens.classroom.deletion import (
    confirm_class_deletion,
    find_class_practice_ids,
    find_class_tournament_names,
)
from game.screens.classroom.labels import format_entrant_name, format_fixture_name, format_opponents
from game.screens.classroom.overview import build_overview
from game.screens.classroom.renaming import edit_pupil_name, remove_pupil, rename_pupil
from game.screens.classroom.state import (
    ConfirmClearDialog,
    ConfirmDeleteDialog,
    RenamePupilDialog,
    ResultChangeDialog,
)
from game.screens.classroom.tournament import change_result, clear_results
from game.screens.classroom.tournament_view import render_deleted_tournament
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import (
    render_action_bar,
    render_fieldset,
    render_form,
    render_input,
    render_note,
    render_submit_button,
)
from game.view.html.tags import EMPTY_MARKUP, button, tag, to_aria_boolean


def render_rename_pupil_dialog(dialog: RenamePupilDialog, context: RenderContext) -> DialogContent:
    box = render_input(edit_pupil_name(), value=dialog.text, dir="auto", id="new-name")
    remove = (
        button(_("Remove"), remove_pupil(), class_="danger") if dialog.tournament is None else EMPTY_MARKUP
    )
    content = render_form(
        rename_pupil(),
        tag("label", tag("span", _("Name")), box, class_="stacked"),
        render_action_bar(remove, render_submit_button(_("Save"))),
    )
    return DialogContent("rename-pupil", _("Edit a name"), content)


def render_confirm_delete_dialog(dialog: ConfirmDeleteDialog, context: RenderContext) -> DialogContent:
    tournament_count = len(find_class_tournament_names(context.model))
    if dialog.tournament is not None:
        title, consequence = _("Delete"), _("This erases the draw and its results from this device.")
    elif tournament_count:
        title = _("Forget this class")
        consequence = ngettext(
            "This erases the names from this device, with their {count} tournament.",
            "This erases the names from this device, with their {count} tournaments.",
            tournament_count,
        )
    else:
        title, consequence = _("Forget this class"), _("This erases the names from this device.")
    if dialog.tournament is not None:
        match_warning = render_note(
            _("Matches played here keep their names until you delete them under Past matches.")
        )
    else:
        warning = dialog.match_count and ngettext(
            "It also erases {count} past match that they played in.",
            "It also erases {count} past matches that they played in.",
            dialog.match_count,
        )
        match_warning = tag("p", warning or "", role="status")
        if find_class_practice_ids(context.model):
            match_warning += tag("p", _("Their practice rounds are erased too."))
    is_counted = dialog.tournament is not None or dialog.match_count is not None
    confirm = button(title, confirm_class_deletion(), class_="danger") if is_counted else EMPTY_MARKUP
    content = (
        tag("p", consequence)
        + match_warning
        + render_action_bar(button(_("Cancel"), close_dialog()), confirm)
    )
    return DialogContent("confirm-delete", title, content)


def render_result_change_dialog(dialog: ResultChangeDialog, context: RenderContext) -> DialogContent:
    overview = build_overview(context.model, dialog.tournament, is_prepared=False)
    if overview is None or not (fixture := overview.progress.find_fixture(dialog.key)):
        return render_deleted_tournament()
    winners = (
        button(
            tag("bdi", format_entrant_name(overview.tournament, side)),
            change_result(side),
            aria_pressed=to_aria_boolean(side == fixture.winner),
        )
        for side in fixture.sides
    )
    options = tag("div", *winners, button(_("Not played yet"), change_result(UNDECIDED)), class_="winners")
    return DialogContent("result", format_fixture_name(fixture), render_fieldset(_("Winner"), options))


def render_confirm_clear_dialog(dialog: ConfirmClearDialog, context: RenderContext) -> DialogContent:
    cleared = find_cleared_fixtures(dialog.before, dialog.after)
    items = (
        tag(
            "li",
            tag("b", format_fixture_name(fixture)),
            " ",
            format_opponents([format_entrant_name(dialog.before, side) for side in fixture.sides]),
        )
        for fixture in cleared
    )
    warning = ngettext(
        "This clears {count} later result:", "This clears {count} later results:", len(cleared)
    )
    content = (
        tag("p", warning)
        + tag("ul", *items)
        + render_action_bar(
            button(_("Cancel"), close_dialog()),
            button(_("Change and clear"), clear_results(), class_="danger"),
        )
    )
    return DialogContent("confirm-clear", _("Change"), content)
