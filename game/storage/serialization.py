"""Conversion to and from JSON by type hints. A new field needs only a `StoredKey` and a default."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NamedTuple,
    TypeAliasType,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from game.i18n import _
from game.record.format import replay_record
from game.record.history import History
from game.record.stored_keys import StoredKey
from game.rules.dice import RecordedRoll
from game.rules.errors import InputError
from game.rules.setup import Setup, make_setup, serialize_setup

_SCALARS = (str, int, bool, float, NoneType)
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class StoredField(NamedTuple):
    name: str
    value_type: Any


@cache
def get_stored_fields(record_type: type, unstored: tuple[str, ...] = ()) -> dict[str, StoredField]:
    """Return a NamedTuple's fields by stored key. Only the fields in `unstored` may lack a `StoredKey`."""
    fields = {}
    for name, hint in get_type_hints(record_type, include_extras=True).items():
        match get_args(hint):
            case (value_type, StoredKey(key)):
                fields[key] = StoredField(name, value_type)
            case _ if name not in unstored:
                raise NotImplementedError(f"{record_type.__name__}.{name} has no StoredKey")
    return fields


class CorruptDataError(InputError):
    def __init__(self) -> None:
        super().__init__(_("The save is damaged."))


def dump_json(data: object) -> str:
    return _ENCODER.encode(data)


def to_json(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if type(value) in (tuple, list, frozenset):
        return list(map(to_json, sorted(value) if type(value) is frozenset else value))
    if isinstance(value, Setup):
        return serialize_setup(value)
    if hasattr(value, "_fields"):
        return serialize_fields(value)
    return {str(key): to_json(item) for key, item in value.items()}


def serialize_fields(record: Any, unstored: tuple[str, ...] = ()) -> dict[str, Any]:
    fields = get_stored_fields(record.__class__, unstored)
    return {key: to_json(getattr(record, field.name)) for key, field in fields.items()}


def from_json[T](value_type: type[T], data: object) -> T:
    """A missing field takes its default, and an unknown one is ignored."""
    try:
        return cast(T, _deserialize(value_type, data))
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise CorruptDataError from error


def deserialize_valid_fields(
    record_type: type, data: Mapping[str, object], unstored: tuple[str, ...] = ()
) -> dict[str, Any]:
    """Return the fields of `record_type` that are valid in `data`, by field name."""
    valid_fields = {}
    for key, (name, value_type) in get_stored_fields(record_type, unstored).items():
        with suppress(InputError, KeyError):
            valid_fields[name] = from_json(value_type, data[key])
    return valid_fields


def _deserialize(value_type: Any, data: Any) -> Any:
    if value_type in _SCALARS:
        return float(data) if value_type is float and type(data) is int else _require_type(value_type, data)
    if isinstance(value_type, TypeAliasType):
        return _deserialize(value_type.__value__, data)
    origin, type_arguments = get_origin(value_type), get_args(value_type)
    if value_type in (Any, object):
        return data
    if value_type is Setup:
        return make_setup(_require_type(dict, data))
    if value_type is History:
        history = replay_record(data)
        undone = _deserialize(list[RecordedRoll], data["undone"])
        return history.extended(undone).with_cursor(history.cursor)
    if origin is Literal:
        return type_arguments[type_arguments.index(data)]
    if origin in (Union, UnionType):
        return _deserialize_union(type_arguments, data)
    if origin is tuple and type_arguments[-1] is not ...:
        return tuple(
            _deserialize(item_type, item)
            for item_type, item in zip(type_arguments, _require_type(list, data), strict=True)
        )
    if origin in (tuple, list, frozenset):
        return origin(_deserialize(type_arguments[0], item) for item in _require_type(list, data))
    if origin in (dict, Mapping):
        return {
            type_arguments[0](key): _deserialize(type_arguments[1], item)
            for key, item in _require_type(dict, data).items()
        }
    fields = get_stored_fields(value_type)
    keys = _require_type(dict, data).keys() & fields
    return value_type(**{fields[key].name: _deserialize(fields[key].value_type, data[key]) for key in keys})


def _deserialize_union(value_types: tuple[Any, ...], data: Any) -> Any:
    try:
        return _deserialize(value_types[0], data)
    except TypeError, ValueError:
        if len(value_types) == 1:
            raise
        return _deserialize_union(value_types[1:], data)


def _require_type(value_type: type, data: Any) -> Any:
    if type(data) is not value_type:
        raise TypeError(value_type)
    return data
