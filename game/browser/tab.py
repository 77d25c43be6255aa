"""This tab or frame: its URL, the match ID in its history state, and its storage."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from js import URL
from pyodide.ffi import JsException
from pyscript import document, window

from game.app.url_parameters import UrlParameters
from game.browser.callbacks import add_listener
from game.browser.storage import STORAGE_ERRORS, IndexedDB, LocalStorage
from game.storage.database import SCHEMA, Database, LocalStore
from game.storage.write_queue import SafariContext


@cache
def is_framed() -> bool:
    return bool(window.parent != window)


def _is_cross_site() -> bool:
    return is_framed() and not window.frameElement


def read_url_parameters() -> UrlParameters:
    query, fragment = window.location.search.removeprefix("?"), window.location.hash.removeprefix("#")
    if not is_framed():
        return UrlParameters(query, fragment)
    parent = window.parent
    # Even across origins, a frame can access its parent's frames by index.
    frame_index = next((n for n in range(parent.length) if window.Reflect.get(parent, n) == window), 0)
    host_url = document.referrer if _is_cross_site() else parent.location.href
    return UrlParameters(query, fragment, host_url, frame_index, _is_cross_site())


def read_match_id() -> str | None:
    state = window.history.state
    return state if isinstance(state, str) else None


def store_match_id(match_id: str) -> None:
    # A sandboxed frame may be denied the History API, and then resumes by its URL alone.
    with suppress(JsException):
        window.history.replaceState(match_id, "")


def remove_fragment_parameter(key: str) -> None:
    url, _separator, fragment = window.location.href.partition("#")
    retained = "&".join(pair for pair in fragment.split("&") if not pair.lower().startswith(f"{key}="))
    with suppress(JsException):
        window.history.replaceState(window.history.state, "", f"{url}#{retained}".removesuffix("#"))


def _detect_safari_context() -> SafariContext:
    if not window.navigator.vendor.startswith("Apple"):
        return ""
    if _is_cross_site():
        return "frame"
    return "app" if window.matchMedia("(display-mode: standalone)").matches else "tab"


class BrowserDevice:
    """Each deployment of the site has its own storage, named after its URL's directory."""

    def __init__(self) -> None:
        # A newer download of the one-file edition may be opened from anywhere.
        location = window.location
        directory = URL.new(".", location.href).pathname if location.protocol.startswith("http") else "file"
        name = SCHEMA.prefix + directory
        self.database: Database = IndexedDB(name)
        self.local_storage: LocalStore = LocalStorage()
        self.journal_key = f"{name} journal"
        self.safari_context = _detect_safari_context()
        self._channel: Any = None
        # Firefox throws where cookies are blocked. Tabs share no storage then, so they need no channel.
        with suppress(*STORAGE_ERRORS):
            self._channel = window.BroadcastChannel.new(name)
        self._has_requested_persistence = is_framed()
        self._shows_permission_prompt = "Firefox" in window.navigator.userAgent

    def notify_other_tabs(self) -> None:
        if self._channel is not None:
            self._channel.postMessage("")

    def add_broadcast_listener(self, on_message: Callable[[], object]) -> None:
        if self._channel is not None:
            add_listener(self._channel, "message", lambda _message: on_message())

    def request_persistence(self, may_interrupt: bool) -> None:
        """Request persistent storage, so that saves are not evicted. Firefox shows a permission prompt."""
        if not self._has_requested_persistence and (may_interrupt or not self._shows_permission_prompt):
            self._has_requested_persistence = True
            with suppress(*STORAGE_ERRORS):
                window.navigator.storage.persist().catch(window.console.warn)
