"""Renders a tournament, for the screen and for printing."""

from markupsafe import Markup

from game.app.effects import print_page
from game.app.model import Model
from game.classroom.tournaments.fixtures import Fixture
from game.classroom.tournaments.tournament import Tournament
from game.i18n import _, format_list, format_number
from game.screens.classroom.collect import open_collect
from game.screens.classroom.deletion import open_class_deletion
from game.screens.classroom.documents import get_pupil_levels, get_register, is_from_class
from game.screens.classroom.entrants_view import render_entrants
from game.screens.classroom.fixtures_view import render_fixture_cards
from game.screens.classroom.hand_out import open_hand_out
from game.screens.classroom.labels import (
    FORMAT_NAMES,
    format_entrant_name,
    format_played_count,
    format_round_names,
)
from game.screens.classroom.overview import Overview, build_overview, render_forfeit_mark
from game.screens.classroom.plan_view import format_rules_summary, render_lengthen_offer
from game.screens.classroom.receipts import render_outcome_region, render_receipt
from game.screens.classroom.report import open_report
from game.screens.classroom.standings_view import (
    render_bracket,
    render_league_table,
)
from game.screens.classroom.state import TournamentDialog, TournamentPage, open_class
from game.screens.classroom.tournament import (
    lengthen_tournament_matches,
    repeat_draw,
    save_tournament,
    show_tournament_page,
)
from game.view.components.tabs import render_tabs
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_note
from game.view.html.icons import render_confetti, render_icon
from game.view.html.tags import EMPTY_MARKUP, button, tag
from game.view.match_text import describe_setup
from game.view.text.names import isolate_name


def render_tournament_dialog(dialog: TournamentDialog, context: RenderContext) -> DialogContent:
    overview = build_overview(context.model, dialog.name, context.is_prepared)
    if overview is None:
        return render_deleted_tournament()
    tournament, register = overview.tournament, get_register(context.model)
    if dialog.page == "entrants":
        page = render_entrants(overview, dialog, register if is_from_class(tournament, register) else None)
    elif dialog.page == "standings":
        page = _render_standings(overview, is_paper=False)
    else:
        page = _render_instructions(overview) + render_fixture_cards(overview, dialog.result_count)
    champion = render_champion(tournament, overview.progress.champion) if dialog.page == "fixtures" else ""
    content = (
        tag("div", *_render_round_buttons(overview), class_="tools round-tools")
        + render_tabs(
            _("Tournament"),
            _get_tab_titles(overview),
            dialog.page,
            show_tournament_page,
            render_outcome_region(render_receipt(dialog.outcome) if dialog.outcome else EMPTY_MARKUP),
            tag("div", champion, role="status", id="champion"),
            tag(
                "div",
                page,
                class_="tournament-page" + " long-names" * overview.has_long_names,
                id=f"tournament-{dialog.page}",
            ),
        )
        + _render_toolbar(overview)
    )
    title = " · ".join([_(FORMAT_NAMES[tournament.format]), describe_setup(overview.rules.setup)])
    return DialogContent("tournament", title, content, "full")


def render_deleted_tournament() -> DialogContent:
    content = render_note(_("That tournament has been deleted.")) + render_action_bar(
        button(_("Class and tournaments"), open_class())
    )
    return DialogContent("deleted-tournament", _("Tournament"), content)


def render_printed_tournament(model: Model, dialog: TournamentDialog) -> Markup:
    overview = build_overview(model, dialog.name)
    if overview is None:
        return EMPTY_MARKUP
    tournament, progress = overview.tournament, overview.progress
    levels = get_pupil_levels(tournament, get_register(model), overview.rules.work_it_out).values()
    rounds = (
        tag(
            "section",
            tag("h3", name),
            tag("ul", *(_render_printed_fixture(overview, fixture) for fixture in fixtures)),
        )
        for name, fixtures in zip(format_round_names(progress), progress.rounds, strict=False)
    )
    teams = (
        tag("li", tag("b", format_entrant_name(tournament, side)), " ", format_list(map(isolate_name, team)))
        for side, team in enumerate(tournament.entrants)
        if len(team) > 3
    )
    return tag(
        "div",
        tag("h1", _(FORMAT_NAMES[tournament.format])),
        tag("p", format_rules_summary(overview.rules, levels)),
        render_champion(tournament, overview.progress.champion),
        _render_standings(overview, is_paper=True),
        tag("div", *rounds, class_="paper-rounds"),
        tag("ul", *teams),
        class_="tournament-paper",
    )


def _render_printed_fixture(overview: Overview, fixture: Fixture) -> Markup:
    """Render `fixture` for printing, with a tick box for each side."""
    sides = (
        tag(
            "div",
            tag("i", render_icon("tick") if side == fixture.winner else "", class_="box"),
            tag(
                "div",
                tag("bdi", format_entrant_name(overview.tournament, side)),
                " ",
                overview.render_absence_mark(side)
                if side in overview.tournament.withdrawn and not fixture.was_played
                else render_forfeit_mark(fixture, side),
            ),
        )
        for side in fixture.sides
    )
    return tag("li", tag("b", format_number(fixture.number)), *sides)


def _render_standings(overview: Overview, is_paper: bool) -> Markup:
    table = (
        render_league_table(overview, is_paper) if overview.tournament.format == "league" else EMPTY_MARKUP
    )
    return table + render_bracket(overview, is_paper)


def _get_tab_titles(overview: Overview) -> dict[TournamentPage, str]:
    standings = {"knockout": _("Bracket"), "league": _("League table")}.get(overview.tournament.format, "")
    labels: dict[TournamentPage, str] = {
        "fixtures": _("Matches"),
        "standings": standings,
        "entrants": _("Players"),
    }
    return {page: label for page, label in labels.items() if label}


def _render_instructions(overview: Overview) -> Markup:
    if overview.progress.is_over:
        return EMPTY_MARKUP
    return tag(
        "p",
        tag("span", _("Tap the winner, or play the match here."), id="how-to-pick"),
        " ",
        _("Percentages are chances of the title.") if overview.chances else "",
        tag("span", format_played_count(overview.progress.fixtures), role="status", class_="visually-hidden"),
        class_="note",
    ) + render_lengthen_offer(
        overview.rules, max(map(len, overview.tournament.entrants)), lengthen_tournament_matches()
    )


def render_champion(tournament: Tournament, side: int | None) -> Markup:
    if side is None:
        return EMPTY_MARKUP
    name, members = format_entrant_name(tournament, side), tournament.entrants[side]
    return tag(
        "div",
        render_confetti(),
        render_icon("trophy"),
        tag("p", _("Champion")),
        tag("h3", name, dir="auto", data_testid="champion"),
        ""
        if all(member in name for member in members)
        else tag("p", format_list(map(isolate_name, members))),
        class_="champion",
    )


def _render_round_buttons(overview: Overview) -> list[Markup]:
    collect = button(_("Collect results"), open_collect(overview.name), data_testid="collect")
    if overview.progress.is_over:
        return [collect]
    label = render_icon("qr-code") + _("Hand out")
    return [button(label, open_hand_out(overview.name), class_="primary", data_testid="hand-out"), collect]


def _render_toolbar(overview: Overview) -> Markup:
    return tag(
        "div",
        button(_("Class and tournaments"), open_class()),
        button(_("Report"), open_report(overview.name), data_testid="open-report"),
        button(_("Print"), print_page()),
        button(_("Save as a file"), save_tournament()),
        button(_("Draw again"), repeat_draw(overview.tournament.seed)),
        button(_("Delete"), open_class_deletion(overview.name), class_="danger"),
        class_="tools tournament-tools",
    )
