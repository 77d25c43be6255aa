"""A match as its setup and its rolls. Undo and redo move a cursor over the rolls."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.i18n import _, format_number
from game.rules.dice import RecordedRoll
from game.rules.errors import RollError
from game.rules.match import Position, Throw, create_opening_position, play_roll
from game.rules.setup import Setup, Side, changed

MAX_ROLLS = 50_000


def create_roll_limit_error() -> RollError:
    return RollError(_("a match holds at most {count} rolls", count=format_number(MAX_ROLLS)))


class History(NamedTuple):
    """The throws before `cursor` are played; those after it are undone and can be redone."""

    setup: Setup
    throws: tuple[Throw, ...] = ()
    cursor: int = 0

    @property
    def position(self) -> Position:
        return self.throws[self.cursor - 1].after if self.cursor else create_opening_position(self.setup)

    @property
    def played(self) -> tuple[Throw, ...]:
        return self.throws[: self.cursor]

    @property
    def last_throw(self) -> Throw | None:
        return self.throws[self.cursor - 1] if self.cursor else None

    @property
    def undone_roll(self) -> RecordedRoll | None:
        """The roll that redo would play."""
        return self.throws[self.cursor].roll if self.cursor < len(self.throws) else None

    def with_cursor(self, cursor: int) -> History:
        return self._replace(cursor=max(0, min(cursor, len(self.throws))))

    def with_names(self, sides: Sequence[Side], team_names: Sequence[str] = ()) -> History:
        """Return the same rolls, played and undone, with new names for the same number of `sides`."""
        setup = changed(self.setup, sides=sides, team_names=team_names)
        return History(setup).extended(throw.roll for throw in self.throws).with_cursor(self.cursor)

    def extended(self, rolls: Iterable[RecordedRoll]) -> History:
        """Play `rolls` from the cursor, discarding any undone rolls."""
        throws = list(self.played)
        position = self.position
        try:
            for roll in rolls:
                if len(throws) == MAX_ROLLS:
                    raise create_roll_limit_error()
                throws.append(play_roll(position, roll))
                position = throws[-1].after
        except RollError as error:
            raise RollError(_("roll {number}: {cause}", number=len(throws) + 1, cause=error)) from None
        return History(self.setup, tuple(throws), len(throws))
