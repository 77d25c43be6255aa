"""Holds a screen wake lock during a match."""

from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window

from game.browser.callbacks import add_listener, spawn_task


def _is_allowed() -> bool:
    # In a frame that is not allowed the lock, Chromium logs an error for every request.
    policy = getattr(document, "featurePolicy", None)
    return hasattr(window.navigator, "wakeLock") and (
        policy is None or policy.allowsFeature("screen-wake-lock")
    )


class WakeLock:
    def __init__(self) -> None:
        self._is_allowed = _is_allowed()
        self._is_enabled = self._is_requesting = False
        self._lock: Any = None
        # The browser drops the lock whenever the tab is hidden.
        add_listener(document, "visibilitychange", lambda _: self.set_enabled(self._is_enabled))

    def set_enabled(self, is_enabled: bool) -> None:
        self._is_enabled = is_enabled
        is_held = self._lock is not None and not self._lock.released
        if is_held and not is_enabled:
            self._lock.release()
            self._lock = None
        elif (
            is_enabled
            and not is_held
            and self._is_allowed
            and not self._is_requesting
            and not document.hidden
        ):
            self._is_requesting = True
            spawn_task(self._request_lock())

    async def _request_lock(self) -> None:
        # Denied on a low battery or without user activation. The next render requests it again.
        with suppress(JsException):
            self._lock = await window.navigator.wakeLock.request("screen")
        self._is_requesting = False
        if not self._is_enabled:
            self.set_enabled(False)
