"""The entry point in the browser."""

import time
from random import SystemRandom
from typing import Any

from pyscript import document, window

from game.browser import language, printing, tab
from game.browser.callbacks import add_listener
from game.browser.effects import perform_effect
from game.browser.inputs import InputHandler
from game.browser.page import Page
from game.screens.play.throwing import throw_dice
from game.session.session import Session


def start() -> None:
    """Return before storage has been read. The loader awaits `window.doubleSixReady`."""
    language.activate_initial_language()
    browser = tab.BrowserDevice()
    session = Session(browser, SystemRandom(), time.time)

    def start_session(resolve: Any, reject: Any) -> None:
        def handle_ready() -> None:
            try:
                _mount_page(session, browser)
            finally:
                resolve()

        session.start(tab.read_url_parameters(), tab.read_match_id(), handle_ready)

    window.doubleSixReady = window.Promise.new(start_session)


def _mount_page(session: Session, browser: tab.BrowserDevice) -> None:
    page = Page(session, perform_effect)
    session.set_dispatcher(page.dispatch)
    InputHandler(page).add_listeners()
    _add_lifecycle_listeners(session, browser)
    add_listener(window, "beforeprint", lambda _event: printing.prepare_printout(page))
    page.refresh_view()
    language.report_missing_language(page)
    # An embed reloads when its attributes change, and must not take the focus from its host page then.
    if not session.url_parameters.is_embed or (window.doubleSix.activated and document.hasFocus()):
        page.screen.focus_root()
    page.screen.root.setAttribute("data-ready", "")
    model = session.model
    is_resumed = model.match.history.throws and not model.url_overrides.is_simple_view
    can_throw = not (is_resumed or model.dialog or model.persistent_error or model.match.mode.real_dice)
    if window.doubleSix.isThrowQueued and can_throw:
        page.dispatch(throw_dice())
    if (
        tab.read_url_parameters().fragment != session.url_parameters.fragment
    ):  # the URL changed while storage was being read
        tab.store_match_id("")
        _handle_navigation(session)


def _handle_navigation(session: Session) -> None:
    url_parameters = tab.read_url_parameters()
    if url_parameters.is_embed and url_parameters.match_parameters == session.url_parameters.match_parameters:
        tab.store_match_id(session.model.match.id)
    session.navigate(url_parameters, tab.read_match_id())


def _add_lifecycle_listeners(session: Session, browser: tab.BrowserDevice) -> None:
    def warn_of_unsaved_work(unload_event: Any) -> None:
        if session.has_unsaved_work:
            unload_event.preventDefault()
            unload_event.returnValue = True  # for Chrome before 119

    def refresh_if_visible(_event: Any) -> None:
        """A page that was frozen or in the back/forward cache has missed other tabs' messages."""
        if not document.hidden:
            session.synchronizer.refresh()

    browser.add_broadcast_listener(lambda: session.synchronizer.refresh(by_other_tab=True))
    add_listener(document, "visibilitychange", refresh_if_visible)
    add_listener(window, "popstate", lambda _event: _handle_navigation(session))
    add_listener(window, "beforeunload", warn_of_unsaved_work)
