"""The key layout, and the functions that read and write under it.

A match's index entries and tallies change in the same transaction, so listing never scans every match.
"""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from game.record.format import parse_json
from game.rules.errors import InputError
from game.rules.setup import Game
from game.storage.database import Transaction, hash_text
from game.storage.documents import Documents
from game.storage.preferences import Preferences
from game.storage.saves import extract_summary, lacks_sums, parse_save
from game.storage.serialization import deserialize_valid_fields, dump_json, to_json
from game.storage.summary import MAX_TIMESTAMP, Summary, deserialize_summary
from game.storage.tallies import PLAYER_PREFIX, Tallies, adjust_tallies, compute_tallies, get_usual_spelling

SETTING_PREFIX = "setting/"  # + name
DOCUMENT_PREFIX = "document/"  # + type/name
MATCHES_PREFIX = "matches/"
SAVE_PREFIX = MATCHES_PREFIX + "save/"  # + id
SUMMARY_PREFIX = MATCHES_PREFIX + "summary/"  # + id
LISTED_PREFIX = MATCHES_PREFIX + "listed/"  # + order/id, the latest first
FINGERPRINT_PREFIX = MATCHES_PREFIX + "same/"  # + fingerprint/id
LATEST_PREFIX = MATCHES_PREFIX + "latest/"  # + an address key's hash; the value is the ID of its latest match
TALLY_PREFIX = MATCHES_PREFIX + "tally/"
INDEX_VERSION_KEY = MATCHES_PREFIX + "index-version"
INDEX_VERSION = "2"  # of the summaries and tallies; release 1.1 stored none

UNREADABLE_SUMMARY = "null"  # the summary of a match that cannot be parsed


def get_latest_key(address_key: str) -> str:
    # Hashed, because an address key may contain names, which must be deleted with the match.
    return LATEST_PREFIX + hash_text(address_key)


@lru_cache(maxsize=128)
def _parse_summary(text: str | None) -> Summary | None:
    with suppress(InputError):
        return deserialize_summary(json.loads(text or UNREADABLE_SUMMARY))
    return None


def _get_index_keys(match_id: str, summary: Summary | None) -> list[str]:
    if summary is None:
        return [f"{LISTED_PREFIX}0/{match_id}"]
    if not summary.has_rolls:
        return []
    order = round((MAX_TIMESTAMP - summary.started) * 1000)
    return [
        f"{LISTED_PREFIX}1{order:015}/{match_id}",
        f"{FINGERPRINT_PREFIX}{summary.fingerprint}/{match_id}",
    ]


async def store_match(
    transaction: Transaction, match_id: str, text: str | None, is_repeat: bool = False
) -> None:
    """Store and index `text`, which is listed as unreadable if it is invalid. None deletes the match."""
    summary = None
    with suppress(InputError):
        summary = extract_summary(text) if text else None
    is_new = text is not None and await transaction.get(SUMMARY_PREFIX + match_id) is None
    await _update_indexes(transaction, match_id, summary, is_repeat, exists=text is not None)
    transaction.put(SAVE_PREFIX + match_id, text)
    if is_new:
        await migrate_indexes(transaction)  # the first match stores the version, so that no start-up scans


async def delete_matches(transaction: Transaction, match_id: str | None) -> bool:
    """Delete one match, or every match if `match_id` is None. Return whether any existed."""
    if match_id is None:
        first_save = await transaction.scan_prefix(SAVE_PREFIX, 1)
        transaction.clear(MATCHES_PREFIX)
        return bool(first_save)
    text = await transaction.get(SAVE_PREFIX + match_id)
    await store_match(transaction, match_id, None)
    return text is not None


async def mark_unreadable(transaction: Transaction, match_id: str) -> None:
    await _update_indexes(transaction, match_id, None, is_repeat=False, exists=True)


async def reindex_readable(transaction: Transaction) -> None:
    """Reindex the saves that an earlier release could not read, such as those of over 1 MB."""
    for match_id in await transaction.scan_prefix(f"{LISTED_PREFIX}0/"):
        text = await transaction.get(SAVE_PREFIX + match_id) or ""
        with suppress(InputError):
            summary = extract_summary(text)
            parse_save(match_id, text)
            await _update_indexes(transaction, match_id, summary, is_repeat=False, exists=True)


