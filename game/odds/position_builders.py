"""Each game's builder of a position from a `Situation`, without a roll history."""

from collections.abc import Sequence
from typing import NamedTuple

from game.i18n import _
from game.odds.finishing import solve_turn_table
from game.odds.race_chances import create_opening_race, get_max_state
from game.odds.slices import run_to_completion
from game.rules.arrows import ARROWS_PER_END, SET_POINTS_PER_SET, is_set_match_over
from game.rules.countdown import DARTS_PER_TURN, NOT_IN, get_remaining
from game.rules.errors import InputError
from game.rules.option_types import validate_number
from game.rules.race import Race, count_games_to_win
from game.rules.setup import Setup
from game.rules.shoot import Shoot, create_shoot, start_end
from game.rules.sides import get_order_from, replace_at

_MAX_ARCHERY_POINTS = 9999


class Situation(NamedTuple):
    scores: tuple[int, ...]
    side: int
    in_hand: int
    match_points: tuple[int, ...]
    turn_start: int | None
    not_in: tuple[int, ...]
    ends_to_go: int
    windy: bool


def get_best_of_keys(setup: Setup) -> list[str]:
    return ["match_points"] if setup.best_of > 1 else []


def get_race_keys(setup: Setup) -> list[str]:
    return [*get_best_of_keys(setup), "turn_start", *(["not_in"] if setup.double_in else [])]


def get_shoot_keys(setup: Setup) -> list[str]:
    return ["match_points" if setup.sets else "ends_to_go", *(["windy"] if setup.wind else [])]


def build_race_position(setup: Setup, situation: Situation) -> Race:
    race, side = create_opening_race(setup), situation.side
    left_by_score = {
        race.countdown.get_score(left): left for left in range(1, get_remaining(get_max_state(race)) + 1)
    }
    score_range = range(min(left_by_score), max(left_by_score) + 1)
    check_range(_("Score"), situation.scores, score_range)
    check_range(_("In hand"), [situation.in_hand], range(1, DARTS_PER_TURN + 1))
    check_range(_("Games"), situation.match_points, range(count_games_to_win(setup)))
    states = tuple(
        left_by_score[score] + (NOT_IN if index in situation.not_in else 0)
        for index, score in enumerate(situation.scores)
    )
    state_before_turn, darts_thrown = states[side], DARTS_PER_TURN - situation.in_hand
    if situation.turn_start is not None and darts_thrown and side not in situation.not_in:
        check_range(
            _("Score when the turn began"), [situation.turn_start], range(states[side], score_range.stop)
        )
        state_before_turn = situation.turn_start
    table = run_to_completion(solve_turn_table(race.countdown, max(*states, state_before_turn)))
    turn_start_states = replace_at(states, side, state_before_turn)
    table.extend_to(states[side])
    for state in (*turn_start_states, *table.count_outcomes(states[side], situation.in_hand)[0]):
        table.validate_state(state)
    return race._replace(
        states=states,
        match_points=situation.match_points,
        side=side,
        state_before_turn=state_before_turn,
        darts_thrown=darts_thrown,
    )


def build_shoot_position(setup: Setup, situation: Situation) -> Shoot:
    check_range(_("Score"), situation.scores, range(_MAX_ARCHERY_POINTS + 1))
    check_range(_("In hand"), [situation.in_hand], range(1, ARROWS_PER_END + 1))
    shoot = create_shoot(setup)._replace(match_points=situation.match_points)
    if setup.sets:
        set_count, remainder = divmod(sum(situation.match_points), SET_POINTS_PER_SET)
        if remainder or min(situation.match_points) < 0 or is_set_match_over(situation.match_points):
            raise InputError(_("No set is played at those set points."))
        shoot = start_end(shoot, set_count)._replace(end_scores=situation.scores)
    else:
        check_range(_("Ends to go"), [situation.ends_to_go], range(1, setup.ends + 1))
        shoot = start_end(shoot._replace(scores=situation.scores), setup.ends - situation.ends_to_go)
    order = get_order_from(setup.first, len(setup.sides))
    has_begun = situation.side != setup.first or situation.in_hand < ARROWS_PER_END
    return shoot._replace(
        order=order,
        order_index=order.index(situation.side),
        arrows_left=situation.in_hand,
        windy=situation.windy,
        awaits_wind=setup.wind and not has_begun and not situation.windy,
    )


def check_range(name: str, values: Sequence[object], allowed: range) -> None:
    for value in values:
        validate_number(name, value, allowed)
