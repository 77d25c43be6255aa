"""A match in a file or a link: its record, plus a `play` key for its identity and mode."""

from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from game.match.state import Match, Mode
from game.record.format import replay_record, write_record
from game.record.history import History
from game.record.lineage import MAX_LINK_SIZE, MAX_STORED_SIZE, Lineage
from game.record.link import encode_link_fragment
from game.record.stored_keys import StoredKey
from game.storage.serialization import CorruptDataError, from_json, to_json

MAX_ID_LENGTH = 64
MAX_CHANGE_COUNT = 10**9


class MatchIdentity(NamedTuple):
    match_id: Annotated[str, StoredKey("id")] = ""  # empty in a plain record
    lineage: Annotated[Lineage, StoredKey("lineage")] = Lineage()


class SharedMatch(NamedTuple):
    history: History
    identity: MatchIdentity = MatchIdentity()


def _serialize_play(match: Match, history: History, max_lineage_size: int) -> dict[str, object]:
    play: dict[str, object] = {"real_dice": match.mode.real_dice, "computers": match.mode.computers}
    # A record with no rolls is only a setup, so each recipient gets a new match ID.
    if history.cursor:
        play["id"] = match.preview_of or match.id
        if match.lineage != Lineage():
            play["lineage"] = to_json(match.lineage.trim(max_lineage_size))
    return {"play": play}


def serialize_match_file(match: Match) -> str:
    return write_record(match.history, _serialize_play(match, match.history, MAX_STORED_SIZE))


def build_match_fragment(match: Match) -> str:
    """Omit a roll whose sum is still being asked, since opening the link would reveal the answer."""
    history = match.visible_history if match.quiz_state else match.history
    return encode_link_fragment(history, _serialize_play(match, history, MAX_LINK_SIZE))


def parse_shared_match(record: Any) -> tuple[SharedMatch, Mode | None]:
    """Return the match in `record` and its mode, which is None for a plain record."""
    history, identity, mode = replay_record(record), MatchIdentity(), None
    # Other programs may add keys to a record, so a `play` of another shape is ignored.
    with suppress(CorruptDataError):
        mode = from_json(Mode, record.get("play"))
        match_id, lineage = from_json(MatchIdentity, record["play"])
        is_valid_id = match_id.isascii() and match_id.isalnum() and len(match_id) <= MAX_ID_LENGTH
        if is_valid_id and max(lineage.edit_count, lineage.rename_count) < MAX_CHANGE_COUNT:
            identity = MatchIdentity(match_id, lineage.trim(MAX_STORED_SIZE))
    return SharedMatch(history, identity), mode
