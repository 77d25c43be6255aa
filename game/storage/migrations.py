"""Migration of the data that release 1.0 kept in localStorage.

Its matches stay there until they are deleted here, since every copy of the site on a host shared them.
"""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count, islice
from typing import Any

from game.classroom.lists.inference import infer_selection
from game.classroom.lists.selection import get_selected_names, join_name_cells
from game.classroom.lists.table import parse_class_table
from game.classroom.plan import Plan
from game.classroom.register import Register, normalize_names
from game.classroom.tournaments.fixtures import build_fixture_key
from game.classroom.tournaments.tournament import Tournament
from game.classroom.tournaments.validation import check_tournament
from game.match.state import Answer, Mode
from game.record.format import parse_json
from game.rules.errors import InputError
from game.rules.setup import make_setup
from game.storage import repository
from game.storage.database import LocalStore, Transaction, hash_text
from game.storage.document_types import LAST_SETUP, PLAN, REGISTER, TOURNAMENTS, SetupChoices
from game.storage.documents import DocumentType
from game.storage.repository import DOCUMENT_PREFIX, SETTING_PREFIX
from game.storage.saves import Save, deserialize_save, serialize_save
from game.storage.serialization import CorruptDataError, dump_json, get_stored_fields, to_json
from game.storage.summary import compute_fingerprint
from game.storage.versions import reconcile_match
from game.sums.quiz import QuizState

LEGACY_MATCH_PREFIX = "double-six:match:"
LEGACY_LATEST_PREFIX = "double-six:latest:"
LEGACY_SETTING_PREFIX = "double-six:preference:"
IMPORTED_PREFIX = "imported/"  # + the fingerprint of a key and its text
CHECKSUM_KEY = "imported-all"  # of localStorage, as of the last complete migration
BATCH_SIZE = 8


def parse_legacy_save(match_id: str, text: str) -> Save:
    save: Any = parse_json(text)
    try:
        play = save.get("play", {"undone": []})
        match_fields = play and {
            **play,
            "mode": play,
            "asking": play.get("asking")
            and dict(zip(get_stored_fields(QuizState), play["asking"], strict=False)),
            "answers": [
                dict(zip(get_stored_fields(Answer), answer, strict=False))
                for answer in play.get("answers", ())
            ],
            "typed_rolls": len(save.get("rolls", ())) + len(play["undone"]) if play.get("real_dice") else 0,
        }
        return deserialize_save(match_id, save | {"undone": play["undone"], "match": match_fields})
    except (AttributeError, LookupError, TypeError) as error:
        raise CorruptDataError from error


class Migration:
    def __init__(self, local_storage: LocalStore) -> None:
        self._local_storage = local_storage
        self._checksum = ""
        self._replaced_keys: set[str] = set()
        self.pending_matches: dict[str, str] = {}  # the texts of the matches still to import, by ID

    async def begin(self, transaction: Transaction) -> None:
        """Import everything but the matches. This runs at every start, as an old tab may have saved more."""
        local_json = self._local_storage.dump_json()
        self._checksum = str(zlib.crc32(local_json.encode(errors="replace")))
        if "double-six:" not in local_json or await transaction.get(CHECKSUM_KEY) == self._checksum:
            return
        imported = await transaction.scan_prefix(IMPORTED_PREFIX)
        for key, text in json.loads(local_json).items():
            if (
                not key.startswith((LEGACY_MATCH_PREFIX, LEGACY_LATEST_PREFIX, LEGACY_SETTING_PREFIX))
                or hash_text(key + text) in imported
            ):
                continue
            if key.startswith(LEGACY_MATCH_PREFIX):
                self.pending_matches[key.removeprefix(LEGACY_MATCH_PREFIX)] = text
                continue
            if key.startswith(LEGACY_LATEST_PREFIX):
                transaction.put(repository.get_latest_key(key.removeprefix(LEGACY_LATEST_PREFIX)), text)
            else:
                self._import_setting(transaction, key, text)
            transaction.put(IMPORTED_PREFIX + hash_text(key + text), "")
        if not self.pending_matches:
            transaction.put(CHECKSUM_KEY, self._checksum)

    def _import_setting(self, transaction: Transaction, key: str, text: str) -> None:
        name = key.removeprefix(LEGACY_SETTING_PREFIX)
        if name not in _CONVERTERS_BY_SETTING:
            transaction.put(SETTING_PREFIX + name, text)
            return
        for document_type, convert in _CONVERTERS_BY_SETTING[name]:
            self._replaced_keys.add(key)
            with suppress(InputError):
                if (value := convert(str(parse_json(text)))) is not None:
                    document_key = document_type.get_key(
                        "" if document_type.is_singleton else "first-release"
                    )
                    transaction.put(DOCUMENT_PREFIX + document_key, dump_json(to_json(value)))

    def remove_replaced_settings(self) -> None:
        """Call once their documents are committed. The old class list may contain birth dates."""
        while self._replaced_keys:
            self._local_storage.put(self._replaced_keys.pop(), None)

    async def import_match(self, transaction: Transaction, match_id: str) -> None:
        text = self.pending_matches.get(match_id)
        if text is None or await transaction.get(marker := _get_marker_key(match_id, text)) is not None:
            return
        transaction.put(marker, "")
        try:
            save = parse_legacy_save(match_id, text)
        except InputError:
            await reconcile_match(transaction, match_id, text, None)
            return
        # Release 1.0 stored a duplicate each time that a file or link was opened, and counted them once.
        duplicate_ids = await repository.find_ids_by_fingerprint(
            transaction, compute_fingerprint(save.match.history)
        )
        is_repeat = bool(duplicate_ids) and match_id not in duplicate_ids
        await reconcile_match(transaction, match_id, serialize_save(save), None, is_repeat)

    async def import_batch(self, transaction: Transaction) -> list[str]:
        batch_ids = list(self.pending_matches)[:BATCH_SIZE]
        for match_id in batch_ids:
            await self.import_match(transaction, match_id)
        if len(batch_ids) == len(self.pending_matches):
            transaction.put(CHECKSUM_KEY, self._checksum)
        return batch_ids

    def mark_imported(self, match_ids: list[str]) -> None:
        for match_id in match_ids:
            self.pending_matches.pop(match_id, None)

    def delete_legacy_matches(self, match_id: str | None) -> None:
        """Remove one match, or all if `match_id` is None, and their address keys, which may hold names."""
        for key, text in json.loads(self._local_storage.dump_json()).items():
            owner_id = text if key.startswith(LEGACY_LATEST_PREFIX) else key.removeprefix(LEGACY_MATCH_PREFIX)
            if key.startswith((LEGACY_MATCH_PREFIX, LEGACY_LATEST_PREFIX)) and match_id in (None, owner_id):
                self._local_storage.put(key, None)
                self.pending_matches.pop(owner_id, None)


