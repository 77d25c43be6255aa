"""The record: a match as JSON, used by the autosave, the saved file and the share link."""

import json
from collections.abc import Iterable, Mapping
from itertools import accumulate, repeat
from typing import Any

from game.i18n import N_, _
from game.record.decoding import check_size
from game.record.history import MAX_ROLLS, History, create_roll_limit_error
from game.rules.dice import RecordedRoll
from game.rules.errors import InputError, quote_value
from game.rules.setup import make_setup, serialize_setup

FACES_FORMAT = 1
TOTALS_FORMAT = 2  # adds bare totals, and is written only for a record that has one
MAX_DEPTH = 32
MAX_DIGITS = 20

_INVALID_VALUE_MESSAGES = {
    "format": N_("format must be 1 or 2, not {value}"),
    "setup": N_("setup must be an object, not {value}"),
    "rolls": N_("rolls must be a list, not {value}"),
}
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


class RecordError(InputError):
    """The text or data is not a valid record."""


class NewerFormatError(RecordError):
    """The record's format is greater than `TOTALS_FORMAT`, so only a later release can open it."""


def to_record(history: History) -> dict[str, Any]:
    rolls = [throw.roll for throw in history.played]
    return {"format": get_format(rolls), "setup": serialize_setup(history.setup), "rolls": rolls}


def get_format(rolls: Iterable[RecordedRoll]) -> int:
    """Return the lowest format that can hold `rolls`."""
    return TOTALS_FORMAT if int in map(type, rolls) else FACES_FORMAT


def replay_record(record: object) -> History:
    """Validate and replay `record`. Keys other than "format", "setup" and "rolls" are ignored."""
    if not isinstance(record, dict):
        raise RecordError(
            _("a record is an object with format, setup and rolls, not {value}", value=quote_value(record))
        )
    version = _get_field(record, "format", int)
    if version > TOTALS_FORMAT:
        raise NewerFormatError(
            _("the record is in format {format}, which needs a newer version of Double Six", format=version)
        )
    if version < FACES_FORMAT:
        raise RecordError(_(_INVALID_VALUE_MESSAGES["format"], value=version))
    setup = make_setup(_get_field(record, "setup", dict))
    return History(setup).extended(_validate_rolls(_get_field(record, "rolls", list), version))


def write_record(history: History, extra: Mapping[str, object] | None = None) -> str:
    return json.dumps({**to_record(history), **(extra or {})}, ensure_ascii=False) + "\n"


def read_record(text: str) -> History:
    check_size(text)
    return replay_record(parse_json(text))


def parse_json(text: str) -> object:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise RecordError(_("the record is empty"))
    # Checked before parsing, because a stack overflow is fatal to Pyodide.
    if _measure_depth(text) > MAX_DEPTH:
        raise RecordError(_("the record nests lists and objects more than {most} deep", most=MAX_DEPTH))
    try:
        return json.loads(text, object_pairs_hook=_build_object, parse_int=_parse_integer)
    except json.JSONDecodeError as error:
        raise RecordError(
            _(
                "line {line}, column {column}: the record is not valid JSON",
                line=error.lineno,
                column=error.colno,
            )
        ) from None


def _get_field(record: dict[str, Any], key: str, value_type: type) -> Any:
    if key not in record:
        raise RecordError(_('the record has no "{key}"', key=key))
    if type(record[key]) is not value_type:
        raise RecordError(_(_INVALID_VALUE_MESSAGES[key], value=quote_value(record[key])))
    return record[key]


def _validate_rolls(rolls: list[object], version: int) -> list[RecordedRoll]:
    if len(rolls) > MAX_ROLLS:
        raise RecordError(create_roll_limit_error())
    validated: list[RecordedRoll] = []
    for number, roll in enumerate(rolls, 1):
        if isinstance(roll, list | tuple):
            validated.append(tuple(roll))
        elif type(roll) is int and version == TOTALS_FORMAT:
            validated.append(roll)
        else:
            raise RecordError(
                _(
                    "roll {number} must be a list of faces such as [3, 4], not {value}",
                    number=number,
                    value=quote_value(roll),
                )
            )
    return validated


def _measure_depth(text: str) -> int:
    outside_strings = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    return max(accumulate(map(_DEPTH_CHANGE.get, outside_strings, repeat(0))), default=0)


def _build_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise RecordError(_("the record gives {key} twice", key=quote_value(key)))
        values[key] = value
    return values


def _parse_integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise RecordError(_("the record has a number that is too long: {value}", value=quote_value(digits)))
    return int(digits)
