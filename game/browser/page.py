"""The page controller: dispatches an event to the session, renders the result and performs its effects."""

from collections.abc import Callable, Sequence

from js import Intl
from pyscript import window

from game.app.events import Event
from game.app.forecast import Forecast
from game.app.messages import show_notice
from game.app.model import Effect, Model
from game.app.sounds import has_sound
from game.browser import tab
from game.browser.announcer import Announcer
from game.browser.callbacks import Timer, spawn_task
from game.browser.camera import Camera
from game.browser.dialog_presenter import DialogPresenter
from game.browser.forecast_worker import ForecastWorker
from game.browser.host_page import report_roll
from game.browser.screen import Screen, get_element
from game.browser.stage import Stage
from game.browser.visibility import VisibilityTimer
from game.browser.wake_lock import WakeLock
from game.screens.match.sheet import RecentRowCache
from game.screens.play.frame import get_frame_labels, get_layout_flags, render_record_regions, render_regions
from game.screens.play.throw_sequencer import ThrowSequencer
from game.screens.play.throwing import throw_for_computer
from game.session.session import Session
from game.view.components.graph import render_chance_graph
from game.view.dialog import DialogContent, RenderContext
from game.view.html.tags import EMPTY_MARKUP
from game.view.links import Site
from game.view.spreadsheet import get_list_separator

MAX_VISIBLE_COLUMNS = 3
NOTICE_DURATION_MS = 6000


class Page:
    def __init__(self, session: Session, perform_effect: Callable[[Effect, Page], None]) -> None:
        self.session = session
        self.site = _read_site(session.url_parameters.is_embed)
        self.screen = Screen()
        self.stage = Stage(self.screen)
        self._perform_effect = perform_effect
        self._sequencer = ThrowSequencer(
            lambda: session.model,
            self.stage,
            render=self._show_model,
            on_landed=self._report_rolls,
            create_timer=Timer,
            computer_timer=VisibilityTimer(lambda: self.dispatch(throw_for_computer())),
        )
        self._labels: dict[str, str] = {}
        self._rows = RecentRowCache()
        self._record_timer = Timer(self._show_record)
        self._forecast = Forecast()
        self._forecast_worker = ForecastWorker(self._forecast, self._show_regions, self._show_graph)
        self._dialog_presenter = DialogPresenter(
            self.screen,
            lambda: RenderContext(self._sequencer.visible_model, self._forecast, self.site),
            session.dispatch_background_event,
        )
        self._announcer = Announcer(self.screen, self.dispatch)
        self._wake_lock = WakeLock()
        self._camera = Camera(lambda: session.model.dialog, self.dispatch)
        self._notice_timer = Timer(self._clear_notice)
        self._match_id = ""
        spawn_task(self._wait_for_offline_cache())

    @property
    def dialog_content(self) -> DialogContent | None:
        return self._dialog_presenter.content

    def dispatch(self, event: Event) -> None:
        previous = self.session.model
        self.session.dispatch(event)
        current = self.session.model
        if not self._sequencer.handle_event(event, previous, current):
            self.refresh_view()
            if current.change_type == "answer" and previous.match.quiz_state and not current.match.quiz_state:
                self.stage.show_moment(current.match, just_landed=False)
        # A closing dialog returns the focus to its opener, but the next key is meant for the match.
        if previous.dialog and current.change_type == "match":
            self.screen.focus_root()
        for effect in current.effects:
            self._perform_effect(effect, self)

    def refresh_view(self) -> None:
        self._sequencer.refresh_view()
        self._announcer.announce([self._sequencer.visible_model], self._forecast.current_chances)

    def _report_rolls(self, models: Sequence[Model]) -> None:
        for model in models:
            report_roll(model.match.history)
        self._announcer.announce(models, self._forecast.current_chances)

    def _show_model(self, model: Model) -> None:
        match, preferences = model.match, model.preferences
        self._store_match_id()
        self._forecast_worker.set_history(match.history if model.shows_odds else None)
        self._show_labels()
        with self.screen.preserve_focus():
            self._show_regions()
            self.stage.show_match(match, has_sound(model, self.site.is_embed))
            self.screen.set_data_attributes(
                "game", rolls=match.history.cursor, projector=preferences.projector
            )
            self.screen.set_data_attributes("play-screen", **get_layout_flags(model))
        if model.change_type == "roll":
            self._record_timer.start(0)
        else:
            self._show_record()
        self.screen.set_data_attributes(
            "html", theme="light" if preferences.projector else model.url_overrides.theme or preferences.theme
        )
        last_throw = match.history.last_throw
        if last_throw and model.change_type and len(last_throw.before.scores) > MAX_VISIBLE_COLUMNS:
            self.screen.scroll_to_column(last_throw.before.side)
        self._camera.synchronize()
        if model.notice:
            self._notice_timer.start(NOTICE_DURATION_MS)

    def _show_record(self) -> None:
        """Update the chart and the sheet. After a roll this is a separate task, so the score comes first."""
        match = self._sequencer.visible_model.match
        with self.screen.preserve_focus():
            self.screen.update_regions(render_record_regions(match))
            self.screen.update_rows(self._rows.update_rows(match.visible_history))
        self._wake_lock.set_enabled(not match.is_over)

    def _store_match_id(self) -> None:
        if self._match_id != self.session.model.match.id:
            self._match_id = self.session.model.match.id
            tab.store_match_id(self._match_id)

    def _show_labels(self) -> None:
        if (current := get_frame_labels()) != self._labels:
            self._labels = current
            for element_id, label in current.items():
                get_element(element_id).setAttribute("aria-label", label)

    def _show_regions(self) -> None:
        model = self._sequencer.visible_model
        chances, comeback_chance = self._forecast.current_chances, self._forecast.comeback_chance
        regions = render_regions(model, chances, self.site.is_embed, comeback_chance, self.site.base_url)
        self.screen.update_regions(regions)
        self._dialog_presenter.refresh()

    def _show_graph(self) -> None:
        model = self._sequencer.visible_model
        markup = EMPTY_MARKUP
        if model.shows_odds and len(model.match.history.setup.sides) > 1:
            markup = render_chance_graph(model.match.history, self._forecast)
        self.screen.update_regions({"graph": markup})

    def _clear_notice(self) -> None:
        if self.session.model.notice:
            self.dispatch(show_notice(""))

    async def _wait_for_offline_cache(self) -> None:
        await window.doubleSix.offlineReady
        self.site = self.site._replace(works_offline=True)
        self.screen.set_data_attributes("game", offline=True)
        self._dialog_presenter.refresh()


def _read_site(is_embed: bool) -> Site:
    links = window.doubleSix.links
    return Site(links.site, links.oneFile, is_embed, get_list_separator=_read_list_separator)


def _read_list_separator() -> str:
    """Call on demand: the result depends on the active language, and `Intl` is slow to load."""
    number_format = Intl.NumberFormat.new()
    return get_list_separator(number_format.resolvedOptions().locale, number_format.format(0.5)[1])
