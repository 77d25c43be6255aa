"""The interface shared by darts and round the clock: each side counts down to zero, three rolls a turn.

A side's *state* is its remaining count, plus NOT_IN while it still needs to double in.
No roll therefore leads to a higher state.
"""

from typing import NamedTuple, Protocol

from game.rules.chart import Landing
from game.rules.dice import Roll, RollType, is_double
from game.rules.setup_fields import Setup

DARTS_PER_TURN = 3
NOT_IN = 10_000

# Sentinels that a roll can return instead of a state.
BUST = -1
AWAITS_DOUBLE = -2


class Dart(NamedTuple):
    """The properties of a roll that a countdown may depend on."""

    points: int
    dice_count: int
    is_double: bool


class Countdown(Protocol):
    """One side's state machine. Both the match and the odds use only these methods."""

    def get_start_state(self, setup: Setup, side: int) -> int:
        """Return the state in which `side` begins every game."""

    def get_roll_type(self, state: int) -> RollType: ...

    def apply_dart(self, state: int, dart: Dart) -> int:
        """Return the next state, BUST or AWAITS_DOUBLE."""

    def get_landing(self, roll: Roll) -> Landing: ...

    def get_score(self, left: int) -> int:
        """Return the scoreboard value for a remaining count of `left`."""

    def __hash__(self) -> int: ...


def create_dart(countdown: Countdown, roll: Roll) -> Dart:
    return Dart(countdown.get_landing(roll).points, len(roll), is_double(roll))


def get_remaining(state: int) -> int:
    return state % NOT_IN


def resolve_double_out(left: int, roll: Roll) -> int:
    """Return 0 if the double-out die `roll` matches the previous die, which showed `left`, else BUST."""
    return 0 if roll[0] == left else BUST
