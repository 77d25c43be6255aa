"""Announces each rendered change to screen readers, and through the caller if that is enabled."""

from collections.abc import Callable, Sequence

from pyscript import document

from game.app.events import Event
from game.app.messages import show_notice
from game.app.model import Model
from game.browser.callbacks import Timer
from game.browser.caller import Caller
from game.browser.screen import Screen, get_element
from game.i18n import _
from game.odds.chances import Chances
from game.screens.play import speech

# A screen reader ignores a live region's changes until the region is in its accessibility tree.
REGION_DELAY_MS = 150
CLEAR_DELAY_MS = 7000
MAX_PARAGRAPHS = 20


class AnnouncementQueue:
    """Appends each announcement to the active live region, so a later one never replaces an earlier one."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._region_id = ""
        self._pending: list[str] = []
        self._flush_timer = Timer(self._flush_pending)
        self._clear_timer = Timer(self._clear_region)

    def enqueue(self, text: str) -> None:
        """Call after every render, even with empty `text`, because a dialog has its own live region."""
        if self._region_id != self._screen.live_region_id:
            self._clear_region()
            self._region_id = self._screen.live_region_id
            self._flush_timer.start(REGION_DELAY_MS)
        if text:
            self._pending.append(text)
        # A later task, because laying the text out would delay the frame.
        if self._pending and not self._flush_timer.is_running:
            self._flush_timer.start(0)

    def _flush_pending(self) -> None:
        while self._pending:
            region, paragraph = get_element(self._region_id), document.createElement("p")
            paragraph.textContent = self._pending.pop(0)
            region.append(paragraph)
            if region.childElementCount > MAX_PARAGRAPHS:
                region.firstChild.remove()
            self._clear_timer.start(CLEAR_DELAY_MS)

    def _clear_region(self) -> None:
        if self._region_id:
            get_element(self._region_id).replaceChildren()


class Announcer:
    def __init__(self, screen: Screen, dispatch: Callable[[Event], None]) -> None:
        self._queue = AnnouncementQueue(screen)
        self._composer = speech.AnnouncementComposer()
        self._caller = Caller()
        self._no_voice_timer = Timer(
            lambda: dispatch(
                show_notice(_("The caller is silent, because this device has no voice for this language."))
            )
        )
        self._has_reported_no_voice = False

    def announce(self, models: Sequence[Model], chances: Chances | None) -> None:
        """Announce `models`, which has one model per roll when several rolls land at once."""
        model = models[-1]
        announcement = " ".join(self._composer.compose(each, chances) for each in models).strip()
        self._queue.enqueue(announcement)
        if model.change_type == "undo" or not model.preferences.caller:
            self._caller.cancel_speech()
            return
        spoken_text = announcement if model.change_type == "scores" else speech.format_caller_speech(model)
        if not spoken_text:
            self._caller.preload_voices()
        elif not self._caller.speak(spoken_text) and not self._has_reported_no_voice:
            self._has_reported_no_voice = True
            self._no_voice_timer.start(0)
