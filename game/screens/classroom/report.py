"""The state and events of the class report. No URL opens it, and a reload closes it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from game.app.effects import FocusElement, StorageEffect
from game.app.events import Event, event, event_in
from game.app.model import Model, NestedDialog
from game.classroom.register import Register
from game.classroom.report import MatchResults, Report, find_hand_ins, sum_by_pupil
from game.classroom.tournaments.tournament import Tournament
from game.rules.names import get_name_key, get_sort_key
from game.screens.classroom.collect import start_collecting
from game.screens.classroom.documents import get_register, get_tournament, get_tournaments, is_from_class
from game.screens.classroom.scanner import ScannerDialog
from game.storage import repository
from game.storage.database import Transaction

ReportScope = Literal["all", "lesson"]


@dataclass(frozen=True)
class ReportDialog(NestedDialog):
    tournament: str
    scope: ReportScope = "all"
    is_revealed: bool = False  # the pupils' rows are concealed at first, in case the screen is projected
    matches: Mapping[str, MatchResults] | None = None  # by ID; None until they are read


@dataclass(frozen=True)
class ReadClassMatches(StorageEffect):
    """Reads the summaries of the matches of `tournaments`, which needs no replay of their rolls."""

    requires_migration = True

    tournaments: tuple[Tournament, ...]

    async def run(self, transaction: Transaction, model: Model) -> Event:
        match_ids = [match_id for tournament in self.tournaments for match_id in tournament.matches.values()]
        matches = {
            match_id: MatchResults(summary.setup.sides, summary.winner is not None, summary.sums)
            for match_id, summary in (await repository.read_summaries(transaction, match_ids)).items()
            if summary
        }
        return set_report_matches(matches)


def _get_class_list(model: Model, tournament: Tournament) -> Register:
    """Return the register if `tournament` was drawn from it, or else one of `tournament`'s names."""
    register = get_register(model)
    return register if is_from_class(tournament, register) else Register(tuple(tournament.names))


def get_lessons(model: Model, tournament: Tournament) -> list[Tournament]:
    """Return every tournament of `tournament`'s class, oldest first."""
    register = _get_class_list(model, tournament)
    return [other for other in reversed(get_tournaments(model).values()) if is_from_class(other, register)]


def build_report(model: Model, dialog: ReportDialog) -> Report:
    tournament, matches = get_tournament(model, dialog.tournament), dialog.matches or {}
    spellings = {
        get_name_key(name): name for name in (*_get_class_list(model, tournament).names, *tournament.names)
    }
    lessons = get_lessons(model, tournament) if dialog.scope == "all" else [tournament]
    results = sum_by_pupil(sorted(spellings.values(), key=get_sort_key), lessons, matches)
    return Report(results, find_hand_ins(tournament, matches))


@event
def open_report(model: Model, name: str) -> Model:
    lessons = get_lessons(model, get_tournament(model, name))
    parent = model.dialog.parent if isinstance(model.dialog, ScannerDialog) else model.dialog
    return model.open_dialog(ReportDialog(parent, name)).add_effects(ReadClassMatches(tuple(lessons)))


@event_in(ReportDialog)
def set_report_matches(
    dialog: ReportDialog, model: Model, matches: Mapping[str, MatchResults]
) -> ReportDialog:
    return replace(dialog, matches=matches)


@event_in(ReportDialog)
def set_report_scope(dialog: ReportDialog, model: Model, scope: ReportScope) -> ReportDialog:
    return replace(dialog, scope=scope)


@event_in(ReportDialog)
def reveal_report_rows(dialog: ReportDialog, model: Model) -> Model:
    return model._replace(dialog=replace(dialog, is_revealed=True)).add_effects(FocusElement("dialog-title"))


@event_in(ReportDialog)
def collect_from_report(dialog: ReportDialog, model: Model) -> Model:
    """Close the report first, so that it does not reappear in front of the pupils who hand in."""
    return start_collecting(model.close_dialog(), dialog.tournament)
