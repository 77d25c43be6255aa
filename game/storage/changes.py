"""A change to one stored value, and how it is applied if another tab changed that value first."""

import json
from contextlib import suppress
from typing import Annotated, NamedTuple

from game.record.format import parse_json
from game.record.stored_keys import StoredKey
from game.rules.errors import InputError
from game.storage import repository
from game.storage.database import Transaction
from game.storage.document_types import find_document_type
from game.storage.documents import Documents, get_copy_name
from game.storage.merging import ABSENT, merge_json
from game.storage.preferences import Preferences
from game.storage.repository import DOCUMENT_PREFIX, SETTING_PREFIX
from game.storage.saves import extract_summary
from game.storage.serialization import dump_json, get_stored_fields, to_json
from game.storage.versions import reconcile_match


class Change(NamedTuple):
    key: Annotated[str, StoredKey("key")]
    before: Annotated[str | None, StoredKey("before")]  # the value that this tab last read or wrote
    after: Annotated[str | None, StoredKey("after")]

    @property
    def has_user_data(self) -> bool:
        """Whether losing this change would lose rolls or a document."""
        if self.after is None or not self.key.startswith(repository.SAVE_PREFIX):
            return self.key.startswith(DOCUMENT_PREFIX)
        return extract_summary(self.after).has_rolls


def diff_settings(old: Preferences, new: Preferences) -> list[Change]:
    """Each setting has its own key, so that two tabs keep each other's changes."""
    return [
        Change(SETTING_PREFIX + key, None, dump_json(to_json(after)))
        for key, before, after in zip(get_stored_fields(Preferences), old, new, strict=True)
        if before != after
    ]


def diff_documents(old: Documents, new: Documents) -> list[Change]:
    if old is new:
        return []
    changes = (
        Change(DOCUMENT_PREFIX + key, old.texts.get(key), new.texts.get(key))
        for key in {*old.texts, *new.texts}
    )
    return [change for change in changes if change.before != change.after]


async def apply_change(transaction: Transaction, change: Change) -> str | None:
    """Return the key that now holds `change`, or None if the tab must read the stored value again."""
    key, before, after = change
    if key.startswith(repository.SAVE_PREFIX):
        return await _apply_match_change(transaction, change)
    if not (key.startswith(DOCUMENT_PREFIX) and after):
        transaction.put(key, after)
        return key
    stored = await transaction.get(key)
    if stored is None and before is not None:
        # Another tab deleted it. If the whole database was deleted instead, the next read writes it back.
        return None
    if stored is not None and stored != before:
        with suppress(InputError):
            after = _merge_document(transaction, change, after, stored)
    transaction.put(key, after)
    return key if stored == before else None


async def _apply_match_change(transaction: Transaction, change: Change) -> str | None:
    key, before, after = change
    match_id = key.removeprefix(repository.SAVE_PREFIX)
    # Prefetches the summary in the same round trip.
    stored, _summary = await transaction.get_many([key, repository.SUMMARY_PREFIX + match_id])
    if after is None:
        if stored == before:
            await repository.store_match(transaction, match_id, None)
        return key
    saved_id = await reconcile_match(transaction, match_id, after, before)
    was_deleted = before is not None and stored is None
    return None if saved_id is None or was_deleted else repository.SAVE_PREFIX + saved_id


def _merge_document(transaction: Transaction, change: Change, ours: str, theirs: str) -> str:
    document_type = find_document_type(change.key.removeprefix(DOCUMENT_PREFIX).partition("/")[0])
    if document_type and (merged := document_type.merge_texts(change.before, ours, theirs)):
        return merged
    base = parse_json(change.before) if change.before else ABSENT
    versions = json.loads(ours), parse_json(theirs)
    merged_json = merge_json(base, *versions)
    if (
        document_type
        and document_type.copies_on_conflict
        and merged_json != merge_json(base, *versions[::-1])
    ):
        transaction.put(get_copy_name(change.key, theirs), theirs)
    return dump_json(merged_json)
