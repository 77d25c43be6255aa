"""Renders a round's code, the list of its fixtures on a tablet, and a finished fixture's code."""

from collections.abc import Callable

from markupsafe import Markup

from game.app.events import Event
from game.i18n import _, format_number
from game.match.state import Match
from game.rules.setup import make_setup
from game.screens.classroom.codes import (
    HandoutFixture,
    build_link,
    decode_handout,
    encode_handout,
    encode_result,
    split_handout,
    split_result,
)
from game.screens.classroom.hand_out import (
    FixtureChooserDialog,
    HandOutDialog,
    ResultCodesDialog,
    build_handout,
    choose_fixture,
    show_result_code,
    show_round_code,
)
from game.screens.classroom.labels import format_match_opponents
from game.screens.classroom.scanner import open_round_scanner
from game.screens.classroom.tournament_view import render_deleted_tournament
from game.screens.share.qr_code import render_copy_button, render_qr_card, render_qr_picture
from game.storage.document_types import TOURNAMENTS
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_note
from game.view.html.tags import EMPTY_MARKUP, button, tag


def render_hand_out_dialog(dialog: HandOutDialog, context: RenderContext) -> DialogContent:
    tournament = context.model.documents.get(TOURNAMENTS, dialog.tournament)
    if tournament is None:
        return render_deleted_tournament()
    groups = split_handout(build_handout(context.model, dialog.tournament, tournament))
    if not groups:
        return DialogContent("no-fixtures", _("Hand out"), render_note(_("All the results are in.")))
    index = dialog.code_index % len(groups)
    link = build_link(context.site.base_url, "handout", encode_handout(groups[index]))
    caption = _("Scan the code, then tap your names")
    # With several codes, each pair must see which one is theirs.
    names = (tag("li", _format_opponents(fixture)) for fixture in groups[index])
    details = tag("ul", *names, class_="code-fixtures") if len(groups) > 1 else EMPTY_MARKUP
    tools = tag(
        "div",
        _render_pager(index, len(groups), show_round_code),
        _render_link(link, "round-link"),
        render_copy_button(link),
        class_="code-tools no-print",
    )
    content = render_qr_card(link, caption, tools + details)
    return DialogContent("hand-out", _("Hand out"), content, "full", is_printable=True)


def render_fixture_chooser(dialog: FixtureChooserDialog, context: RenderContext) -> DialogContent:
    buttons = (
        button(
            tag("b", format_number(fixture.number)) + " " + tag("span", _format_opponents(fixture)),
            choose_fixture(index),
            data_testid="choose-fixture",
        )
        for index, fixture in enumerate(decode_handout(dialog.code))
    )
    content = tag("div", *buttons, class_="fixture-choices") + render_action_bar(
        button(_("Scan a new code"), open_round_scanner())
    )
    return DialogContent("fixture-chooser", _("Tap your names"), content, "wide")


def render_hand_in(match: Match, base_url: str) -> Markup:
    """Render the result card's code for a finished, handed-out `match`."""
    code = encode_result(match)
    link = build_link(base_url, "handin", code)
    if len(split_result(code)) == 1:
        content = tag("div", render_qr_picture(link), class_="hand-in-code")
    else:
        content = button(_("Show the codes"), show_result_code(0), class_="primary")
    caption = tag("p", tag("b", _("Show this to your teacher")), " ", _render_link(link, "result-link"))
    return tag("div", content, caption, class_="hand-in")


def render_result_codes_dialog(dialog: ResultCodesDialog, context: RenderContext) -> DialogContent:
    parts = split_result(encode_result(context.model.match))
    index = dialog.code_index % len(parts)
    picture = render_qr_picture(build_link(context.site.base_url, "handin", parts[index]))
    content = tag("div", picture, class_="qr-card result-part") + render_action_bar(
        _render_pager(index, len(parts), show_result_code)
    )
    return DialogContent("result-codes", _("Show this to your teacher"), content, "wide")


def _format_opponents(fixture: HandoutFixture) -> str:
    return format_match_opponents(make_setup(fixture.setup_values))


def _render_link(link: str, test_id: str) -> Markup:
    return tag("a", _("Open the link"), href=link, target="_blank", data_testid=test_id, class_="code-link")


def _render_pager(index: int, code_count: int, show_code: Callable[[int], Event]) -> Markup:
    if code_count == 1:
        return EMPTY_MARKUP
    position = _("Code {number} of {total}", number=format_number(index + 1), total=format_number(code_count))
    return tag("b", position, role="status", class_="code-position") + button(
        _("Next code"), show_code((index + 1) % code_count), class_="primary", id="next-code"
    )
