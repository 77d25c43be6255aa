"""Maps each dialog type to its view, and renders the frame around the open dialog."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from game.app.messages import close_dialog, dismiss_persistent_error
from game.app.model import Dialog, Model
from game.i18n import _
from game.screens import classroom, history, match, odds, play, settings, setup, share, sums
from game.view.components.messages import render_transient_message
from game.view.dialog import DialogContent, DialogView, RenderContext
from game.view.html.fields import render_error_notice
from game.view.html.icons import render_icon
from game.view.html.tags import EMPTY_MARKUP, button, tag

SCREENS = (classroom, history, match, odds, play, settings, setup, share, sums)
DIALOGS: dict[type[Dialog], DialogView[Any]] = {
    view.dialog_type: view for screen in SCREENS for view in screen.DIALOG_VIEWS
}


def prepare_dialog(dialog: Dialog, model: Model) -> Iterator[None]:
    """Return an iterator that runs the slow work of `dialog` in slices."""
    prepare = DIALOGS[type(dialog)].prepare
    return prepare(dialog, model) if prepare else iter(())


def render_dialog_content(dialog: Dialog, context: RenderContext) -> DialogContent:
    return DIALOGS[type(dialog)].render(dialog, context)


def render_dialog_paper(model: Model) -> Markup:
    """Return the open dialog's printout, or empty markup if it has none."""
    render_paper = DIALOGS[type(model.dialog)].render_paper if model.dialog else None
    return render_paper(model, model.dialog) if render_paper else Markup()


def render_dialog_frame(content: DialogContent, model: Model) -> Markup:
    heading = tag("h2", content.title, id="dialog-title", tabindex=-1)
    has_parent = model.dialog is not None and model.dialog.get_parent() is not None
    close_button = button(
        render_icon("close"), close_dialog(), aria_label=_("Back") if has_parent else _("Close"), id="close"
    )
    return (
        tag("div", heading, close_button, class_="top")
        + tag("div", _render_persistent_error(model), class_="errors no-print")
        + tag("div", render_transient_message(model), class_="messages")
        + tag(
            "div", content.content, class_="content", tabindex=0, role="group", aria_labelledby="dialog-title"
        )
    )


def _render_persistent_error(model: Model) -> Markup:
    """A failure to save stays visible in every dialog, even after it has been dismissed."""
    if model.persistent_error and model.persistent_error != model.saved.failure:
        close_button = button(render_icon("close"), dismiss_persistent_error(), aria_label=_("Dismiss"))
        return tag(
            "div",
            tag("p", model.persistent_error, role="alert"),
            close_button,
            class_="notice persistent-error",
        )
    return render_error_notice(model.saved.failure, role="alert") if model.saved.failure else EMPTY_MARKUP
