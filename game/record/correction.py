"""Correction of a roll. Every later roll stays in its original turn, and so with its original side.

A turn that ends sooner drops its last rolls. If a turn needs a roll that was never made, or a different
number of dice, replay stops until the scorer enters a roll or drops one.
"""

from collections import defaultdict, deque
from typing import NamedTuple

from game.record.history import MAX_ROLLS, History, create_roll_limit_error
from game.rules.dice import RecordedRoll, RollType, get_dice_count, is_thrown
from game.rules.match import Position, Throw, play_roll


class TurnKey(NamedTuple):
    """Identifies a turn on the score sheet. `side` is None for a wind die, which applies to a whole end."""

    game: int
    round: int
    side: int | None


def get_turn_key(position: Position) -> TurnKey:
    side = None if position.due is RollType.WIND_DIE else position.side
    return TurnKey(position.game_number, position.round, side)


class CorrectionDraft(NamedTuple):
    """A correction in progress. Rolls of `old` are identified by their index in it."""

    old: History
    start: int  # the index of the first roll that may differ
    new: History
    origins: tuple[int | None, ...]  # the index in `old` of each roll from `start` on; None if inserted
    pending: tuple[int, ...]  # the rolls of `old` that are not yet replayed or dropped

    @property
    def conflicting_index(self) -> int | None:
        """The index in `old` of the roll that the next roll would replace, or None if the turn has none."""
        position = self.new.position
        key = get_turn_key(position)
        candidates = (index for index in self.pending if get_turn_key(self.old.throws[index].before) == key)
        return next(
            (index for index in candidates if _is_same_roll_category(self.old.throws[index], position)), None
        )

    @property
    def dropped(self) -> tuple[int, ...]:
        kept = {*self.origins, *self.pending}
        return tuple(index for index in range(self.start, self.old.cursor) if index not in kept)

    def replace_roll(self, roll: RecordedRoll) -> CorrectionDraft:
        origin = self.conflicting_index
        return self._remove_pending(origin)._append_roll(roll, origin)._replay_pending()

    def insert_roll(self, roll: RecordedRoll) -> CorrectionDraft:
        return self._append_roll(roll, None)._replay_pending()

    def remove_roll(self) -> CorrectionDraft:
        return self._remove_pending(self.conflicting_index)._replay_pending()

    def drop_pending_rolls(self) -> CorrectionDraft:
        return self._replace(pending=())

    def to_history(self) -> History:
        """Return the corrected history. Undone rolls stay redoable while each falls in its original turn."""
        throws, position = list(self.new.played), self.new.position
        for throw in self.old.throws[self.old.cursor : self.old.cursor + MAX_ROLLS - len(throws)]:
            if position.winner is not None or get_turn_key(throw.before) != get_turn_key(position):
                break
            if not _can_replay(throw, position):
                break
            throws.append(play_roll(position, throw.roll))
            position = throws[-1].after
        return self.new._replace(throws=tuple(throws))

    def _remove_pending(self, origin: int | None) -> CorrectionDraft:
        return self._replace(pending=tuple(index for index in self.pending if index != origin))

    def _append_roll(self, roll: RecordedRoll, origin: int | None) -> CorrectionDraft:
        return self._replace(new=self.new.extended([roll]), origins=(*self.origins, origin))

    def _replay_pending(self) -> CorrectionDraft:
        """Replay each turn's pending rolls, until one is missing or has the wrong number of dice."""
        old_throws = self.old.throws
        queues: defaultdict[TurnKey, deque[int]] = defaultdict(deque)
        for index in self.pending:
            queues[get_turn_key(old_throws[index].before)].append(index)
        throws, origins, position = list(self.new.played), list(self.origins), self.new.position
        while position.winner is None:
            queue = queues[get_turn_key(position)]
            while queue and is_thrown(position.due) and not is_thrown(old_throws[queue[0]].before.due):
                queue.popleft()
            if not queue or not _can_replay(old_throws[queue[0]], position):
                break
            throws.append(play_roll(position, old_throws[queue[0]].roll))
            origins.append(queue.popleft())
            position = throws[-1].after
        if len(throws) > MAX_ROLLS:
            raise create_roll_limit_error()
        new = History(self.new.setup, tuple(throws), len(throws))
        pending = sorted(index for key in _get_remaining_keys(queues, new) for index in queues[key])
        return CorrectionDraft(self.old, self.start, new, tuple(origins), tuple(pending))


def create_correction_draft(history: History, index: int) -> CorrectionDraft:
    before = History(history.setup, history.throws[:index], index)
    return CorrectionDraft(history, index, before, (), tuple(range(index, history.cursor)))


def _is_same_roll_category(throw: Throw, position: Position) -> bool:
    """Whether both rolls are thrown or neither is: a dart is never replayed as a double-out die."""
    return is_thrown(throw.before.due) == is_thrown(position.due)


def _can_replay(throw: Throw, position: Position) -> bool:
    has_same_dice_count = get_dice_count(throw.before.due) == get_dice_count(position.due)
    return _is_same_roll_category(throw, position) and has_same_dice_count


def _get_remaining_keys(queues: dict[TurnKey, deque[int]], history: History) -> list[TurnKey]:
    """Return the keys of `queues` whose turns are in progress or not yet reached in `history`."""
    if history.position.winner is not None:
        return []
    current_key = get_turn_key(history.position)
    finished_keys = set()
    for throw in reversed(history.played):
        key = get_turn_key(throw.before)
        if key[:2] != current_key[:2]:
            break
        finished_keys.add(key)
    return [
        key
        for key in queues
        if key == current_key or (key[:2] >= current_key[:2] and key not in finished_keys)
    ]
