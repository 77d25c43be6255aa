"""A match's earlier versions, used to classify another copy as older, newer or divergent."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, NamedTuple

from game.record.history import History
from game.record.splice import diff_rolls
from game.record.stored_keys import StoredKey
from game.rules.dice import RecordedRoll
from game.rules.setup import Setup

# Sizes are in rolls. An edit's other fields take about as much JSON as EDIT_OVERHEAD rolls.
EDIT_OVERHEAD = 10
MAX_STORED_SIZE = 3000
MAX_LINK_SIZE = 100


class Edit(NamedTuple):
    """To reverse it, keep the first `length` rolls, and replace those from `start` to `stop` with `rolls`."""

    length: Annotated[int, StoredKey("length")]
    start: Annotated[int, StoredKey("start")]
    stop: Annotated[int, StoredKey("stop")]
    rolls: Annotated[tuple[RecordedRoll, ...], StoredKey("rolls")]


class Lineage(NamedTuple):
    """An edit is any change to the rolls or the opener, other than appending a roll or moving the cursor."""

    edit_count: Annotated[int, StoredKey("edit_count")] = 0
    rename_count: Annotated[int, StoredKey("rename_count")] = 0
    edits: Annotated[tuple[Edit, ...], StoredKey("edits")] = ()  # the most recent ones, oldest first

    def record_change(self, old: History, new: History) -> Lineage:
        if new.setup == old.setup and new.throws[: len(old.throws)] == old.throws:
            return self
        lineage = self
        if (new.setup.sides, new.setup.team_names) != (old.setup.sides, old.setup.team_names):
            lineage = lineage._replace(rename_count=self.rename_count + 1)
        old_rolls, new_rolls = get_all_rolls(old), get_all_rolls(new)
        if new.setup.first == old.setup.first and new_rolls[: len(old_rolls)] == old_rolls:
            return lineage
        edits = (*self.edits, Edit(len(new_rolls), *diff_rolls(new_rolls, old_rolls)))
        return lineage._replace(edit_count=self.edit_count + 1, edits=edits).trim(MAX_STORED_SIZE)

    def trim(self, max_size: int) -> Lineage:
        sizes = accumulate(EDIT_OVERHEAD + len(edit.rolls) for edit in reversed(self.edits))
        dropped_count = sum(size > max_size for size in sizes)
        return self._replace(edits=self.edits[dropped_count:])

    def iter_versions(self, history: History) -> Iterator[tuple[RecordedRoll, ...]]:
        """Yield the rolls of `history`, and then the rolls as they were before each edit."""
        rolls = get_all_rolls(history)
        yield rolls
        for edit in reversed(self.edits):
            rolls = (*rolls[: edit.start], *edit.rolls, *rolls[edit.stop : edit.length])
            yield rolls

    def is_ancestor(self, candidate: History, history: History) -> bool:
        """Whether `history`, whose lineage this is, has or once had every roll of `candidate`."""
        rolls = get_all_rolls(candidate)
        if rolls and _get_rules(candidate.setup) != _get_rules(history.setup):
            return False
        return any(version[: len(rolls)] == rolls for version in self.iter_versions(history))


def get_all_rolls(history: History) -> tuple[RecordedRoll, ...]:
    """Return the rolls of `history`, both played and undone."""
    return tuple(throw.roll for throw in history.throws)


def _get_rules(setup: Setup) -> Setup:
    return setup._replace(sides=((),) * len(setup.sides), team_names=(), first=0)
