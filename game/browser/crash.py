"""The notice that follows an unhandled exception."""

import traceback

from js import console
from pyscript import document

from game.app.effects import reload_page
from game.i18n import _
from game.screens.share.state import save_match_file
from game.view.html.tags import button, tag


def show_crash(error: Exception) -> None:
    console.error("".join(traceback.format_exception(error)))
    if dialog := document.querySelector("dialog[open]"):
        dialog.close()
    if not document.getElementById("crash"):
        message = tag(
            "div",
            tag(
                "p", _("Something went wrong in the game. Save the match as a file, then reload to carry on.")
            ),
            button(_("Save the match"), save_match_file()),
            button(_("Reload"), reload_page()),
            id="crash",
            class_="notice persistent-error",
            role="alert",
        )
        document.getElementById("game").insertAdjacentHTML("beforeend", str(message))
