"""The public builder of a position from scores, such as 40 against 12 with one dart in hand."""

from collections.abc import Iterable

from game.odds.games import GAME_ODDS
from game.odds.position_builders import Situation, check_range
from game.rules.errors import InputError
from game.rules.match import Position
from game.rules.setup import Setup


def position_at(
    setup: Setup,
    scores: Iterable[int],
    side: int = 0,
    in_hand: int = 3,
    *,
    match_points: Iterable[int] = (),
    turn_start: int | None = None,
    not_in: Iterable[int] = (),
    ends_to_go: int = 1,
    windy: bool = False,
) -> Position:
    """Return the position with `side` to throw. In a set match, `scores` are the current set's.

    A bust resets the score to `turn_start`, by default the current score. `ends_to_go` includes the current
    end, which `setup.first` opens. Keywords that are not in `situation_keys(setup)` are ignored.
    """
    keys, sides = situation_keys(setup), range(len(setup.sides))
    situation = Situation(
        tuple(scores),
        side,
        in_hand,
        (tuple(match_points) if "match_points" in keys else ()) or (0,) * len(sides),
        turn_start if "turn_start" in keys else None,
        tuple(not_in) if "not_in" in keys else (),
        ends_to_go,
        windy and "windy" in keys,
    )
    if not len(situation.scores) == len(situation.match_points) == len(sides):
        raise InputError("scores and match_points must list one value for each side")
    check_range("side", [side], sides)
    return GAME_ODDS[setup.game].build_position(setup, situation)


def situation_keys(setup: Setup) -> list[str]:
    """Return the keywords of `position_at` that apply to `setup`."""
    return GAME_ODDS[setup.game].get_situation_keys(setup)
