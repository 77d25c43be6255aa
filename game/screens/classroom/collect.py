"""Collecting results. Each is stored as an ordinary match, which its tournament then refers to."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.app.effects import FocusElement, StorageEffect
from game.app.events import Event, event, event_in
from game.app.loading import load_save
from game.app.model import Model
from game.app.sounds import PlaySound
from game.classroom.tournaments.fixtures import compute_progress
from game.classroom.tournaments.results import remove_stale_results, with_winner
from game.classroom.tournaments.tournament import Tournament
from game.match.state import Match
from game.rules.errors import InputError
from game.screens.classroom.codes import CodePart
from game.screens.classroom.conflicts import (
    Conflict,
    find_conflicts,
    is_contained_in,
    is_superseded,
    with_entrant_names,
)
from game.screens.classroom.documents import get_tournament, with_tournament
from game.screens.classroom.fixture_matches import (
    FixtureReference,
    get_winning_entrant,
    parse_fixture_reference,
)
from game.screens.classroom.hand_out import RemoveUrlParameter
from game.screens.classroom.receipts import Receipt
from game.screens.classroom.scanner import ScannerDialog
from game.screens.classroom.state import TournamentDialog
from game.storage import repository
from game.storage.database import Transaction
from game.storage.document_types import TOURNAMENTS
from game.storage.saves import Save, serialize_save

QUESTION_ID = "collect-question"


class Result(NamedTuple):
    match: Match
    reference: FixtureReference


class ConflictQuestion(NamedTuple):
    result: Result
    conflicts: tuple[Conflict, ...]


@dataclass(frozen=True)
class CollectDialog(ScannerDialog):
    tournament: str = ""  # empty if a link opened the dialog, until a result is recorded
    expected_keys: frozenset[str] = frozenset()  # of the fixtures that were open when collecting began
    outcome: Receipt | CodePart | str = ""  # of the last code; a string is an error message
    questions: tuple[ConflictQuestion, ...] = ()
    parts: frozenset[CodePart] = frozenset()

    @property
    def is_accepting_codes(self) -> bool:
        return not self.questions

    def get_parts(self, part: CodePart) -> dict[int, CodePart]:
        """Return the parts read so far of the same code as `part`, by number."""
        return {
            other.number: other
            for other in self.parts
            if (other.checksum, other.part_count) == (part.checksum, part.part_count)
        }


@event
def open_collect(model: Model, name: str) -> Model:
    return start_collecting(model, name)


def start_collecting(model: Model, name: str) -> Model:
    return model.open_dialog(CollectDialog(model.dialog, name, _get_open_keys(get_tournament(model, name))))


def _get_open_keys(tournament: Tournament) -> frozenset[str]:
    return frozenset(fixture.key for fixture in compute_progress(tournament).fixtures if fixture.is_open)


@dataclass(frozen=True)
class StoreResult(StorageEffect):
    """Store `result` as a match, unless it is a repeat or has a conflict that is not in `accepted`."""

    result: Result
    expected_tournament: str  # the tournament being collected, if any
    accepted: tuple[Conflict, ...] = ()

    async def run(self, transaction: Transaction, model: Model) -> Event:
        (match, reference), tournaments = self.result, model.documents.get_all(TOURNAMENTS)
        tournament = tournaments.get(reference.tournament)
        if tournament is None:
            return show_receipt(Receipt("unknown", self.result.match))
        previous = await _load_match(transaction, tournament.matches.get(reference.key))
        winner = get_winning_entrant(match, reference)
        if previous and tournament.winners.get(reference.key) == winner and is_contained_in(match, previous):
            return show_receipt(Receipt("repeat", self.result.match))
        conflicts = find_conflicts(match, reference, tournament, previous)
        if "pairing" not in conflicts:
            if self._is_from_other_draw(tournaments):
                conflicts.insert(0, "draw")
            match = with_entrant_names(match, reference, tournament)
        if not set(conflicts) <= set(self.accepted):
            return ask_about_conflicts(ConflictQuestion(self.result, tuple(conflicts)))
        await repository.store_match(transaction, match.id, serialize_save(Save(match)))
        if "pairing" in conflicts:
            return show_receipt(Receipt("kept", self.result.match))
        return record_result(self, Result(match, reference), tournament)

    def get_failure_event(self) -> Event:
        return show_receipt(Receipt("unsaved", self.result.match))

    def _is_from_other_draw(self, tournaments: dict[str, Tournament]) -> bool:
        if self.expected_tournament:
            return self.expected_tournament != self.result.reference.tournament
        return is_superseded(self.result.reference, tournaments)


async def _load_match(transaction: Transaction, match_id: str | None) -> Match | None:
    """Return None for an unreadable match too, so that its result can be handed in again."""
    with suppress(InputError):
        if save := await load_save(transaction, match_id):
            return save.match
    return None


@event
def record_result(model: Model, effect: StoreResult, result: Result, checked: Tournament) -> Model:
    """Record the stored `result`, or run `effect` again if the tournament is no longer `checked`."""
    match, reference = result
    if model.documents.get(TOURNAMENTS, reference.tournament) != checked:
        return model.add_effects(effect)
    updated = with_winner(checked, reference.key, get_winning_entrant(match, reference))
    updated = remove_stale_results(updated._replace(matches={**updated.matches, reference.key: match.id}))
    model = with_tournament(
        _with_receipt(model, Receipt("recorded", result.match)), reference.tournament, updated
    )
    has_new_champion = compute_progress(updated).champion not in (None, compute_progress(checked).champion)
    return model.add_effects(PlaySound("champion" if has_new_champion else "right"))


@event
def show_receipt(model: Model, receipt: Receipt) -> Model:
    sound = PlaySound("wrong" if receipt.status in ("unknown", "unsaved") else "thud")
    return _with_receipt(model, receipt).add_effects(sound)


def _get_collect_dialog(model: Model) -> CollectDialog:
    """Reopen the dialog if it was closed while a result was being checked, so that no problem is missed."""
    dialog = model.dialog
    return dialog if isinstance(dialog, CollectDialog) else CollectDialog(dialog, camera_state="off")


def _with_receipt(model: Model, receipt: Receipt) -> Model:
    dialog = replace(_get_collect_dialog(model), outcome=receipt)
    reference = parse_fixture_reference(receipt.match)
    assert reference
    name, is_settled = reference.tournament, receipt.status not in ("unknown", "unsaved")
    model = model.add_effects(*[RemoveUrlParameter("handin")] * is_settled)
    if receipt.is_in_tournament:
        # The dialog was closed while the code was being checked, and nothing needs the teacher's attention.
        if not isinstance(model.dialog, CollectDialog):
            return model
        # A link that opened the page has no queue of tablets behind it, so show the updated tournament.
        if dialog.parent is None and dialog.camera_state == "off" and not dialog.questions:
            return model._replace(dialog=TournamentDialog(name, outcome=receipt))
    if dialog.tournament in ("", name) and (tournament := model.documents.get(TOURNAMENTS, name)):
        open_keys = _get_open_keys(tournament)
        # An open fixture that was not expected means that another round has been handed out.
        if not dialog.tournament or reference.key in open_keys - dialog.expected_keys:
            parent = dialog.parent or TournamentDialog(name)
            dialog = replace(dialog, parent=parent, tournament=name, expected_keys=open_keys)
    return model._replace(dialog=dialog)


@event
def ask_about_conflicts(model: Model, question: ConflictQuestion) -> Model:
    dialog = _get_collect_dialog(model)
    others = (other for other in dialog.questions if other.result.match.id != question.result.match.id)
    dialog = replace(dialog, questions=(*others, question), outcome="")
    return model._replace(dialog=dialog).add_effects(PlaySound("wrong"), FocusElement(QUESTION_ID))


@event_in(CollectDialog)
def resolve_conflicts(dialog: CollectDialog, model: Model, match_id: str, is_accepted: bool) -> Model:
    """`match_id` stops the second half of a double tap from answering the next question."""
    if not dialog.questions or dialog.questions[0].result.match.id != match_id:
        return model
    (result, conflicts), *others = dialog.questions
    model = model._replace(dialog=replace(dialog, questions=tuple(others)))
    if is_accepted:
        return model.add_effects(StoreResult(result, dialog.tournament, conflicts))
    return _with_receipt(model, Receipt("ignored", result.match))
