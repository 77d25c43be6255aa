"""The difference between two versions of a match, small enough to save with it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from game.record.history import History
from game.record.stored_keys import StoredKey
from game.rules.dice import RecordedRoll


class Splice(NamedTuple):
    """An edit to the first `cursor` rolls that replaces those from `start` to `stop` with `rolls`."""

    cursor: Annotated[int, StoredKey("cursor")]
    start: Annotated[int, StoredKey("start")]
    stop: Annotated[int, StoredKey("stop")]
    rolls: Annotated[tuple[RecordedRoll, ...], StoredKey("rolls")]
    undone: Annotated[tuple[RecordedRoll, ...], StoredKey("undone")]  # the redoable rolls after the edit
    first: Annotated[int, StoredKey("first")]  # the opening side after the edit

    def apply_to(self, history: History) -> History:
        played = _get_played_rolls(history.with_cursor(self.cursor))
        rolls = (*played[: self.start], *self.rolls, *played[self.stop :])
        setup = history.setup._replace(first=self.first)
        kept_count = self.start if setup == history.setup else 0
        return (
            History(setup, history.throws, kept_count)
            .extended(rolls[kept_count:] + self.undone)
            .with_cursor(len(rolls))
        )


def compute_splice(source: History, target: History) -> Splice:
    old, new = _get_played_rolls(source), _get_played_rolls(target)
    undone = tuple(throw.roll for throw in target.throws[target.cursor :])
    return Splice(len(old), *diff_rolls(old, new), undone, target.setup.first)


def diff_rolls(
    old: tuple[RecordedRoll, ...], new: tuple[RecordedRoll, ...]
) -> tuple[int, int, tuple[RecordedRoll, ...]]:
    """Return `start`, `stop` and `rolls`, such that replacing `old[start:stop]` with `rolls` gives `new`."""
    start = count_common_prefix(old, new)
    suffix_length = count_common_prefix(old[start:][::-1], new[start:][::-1])
    return start, len(old) - suffix_length, new[start : len(new) - suffix_length]


def _get_played_rolls(history: History) -> tuple[RecordedRoll, ...]:
    return tuple(throw.roll for throw in history.played)


def count_common_prefix(first: Sequence[object], second: Sequence[object]) -> int:
    """Return the length of the longest common prefix of `first` and `second`."""
    min_length = min(len(first), len(second))
    return next((index for index in range(min_length) if first[index] != second[index]), min_length)
