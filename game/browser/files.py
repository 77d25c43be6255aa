"""File downloads and the file file_input."""

import time
from functools import cache
from typing import Any

from js import URL, Blob
from pyodide.ffi import JsException
from pyscript import document
from pyscript.ffi import to_js

from game.app.effects import ChooseFile, DownloadFile
from game.app.messages import show_transient_error
from game.browser.callbacks import add_listener, spawn_task
from game.browser.page import Page
from game.i18n import _
from game.screens.history.files import open_file
from game.storage.backup import MAX_BACKUP_BYTES

MEDIA_TYPES = {"json": "application/json", "jsonl": "application/jsonl", "csv": "text/csv"}


@cache
def _get_download_link() -> Any:
    return document.createElement("a")


def download_file(effect: DownloadFile, page: Page) -> None:
    link = _get_download_link()
    URL.revokeObjectURL(link.href)
    link.href = URL.createObjectURL(
        Blob.new(to_js([effect.text]), to_js({"type": MEDIA_TYPES[effect.extension]}))
    )
    name = "-".join(filter(None, ["double-six", effect.name, time.strftime("%Y-%m-%d-%H%M")]))
    link.download = f"{name}.{effect.extension}"
    link.click()


def open_file_chooser(effect: ChooseFile, page: Page) -> None:
    file_input = _get_file_input(page)
    file_input.value = ""
    file_input.click()


@cache
def _get_file_input(page: Page) -> Any:
    file_input = document.createElement("input")
    file_input.type = "file"
    add_listener(file_input, "change", lambda _event: spawn_task(_read_selected_file(file_input.files, page)))
    return file_input


async def _read_selected_file(files: Any, page: Page) -> None:
    if not files.length:
        return
    try:
        # One byte past the limit is enough to reject a larger file.
        data = await files.item(0).slice(0, MAX_BACKUP_BYTES + 1).arrayBuffer()
        event = open_file(data.to_bytes())
    except JsException:
        event = show_transient_error(_("The browser could not read that file."))
    page.dispatch(event)
