"""The class register: the pupils' names, absences and levels of sums."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from game.i18n import _, format_number
from game.record.splice import count_common_prefix
from game.record.stored_keys import StoredKey
from game.rules.errors import InputError
from game.rules.names import MAX_MEMBERS, MAX_NAME_LENGTH, MAX_SIDES, get_name_key, validate_name
from game.sums.levels import Level

MAX_NAMES = MAX_SIDES * MAX_MEMBERS
# A merge keeps every name, even past MAX_NAMES. The class screen shows the limit until some are removed.
MAX_STORED_NAMES = 10 * MAX_NAMES
MAX_FULL_NAME_LENGTH = 3 * MAX_NAME_LENGTH  # longer text is refused, not shortened


class Register(NamedTuple):
    names: Annotated[tuple[str, ...], StoredKey("names")] = ()
    absent: Annotated[tuple[str, ...], StoredKey("absent")] = ()
    levels: Annotated[Mapping[str, Level], StoredKey("levels")] = {}  # by name; a pupil may have none

    @property
    def present(self) -> list[str]:
        return [name for name in self.names if name not in self.absent]

    def with_names(self, names: Sequence[str]) -> Register:
        absent_keys = set(map(get_name_key, self.absent))
        levels = {get_name_key(name): level for name, level in self.levels.items()}
        keys = {name: get_name_key(name) for name in names}
        return Register(
            tuple(names),
            tuple(name for name, key in keys.items() if key in absent_keys),
            {name: levels[key] for name, key in keys.items() if key in levels},
        )

    def with_presence(self, name: str, is_present: bool) -> Register:
        absent = {*self.absent} - {name} if is_present else {*self.absent, name}
        return self._replace(absent=tuple(other for other in self.names if other in absent))

    def rename_pupils(self, new_names: Mapping[str, str]) -> Register:
        return Register(
            tuple(new_names.get(name, name) for name in self.names),
            tuple(new_names.get(name, name) for name in self.absent),
            {new_names.get(name, name): level for name, level in self.levels.items()},
        )


def check_register(register: Register) -> None:
    if len(register.names) > MAX_STORED_NAMES:
        raise create_name_limit_error()
    for name in register.names:
        normalize_name(name)


def merge_registers(base: Register | None, ours: Register, theirs: Register) -> Register:
    """Apply the changes that `ours` and `theirs` each made to `base`.

    Without `base`, as when a backup is restored, `theirs` only adds the pupils and levels that `ours` lacks.
    """
    if base is None:
        keys = set(map(get_name_key, ours.names))
        added = theirs.with_names([name for name in theirs.names if get_name_key(name) not in keys])
        levels = {**theirs.levels, **ours.levels}
        base, theirs = ours, Register(ours.names + added.names, ours.absent + added.absent, levels)
    names = _merge_names(base.names, ours.names, theirs.names)
    changed_levels = {name: level for name, level in ours.levels.items() if level != base.levels.get(name)}
    absent = _merge_names(base.absent, ours.absent, theirs.absent)
    return Register((), absent, {**ours.levels, **theirs.levels, **changed_levels}).with_names(names)


def _merge_names(base: tuple[str, ...], ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    """A name added in `theirs` follows its predecessor there, so a name being typed in `ours` stays last."""
    if base in (ours, theirs):
        return theirs if ours == base else ours
    merged = [name for name in ours if name in theirs or name not in base]
    keys = [get_name_key(name) for name in merged]
    index = 0
    for name in theirs:
        key = get_name_key(name)
        if key in keys:
            index = keys.index(key) + 1
        elif name not in base:
            merged.insert(index, name)
            keys.insert(index, key)
            index += 1
    return tuple(merged)


def create_name_limit_error() -> InputError:
    return InputError(_("A class list holds at most {limit} names.", limit=format_number(MAX_NAMES)))


def normalize_name(text: str) -> str:
    if not text.strip():
        raise InputError(_("Type a name."))
    return validate_name(" ".join(text.split()))


def shorten_name(name: str) -> str:
    """Drop middle words, the last of them first, until `name` fits `MAX_NAME_LENGTH`. Then truncate it."""
    if len(name) > MAX_FULL_NAME_LENGTH:
        return name
    words = name.split()
    while len(words) > 2 and len(" ".join(words)) > MAX_NAME_LENGTH:
        del words[-2]
    return " ".join(words)[:MAX_NAME_LENGTH]


def check_is_new(name: str, names: Sequence[str]) -> None:
    if get_name_key(name) in map(get_name_key, names):
        raise InputError(_("{name} is already on the list.", name=name))


def normalize_names(names: Sequence[str]) -> tuple[str, ...]:
    """Return `names` normalized and made distinct: a second "Ann" becomes "Ann (2)"."""
    if len(names) > MAX_NAMES:
        raise create_name_limit_error()
    names = [normalize_name(name) for name in names]
    used_keys = {get_name_key(name) for name in names}
    seen_keys = set()
    distinct = []
    for name in names:
        candidate, count = name, 1
        while get_name_key(name) in seen_keys and get_name_key(candidate) in used_keys:
            count += 1
            suffix = f" ({count})"
            candidate = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        seen_keys.add(get_name_key(name))
        used_keys.add(get_name_key(candidate))
        distinct.append(candidate)
    return tuple(distinct)


def find_respellings(previous: Sequence[str], current: Sequence[str]) -> dict[str, str]:
    """Map each name in `previous` to its corrected spelling at the same index in `current`.

    The result is empty if over a quarter of the names changed, which indicates a different class.
    """
    removed = [name for name in previous if name not in current]
    inserted = [name for name in current if name not in previous]
    if len(removed) != len(inserted) or len(removed) > max(1, len(previous) // 4):
        return {}
    pairs = zip(removed, inserted, strict=True)
    return {
        old: new
        for old, new in pairs
        if previous.index(old) == current.index(new) and _is_respelling(old, new)
    }


def _is_respelling(old: str, new: str) -> bool:
    """Whether `new` is `old` with one run of letters inserted or deleted, or at most two changed.

    Any other edit is a different pupil, who must not inherit the results of `old`.
    """
    shorter, longer = sorted((get_name_key(old), get_name_key(new)), key=len)
    start = count_common_prefix(shorter, longer)
    common_length = start + count_common_prefix(shorter[start:][::-1], longer[::-1])
    return common_length >= 2 and (common_length == len(shorter) or common_length >= len(longer) - 2)
