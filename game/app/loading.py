"""Opens a match from storage, a file or a link."""

from dataclasses import dataclass
from typing import NamedTuple

from game.app.effects import StorageEffect
from game.app.events import Event, event
from game.app.messages import show_transient_error
from game.app.model import Environment, Model
from game.app.new_match import create_match_from_history, switch_match
from game.app.saved_state import MatchOffer
from game.i18n import _
from game.match.state import Match, Mode
from game.record.lineage import get_all_rolls
from game.record.splice import count_common_prefix
from game.rules.errors import InputError
from game.storage import repository
from game.storage.database import Transaction
from game.storage.saves import Save, parse_save
from game.storage.sharing import SharedMatch
from game.storage.summary import compute_fingerprint
from game.storage.versions import merge_with_stored


class ResolvedMatch(NamedTuple):
    save: Save
    alternative: Match | None = None  # offered to the player as an alternative to `save`


async def load_save(transaction: Transaction, match_id: str | None) -> Save | None:
    text = await repository.read_save_text(transaction, match_id) if match_id else None
    try:
        return parse_save(match_id, text) if match_id and text is not None else None
    except InputError as error:
        # Listing does not parse the rolls, so corrupt ones are detected only here.
        await repository.mark_unreadable(transaction, match_id or "")
        message = _("That match cannot be opened, and stays under Past matches: {cause}", cause=error)
        raise InputError(message) from error


async def resolve_shared_match(
    transaction: Transaction, shared: SharedMatch, mode: Mode, environment: Environment
) -> ResolvedMatch:
    """Resolve a file or a link against the stored matches, so that none is listed or counted twice."""
    history, (match_id, lineage) = shared
    match = create_match_from_history(history, mode, environment)
    if not match_id:
        return await _find_by_rolls(transaction, match, compute_fingerprint(history))
    incoming = match._replace(id=match_id, lineage=lineage)
    stored, merged = await merge_with_stored(transaction, incoming)
    if stored is None:
        return await _find_by_rolls(transaction, match._replace(lineage=lineage), merged.id)
    if stored.match.lineage == lineage and stored.match.history.setup != history.setup:
        # No recorded change explains the difference, so the file was edited into another match.
        return await _find_by_rolls(transaction, match, compute_fingerprint(history))
    if get_all_rolls(merged.history)[: merged.history.cursor] != get_all_rolls(history):
        return ResolvedMatch(Save(match._replace(lineage=lineage, preview_of=merged.id)), merged)
    return ResolvedMatch(stored if merged is stored.match else Save(_update_rolls(stored.match, merged)))


async def _find_by_rolls(transaction: Transaction, match: Match, new_id: str) -> ResolvedMatch:
    """Return the stored match with the same setup and rolls, or else `match` under `new_id`."""
    history = match.history
    try:
        for match_id in await repository.find_ids_by_fingerprint(transaction, compute_fingerprint(history)):
            if (
                save := await load_save(transaction, match_id)
            ) and save.match.history.played == history.played:
                return ResolvedMatch(save)
        continued_save = await load_save(transaction, new_id)
    except InputError:
        return ResolvedMatch(Save(match))
    if continued_save and continued_save.match.history.throws:
        return ResolvedMatch(Save(match._replace(preview_of=new_id)), continued_save.match)
    return ResolvedMatch(Save(match._replace(id=new_id)))


def _update_rolls(stored: Match, newer: Match) -> Match:
    """Take the rolls and names from `newer`, and keep what a file or a link does not carry."""
    stored_rolls, newer_rolls = get_all_rolls(stored.history), get_all_rolls(newer.history)
    match = stored._replace(history=newer.history, lineage=newer.lineage)
    if stored_rolls == newer_rolls and stored.history.cursor == newer.history.cursor:
        return match
    shared_count = count_common_prefix(stored_rolls, newer_rolls)
    return match._replace(
        quiz_state=None,
        answers=tuple(answer for answer in stored.answers if answer.roll < shared_count),
        corrections=stored.corrections if shared_count == len(stored_rolls) else (),
        undone_corrections=(),
        typed_rolls=newer.typed_rolls,
    )


def with_offer(model: Model, other: Match | None) -> Model:
    return model._replace(saved=model.saved._replace(offer=other and MatchOffer(model.match, other)))


def get_offered_match(model: Model) -> Match | None:
    offer = model.saved.offer
    return offer.alternative if offer and offer.base_match is model.match else None


@event
def accept_offer(model: Model) -> Model:
    other = get_offered_match(model)
    return switch_match(model, other) if other else model


@event
def decline_offer(model: Model) -> Model:
    return with_offer(model, None)


@event
def show_resolved_match(model: Model, resolved: ResolvedMatch) -> Model:
    match, entry, _text = resolved.save
    return with_offer(switch_match(model, match)._replace(entry=entry), resolved.alternative)


@dataclass(frozen=True)
class OpenSharedMatch(StorageEffect):
    shared: SharedMatch
    mode: Mode

    async def run(self, transaction: Transaction, model: Model) -> Event:
        return show_resolved_match(
            await resolve_shared_match(transaction, self.shared, self.mode, model.environment)
        )


@dataclass(frozen=True)
class ReopenMatch(StorageEffect):
    match_id: str
    fallback_event: Event | None = None  # dispatched if the match has been deleted

    async def run(self, transaction: Transaction, model: Model) -> Event:
        is_current = self.match_id == model.match.id
        save = Save(model.match, model.entry) if is_current else await load_save(transaction, self.match_id)
        return (
            self.create_result_event(save)
            if save
            else self.fallback_event or show_transient_error(_("That match has been deleted."))
        )

    def create_result_event(self, save: Save) -> Event:
        return show_resolved_match(ResolvedMatch(save))


@event
def reopen_match(model: Model, match_id: str) -> Model:
    return model.add_effects(ReopenMatch(match_id))
