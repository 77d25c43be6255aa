"""The registry of each game's odds functions."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from game.odds import match_turns, position_builders, race_chances, shoot_chances
from game.odds.chances import Chances
from game.odds.slices import Sliced
from game.rules.dice import Roll, is_double
from game.rules.match import Position
from game.rules.race import Race
from game.rules.setup import Game, Setup
from game.rules.shoot import Shoot


class GameOdds(NamedTuple):
    """An `Any` parameter is a position of the entry's own game."""

    # (unfinished position, maximum truncated probability)
    solve_chances: Callable[[Any, float], Sliced[Chances]]
    # (setup, equally likely openers), before the first roll.
    solve_opening: Callable[[Setup, Sequence[int]], Sliced[Chances]]
    # (setup, side, head starts, openers): a sort key for each finishable head start; higher is stronger.
    solve_strengths: Callable[[Setup, int, Sequence[int], Sequence[int]], Sliced[dict[int, float]]]
    solve_mean_rolls: Callable[[Setup], Sliced[float]]
    solve_match_turns: Callable[[Setup], Sliced[match_turns.TurnChances]]  # for two sides
    build_position: Callable[[Setup, position_builders.Situation], Position]
    get_situation_keys: Callable[[Setup], list[str]]
    # For `luck`: a roll's value, and a key that is equal for positions where all roll values are equal.
    get_roll_value: Callable[[Any, Roll], int]
    get_roll_value_key: Callable[[Any], Hashable]


def _get_dart_value(race: Race, roll: Roll) -> int:
    return race.countdown.get_landing(roll).points if race.is_in(race.side) or is_double(roll) else 0


def _get_step_value(position: Race | Shoot, roll: Roll) -> int:
    return position.step(roll).points


_DARTS = GameOdds(
    race_chances.solve_race_chances,
    race_chances.solve_race_opening,
    race_chances.solve_race_strengths,
    race_chances.solve_race_rolls,
    match_turns.solve_race_turns,
    position_builders.build_race_position,
    position_builders.get_race_keys,
    _get_dart_value,
    lambda race: (race.due, race.is_in(race.side)),
)
GAME_ODDS: dict[Game, GameOdds] = {
    "darts": _DARTS,
    "clock": _DARTS._replace(
        get_situation_keys=position_builders.get_best_of_keys,
        get_roll_value=_get_step_value,
        get_roll_value_key=lambda race: race.states[race.side],
    ),
    "archery": GameOdds(
        shoot_chances.solve_shoot_chances,
        shoot_chances.solve_shoot_opening,
        shoot_chances.solve_shoot_strengths,
        shoot_chances.solve_shoot_rolls,
        match_turns.solve_shoot_turns,
        position_builders.build_shoot_position,
        position_builders.get_shoot_keys,
        _get_step_value,
        lambda shoot: shoot.windy,
    ),
}
