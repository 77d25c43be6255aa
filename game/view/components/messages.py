"""Notices and error messages, on the playing screen and in a dialog."""

from markupsafe import Markup

from game.app.loading import accept_offer, decline_offer, get_offered_match
from game.app.messages import dismiss_persistent_error
from game.app.model import Model
from game.i18n import _, format_datetime
from game.view.html.fields import render_error_notice
from game.view.html.icons import render_icon
from game.view.html.tags import EMPTY_MARKUP, button, tag


def render_transient_message(model: Model) -> Markup:
    """Return markup with no live role, because the event that caused it announces it."""
    if model.transient_error:
        return render_error_notice(model.transient_error)
    if model.is_success_notice:
        return tag("p", render_icon("tick"), model.notice, class_="notice praise")
    return tag("p", model.notice, class_="notice") if model.notice else EMPTY_MARKUP


def render_messages(model: Model) -> Markup:
    if not model.persistent_error:
        return render_match_offer(model) + render_transient_message(model)
    close_button = button(render_icon("close"), dismiss_persistent_error(), aria_label=_("Dismiss"))
    error_banner = tag(
        "div",
        tag("p", model.persistent_error, role="alert"),
        close_button,
        class_="notice persistent-error",
        id="persistent-error",
    )
    return error_banner + render_match_offer(model) + render_transient_message(model)


def render_match_offer(model: Model) -> Markup:
    offered_match = get_offered_match(model)
    if offered_match is None:
        return EMPTY_MARKUP
    if offered_match.history.throws:
        text, button_label = (
            _("There is a match from {date}.", date=format_datetime(offered_match.started)),
            _("Carry on"),
        )
    else:
        text, button_label = (
            _("Resumed from {date}.", date=format_datetime(model.match.started)),
            _("Start afresh"),
        )
    close_button = button(render_icon("close"), decline_offer(), aria_label=_("Dismiss"))
    return tag(
        "div",
        tag("p", text, role="status"),
        button(button_label, accept_offer()),
        close_button,
        class_="notice offer",
    )
