"""Named, typed values such as tournaments. An event stores one by replacing `model.documents`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast

from game.record.format import parse_json
from game.rules.errors import InputError
from game.storage.database import hash_text
from game.storage.serialization import dump_json, from_json, to_json

FORMAT = 1  # of a backup entry or a document file; a record inside one has its own format


@dataclass(frozen=True)
class DocumentType[T]:
    name: str
    value_type: type[T]
    # Raises InputError for a value that has the right fields but is unusable.
    validate: Callable[[T], object] | None = None
    # There is only one document, named "". A restore merges into it, or else leaves it unchanged.
    is_singleton: bool = False
    # merge(base, ours, theirs) must be idempotent, since a journal may be replayed. Between tabs, `theirs` is
    # the stored version and `base` is the last that this tab read, if any. In a restore, `theirs` is the
    # backup's and `base` is None. It raises InputError if the versions cannot be combined.
    merge: Callable[[T | None, T, T], T] | None = None
    # If two tabs changed one field differently, the overwritten version is kept under another name.
    copies_on_conflict: bool = False

    def get_key(self, name: str) -> str:
        return f"{self.name}/{name}"

    def parse(self, text: str) -> T:
        return cast(T, _parse_document(self, text))

    def merge_texts(self, base: str | None, ours: str, theirs: str) -> str | None:
        """Return None if there is no `merge`, or if an input or the result is invalid."""
        if self.merge:
            with suppress(InputError):
                merged = self.merge(self.parse(base) if base else None, self.parse(ours), self.parse(theirs))
                text = dump_json(to_json(merged))
                return ours if self.parse(text) == self.parse(ours) else text
        return None


@lru_cache(maxsize=256)
def _parse_document(document_type: DocumentType[Any], text: str) -> object:
    value = from_json(document_type.value_type, parse_json(text))
    if document_type.validate:
        document_type.validate(value)
    return value


@dataclass(frozen=True)
class Documents:
    """An immutable collection. An invalid document stays in `texts`, but the typed getters omit it."""

    texts: Mapping[str, str] = field(default_factory=dict)

    def get[T](self, document_type: DocumentType[T], name: str = "") -> T | None:
        with suppress(InputError, KeyError):
            return document_type.parse(self.texts[document_type.get_key(name)])
        return None

    def get_all[T](self, document_type: DocumentType[T]) -> dict[str, T]:
        """Return the values of `document_type` by name, sorted by name."""
        names = sorted(self.get_texts(document_type))
        return {name: value for name in names if (value := self.get(document_type, name)) is not None}

    def get_texts(self, document_type: DocumentType[Any]) -> dict[str, str]:
        """Return the JSON texts of `document_type` by name."""
        prefix = document_type.get_key("")
        return {key.removeprefix(prefix): text for key, text in self.texts.items() if key.startswith(prefix)}

    def put[T](self, document_type: DocumentType[T], name: str, value: T) -> Documents:
        return Documents({**self.texts, document_type.get_key(name): dump_json(to_json(value))})

    def remove[T](self, document_type: DocumentType[T], name: str = "") -> Documents:
        removed_key = document_type.get_key(name)
        return Documents({key: text for key, text in self.texts.items() if key != removed_key})


def get_copy_name(name: str, text: str) -> str:
    """Return the name for `text`, a conflicting version of the document `name`."""
    return f"{name}-{hash_text(text)[:6]}"


def serialize_entry(type_name: str, name: str, value: object) -> str:
    """Return one line of a backup, which is also the content of a single document's file."""
    return dump_json({"format": FORMAT, "kind": type_name, "name": name, "value": value})


def serialize_document_file[T](document_type: DocumentType[T], name: str, value: T) -> str:
    return serialize_entry(document_type.name, name, to_json(value)) + "\n"
