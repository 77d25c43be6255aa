"""What happened to a result that was handed in, and its message."""

from typing import Literal, NamedTuple

from markupsafe import Markup

from game.i18n import N_, _
from game.match.state import Match
from game.screens.classroom.labels import format_match_opponents
from game.view.html.icons import render_icon
from game.view.html.tags import EMPTY_MARKUP, tag
from game.view.match_text import format_result

type Status = Literal["recorded", "repeat", "unknown", "kept", "ignored", "unsaved"]

_STATUS_MESSAGES: dict[Status, str] = {
    "recorded": N_("Recorded"),
    "repeat": N_("Already handed in"),
    "unknown": N_("This tournament is not on this device. Show the code to your teacher."),
    "kept": N_("Kept under Past matches. The tournament has not changed."),
    "ignored": N_("Ignored. The tournament has not changed."),
    "unsaved": N_("This browser cannot save the result. Tap the winner instead."),
}


class Receipt(NamedTuple):
    status: Status
    match: Match

    @property
    def is_in_tournament(self) -> bool:
        return self.status in ("recorded", "repeat")


def render_receipt(receipt: Receipt) -> Markup:
    icon = render_icon("tick") if receipt.is_in_tournament else EMPTY_MARKUP
    text = tag("p", tag("b", _(_STATUS_MESSAGES[receipt.status])), " ", render_result_summary(receipt.match))
    return tag("div", icon, text, class_="receipt", data_status=receipt.status)


def render_outcome_region(content: Markup) -> Markup:
    return tag("div", content, role="status", id="collect-outcome", data_testid="collect-outcome")


def render_result_summary(match: Match) -> Markup:
    history = match.history
    return tag("span", " · ".join([format_match_opponents(history.setup), format_result(history.position)]))
