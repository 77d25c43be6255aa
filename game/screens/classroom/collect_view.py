"""Renders Collect results, and the scanner for a round's code."""

from markupsafe import Markup

from game.app.model import Model
from game.classroom.tournaments.fixtures import Fixture, compute_progress
from game.classroom.tournaments.results import find_cleared_fixtures, with_winner
from game.classroom.tournaments.tournament import Tournament
from game.i18n import _, format_datetime, format_list, format_number, ngettext
from game.screens.classroom.code_reading import read_pasted_text
from game.screens.classroom.codes import CodePart
from game.screens.classroom.collect import (
    QUESTION_ID,
    CollectDialog,
    ConflictQuestion,
    Result,
    resolve_conflicts,
)
from game.screens.classroom.conflicts import Conflict
from game.screens.classroom.fixture_matches import get_winning_entrant
from game.screens.classroom.hand_out import open_hand_out
from game.screens.classroom.labels import (
    format_entrant_name,
    format_fixture_name,
    format_opponents,
    format_side_names,
)
from game.screens.classroom.receipts import (
    Receipt,
    render_outcome_region,
    render_receipt,
    render_result_summary,
)
from game.screens.classroom.report import open_report
from game.screens.classroom.scanner import RoundScannerDialog, render_camera, render_paste_form
from game.screens.classroom.tournament_view import render_champion
from game.storage.document_types import TOURNAMENTS
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_error_notice, render_note, render_tiles
from game.view.html.tags import EMPTY_MARKUP, button, tag
from game.view.match_text import describe_setup
from game.view.text.names import isolate_name


def render_round_scanner(dialog: RoundScannerDialog, context: RenderContext) -> DialogContent:
    content = (
        render_note(_("Point a tablet’s camera at the code."))
        + render_camera(dialog)
        + render_paste_form(dialog, read_pasted_text())
    )
    return DialogContent("round-scanner", _("Scan a new code"), content)


def render_collect_dialog(dialog: CollectDialog, context: RenderContext) -> DialogContent:
    model = context.model
    if dialog.camera_state == "on":
        instruction = _("Hold each tablet up to the camera. The picture is never stored.")
    else:
        instruction = _("With no camera, go back and tap each winner.") if dialog.tournament else ""
    scanner = tag(
        "div",
        render_camera(dialog),
        instruction and render_note(instruction),
        render_paste_form(dialog, read_pasted_text()),
        class_="collect-scanner",
    )
    outcome = tag(
        "div",
        render_outcome_region(_render_outcome(dialog)),
        _render_question(model, dialog.questions[0]) if dialog.questions else "",
    )
    content = tag(
        "div", outcome, scanner, tag("div", _render_pending_fixtures(model, dialog)), class_="collect"
    )
    return DialogContent("collect", _("Collect results"), content, "full")


def _render_outcome(dialog: CollectDialog) -> Markup:
    match dialog.outcome:
        case Receipt() as receipt:
            return render_receipt(receipt)
        case CodePart() as part:
            message = _(
                "Read {done} of {total} codes. Show the next one.",
                done=format_number(len(dialog.get_parts(part))),
                total=format_number(part.part_count),
            )
            return tag("div", tag("p", tag("b", message)), class_="receipt")
        case message:
            return render_error_notice(message) if message else EMPTY_MARKUP


def _render_question(model: Model, question: ConflictQuestion) -> Markup:
    (match, reference), conflicts = question
    tournament = model.documents.get(TOURNAMENTS, reference.tournament)
    fixture = tournament and compute_progress(tournament).find_fixture(reference.key)
    if tournament and fixture and "pairing" not in conflicts:
        winner = get_winning_entrant(match, reference)
        reasons = [_format_conflict(conflict, question.result, tournament, fixture) for conflict in conflicts]
        if cleared := find_cleared_fixtures(tournament, with_winner(tournament, reference.key, winner)):
            warning = ngettext(
                "This clears {count} later result:", "This clears {count} later results:", len(cleared)
            )
            reasons.append(f"{warning} {format_list(map(format_fixture_name, cleared))}")
        label = _("Record a win for {name}", name=isolate_name(format_entrant_name(tournament, winner)))
    else:
        reasons = [_("This result is from an earlier pairing, which is no longer in the tournament.")]
        label = _("Keep under Past matches")
    buttons = render_tiles(
        button(_("Ignore it"), resolve_conflicts(match.id, False)),
        button(label, resolve_conflicts(match.id, True)),
    )
    return tag(
        "div",
        tag("h3", render_result_summary(match), id=QUESTION_ID, tabindex=-1),
        tag("div", *(tag("p", reason) for reason in reasons), role="alert"),
        buttons,
        class_="collect-question",
        data_testid="collect-question",
    )


def _format_conflict(conflict: Conflict, result: Result, tournament: Tournament, fixture: Fixture) -> str:
    match conflict:
        case "draw":
            return _(
                "This result is from another draw, made {date}.", date=format_datetime(tournament.drawn_at)
            )
        case "names":
            names = format_opponents(format_side_names(tournament, fixture))
            return _("The names differ. The draw has {names}.", names=names)
        case "setup":
            return _(
                "It was played with another setup: {setup}.", setup=describe_setup(result.match.history.setup)
            )
        case "winner" if fixture.is_decided:
            name = isolate_name(format_entrant_name(tournament, fixture.winner))
            return _("{name} is already down as the winner.", name=name)
    return _("A different match has already been handed in for this pairing.")


def _render_pending_fixtures(model: Model, dialog: CollectDialog) -> Markup:
    tournament = model.documents.get(TOURNAMENTS, dialog.tournament)
    if tournament is None:
        return EMPTY_MARKUP
    progress = compute_progress(tournament)
    open_fixtures = [fixture for fixture in progress.fixtures if fixture.is_open]
    # Results open later fixtures, which nobody is playing until they are handed out.
    pending = [fixture for fixture in open_fixtures if fixture.key in dialog.expected_keys]
    if pending:
        items = (tag("li", format_opponents(format_side_names(tournament, fixture))) for fixture in pending)
        return tag("h3", _("Still to come: {count}", count=format_number(len(pending)))) + tag(
            "ul", *items, class_="code-fixtures", data_testid="still-to-come"
        )
    hand_out = button(_("Hand out the next round"), open_hand_out(dialog.tournament), class_="primary")
    report = button(_("Report"), open_report(dialog.tournament), data_testid="open-report")
    return (
        tag("h3", _("All the results are in."))
        + tag("div", hand_out if open_fixtures else "", report, class_="collect-next")
        + render_champion(tournament, progress.champion)
    )
