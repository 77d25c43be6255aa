"""The interface to a match of any game: its opening position, and the step that applies a roll.

Every position has `setup`, `side`, `member`, `due`, `in_hand`, `scores`, `match_points`, `standing` (which
of those two decides the match), `game_number`, `round`, `shoot_off`, `windy`, `is_in(side)` and `winner`.

Every throw has `before`, `roll`, `after`, `outcome`, `ends_turn`, and:
- `landing`, which is None for the wind die and the double-out die;
- `points`, the roll's points, and `turn_points`, the same for the turn so far (both 0 for a bust);
- `score`, the thrower's score before any new game resets it.
"""

from game.i18n import N_, _
from game.rules.dice import FACES, RecordedRoll, Roll, RollType, format_roll, get_dice_count
from game.rules.errors import RollError, quote_value
from game.rules.games import GAMES
from game.rules.race import Race, RaceThrow
from game.rules.setup_fields import Setup
from game.rules.shoot import Shoot, Shot
from game.rules.totals import resolve_roll

Position = Race | Shoot
Throw = RaceThrow | Shot

_WRONG_DICE_COUNT_MESSAGES = {
    RollType.TWO_DICE: N_("{roll} is one die, but the rules want two dice here"),
    RollType.ONE_DIE: N_("{roll} is two dice, but the rules want one die here"),
    RollType.WIND_DIE: N_("{roll} is two dice, but the rules want the wind die here"),
    RollType.DOUBLE_OUT_DIE: N_("{roll} is two dice, but the rules want the double-out die here"),
}


def create_opening_position(setup: Setup) -> Position:
    return GAMES[setup.game].create_opening_position(setup)


def play_roll(position: Position, roll: RecordedRoll) -> Throw:
    """Validate and apply `roll`. The next position is the result's `after`."""
    if position.winner is not None:
        raise RollError(_("the match has already ended"))
    if isinstance(roll, int):
        if position.due is not RollType.TWO_DICE:
            raise RollError(_("{total} is a total of two dice, but the rules want one die here", total=roll))
        return position.step(resolve_roll(position.setup, roll))._replace(roll=roll)
    _validate_faces(position, roll)
    return position.step(roll)


def get_thrower_name(position: Position) -> str:
    """Return the name of the player or team member who rolls next."""
    return position.setup.sides[position.side][position.member]


def _validate_faces(position: Position, roll: Roll) -> None:
    for face in roll:
        if type(face) is not int or face not in FACES:
            raise RollError(_("{face} is not a face of a die, which shows 1 to 6", face=quote_value(face)))
    if len(roll) not in (1, 2):
        raise RollError(_("a roll is one die or two dice, not {count}", count=len(roll)))
    if len(roll) != get_dice_count(position.due):
        raise RollError(_(_WRONG_DICE_COUNT_MESSAGES[position.due], roll=format_roll(roll)))
