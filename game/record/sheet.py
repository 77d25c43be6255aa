"""The score sheet as data: a match's throws, grouped into turns."""

from typing import NamedTuple

from game.record.history import History
from game.rules.match import Throw


class Turn(NamedTuple):
    """One side's turn, or its arrows in one end. A wind die belongs to the turn that it precedes."""

    game: int  # from 0, and always 0 in archery
    round: int  # the row in its game, or the end, from 0; each round of a shoot-off is a further end
    side: int
    first_roll: int  # an index into the history's throws
    throws: tuple[Throw, ...]
    points: int  # 0 for a bust; totals hit in round the clock; never a head start
    score: int  # after the turn: points left, totals hit, or the running total
    is_finished: bool

    @property
    def is_bust(self) -> bool:
        return self.throws[-1].outcome == "bust"

    @property
    def is_win(self) -> bool:
        """Whether it won a game of darts or round the clock."""
        return self.throws[-1].outcome == "won"

    @property
    def is_shoot_off(self) -> bool:
        return self.throws[0].before.shoot_off

    @property
    def darts(self) -> tuple[Throw, ...]:
        """One throw for each dart or arrow: the wind die and the double-out die are left out."""
        return tuple(throw for throw in self.throws if throw.landing)


def group_turns(history: History, since: int = 0) -> list[Turn]:
    """Return the played turns, from the start of the round of roll index `since` (at most the last roll)."""
    throws = history.throws
    start = max(0, min(since, history.cursor - 1))
    while start and _get_round_key(throws[start - 1]) == _get_round_key(throws[start]):
        start -= 1
    played_turns = []
    for stop in range(start + 1, history.cursor + 1):
        if throws[stop - 1].ends_turn or stop == history.cursor:
            played_turns.append(_build_turn(throws[start:stop], start))
            start = stop
    return played_turns


def _get_round_key(throw: Throw) -> tuple[int, int]:
    return throw.before.game_number, throw.before.round


def _build_turn(throws: tuple[Throw, ...], first_roll: int) -> Turn:
    last = throws[-1]
    return Turn(
        *_get_round_key(last),
        last.before.side,
        first_roll,
        throws,
        last.turn_points,
        last.score,
        last.ends_turn,
    )
