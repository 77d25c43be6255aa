"""Renders the class report, for the screen and for one sheet of paper."""

from collections.abc import Iterator

from markupsafe import Markup

from game.app.effects import print_page
from game.app.model import Model
from game.classroom.report import Report, find_usual_slip, is_weak
from game.classroom.tournaments.tournament import Tournament
from game.i18n import _, format_datetime, format_number, ngettext
from game.screens.classroom.documents import get_effective_rules, get_pupil_levels, get_register
from game.screens.classroom.report import (
    ReportDialog,
    ReportScope,
    build_report,
    collect_from_report,
    get_lessons,
    reveal_report_rows,
    set_report_scope,
)
from game.screens.classroom.report_csv import export_report
from game.screens.classroom.tournament_view import render_deleted_tournament
from game.storage.document_types import TOURNAMENTS
from game.sums.skills import Skill, SumsResult, Tally
from game.view.components.tabs import render_tabs
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_note
from game.view.html.tags import EMPTY_MARKUP, button, render_scroller, tag
from game.view.sums_text import SKILL_LABELS, format_slip, format_tally


def render_report_dialog(dialog: ReportDialog, context: RenderContext) -> DialogContent:
    model = context.model
    tournament = model.documents.get(TOURNAMENTS, dialog.tournament)
    if tournament is None:
        return render_deleted_tournament()
    if dialog.matches is None:
        return DialogContent("report", _("Report"), render_note(_("Loading…")), "full")
    report = build_report(model, dialog)
    content = _render_teaching_point(report, _has_levels(model, tournament)) + tag(
        "div",
        render_scroller(_("Report"), _render_table(report, has_marks=dialog.is_revealed)),
        "" if dialog.is_revealed else button(_("Show each pupil"), reveal_report_rows(), class_="primary"),
        class_="report-pupils" + " concealed" * (not dialog.is_revealed),
    )
    if len(get_lessons(model, tournament)) > 1:
        content = render_tabs(_("Report"), _get_scope_labels(), dialog.scope, set_report_scope, content)
    actions = render_action_bar(
        button(_("Collect results"), collect_from_report(), class_="primary")
        if context.site.base_url
        else "",
        button(_("Print"), print_page()),
        button(_("Export as CSV"), export_report(context.site.get_list_separator())),
    )
    title = " · ".join([_("Report"), _format_hand_in_count(report)])
    return DialogContent("report", title, content + actions, "full")


def render_printed_report(model: Model, dialog: ReportDialog) -> Markup:
    tournament = model.documents.get(TOURNAMENTS, dialog.tournament)
    if tournament is None or dialog.matches is None:
        return EMPTY_MARKUP
    report = build_report(model, dialog)
    summary_parts = [
        _get_scope_labels()[dialog.scope],
        format_datetime(tournament.drawn_at),
        _format_hand_in_count(report),
    ]
    skills = report.skills
    return tag(
        "div",
        tag("h1", _("Report"), " ", tag("small", " · ".join(summary_parts))),
        _render_teaching_point(report, _has_levels(model, tournament)),
        tag(
            "table",
            _render_table_head(skills),
            *(_render_printed_rows(report, result, skills) for result in report.results),
            class_="report-table",
        ),
        class_="report-paper",
    )


def _render_printed_rows(report: Report, result: SumsResult, skills: list[Skill]) -> Markup:
    """The slip has a line of its own, so a pupil takes two lines however many skills there are."""
    name = tag("th", tag("bdi", result.name), scope="rowgroup", rowspan=2)
    counts = (
        tag("td", _format_tally_cell(result.total), class_="count"),
        *_render_skill_cells(result, skills, has_marks=True),
    )
    notes = tag(
        "td",
        _render_missing_result_mark(report, result),
        " ",
        _format_usual_slip(result),
        colspan=len(counts),
    )
    return tag("tbody", tag("tr", name, *counts), tag("tr", notes))


def _get_scope_labels() -> dict[ReportScope, str]:
    return {"all": _("All lessons"), "lesson": _("This lesson")}


def _format_hand_in_count(report: Report) -> str:
    return _(
        "Handed in: {done} of {total}",
        done=format_number(sum(report.handed_in.values())),
        total=format_number(len(report.handed_in)),
    )


def _has_levels(model: Model, tournament: Tournament) -> bool:
    default_level = get_effective_rules(model, tournament.rules).work_it_out
    return any(get_pupil_levels(tournament, get_register(model), default_level).values())


def _render_teaching_point(report: Report, has_levels: bool) -> Markup:
    if point := report.find_teaching_point():
        heading = _("Teach next: {skill}", skill=_(SKILL_LABELS[point.skill]))
        detail = ngettext(
            "{count} pupil often missed it.", "{count} pupils often missed it.", point.pupil_count
        )
    elif report.skills:
        heading, detail = _("No skill was often missed."), ""
    else:
        heading, detail = (
            _("No sums yet."),
            "" if has_levels else _("Choose a level of sums for the class, then collect the results."),
        )
    return tag("p", tag("b", heading), " ", detail, class_="teach-next", data_testid="teach-next")


def _render_table(report: Report, has_marks: bool) -> Markup:
    skills = report.skills
    rows = (
        tag(
            "tr",
            tag("th", tag("bdi", result.name), " ", _render_missing_result_mark(report, result), scope="row"),
            tag("td", _format_tally_cell(result.total), class_="count", data_testid="report-right"),
            *_render_skill_cells(result, skills, has_marks),
            tag("td", _format_usual_slip(result), class_="slip"),
            data_testid="report-row",
        )
        for result in report.results
    )
    return tag(
        "table", _render_table_head(skills, _("Usual slip")), tag("tbody", *rows), class_="report-table"
    )


def _render_table_head(skills: list[Skill], *extra_headings: str) -> Markup:
    headings = (
        _("Pupil"),
        _("Right first time"),
        *(_(SKILL_LABELS[skill]) for skill in skills),
        *extra_headings,
    )
    return tag("thead", tag("tr", *(tag("th", heading, scope="col") for heading in headings)))


def _render_skill_cells(result: SumsResult, skills: list[Skill], has_marks: bool) -> Iterator[Markup]:
    for skill in skills:
        tally = result.skills.get(skill, Tally())
        text = _format_tally_cell(tally)
        yield tag("td", tag("mark", text) if has_marks and is_weak(tally) else text, class_="count")


def _render_missing_result_mark(report: Report, result: SumsResult) -> Markup:
    has_handed_in = report.handed_in.get(result.name, True)
    return EMPTY_MARKUP if has_handed_in else tag("small", _("Not handed in"), class_="absence")


def _format_usual_slip(result: SumsResult) -> str:
    slip = find_usual_slip(result)
    return format_slip(slip, result.slips[slip].example) if slip else ""


def _format_tally_cell(tally: Tally) -> str:
    return format_tally(tally) if tally.asked else "–"
