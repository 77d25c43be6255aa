"""Renders the class screen: the stored tournaments, the class list and the next draw."""

from markupsafe import Markup

from game.app.effects import choose_file
from game.classroom.tournaments.fixtures import compute_progress
from game.classroom.tournaments.tournament import Tournament
from game.i18n import _, format_datetime
from game.screens.classroom.class_list_view import (
    render_attendance,
    render_class_list_box,
    render_name_selection,
)
from game.screens.classroom.documents import get_register, get_tournaments
from game.screens.classroom.labels import (
    FORMAT_NAMES,
    format_entrant_count,
    format_entrant_name,
    format_played_count,
)
from game.screens.classroom.plan import make_draw
from game.screens.classroom.plan_view import render_plan_fields
from game.screens.classroom.scanner import open_round_scanner
from game.screens.classroom.state import ClassDialog, open_tournament
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_form, render_submit_button
from game.view.html.icons import render_icon
from game.view.html.tags import EMPTY_MARKUP, button, tag

_RECENT_COUNT = 3


def render_class_dialog(dialog: ClassDialog, context: RenderContext) -> DialogContent:
    register = get_register(context.model)
    box = render_class_list_box(dialog, register)
    if dialog.table:
        columns, footer = [tag("div", box)], render_name_selection(dialog.table, dialog.selection)
    else:
        open_button = button(_("Open a saved tournament"), choose_file(), class_="quiet")
        scan_button = button(_("Scan a new code"), open_round_scanner(), class_="quiet")
        columns = [
            tag("div", box, render_attendance(dialog, register)),
            tag(
                "div",
                render_plan_fields(dialog, context),
                tag("div", open_button, scan_button, class_="tools"),
            ),
        ]
        footer = render_action_bar(render_submit_button(_("Make the draw")))
    content = tag("div", _render_tournament_list(get_tournaments(context.model))) + render_form(
        make_draw(), tag("div", *columns, class_="columns"), footer
    )
    return DialogContent("class", _("Class and tournaments"), content, "full")


def _render_tournament_list(tournaments: dict[str, Tournament]) -> Markup:
    entries = [_render_tournament_item(name, tournament) for name, tournament in tournaments.items()]
    if not entries:
        return EMPTY_MARKUP
    older_list = tag(
        "details",
        tag("summary", _("Earlier tournaments")),
        tag("ul", *entries[_RECENT_COUNT:], class_="tournament-list"),
    )
    return tag("ul", *entries[:_RECENT_COUNT], class_="tournament-list") + (
        older_list if entries[_RECENT_COUNT:] else EMPTY_MARKUP
    )


def _render_tournament_item(name: str, tournament: Tournament) -> Markup:
    progress = compute_progress(tournament)
    size = format_entrant_count(len(tournament.entrants), tournament.has_teams)
    title = " · ".join([_(FORMAT_NAMES[tournament.format]), size])
    if progress.champion is None:
        status = tag("span", format_played_count(progress.fixtures))
    else:
        status = tag(
            "span", render_icon("trophy"), tag("bdi", format_entrant_name(tournament, progress.champion))
        )
    date = tag("small", format_datetime(tournament.drawn_at)) if tournament.drawn_at else EMPTY_MARKUP
    return tag("li", button(tag("b", title) + status + date, open_tournament(name)))
