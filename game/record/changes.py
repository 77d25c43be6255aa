"""The effects of a correction other than on scores: changed turns, order, throwers and winners."""

from itertools import groupby
from typing import NamedTuple

from game.record.correction import CorrectionDraft, get_turn_key
from game.record.sheet import Turn, group_turns
from game.rules.match import Position, Throw


class TurnChanged(NamedTuple):
    """A turn that has lost or gained rolls."""

    turn: Turn
    dropped: tuple[Throw, ...]
    added: tuple[Throw, ...]


class OrderChanged(NamedTuple):
    """`turn` is the first in its end whose side has changed, from `previous_side`."""

    turn: Turn
    previous_side: int


class TurnsDropped(NamedTuple):
    turns: tuple[Turn, ...]


class WinnerChanged(NamedTuple):
    game: int | None  # None for the match
    previous_winner: int | None
    current_winner: int | None


class ThrowersChanged(NamedTuple):
    """From `turn` on, a team's rotation assigns its rolls to other members."""

    turn: Turn


type Change = TurnChanged | OrderChanged | TurnsDropped | WinnerChanged | ThrowersChanged


def find_changes(draft: CorrectionDraft) -> list[Change]:
    """Return the changes in `draft`, excluding any that depend on its pending rolls."""
    old_turns, new_turns = group_turns(draft.old, draft.start), group_turns(draft.new, draft.start)
    return [
        *_find_order_changes(old_turns, new_turns),
        *_find_turn_changes(draft, old_turns, new_turns),
        *_find_thrower_changes(draft, new_turns),
        *_find_winner_changes(draft, old_turns, new_turns),
    ]


def _get_sheet_cell(turn: Turn) -> tuple[int, int, int]:
    return turn.game, turn.round, turn.side


def _get_roll_indices(turn: Turn) -> range:
    return range(turn.first_roll, turn.first_roll + len(turn.throws))


def _find_order_changes(old_turns: list[Turn], new_turns: list[Turn]) -> list[Change]:
    previous_orders = {
        round_key: [turn.side for turn in group]
        for round_key, group in groupby(old_turns, lambda turn: turn[:2])
    }
    changes: list[Change] = []
    for round_key, group in groupby(new_turns, lambda turn: turn[:2]):
        pairs = zip(group, previous_orders.get(round_key, []), strict=False)
        changes += [
            OrderChanged(turn, previous_side) for turn, previous_side in pairs if turn.side != previous_side
        ][:1]
    return changes


def _find_turn_changes(draft: CorrectionDraft, old_turns: list[Turn], new_turns: list[Turn]) -> list[Change]:
    dropped = set(draft.dropped)
    added = {index for index, origin in enumerate(draft.origins, draft.start) if origin is None}
    unmatched_turns = {_get_sheet_cell(turn): turn for turn in old_turns}
    changes: list[Change] = []
    for turn in new_turns:
        previous_turn = unmatched_turns.pop(_get_sheet_cell(turn), None)
        dropped_throws = (
            tuple(draft.old.throws[index] for index in _get_roll_indices(previous_turn) if index in dropped)
            if previous_turn
            else ()
        )
        added_throws = tuple(draft.new.throws[index] for index in _get_roll_indices(turn) if index in added)
        if dropped_throws or added_throws:
            changes.append(TurnChanged(turn, dropped_throws, added_throws))
    dropped_turns = tuple(turn for turn in unmatched_turns.values() if _get_roll_indices(turn)[-1] in dropped)
    return [*changes, TurnsDropped(dropped_turns)] if dropped_turns else changes


def _find_thrower_changes(draft: CorrectionDraft, new_turns: list[Turn]) -> list[Change]:
    for index, origin in enumerate(draft.origins, draft.start):
        if origin is not None and _get_thrower(draft.old.throws[origin].before) != _get_thrower(
            draft.new.throws[index].before
        ):
            return [ThrowersChanged(turn) for turn in new_turns if index in _get_roll_indices(turn)]
    return []


def _get_thrower(position: Position) -> int | None:
    return None if get_turn_key(position).side is None else position.member


def _find_winner_changes(
    draft: CorrectionDraft, old_turns: list[Turn], new_turns: list[Turn]
) -> list[Change]:
    changes: list[Change] = []
    if draft.old.setup.best_of > 1:
        pending = set(draft.pending)
        previous_winners, current_winners = (
            {turn.game: turn.side for turn in version if turn.is_win} for version in (old_turns, new_turns)
        )
        pending_games = {
            turn.game for turn in old_turns if turn.is_win and _get_roll_indices(turn)[-1] in pending
        }
        resolved_games = sorted({*previous_winners, *current_winners} - pending_games)
        changes += [
            WinnerChanged(game, previous_winners.get(game), current_winners.get(game))
            for game in resolved_games
        ]
    if not draft.pending:
        changes.append(WinnerChanged(None, draft.old.position.winner, draft.new.position.winner))
    return [
        change
        for change in changes
        if isinstance(change, WinnerChanged) and change.previous_winner != change.current_winner
    ]
