"""Resolves the match and the dialog that a page opens with, from its URL and from storage."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from game.app.events import HANDLERS, event
from game.app.loading import ResolvedMatch, load_save, resolve_shared_match, with_offer
from game.app.model import Environment, Model
from game.app.new_match import create_match
from game.app.simple_view import is_simple_view
from game.app.url_parameters import StorageKeys, UrlParameters
from game.i18n import _
from game.match.state import Match, Mode
from game.record.link import decode_link_record
from game.rules.errors import InputError
from game.screens.classroom.code_reading import open_result_code
from game.screens.classroom.hand_out import open_handout_code
from game.screens.classroom.url_entry import open_class_from_url
from game.screens.odds.chart import open_chart
from game.screens.odds.lab import open_lab
from game.screens.odds.state import open_odds
from game.storage import repository
from game.storage.database import Transaction
from game.storage.saves import Save
from game.storage.sharing import parse_shared_match

EVENTS_BY_VIEW = {"chart": open_chart(), "odds": open_odds(), "lab": open_lab()}


class Startup(NamedTuple):
    url_parameters: UrlParameters  # without the parameters that were refused
    resolved: ResolvedMatch
    needs_saving: bool = False
    persistent_error: str = ""
    notice: str = ""

    @property
    def page_keys(self) -> list[str]:
        """The URL keys under which any match played here is recorded as the latest."""
        if not self.url_parameters.is_embed:
            return [""]
        keys = self.url_parameters.storage_keys
        return [keys.own, keys.shared]


class StartupResolver(NamedTuple):
    transaction: Transaction
    environment: Environment
    import_legacy_match: Callable[[Transaction, str], Awaitable[None]]  # imports one match of release 1.0

    async def resolve(self, url_parameters: UrlParameters, tab_match_id: str | None) -> Startup:
        """`tab_match_id` identifies the match that this tab showed before it was reloaded."""
        try:
            url_parameters.validate()
            # A tournament's setup keys are not this match's.
            return await self._resolve_requested(
                url_parameters.base_parameters
                if "tournament" in url_parameters.parameters
                else url_parameters,
                tab_match_id,
            )
        except InputError as error:
            startup = await self._resolve_requested(url_parameters.base_parameters, tab_match_id)
            return startup._replace(persistent_error=_format_url_error(url_parameters, error))

    async def _resolve_requested(self, url_parameters: UrlParameters, tab_match_id: str | None) -> Startup:
        keys = url_parameters.storage_keys
        new_match = create_match(url_parameters.setup_values, url_parameters.mode, self.environment)._replace(
            url_key=keys.own
        )
        try:
            if is_simple_view(url_parameters.parameters):
                return await self._resolve_simple_view(url_parameters, tab_match_id, new_match)
            if save := await self._load(tab_match_id):
                return Startup(url_parameters, ResolvedMatch(save))
            if "match" not in url_parameters.parameters:
                save = await self._load_latest(keys.own) if url_parameters.has_unique_slot else None
                if save and url_parameters.setup_values and save.match.is_over:
                    save = None
                has_rolls = bool(save and save.match.history.throws)
                if url_parameters.is_embed and not has_rolls and (other := await self._find_unfinished(keys)):
                    return Startup(
                        url_parameters,
                        ResolvedMatch(
                            _apply_url_mode(save, url_parameters) if save else Save(new_match), other
                        ),
                    )
        except InputError as error:
            return Startup(
                url_parameters,
                ResolvedMatch(Save(new_match)),
                needs_saving=True,
                persistent_error=str(error),
            )
        if "match" in url_parameters.parameters:
            return await self._resolve_link(url_parameters)
        if save is None:
            return Startup(url_parameters, ResolvedMatch(Save(new_match)), needs_saving=True)
        offers_new_match = has_rolls and bool(url_parameters.setup_values or url_parameters.mode.work_it_out)
        overridden = _apply_url_mode(save, url_parameters)
        return Startup(
            url_parameters,
            ResolvedMatch(overridden, new_match if offers_new_match else None),
            needs_saving=overridden is not save,
        )

    async def _resolve_simple_view(
        self, url_parameters: UrlParameters, tab_match_id: str | None, new_match: Match
    ) -> Startup:
        """The activating tap is a roll, so this returns an unfinished match and makes no offer."""
        save = await self._load(tab_match_id)
        if save is None and url_parameters.has_unique_slot:
            save = await self._load_latest(new_match.url_key)
        if save is None or save.match.is_over:
            return Startup(url_parameters, ResolvedMatch(Save(new_match)), needs_saving=True)
        return Startup(url_parameters, ResolvedMatch(save))

    async def _resolve_link(self, url_parameters: UrlParameters) -> Startup:
        """Open a link's match, without replacing the match that the plain URL resumes."""
        shared, mode = parse_shared_match(decode_link_record(url_parameters.parameters["match"]))
        resolved = await resolve_shared_match(
            self.transaction, shared, url_parameters.override_mode(mode or Mode()), self.environment
        )
        has_own_match = (
            not resolved.alternative and await repository.read_latest_id(self.transaction, "") is not None
        )
        notice = _("This match came from a link. Your own are under Past matches.") if has_own_match else ""
        return Startup(url_parameters, resolved, notice=notice)

    async def _find_unfinished(self, keys: StorageKeys) -> Match | None:
        """Return a match that may belong to another article, so it is offered and not resumed."""
        for key in dict.fromkeys((keys.own, keys.shared, *keys.former)):
            save = await self._load_latest(key)
            if save and save.match.history.throws and not save.match.is_over:
                return save.match
        return None

    async def _load_latest(self, key: str) -> Save | None:
        return await self._load(await repository.read_latest_id(self.transaction, key))

    async def _load(self, match_id: str | None) -> Save | None:
        if match_id:
            await self.import_legacy_match(self.transaction, match_id)
        return await load_save(self.transaction, match_id)


def _apply_url_mode(save: Save, url_parameters: UrlParameters) -> Save:
    """Override the stored mode with the values that the URL specifies."""
    match = save.match
    mode = url_parameters.override_mode(match.mode)
    if mode == match.mode or any(side >= len(match.history.setup.sides) for side in mode.computers):
        return save
    return Save(match.with_mode(mode), "", save.text)


def _format_url_error(url_parameters: UrlParameters, error: InputError) -> str:
    if url_parameters.is_embed:
        return _("This game’s setup cannot be used: {cause}", cause=error)
    return _("This link cannot be opened: {cause}", cause=error)


@event
def apply_startup(model: Model, url_parameters: UrlParameters, startup: Startup) -> Model:
    match, entry, _text = startup.resolved.save
    model = model.show_match(match, startup.notice)._replace(
        entry=entry, persistent_error=startup.persistent_error
    )
    model = with_offer(model, startup.resolved.alternative)
    try:
        return _open_requested_dialog(model._replace(url_overrides=url_parameters.overrides), url_parameters)
    except InputError as error:
        return model._replace(persistent_error=_format_url_error(url_parameters, error))


def _open_requested_dialog(model: Model, url_parameters: UrlParameters) -> Model:
    if "handout" in url_parameters.parameters:
        return open_handout_code(model, url_parameters.parameters["handout"])
    if "handin" in url_parameters.parameters:
        return open_result_code(model, url_parameters.parameters["handin"])
    view = url_parameters.get_choice("view")
    if view == "class" or "tournament" in url_parameters.parameters:
        return open_class_from_url(model, url_parameters.parameters)
    return HANDLERS[EVENTS_BY_VIEW[view].name](model) if view in EVENTS_BY_VIEW else model
