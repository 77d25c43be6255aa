"""Merging two versions of one match, such as the stored one and another tab's, a backup's or a link's."""

from contextlib import suppress

from game.match.state import Match
from game.record.lineage import get_all_rolls
from game.record.splice import count_common_prefix
from game.rules.errors import InputError
from game.storage import repository
from game.storage.database import Transaction, hash_text
from game.storage.saves import Save, parse_save, serialize_save
from game.storage.serialization import dump_json


def merge_versions(preferred: Match, other: Match) -> Match | None:
    """Return the version with the later rolls, under the later names, or None if the rolls have diverged."""
    descendants = [
        match
        for match, candidate in ((preferred, other), (other, preferred))
        if match.lineage.is_ancestor(candidate.history, match.history)
    ]
    if not descendants:
        return None
    newest = max(descendants, key=_get_version_order)
    renamed = max(newest, preferred, other, key=lambda match: match.lineage.rename_count)
    if renamed is newest:
        return newest
    setup = renamed.history.setup
    if len(setup.sides) != len(newest.history.setup.sides):
        return None
    return newest._replace(
        history=newest.history.with_names(setup.sides, setup.team_names),
        lineage=newest.lineage._replace(rename_count=renamed.lineage.rename_count),
    )


def _get_version_order(match: Match) -> tuple[int, int, int]:
    return match.lineage.edit_count, len(match.history.throws), len(match.answers)


async def merge_with_stored(
    transaction: Transaction, incoming: Match, prefers_incoming: bool = False
) -> tuple[Save | None, Match]:
    """Return the stored version of `incoming`, if any, and their merge. Nothing is written.

    A divergent version becomes a copy. Its ID depends on where it diverged, so its later versions find it.
    """
    while (text := await transaction.get(repository.SAVE_PREFIX + incoming.id)) is not None:
        rolls, shared_count = get_all_rolls(incoming.history), 0
        with suppress(InputError):
            stored = parse_save(incoming.id, text)
            versions = (incoming, stored.match) if prefers_incoming else (stored.match, incoming)
            if merged := merge_versions(*versions):
                return stored, merged
            shared_count = count_common_prefix(rolls, get_all_rolls(stored.match.history))
        incoming = incoming._replace(id=hash_text(incoming.id + dump_json(rolls[: shared_count + 1])))
    return None, incoming


async def reconcile_match(
    transaction: Transaction, match_id: str, text: str, before: str | None, is_repeat: bool = False
) -> str | None:
    """Store `text`, last read as `before`, without losing a change that was made elsewhere since.

    Return the ID of a copy if it became one. Otherwise return `match_id`, or None if `text` is out of date.
    """
    if await transaction.get(repository.SAVE_PREFIX + match_id) in (before, text, None):
        await repository.store_match(transaction, match_id, text, is_repeat)
        return match_id
    try:
        incoming, entry, _text = parse_save(match_id, text)
    except InputError:
        copy_id = hash_text(match_id + text)
        await repository.store_match(transaction, copy_id, text)
        return copy_id
    stored, merged = await merge_with_stored(transaction, incoming, prefers_incoming=True)
    if merged.history is incoming.history:
        await repository.store_match(transaction, merged.id, text, is_repeat)
        return merged.id
    if stored and merged is not stored.match:
        has_incoming_rolls = get_all_rolls(merged.history) == get_all_rolls(incoming.history)
        merged_text = serialize_save(Save(merged, entry if has_incoming_rolls else stored.entry))
        await repository.store_match(transaction, merged.id, merged_text, is_repeat)
    return None if merged.id == match_id else merged.id
