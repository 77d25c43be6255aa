"""Win chances in archery, where the sides' totals are independent given the shared wind."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from game.odds.arrow_totals import WAYS, ArrowTotals, compute_windy_end_chances, get_arrow_totals
from game.odds.chances import TAIL_PROBABILITY, Chances, clamp_chances
from game.odds.highest_total import ScoreProjection, compute_win_and_tie_chances, solve_highest_chances
from game.odds.slices import Sliced, resumable_cache
from game.rules.arrows import ARROWS_PER_END, add_set_points, is_set_match_over
from game.rules.setup import Setup
from game.rules.shoot import Shoot, create_shoot

# Side 0's lead when it wins, ties or loses a set.
_SET_LEADS = (1, 0, -1)


def solve_shoot_chances(shoot: Shoot, tail: float) -> Sliced[Chances]:
    if shoot.shoot_off:
        return _solve_top_scorer(shoot, shoot.end_scores, 0, tail)
    if shoot.setup.sets:
        return _solve_set_match(shoot)
    return _solve_top_scorer(shoot, shoot.scores, shoot.setup.ends - shoot.end - 1, tail)


def solve_shoot_opening(setup: Setup, openers: Sequence[int]) -> Sliced[Chances]:
    """`openers` is unused, because the shooting order does not affect the chances."""
    return solve_shoot_chances(create_shoot(setup), TAIL_PROBABILITY)


def solve_shoot_strengths(
    setup: Setup, side: int, head_starts: Sequence[int], openers: Sequence[int]
) -> Sliced[dict[int, float]]:
    yield
    return {head_start: head_start for head_start in head_starts}


def solve_shoot_rolls(setup: Setup) -> Sliced[float]:
    mean_ends: float = setup.ends
    if setup.sets:
        mean_ends = sum(
            set_count * chance
            for (set_count, _), chance in (yield from solve_final_set_scores(setup)).items()
        )
    extra_points = get_arrow_totals(setup.chart, setup.bonus).get_arrow_outcomes(False).extra_points
    return mean_ends * (len(setup.sides) * ARROWS_PER_END * WAYS / (WAYS - len(extra_points)) + setup.wind)


def get_shoot_totals(shoot: Shoot) -> ArrowTotals:
    return get_arrow_totals(shoot.setup.chart, shoot.has_bonus)


def count_arrows_in_hand(shoot: Shoot, side: int) -> int:
    """Return the number of arrows that `side` has left in the current end."""
    order_index = shoot.order.index(side)
    if order_index == shoot.order_index:
        return shoot.arrows_left
    return 0 if order_index < shoot.order_index else shoot.arrows_per_side


def get_wind_chances(shoot: Shoot) -> list[tuple[bool, float]]:
    """Return the (is windy, chance) pairs for the current end."""
    return (
        list(zip((False, True), compute_windy_end_chances(1), strict=True))
        if shoot.awaits_wind
        else [(shoot.windy, 1.0)]
    )


def compute_remaining_bounds(shoot: Shoot, side: int, later_end_count: int = 0) -> tuple[int, float]:
    """Return the minimum and maximum points left for `side`, assuming calm, which gives the widest range."""
    totals, minimum, maximum = get_shoot_totals(shoot), 0, 0.0
    for windy, count in (
        (shoot.windy, count_arrows_in_hand(shoot, side)),
        (False, later_end_count * ARROWS_PER_END),
    ):
        if count:
            arrow = totals.get_arrow_outcomes(windy)
            minimum, maximum = minimum + count * arrow.min_points, maximum + count * arrow.max_points
    return minimum, maximum


def _solve_top_scorer(
    shoot: Shoot, scores: tuple[int, ...], later_end_count: int, tail: float
) -> Sliced[Chances]:
    bounds = {side: compute_remaining_bounds(shoot, side, later_end_count) for side in shoot.order}
    guaranteed_score = max(scores[side] + minimum for side, (minimum, _) in bounds.items())
    possible = [
        side in bounds and score + bounds[side][1] >= guaranteed_score for side, score in enumerate(scores)
    ]
    sides = [side for side in shoot.order if possible[side]]
    chances = [0.0] * len(scores)
    scenarios = _list_wind_scenarios(shoot, later_end_count, tail) if len(sides) > 1 else []
    for windy_now, windy_later, chance in scenarios:
        entries = yield from _solve_entries(
            shoot, scores, sides, windy_now, later_end_count - windy_later, windy_later
        )
        shares = yield from solve_highest_chances(entries, tail / len(scenarios) / chance)
        for side, share in zip(sides, shares, strict=True):
            chances[side] += chance * share
        yield
    return clamp_chances(chances, possible)


def _list_wind_scenarios(shoot: Shoot, later_end_count: int, tail: float) -> list[tuple[bool, int, float]]:
    """Return the (current end is windy, later windy end count, chance) triples that are not negligible."""
    if not shoot.setup.wind:
        return [(False, 0, 1.0)]
    if shoot.awaits_wind:
        # Every side has the whole end to shoot, so it matters only how many ends are windy, not which.
        counts = enumerate(compute_windy_end_chances(later_end_count + 1))
        scenarios = [(count > 0, max(0, count - 1), chance) for count, chance in counts]
    else:
        counts = enumerate(compute_windy_end_chances(later_end_count))
        scenarios = [(shoot.windy, count, chance) for count, chance in counts]
    return [scenario for scenario in scenarios if scenario[-1] > tail / len(scenarios)]


def _solve_entries(
    shoot: Shoot,
    scores: tuple[int, ...],
    sides: Sequence[int],
    windy_now: bool,
    calm_end_count: int,
    windy_end_count: int,
) -> Sliced[list[ScoreProjection]]:
    calm_count, windy_count = calm_end_count * ARROWS_PER_END, windy_end_count * ARROWS_PER_END
    entries = []
    for side in sides:
        in_hand = count_arrows_in_hand(shoot, side)
        arrow_counts = (
            (calm_count, windy_count + in_hand) if windy_now else (calm_count + in_hand, windy_count)
        )
        entries.append((scores[side], (yield from get_shoot_totals(shoot).solve_total(*arrow_counts))))
    return entries


def _solve_set_match(shoot: Shoot) -> Sliced[Chances]:
    current_set = yield from _solve_set(shoot)
    new_set = yield from _solve_new_set(shoot.setup)
    chances = _compute_chances_in_set(shoot.match_points, current_set, new_set)
    return clamp_chances(chances, [chance > 0 for chance in chances])


@resumable_cache(4)
def _solve_new_set(setup: Setup) -> Sliced[Chances]:
    """Return the chance of each of _SET_LEADS before a set's first roll."""
    return _solve_set(create_shoot(setup))


