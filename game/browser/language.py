"""Activates a language. The loader selects the initial one and downloads the catalogues."""

from pyodide.ffi import JsException
from pyscript import window

from game.app.messages import show_notice, show_transient_error
from game.browser.callbacks import spawn_task
from game.browser.page import Page
from game.i18n import LANGUAGES, _, activate_language, parse_language
from game.screens.settings.state import SwitchLanguage


def activate_initial_language() -> None:
    if initial := getattr(window.doubleSix, "language", None):
        is_chosen = window.doubleSix.loadLanguagePreference() == initial.code
        activate_language(parse_language(initial.bytes.to_bytes())._replace(is_chosen=is_chosen))


def report_missing_language(page: Page) -> None:
    initial = getattr(window.doubleSix, "language", None)
    if initial and initial.requested != initial.code:
        _report_download_failure(initial.requested, page)


def _report_download_failure(code: str, page: Page) -> None:
    cause = _("{language} could not be downloaded. Check your connection.", language=LANGUAGES[code])
    page.dispatch(show_transient_error(cause))


def switch_language(effect: SwitchLanguage, page: Page) -> None:
    spawn_task(_load_language(effect.code, page))


async def _load_language(code: str, page: Page) -> None:
    try:
        loaded = await window.doubleSix.loadLanguage(code)
    except JsException:
        _report_download_failure(code, page)
        return
    activate_language(parse_language(loaded.bytes.to_bytes())._replace(is_chosen=True))
    window.doubleSix.saveLanguagePreference(code)
    page.dispatch(show_notice(LANGUAGES[code]))
