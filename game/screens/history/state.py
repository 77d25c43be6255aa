"""State and events for saved matches: listing, reviewing, backing up and deleting them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.app.effects import DeleteMatch, DownloadFile, StorageEffect
from game.app.events import Event, edit_in, event, event_in
from game.app.loading import ReopenMatch
from game.app.model import Dialog, Model
from game.app.new_match import reset_match
from game.i18n import _
from game.record.history import History
from game.rules.games import GAMES
from game.rules.setup import Game
from game.screens.history.backup import SaveBackup
from game.storage import repository
from game.storage.database import Transaction
from game.storage.document_types import LAST_SETUP, PRACTICE_ROUNDS, TYPED_SHEET
from game.storage.saves import Save
from game.storage.summary import Summary, list_sums_results
from game.storage.tallies import PlayerRecord, Tallies, build_player_record, get_series_key
from game.sums.progress import DatedResult

MATCHES_PER_PAGE = 20
PLAYERS_PER_PAGE = 40
ALL_MATCHES = "all"


class HistoryListing(NamedTuple):
    saves: tuple[tuple[str, Summary], ...]
    unreadable_ids: tuple[str, ...]
    has_more: bool
    series: Tallies  # of the listed matches' line-ups
    players: Mapping[Game, Mapping[str, PlayerRecord]]
    has_more_players: bool


@dataclass(frozen=True)
class HistoryDialog(Dialog):
    listing: HistoryListing | None = None  # None while loading
    page_count: int = 1
    tab: str = "matches"
    match_sums: tuple[DatedResult, ...] | None = None  # None until the Sums tab has loaded them
    pending_delete_id: str = ""  # the match id, or ALL_MATCHES, that awaits confirmation


@dataclass(frozen=True)
class ReviewDialog(Dialog):
    """Holds a copy of the history, so that moving its cursor leaves the saved match unchanged."""

    history: History
    parent: HistoryDialog | None = None

    def get_parent(self) -> HistoryDialog | None:
        return self.parent


@dataclass(frozen=True)
class LoadHistory(StorageEffect):
    page_count: int

    async def run(self, transaction: Transaction, model: Model) -> Event:
        match_limit, player_limit = self.page_count * MATCHES_PER_PAGE, self.page_count * PLAYERS_PER_PAGE
        summaries = list((await repository.list_summaries(transaction, match_limit + 1)).items())
        saves = tuple((match_id, summary) for match_id, summary in summaries[:match_limit] if summary)
        players = {
            game: await repository.read_player_tallies(transaction, game, player_limit + 1) for game in GAMES
        }
        listing = HistoryListing(
            saves,
            tuple(match_id for match_id, summary in summaries[:match_limit] if not summary),
            len(summaries) > match_limit,
            await repository.read_tallies(
                transaction, [get_series_key(summary.setup) for _id, summary in saves]
            ),
            {
                game: {name: build_player_record(tallies[name]) for name in list(tallies)[:player_limit]}
                for game, tallies in players.items()
                if tallies
            },
            any(len(tallies) > player_limit for tallies in players.values()),
        )
        return show_history_listing(listing)


@dataclass(frozen=True)
class LoadSums(StorageEffect):
    async def run(self, transaction: Transaction, model: Model) -> Event:
        results = list_sums_results(await repository.list_summaries(transaction, None))
        return show_match_sums(tuple(result for _match_id, result in results))


@dataclass(frozen=True)
class LoadReview(ReopenMatch):
    def create_result_event(self, save: Save) -> Event:
        return show_review(save.match.visible_history)


@dataclass(frozen=True)
class ExportMatch(StorageEffect):
    match_id: str

    async def run(self, transaction: Transaction, model: Model) -> Event:
        return download_match_file(await repository.read_save_text(transaction, self.match_id) or "")


@event
def download_match_file(model: Model, text: str) -> Model:
    return model.add_effects(DownloadFile(text))


@event
def open_history(model: Model) -> Model:
    return model.open_dialog(HistoryDialog()).add_effects(LoadHistory(1))


@event_in(HistoryDialog)
def reload_history(dialog: HistoryDialog, model: Model) -> Model:
    # The Sums tab would be stale after a deletion or a restore, and loads again when it is selected.
    tab = "matches" if dialog.tab == "sums" else dialog.tab
    return model._replace(dialog=replace(dialog, tab=tab)).add_effects(LoadHistory(dialog.page_count))


@event_in(HistoryDialog)
def show_history_listing(dialog: HistoryDialog, model: Model, listing: HistoryListing) -> HistoryDialog:
    return replace(dialog, listing=listing)


@event_in(HistoryDialog)
def select_history_tab(dialog: HistoryDialog, model: Model, tab: str) -> Model:
    model = model._replace(dialog=replace(dialog, tab=tab, pending_delete_id=""))
    return model.add_effects(LoadSums()) if tab == "sums" else model


@event_in(HistoryDialog)
def show_match_sums(dialog: HistoryDialog, model: Model, results: tuple[DatedResult, ...]) -> HistoryDialog:
    return replace(dialog, match_sums=results)


@event_in(HistoryDialog)
def load_more_history(dialog: HistoryDialog, model: Model) -> Model:
    return model._replace(dialog=replace(dialog, page_count=dialog.page_count + 1)).add_effects(
        LoadHistory(dialog.page_count + 1)
    )


@event
def open_review(model: Model, match_id: str) -> Model:
    return model.add_effects(LoadReview(match_id))


@event
def export_saved_match(model: Model, match_id: str) -> Model:
    return model.add_effects(ExportMatch(match_id))


@event
def export_all_matches(model: Model) -> Model:
    return model.add_effects(SaveBackup())


@event_in(HistoryDialog)
def request_match_deletion(dialog: HistoryDialog, model: Model, match_id: str) -> HistoryDialog:
    return replace(dialog, pending_delete_id=match_id)


@event_in(HistoryDialog)
def confirm_match_deletion(dialog: HistoryDialog, model: Model, match_id: str) -> Model:
    if match_id != dialog.pending_delete_id:
        return model
    if match_id in (ALL_MATCHES, model.match.id):
        model = reset_match(model)
    if match_id == ALL_MATCHES:
        # These documents and the drafts contain players' names too.
        documents = model.documents.remove(LAST_SETUP).remove(TYPED_SHEET)
        for round_id in documents.get_texts(PRACTICE_ROUNDS):
            documents = documents.remove(PRACTICE_ROUNDS, round_id)
        model = model._replace(documents=documents, drafts=())
    effect = DeleteMatch(None if match_id == ALL_MATCHES else match_id)
    return model._replace(dialog=replace(dialog, pending_delete_id=""), notice=_("Deleted.")).add_effects(
        effect
    )


@event
def show_review(model: Model, history: History) -> Model:
    parent = model.dialog if isinstance(model.dialog, HistoryDialog) else None
    return model.open_dialog(ReviewDialog(history._replace(throws=history.played, cursor=0), parent))


@event_in(ReviewDialog)
def seek_review(review: ReviewDialog, model: Model, cursor: int) -> ReviewDialog:
    return replace(review, history=review.history.with_cursor(cursor))


@edit_in(ReviewDialog)
def set_review_slider(review: ReviewDialog, model: Model, cursor: str) -> ReviewDialog:
    return replace(review, history=review.history.with_cursor(int(cursor)))
