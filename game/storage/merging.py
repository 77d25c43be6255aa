"""Three-way merges of nested values, for state that two tabs can change concurrently."""

from collections.abc import Mapping
from typing import Any

from game.rules.setup import Setup

ABSENT = object()  # the value of a key that a version lacks


def merge_values[T](base: T, newer: T, older: T) -> T:
    """Combine the changes that `newer` and `older` made to `base`. Where both changed a field, `newer` wins.

    Tuples of one length and mappings merge by item. A `Setup` is one value, since its options depend on
    each other.
    """
    versions: tuple[Any, ...] = (base, newer, older)
    if newer == base or older == base or isinstance(newer, Setup):
        return older if newer == base else newer
    merged: Any = newer
    if all(isinstance(version, Mapping) for version in versions):
        keys = [*versions[1], *versions[2]]
        items = {key: merge_values(*(version.get(key) for version in versions)) for key in keys}
        merged = {key: value for key, value in items.items() if value is not None}
    elif all(isinstance(version, tuple) for version in versions) and len(set(map(len, versions))) == 1:
        merged = getattr(newer, "_make", tuple)(map(merge_values, *versions))
    result: T = merged
    return result


def merge_json(base: object, ours: object, theirs: object) -> object:
    """Combine the changes to parsed JSON objects, key by key. Where both changed a key, `ours` wins."""
    if ours == base:
        return theirs
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return ours
    versions = (base if isinstance(base, dict) else {}, ours, theirs)
    fields = {key: merge_json(*(version.get(key, ABSENT) for version in versions)) for key in theirs | ours}
    return {key: value for key, value in fields.items() if value is not ABSENT}