def solve_final_set_scores(setup: Setup) -> Sliced[dict[tuple[int, tuple[int, int]], float]]:
    """Return the chance of each final (set count, set points by side)."""
    lead_chances = yield from _solve_new_set(setup)
    endings: dict[tuple[int, tuple[int, int]], float] = {}
    tallies, set_count = {(0, 0): 1.0}, 0
    while tallies:
        next_tallies: dict[tuple[int, int], float] = defaultdict(float)
        for points, chance in tallies.items():
            for lead, lead_chance in zip(_SET_LEADS, lead_chances, strict=True):
                next_tallies[add_set_points(points, lead)] += chance * lead_chance
        set_count += 1
        endings |= {
            (set_count, points): next_tallies.pop(points)
            for points in list(filter(is_set_match_over, next_tallies))
        }
        tallies = next_tallies
    return endings


def _solve_set(shoot: Shoot) -> Sliced[Chances]:
    won = tied = 0.0
    for windy, chance in get_wind_chances(shoot):
        ahead, level = compute_win_and_tie_chances(
            *(yield from _solve_entries(shoot, shoot.end_scores, (0, 1), windy, 0, 0))
        )
        won, tied = won + chance * ahead, tied + chance * level
    lead = shoot.end_scores[0] - shoot.end_scores[1]
    (own_min, own_max), (rival_min, rival_max) = (
        compute_remaining_bounds(shoot, 0),
        compute_remaining_bounds(shoot, 1),
    )
    max_lead, min_lead = lead + own_max - rival_min, lead + own_min - rival_max
    return clamp_chances((won, tied, 1 - won - tied), (max_lead > 0, min_lead <= 0 <= max_lead, min_lead < 0))


def _compute_chances_in_set(set_points: tuple[int, ...], current_set: Chances, new_set: Chances) -> Chances:
    chances_by_lead = [
        _compute_chances_between_sets(add_set_points(set_points, lead), new_set) for lead in _SET_LEADS
    ]
    return tuple(
        sum(
            chance * next_chances[side]
            for chance, next_chances in zip(current_set, chances_by_lead, strict=True)
        )
        for side in (0, 1)
    )


@lru_cache(128)
def _compute_chances_between_sets(set_points: tuple[int, int], new_set: Chances) -> Chances:
    if not is_set_match_over(set_points):
        return _compute_chances_in_set(set_points, new_set, new_set)
    leading = [points == max(set_points) for points in set_points]
    return tuple(leads / sum(leading) for leads in leading)
