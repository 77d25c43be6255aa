"""Rolls, and the types of roll that the rules can require."""

from enum import StrEnum, auto

Roll = tuple[int, ...]
# A roll as a match records it: its faces, or the bare total of two dice whose faces were not entered.
RecordedRoll = Roll | int

FACES = range(1, 7)
ONE_DIE: tuple[Roll, ...] = tuple((face,) for face in FACES)
TWO_DICE: tuple[Roll, ...] = tuple((first, second) for first in FACES for second in FACES)
PAIRS: tuple[Roll, ...] = tuple(roll for roll in TWO_DICE if roll[0] <= roll[1])
TOTALS = range(2, 13)


class RollType(StrEnum):
    TWO_DICE = auto()
    ONE_DIE = auto()
    WIND_DIE = auto()
    DOUBLE_OUT_DIE = auto()


def get_dice_count(due: RollType) -> int:
    return 2 if due is RollType.TWO_DICE else 1


def is_thrown(due: RollType) -> bool:
    """Return whether `due` is a dart or an arrow, rather than the wind die or the double-out die."""
    return due is RollType.TWO_DICE or due is RollType.ONE_DIE


def get_possible_rolls(due: RollType) -> tuple[Roll, ...]:
    """Return every roll of type `due`. All are equally likely."""
    return TWO_DICE if get_dice_count(due) == 2 else ONE_DIE


def get_faces(roll: RecordedRoll) -> Roll:
    """Return the faces of `roll`: an empty tuple for a bare total."""
    return () if isinstance(roll, int) else roll


def get_total(roll: RecordedRoll) -> int:
    return roll if isinstance(roll, int) else sum(roll)


def is_double(roll: RecordedRoll) -> bool:
    """Return whether `roll` has two equal faces. A bare total has no faces."""
    return not isinstance(roll, int) and len(roll) == 2 and roll[0] == roll[1]


def format_roll(roll: RecordedRoll) -> str:
    return str(roll) if isinstance(roll, int) else "-".join(map(str, roll))
