"""Deletes a tournament, or a class and all stored data that contains its pupils' names."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.app.effects import DeleteMatch, StorageEffect
from game.app.events import Event, event, event_in
from game.app.model import Model
from game.app.new_match import reset_match
from game.rules.names import get_name_key
from game.rules.setup import Setup
from game.screens.classroom.documents import get_register, is_from_class
from game.screens.classroom.state import ClassDialog, ConfirmDeleteDialog
from game.storage import repository
from game.storage.database import Transaction
from game.storage.document_types import LAST_SETUP, PRACTICE_ROUNDS, REGISTER, TOURNAMENTS, TYPED_SHEET
from game.storage.serialization import dump_json


class ClassFilter(NamedTuple):
    """Selects the matches that a class's pupils played in."""

    name_keys: frozenset[str]
    fixture_ids: frozenset[str]  # the matches of its tournaments, whose players may have been renamed since
    excluded_ids: frozenset[str]  # the matches of other tournaments, where the same name is a different pupil

    def has_pupil(self, setup: Setup) -> bool:
        placeholders = {name for side in setup.without_names().sides for name in side}
        names = {name for side in setup.sides for name in side} - placeholders
        return not self.name_keys.isdisjoint(map(get_name_key, names))

    def mentions_pupil(self, text: str) -> bool:
        folded = get_name_key(text)
        return any(re.search(f"(?<![a-z]){re.escape(key)}(?![a-z])", folded) for key in self.name_keys)

    def selects_match(self, match_id: str, setup: Setup) -> bool:
        return match_id in self.fixture_ids or (match_id not in self.excluded_ids and self.has_pupil(setup))


@dataclass(frozen=True)
class FindClassMatches(StorageEffect):
    """Finds the matches that `class_filter` selects, to count or, if `should_delete`, to delete them."""

    requires_migration = True

    class_filter: ClassFilter
    should_delete: bool

    async def run(self, transaction: Transaction, model: Model) -> Event:
        match_ids, listed_count = [], 0
        # Unlike the listing, this scan includes matches with no rolls, which also hold names.
        for match_id, summary in (await repository.read_all_summaries(transaction)).items():
            if summary:
                is_selected = self.class_filter.selects_match(match_id, summary.setup)
            else:
                text = get_name_key(await repository.read_save_text(transaction, match_id) or "")
                is_selected = any(dump_json(key) in text for key in self.class_filter.name_keys)
            if is_selected:
                match_ids.append(match_id)
                listed_count += summary is None or summary.has_rolls
        return (
            delete_class_matches(tuple(match_ids))
            if self.should_delete
            else set_class_match_count(listed_count)
        )


def find_class_tournament_names(model: Model) -> list[str]:
    register = get_register(model)
    return [
        name
        for name, tournament in model.documents.get_all(TOURNAMENTS).items()
        if is_from_class(tournament, register)
    ]


def find_class_practice_ids(model: Model) -> list[str]:
    name_keys = _build_class_filter(model).name_keys
    practice_rounds = model.documents.get_all(PRACTICE_ROUNDS).items()
    return [round_id for round_id, dated in practice_rounds if get_name_key(dated.result.name) in name_keys]


def _build_class_filter(model: Model) -> ClassFilter:
    other_tournaments = model.documents.get_all(TOURNAMENTS)
    class_tournaments = [other_tournaments.pop(name) for name in find_class_tournament_names(model)]
    names = [
        *get_register(model).names,
        *(name for tournament in class_tournaments for name in tournament.names),
    ]
    return ClassFilter(
        frozenset(map(get_name_key, names)),
        frozenset(match_id for tournament in class_tournaments for match_id in tournament.matches.values()),
        frozenset(
            match_id for tournament in other_tournaments.values() for match_id in tournament.matches.values()
        ),
    )


@event
def open_class_deletion(model: Model, tournament: str | None) -> Model:
    opened = model.open_dialog(ConfirmDeleteDialog(model.dialog, tournament))
    if tournament is not None:
        return opened
    return opened.add_effects(FindClassMatches(_build_class_filter(model), should_delete=False))


@event_in(ConfirmDeleteDialog)
def set_class_match_count(dialog: ConfirmDeleteDialog, model: Model, match_count: int) -> ConfirmDeleteDialog:
    return replace(dialog, match_count=match_count)


@event_in(ConfirmDeleteDialog)
def confirm_class_deletion(dialog: ConfirmDeleteDialog, model: Model) -> Model:
    if dialog.tournament is None:
        return _delete_class(model)
    documents = model.documents.remove(TOURNAMENTS, dialog.tournament)
    return model._replace(documents=documents, dialog=ClassDialog())


def _delete_class(model: Model) -> Model:
    class_filter, documents = _build_class_filter(model), model.documents.remove(REGISTER)
    for name in find_class_tournament_names(model):
        documents = documents.remove(TOURNAMENTS, name)
    if (last_setup := documents.get(LAST_SETUP)) and class_filter.has_pupil(last_setup.setup):
        documents = documents.remove(LAST_SETUP)
    if (sheet := documents.get(TYPED_SHEET)) and class_filter.mentions_pupil(sheet.text):
        documents = documents.remove(TYPED_SHEET)
    for round_id in find_class_practice_ids(model):
        documents = documents.remove(PRACTICE_ROUNDS, round_id)
    if class_filter.selects_match(model.match.id, model.match.history.setup):
        model = reset_match(model)
    saved = model.saved._replace(offer=None)
    model = model._replace(documents=documents, saved=saved, drafts=(), tab_matches=(), dialog=ClassDialog())
    return model.add_effects(FindClassMatches(class_filter, should_delete=True))


@event
def delete_class_matches(model: Model, match_ids: tuple[str, ...]) -> Model:
    return model.add_effects(*map(DeleteMatch, match_ids))
