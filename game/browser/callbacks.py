"""Python callbacks for the browser. Wrap each function once, because a proxy is never freed."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from js import clearTimeout, setTimeout
from pyscript import window
from pyscript.ffi import create_proxy

from game.browser.crash import show_crash

_tasks: set[asyncio.Future[None]] = set()  # the event loop holds only weak references


def create_callback(function: Callable[..., object]) -> Any:
    """Return a JavaScript proxy for `function` that shows the crash notice if it raises."""

    def run_guarded(*arguments: Any) -> None:
        try:
            function(*arguments)
        except Exception as error:
            show_crash(error)

    return create_proxy(run_guarded)


def spawn_task(awaitable: Awaitable[object]) -> None:
    async def run_guarded() -> None:
        try:
            await awaitable
        except Exception as error:
            show_crash(error)

    task = asyncio.ensure_future(run_guarded())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def add_listener(target: Any, event_type: str, handler: Callable[[Any], object]) -> None:
    target.addEventListener(event_type, create_callback(handler))


class FrameCallback:
    """Calls `function` once before the next frame, when measuring the layout forces no additional one."""

    def __init__(self, function: Callable[[], object]) -> None:
        self._callback = create_callback(lambda _timestamp: function())
        self._handle = 0

    def schedule(self) -> None:
        window.cancelAnimationFrame(self._handle)
        self._handle = window.requestAnimationFrame(self._callback)


class Task:
    """Calls `function` in a new task. Nested timeouts would each be delayed by 4 ms."""

    def __init__(self, function: Callable[[], object]) -> None:
        self._function, self.is_scheduled = function, False
        self._channel = window.MessageChannel.new()
        self._channel.port1.onmessage = create_callback(self._handle_message)
        self._post_message = self._channel.port2.postMessage

    def schedule(self) -> None:
        if not self.is_scheduled:
            self.is_scheduled = True
            self._post_message(0)

    def cancel(self) -> None:
        self.is_scheduled = False

    def _handle_message(self, _message: Any) -> None:
        if self.is_scheduled:
            self.is_scheduled = False
            self._function()


class Timer:
    """Calls `function` after a delay. Calling `start` again cancels the pending call."""

    def __init__(self, function: Callable[[], object]) -> None:
        self._function = function
        self._callback = create_callback(self._handle_timeout)
        self._handle: int | None = None

    @property
    def is_running(self) -> bool:
        return self._handle is not None

    def start(self, milliseconds: int) -> None:
        self.stop()
        self._handle = setTimeout(self._callback, milliseconds)

    def stop(self) -> None:
        if self._handle is not None:
            clearTimeout(self._handle)
            self._handle = None

    def _handle_timeout(self) -> None:
        self._handle = None
        self._function()
