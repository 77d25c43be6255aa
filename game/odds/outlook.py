"""The possible outcomes of the darts or arrows left in the current turn."""

from functools import lru_cache
from typing import NamedTuple

from game.odds.chances import clamp_chances
from game.odds.shoot_chances import compute_remaining_bounds, get_shoot_totals, get_wind_chances
from game.odds.slices import run_to_completion
from game.rules.arrows import add_set_points, is_set_match_over
from game.rules.countdown import AWAITS_DOUBLE, BUST, Countdown, get_remaining
from game.rules.dart_ways import WAYS, count_dart_ways, count_double_out_ways
from game.rules.dice import ONE_DIE, TWO_DICE, Roll, get_possible_rolls
from game.rules.race import Race
from game.rules.shoot import Shoot


class TurnOutlook(NamedTuple):
    """With double out, `finishing` includes the roll that reaches zero, which must then be matched."""

    finish_chance: float
    finishing: tuple[Roll, ...]
    busting: tuple[Roll, ...]


class WinRequirement(NamedTuple):
    """`points` is 0 if the side already has enough. `is_decisive` means that no rival has arrows left."""

    points: int
    arrows: int
    chance: float
    is_decisive: bool
    wins_match: bool = True  # False if only the rival can win the match in this set


@lru_cache(2)  # the hint and the announcement both ask
def turn_outlook(race: Race) -> TurnOutlook:
    """Return the chance to finish with the darts in hand, and the next rolls that finish or bust."""
    state = race.states[race.side]
    if race.winner is not None or _is_out_of_range(race.countdown, state, race.in_hand):
        return TurnOutlook(0.0, (), ())
    if race.awaits_double:
        chance = (WAYS - count_double_out_ways(state).bust) / WAYS
    else:
        chance = _count_finishing_ways(race.countdown, state, race.in_hand) / WAYS**race.in_hand
    outcomes = [(roll, race.compute_next_state(roll)) for roll in get_possible_rolls(race.due)]
    return TurnOutlook(
        chance,
        tuple(roll for roll, next_state in outcomes if next_state in (0, AWAITS_DOUBLE)),
        tuple(roll for roll, next_state in outcomes if next_state == BUST),
    )


@lru_cache(1024)
def _count_finishing_ways(countdown: Countdown, state: int, dart_count: int) -> int:
    if not state:
        return int(WAYS**dart_count)
    if _is_out_of_range(countdown, state, dart_count):
        return 0
    moves = count_dart_ways(countdown, state).list_transitions(state)
    return sum(
        ways * _count_finishing_ways(countdown, next_state, dart_count - 1) for next_state, ways in moves
    )


def _is_out_of_range(countdown: Countdown, state: int, dart_count: int) -> bool:
    """Return whether `dart_count` of the best darts would still leave points."""
    return get_remaining(state) > dart_count * _get_max_dart_points(countdown)


@lru_cache(4)
def _get_max_dart_points(countdown: Countdown) -> int:
    return max(countdown.get_landing(roll).points for roll in ONE_DIE + TWO_DICE)


def needed_to_win(shoot: Shoot) -> WinRequirement | None:
    """Return what `shoot.side` needs to beat its best rival, or None if this end cannot decide the match."""
    side, setup = shoot.side, shoot.setup
    rivals = [other for other in shoot.order if other != side]
    if shoot.winner is not None or not rivals:
        return None
    is_decisive = shoot.order_index == len(rivals)
    scores, margin, wins_match = shoot.end_scores, 1, True
    if setup.sets and not shoot.shoot_off:
        wins_match = _is_match_won_by_set(shoot, side, 1)
        if not wins_match and not _is_match_won_by_set(shoot, rivals[0], 1):
            return None
        if is_decisive and _is_match_won_by_set(shoot, side, 0):
            margin = 0
    elif not shoot.shoot_off:
        if shoot.end + 1 < setup.ends:
            return None
        scores = shoot.scores
    points = max(0, max(scores[rival] for rival in rivals) + margin - scores[side])
    return WinRequirement(
        points, shoot.arrows_left, _compute_chance_at_least(shoot, points), is_decisive, wins_match
    )


def _is_match_won_by_set(shoot: Shoot, side: int, margin: int) -> bool:
    set_points = add_set_points(shoot.match_points, -margin if side else margin)
    return is_set_match_over(set_points) and set_points[side] > set_points[1 - side]


def _compute_chance_at_least(shoot: Shoot, points: int) -> float:
    arrow_count, totals, chance = shoot.arrows_left, get_shoot_totals(shoot), 0.0
    for windy, wind_chance in get_wind_chances(shoot):
        calm_count = 0 if windy else arrow_count
        chance += wind_chance * run_to_completion(
            totals.solve_total(calm_count, arrow_count - calm_count)
        ).compute_chance_at_least(points)
    min_points = arrow_count * min(
        totals.get_arrow_outcomes(windy).min_points for windy, _ in get_wind_chances(shoot)
    )
    return clamp_chances(
        (chance, 1 - chance), (points <= compute_remaining_bounds(shoot, shoot.side)[1], points > min_points)
    )[0]
