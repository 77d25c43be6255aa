"""The stored form of a match: its record, plus the other fields of `Match` and a summary."""

from typing import Any, NamedTuple

from game.match.answers import compute_sums_results
from game.match.state import Match
from game.record.format import get_format, parse_json, to_record
from game.record.history import History
from game.record.lineage import Edit, Lineage
from game.rules.dice import FACES
from game.storage.database import hash_text
from game.storage.serialization import (
    deserialize_valid_fields,
    dump_json,
    from_json,
    serialize_fields,
    to_json,
)
from game.storage.summary import MAX_TIMESTAMP, Summary, build_summary, deserialize_summary

_EXCLUDED_FIELDS = ("id", "history", "preview_of")


class Save(NamedTuple):
    match: Match
    entry: str = ""  # the first die of a roll that is half entered
    text: str | None = None  # the stored JSON, or None if the match is not stored


def serialize_save(save: Save) -> str:
    match, history = save.match, save.match.history
    record = to_record(history)
    record_text, undone = dump_json(record), [throw.roll for throw in history.throws[history.cursor :]]
    other_fields = {
        "undone": undone,
        "match": serialize_fields(match, _EXCLUDED_FIELDS),
        "entry": save.entry,
        "summary": to_json(build_summary(match, hash_text(record_text))),
    }
    # A release that cannot read the undone rolls must report a newer format, not a damaged save.
    if (undone_format := get_format(undone)) > record["format"]:
        record_text = dump_json(record | {"format": undone_format})
    # Joins the two JSON objects, so that the record is usually serialized only once.
    return f"{record_text[:-1]},{dump_json(other_fields)[1:]}"


def parse_save(match_id: str, text: str) -> Save:
    return deserialize_save(match_id, parse_json(text))._replace(text=text)


def deserialize_save(match_id: str, data: Any) -> Save:
    """An invalid field, other than the setup and the rolls, takes its default."""
    history = from_json(History, data)
    match_data = from_json(dict[str, Any], data.get("match"))
    fields = deserialize_valid_fields(Match, match_data, _EXCLUDED_FIELDS)
    match = Match(match_id, history, 0)._replace(**fields)
    if "lineage" not in fields:
        # Release 1.1 stored no lineage, but its corrections lead back to earlier versions too.
        splices = (correction.splice for correction in match.corrections)
        edits = tuple(Edit(splice.cursor, splice.start, splice.stop, splice.rolls) for splice in splices)
        match = match._replace(lineage=Lineage(len(edits), 0, edits))
    entry = data.get("entry")
    return Save(_reset_invalid_fields(match), entry if entry in map(str, FACES) else "")


def extract_summary(text: str) -> Summary:
    """Parse only the summary, which is the last key of `text`, unless it predates `Summary.sums`."""
    summary_text = text.rpartition('"summary":')[2].removesuffix("}")
    summary = deserialize_summary(parse_json(summary_text))
    if lacks_sums(summary_text) and '"right_first_time":' in text:
        return summary._replace(sums=tuple(compute_sums_results(parse_save("", text).match).values()))
    return summary


def lacks_sums(summary_text: str) -> bool:
    return '"sums":' not in summary_text


def _reset_invalid_fields(match: Match) -> Match:
    history, quiz_state = match.history, match.quiz_state
    sides = range(len(history.setup.sides))
    return match._replace(
        started=match.started if 0 <= match.started < MAX_TIMESTAMP else 0,
        mode=match.mode._replace(computers=tuple(side for side in match.mode.computers if side in sides)),
        toss_winner=match.toss_winner if match.toss_winner in sides else None,
        quiz_state=quiz_state if quiz_state and quiz_state.is_valid_for(match.questions) else None,
        answers=tuple(answer for answer in match.answers if 0 <= answer.roll < len(history.throws)),
    )
