"""The games written a second time for icepool, sharing no code with `game`.

As icepool's documentation advises, sums use `@`, and a process is a `map` over small states, never over
whole sequences of dice. Each transition is built once and reused.
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise

import icepool
from icepool import Die

BUST = -1
NOT_IN_OFFSET = 2000


def create_die():
    """Return a new d6 on each call, since icepool caches sums on the instance."""
    return Die(range(1, 7))


def get_dart_points(first, second, chart=None):
    """`chart` maps (low die, high die) to points."""
    standard = {1: 2, 2: 12, 3: 18, 4: 24, 5: 30, 6: 50}[first] if first == second else first + second
    return (chart or {}).get((min(first, second), max(first, second)), standard)


def build_dart_die(chart=None):
    return icepool.map(
        lambda first, second: get_dart_points(first, second, chart), create_die(), create_die()
    )


def build_darts_transition(double_out=False, chart=None):
    """Return a function from a score to its die after one turn. NOT_IN_OFFSET marks a side not yet in."""
    one_die = create_die()
    two_dice = icepool.map(
        lambda first, second: (get_dart_points(first, second, chart), first == second),
        create_die(),
        create_die(),
    )
    reaching_zero = Die({0: 1, BUST: 5}) if double_out else 0

    def apply_dart(left, points, is_double):
        if left > NOT_IN_OFFSET:
            return apply_dart(left - NOT_IN_OFFSET, points, is_double) if is_double else left
        return BUST if points == left and double_out and not is_double else max(BUST, left - points)

    @cache
    def throw_dart(left):
        if left <= 0:
            return Die([left])
        if left > 12:
            return two_dice.map(lambda points, is_double: apply_dart(left, points, is_double), star=True)
        return one_die.map(lambda face: reaching_zero if face == left else max(BUST, left - face))

    @cache
    def throw_darts(left, darts):
        return (
            throw_dart(left) if darts == 1 else throw_dart(left).map(throw_darts, darts=darts - 1, star=False)
        )

    return cache(lambda left: throw_darts(left, darts=3).map({BUST: left}))


def build_clock_transition():
    """Return a function from the number of targets left to its die after one turn."""
    total = 2 @ create_die()
    return cache(
        lambda left: Die([left]).map(
            lambda current, rolled: current - (rolled == 13 - current), total, repeat=3
        )
    )


def compute_finishing_chances(transition, start, tail=1e-9):
    """Return the chance of finishing on turn 1, 2, 3..., until at most `tail` remains."""
    state, finished = Die([start]), [0.0]
    while 1 - finished[-1] > tail:
        state = state.map(transition, star=False)
        finished.append(state.quantity(0) / state.denominator())
    return [after - before for before, after in pairwise(finished)]


def compute_opener_chance(transition, start):
    """With two sides the opener wins half of the games that are not level, and all that are."""
    return (1 + sum(chance**2 for chance in compute_finishing_chances(transition, start, tail=1e-9**0.5))) / 2


def compute_unequal_start_chance(transition, start, rival_start):
    """Return the opener's chance from `start` against `rival_start`, within 1e-9."""
    own, rival, wins, unfinished, rival_unfinished = Die([start]), Die([rival_start]), 0.0, 1.0, 1.0
    while unfinished * rival_unfinished > 1e-9:
        own, rival = own.map(transition, star=False), rival.map(transition, star=False)
        previous, unfinished = unfinished, 1 - own.quantity(0) / own.denominator()
        wins += (previous - unfinished) * rival_unfinished
        rival_unfinished = 1 - rival.quantity(0) / rival.denominator()
    return wins


def build_arrow_die(windy=False, bonus=False, chart=None):
    def score_total(total):
        points = max(0, (chart or {}).get(total, total - 2) - windy)
        return points + icepool.Again if bonus and total == 12 else points

    return (
        (2 @ create_die()).map(score_total, again_depth=7) if bonus else (2 @ create_die()).map(score_total)
    )


def build_end_die(wind=False, bonus=False, chart=None):
    calm = 3 @ build_arrow_die(False, bonus, chart)
    return Die([3 @ build_arrow_die(True, bonus, chart), calm], times=[1, 5]) if wind else calm


def build_end_lead_die(wind=False, bonus=False, chart=None):
    """Return the die of one side's points minus the other's, in an end with shared wind."""
    calm, windy = (3 @ build_arrow_die(windy, bonus, chart) for windy in (False, True))
    return Die([windy - windy, calm - calm], times=[1, 5]) if wind else calm - calm


def compute_archer_chance(lead, arrow_count, rival_arrow_count, chart=None):
    """Count a tie as half a win. Cumulative quantities avoid enumerating every pair of scores."""
    arrow_die = build_arrow_die(chart=chart)
    own, rival = arrow_count @ arrow_die, rival_arrow_count @ arrow_die
    doubled_ways = sum(
        ways * (2 * rival.quantity("<", points + lead) + rival.quantity(points + lead))
        for points, ways in own.items()
    )
    return Fraction(doubled_ways, 2 * own.denominator() * rival.denominator())


def build_set_match_die(wind=False, bonus=False, chart=None, head_start=0):
    """Return the die of the final (set count, higher set points, lower set points)."""

    def play_set(set_count, points, rival_points, result):
        if max(points, rival_points) >= 6 or points == rival_points == 5:
            return set_count, points, rival_points
        return set_count + 1, points + 1 + result, rival_points + 1 - result

    final_states = Die([(0, 0, 0)]).map(
        lambda state, result: play_set(*state, result),
        (build_end_lead_die(wind, bonus, chart) + head_start).sign(),
        star=False,
        repeat=5,
    )
    return final_states.map(
        lambda set_count, points, rival_points: (
            set_count,
            max(points, rival_points),
            min(points, rival_points),
        ),
        star=True,
    )