def _get_marker_key(match_id: str, text: str) -> str:
    return IMPORTED_PREFIX + hash_text(LEGACY_MATCH_PREFIX + match_id + text)


_CONVERSION_ERRORS = (TypeError, ValueError, LookupError, AttributeError)


def convert_legacy_register(setting: str) -> Register | None:
    """Keep only the names, and none of the other pasted columns."""
    with suppress(*_CONVERSION_ERRORS):
        text, absent, _grouping, matches, _started, _is_open = _parse_fields(setting)
        drawn_names = [name for sides in matches for side in sides for name in side]
        known_names = list(dict.fromkeys([*drawn_names, *absent]))
        names = _extract_names(text, known_names) or normalize_names(known_names)
        return Register(absent=tuple(absent)).with_names(names) if names else None
    return None


def convert_legacy_plan(setting: str) -> Plan | None:
    with suppress(*_CONVERSION_ERRORS):
        grouping_type, number = _parse_fields(setting)[2].split()
        return (
            Plan("match", team_count=int(number)) if grouping_type == "teams" else Plan("round", int(number))
        )
    return None


def convert_legacy_draw(setting: str) -> Tournament | None:
    with suppress(*_CONVERSION_ERRORS):
        _text, _absent, _grouping, matches, started, _is_open = _parse_fields(setting)
        entrants = tuple(tuple(side) for sides in matches for side in sides)
        entrant_indices = count()
        pairings = tuple(tuple(islice(entrant_indices, len(sides))) for sides in matches)
        # Release 1.0 recorded which matches had started, but not their IDs.
        started_fixtures = {
            build_fixture_key(0, pairings[number]): "" for number in started if number < len(pairings)
        }
        tournament = Tournament(
            "round" if len(pairings) > 1 else "match", entrants, (pairings,), matches=started_fixtures
        )
        check_tournament(tournament)
        return tournament
    return None


def _convert_legacy_setup(setting: str) -> SetupChoices | None:
    with suppress(*_CONVERSION_ERRORS):
        data: Any = parse_json(setting)
        real_dice, computers, work_it_out = data["manner"]
        return SetupChoices(
            make_setup(data["setup"]), Mode(bool(real_dice), tuple(computers), bool(work_it_out))
        )
    return None


# The settings of release 1.0 that are now documents.
_CONVERTERS_BY_SETTING: dict[str, list[tuple[DocumentType[Any], Callable[[str], object]]]] = {
    "classroom": [
        (REGISTER, convert_legacy_register),
        (PLAN, convert_legacy_plan),
        (TOURNAMENTS, convert_legacy_draw),
    ],
    "last_setup": [(LAST_SETUP, _convert_legacy_setup)],
}


def _parse_fields(setting: str) -> Any:
    return parse_json(setting)


def _extract_names(text: str, known_names: list[str]) -> tuple[str, ...]:
    """A row that is now detected as a title is kept if its name is in `known_names`."""
    with suppress(InputError):
        table = parse_class_table(text)
        selection = infer_selection(table).selection
        skipped = frozenset(
            row
            for row in selection.skipped_rows
            if join_name_cells(table, row, selection.blocks[0]) not in known_names
        )
        return get_selected_names(table, selection._replace(skipped_rows=skipped))
    return ()
