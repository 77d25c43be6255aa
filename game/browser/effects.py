"""Maps each effect to the function that performs it in the browser."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from game.app.effects import (
    ChooseFile,
    CopyText,
    DownloadFile,
    FocusElement,
    OpenNewTab,
    OpenRules,
    PrintPage,
    ReloadPage,
    ScrollIntoView,
)
from game.app.messages import show_notice
from game.app.model import Effect
from game.app.sounds import PlaySound
from game.browser.callbacks import spawn_task
from game.browser.files import download_file, open_file_chooser
from game.browser.language import switch_language
from game.browser.page import Page
from game.browser.printing import print_page
from game.browser.tab import remove_fragment_parameter
from game.i18n import _
from game.screens.classroom.hand_out import RemoveUrlParameter
from game.screens.settings.state import SwitchLanguage
from game.screens.share.manual_copy import TEXT_AREA_ID, open_manual_copy
from game.view.games import PRESENTATIONS
from game.view.links import build_match_link


def _focus_element(effect: FocusElement, page: Page) -> None:
    if target := document.getElementById(effect.element_id):
        target.focus()


def _scroll_into_view(effect: ScrollIntoView, page: Page) -> None:
    if target := document.getElementById(effect.element_id):
        target.scrollIntoView(to_js({"block": "nearest"}))


def _open_rules(effect: OpenRules, page: Page) -> None:
    article = PRESENTATIONS[page.session.model.match.history.setup.game].ARTICLE
    window.open(getattr(window.doubleSix.links, article), "_blank")


def _open_new_tab(effect: OpenNewTab, page: Page) -> None:
    window.open(build_match_link(page.site, page.session.model.match, same_mode=True), "_blank", "noopener")


def _reload_page(effect: ReloadPage, page: Page) -> None:
    window.location.reload()


def _copy_to_clipboard(effect: CopyText, page: Page) -> None:
    # Safari allows `writeText` only during user activation, so not in the task. HTTP has no clipboard API.
    clipboard = getattr(window.navigator, "clipboard", None)
    spawn_task(_report_copy(clipboard and clipboard.writeText(effect.text), effect.text, page))


async def _report_copy(promise: Any, text: str, page: Page) -> None:
    with suppress(JsException):
        if promise is not None:
            await promise
            page.dispatch(show_notice(_("Copied.")))
            return
    page.dispatch(open_manual_copy(text))
    text_area = document.getElementById(TEXT_AREA_ID)
    text_area.focus()
    text_area.select()


def _play_sound(effect: PlaySound, page: Page) -> None:
    page.stage.play_sounds(effect.sound)


# `Session` runs the storage effects itself.
EFFECT_HANDLERS: dict[type[Effect], Callable[[Any, Page], None]] = {
    ChooseFile: open_file_chooser,
    CopyText: _copy_to_clipboard,
    FocusElement: _focus_element,
    OpenNewTab: _open_new_tab,
    OpenRules: _open_rules,
    PlaySound: _play_sound,
    PrintPage: print_page,
    ReloadPage: _reload_page,
    RemoveUrlParameter: lambda effect, _page: remove_fragment_parameter(effect.key),
    ScrollIntoView: _scroll_into_view,
    DownloadFile: download_file,
    SwitchLanguage: switch_language,
}


def perform_effect(effect: Effect, page: Page) -> None:
    """Runs after the event's result is rendered, and within the user activation that caused the event."""
    EFFECT_HANDLERS[type(effect)](effect, page)
