"""The stored state that the model caches, and the events that update it."""

from typing import NamedTuple

from game.app.events import event
from game.app.model import Model
from game.app.new_match import reset_match
from game.app.saved_state import StorageState
from game.i18n import _
from game.match.state import Match
from game.storage import repository
from game.storage.database import Transaction
from game.storage.documents import Documents
from game.storage.preferences import Preferences
from game.storage.repository import read_documents, read_settings
from game.storage.saves import Save
from game.storage.summary import Summary, list_sums_results
from game.storage.tallies import Tallies, adjust_tallies, compute_tallies, get_tally_keys
from game.sums.progress import DatedResult

RECENT_MATCH_COUNT = 30
MAX_RECENT_NAMES = 40


class StoredState(NamedTuple):
    """Everything that the model caches from storage, except its match."""

    preferences: Preferences
    documents: Documents
    names: tuple[str, ...]
    sums: tuple[tuple[str, DatedResult], ...]
    tallies: Tallies
    match_id: str


async def read_stored_state(transaction: Transaction, match: Match) -> StoredState:
    tallies = await repository.read_tallies(transaction, get_tally_keys(match.history.setup))
    own_tallies = compute_tallies(await repository.read_summary(transaction, match.id))
    summaries = await repository.list_summaries(transaction, RECENT_MATCH_COUNT)
    return StoredState(
        await read_settings(transaction),
        await read_documents(transaction),
        _list_recent_names(summaries),
        list_sums_results(summaries),
        {key: tally for key, tally in adjust_tallies(tallies, {}, own_tallies).items() if tally},
        match.id,
    )


def _list_recent_names(summaries: dict[str, Summary | None]) -> tuple[str, ...]:
    names = (
        name
        for summary in filter(None, summaries.values())
        for side, sides in enumerate(
            zip(summary.setup.sides, summary.setup.without_names().sides, strict=True)
        )
        for name, default_name in zip(*sides, strict=True)
        if name != default_name and side not in summary.computers
    )
    return tuple(dict.fromkeys(names))[:MAX_RECENT_NAMES]


@event
def sync_stored_state(
    model: Model, saved: StorageState, preferences: Preferences, documents: Documents
) -> Model:
    return model._replace(saved=saved, preferences=preferences, documents=documents)


@event
def sync_match(model: Model, save: Save) -> Model:
    saved = model.saved._replace(synced_match=save.match)
    return model._replace(match=save.match, entry=save.entry, saved=saved)


@event
def switch_to_conflict_copy(model: Model, copy_id: str) -> Model:
    persistent_error = _(
        "Another tab played this match differently. This is now a copy, and both are under Past matches."
    )
    return model._replace(match=model.match._replace(id=copy_id), persistent_error=persistent_error)


@event
def replace_deleted_match(model: Model) -> Model:
    return reset_match(model)._replace(notice=_("That match has been deleted."))


@event
def report_save_failure(model: Model, is_disconnected: bool) -> Model:
    failure = (
        _("This browser cannot save: it has lost the connection to its storage. Reload the page.")
        if is_disconnected
        else _(
            "This browser cannot save: its storage is blocked or full. Play on, and save the match as a file."
        )
    )
    return _replace_failure(model, failure)


@event
def report_save_success(model: Model) -> Model:
    return _replace_failure(model, "")


def _replace_failure(model: Model, failure: str) -> Model:
    persistent_error = f"{model.persistent_error.replace(model.saved.failure, '')} {failure}".strip()
    return model._replace(saved=model.saved._replace(failure=failure), persistent_error=persistent_error)


@event
def report_database_reset(model: Model) -> Model:
    persistent_error = _(
        "This browser’s storage was cleared. What was open is saved again, but past matches are gone."
    )
    return model._replace(persistent_error=persistent_error)