async def migrate_indexes(transaction: Transaction) -> None:
    """Upgrade the indexes of release 1.1: its summaries have no sums, and its tallies use exact spellings."""
    if await transaction.get(INDEX_VERSION_KEY) == INDEX_VERSION:
        return
    summary_texts = await transaction.scan_prefix(SUMMARY_PREFIX)
    if not summary_texts:
        return  # so that a first visit does not wait for a commit
    tallies: dict[str, Counter[str]] = {}
    for match_id, summary_text in summary_texts.items():
        summary = _parse_summary(summary_text)
        if summary and lacks_sums(summary_text):
            with suppress(InputError):
                sums = extract_summary(await read_save_text(transaction, match_id) or "").sums
                transaction.put(SUMMARY_PREFIX + match_id, dump_json(to_json(summary._replace(sums=sums))))
        for key, tally in compute_tallies(summary).items():
            tallies[key] = tallies.get(key, Counter()) + tally
    transaction.clear(TALLY_PREFIX)
    for key, tally in tallies.items():
        transaction.put(TALLY_PREFIX + key, dump_json(tally))
    transaction.put(INDEX_VERSION_KEY, INDEX_VERSION)


async def _update_indexes(
    transaction: Transaction, match_id: str, new_summary: Summary | None, is_repeat: bool, exists: bool
) -> None:
    old_summary = await read_summary(transaction, match_id)
    if new_summary and (
        is_repeat
        or (old_summary and old_summary.is_repeat and old_summary.fingerprint == new_summary.fingerprint)
    ):
        new_summary = new_summary._replace(is_repeat=True)
    transaction.put(SUMMARY_PREFIX + match_id, dump_json(to_json(new_summary)) if exists else None)
    old_keys, new_keys = (
        _get_index_keys(match_id, old_summary),
        _get_index_keys(match_id, new_summary) if exists else [],
    )
    for key in old_keys:
        transaction.put(key, None)
    for key in new_keys:
        transaction.put(key, match_id)
    added, removed = compute_tallies(new_summary), compute_tallies(old_summary)
    if added != removed:
        stored = await read_tallies(transaction, [*added, *removed])
        for key, tally in adjust_tallies(stored, added, removed).items():
            transaction.put(TALLY_PREFIX + key, dump_json(tally) if tally else None)


async def read_save_text(transaction: Transaction, match_id: str) -> str | None:
    return await transaction.get(SAVE_PREFIX + match_id)


async def read_latest_id(transaction: Transaction, address_key: str) -> str | None:
    """Return the ID of the match that was last played at `address_key`."""
    return await transaction.get(get_latest_key(address_key))


async def read_all_summaries(transaction: Transaction) -> dict[str, Summary | None]:
    """Return every match's summary by ID, listed or not. An unreadable match has None."""
    return {
        match_id: _parse_summary(text)
        for match_id, text in (await transaction.scan_prefix(SUMMARY_PREFIX)).items()
    }


async def read_summary(transaction: Transaction, match_id: str) -> Summary | None:
    return _parse_summary(await transaction.get(SUMMARY_PREFIX + match_id))


async def list_summaries(transaction: Transaction, limit: int | None) -> dict[str, Summary | None]:
    """Return the listed summaries by match ID, the latest first. Unreadable matches precede them, as None."""
    match_ids = list((await transaction.scan_prefix(LISTED_PREFIX, limit)).values())
    return await read_summaries(transaction, match_ids)


async def read_summaries(transaction: Transaction, match_ids: Sequence[str]) -> dict[str, Summary | None]:
    texts = await transaction.get_many([SUMMARY_PREFIX + match_id for match_id in match_ids])
    return dict(zip(match_ids, map(_parse_summary, texts), strict=True))


async def find_ids_by_fingerprint(transaction: Transaction, record_fingerprint: str) -> list[str]:
    return list(await transaction.scan_prefix(f"{FINGERPRINT_PREFIX}{record_fingerprint}/"))


async def read_tallies(transaction: Transaction, keys: Sequence[str]) -> Tallies:
    texts = await transaction.get_many([TALLY_PREFIX + key for key in keys])
    return {key: _parse_tally(text) for key, text in zip(keys, texts, strict=True)}


async def read_player_tallies(transaction: Transaction, game: Game, limit: int) -> Tallies:
    """Return the first `limit` tallies for `game`, by player name."""
    texts = await transaction.scan_prefix(f"{TALLY_PREFIX}{PLAYER_PREFIX}{game}/", limit)
    tallies = {name_key: _parse_tally(text) for name_key, text in texts.items()}
    return {get_usual_spelling(tally, name_key): tally for name_key, tally in tallies.items()}


async def read_settings(transaction: Transaction) -> Preferences:
    values: dict[str, Any] = {}
    for name, text in (await transaction.scan_prefix(SETTING_PREFIX)).items():
        with suppress(InputError):
            values[name] = parse_json(text)
    return Preferences(**deserialize_valid_fields(Preferences, values))


async def read_documents(transaction: Transaction) -> Documents:
    return Documents(await transaction.scan_prefix(DOCUMENT_PREFIX))


def _parse_tally(text: str | None) -> Counter[str]:
    return Counter(json.loads(text or "{}"))
