"""The odds of a match of archery, before its first roll."""

from collections import defaultdict
from typing import NamedTuple

from game.odds.arrow_totals import WAYS, compute_windy_end_chances, count_windy_ways, get_arrow_totals
from game.odds.distribution import Distribution, mix_distributions
from game.odds.highest_total import solve_no_tie_chance
from game.odds.packing import unpack_integers
from game.odds.shoot_chances import solve_final_set_scores
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.arrows import ARROWS_PER_END
from game.rules.setup import Setup


class SetEnding(NamedTuple):
    """A final score of a set match, with the higher `set_points` first. Equal points mean a shoot-off."""

    sets: int
    set_points: tuple[int, int]
    chance: float

    @property
    def shoot_off(self) -> bool:
        return self.set_points[0] == self.set_points[1]


class ShootOdds(NamedTuple):
    """Points are one side's, without any head start. A set match has `set_endings` and no `total`."""

    arrow: Distribution  # one roll, without any extra arrow that it earns
    end: Distribution
    total: Distribution | None
    shoot_off: float
    set_endings: tuple[SetEnding, ...] = ()


def shoot_odds(setup: Setup) -> ShootOdds:
    return run_to_completion(solve_shoot(setup))


@resumable_cache(4)
def solve_shoot(setup: Setup) -> Sliced[ShootOdds]:
    arrow, end = get_arrow_distribution(setup), (yield from _solve_points(setup, 1))
    if setup.sets:
        endings = yield from _solve_set_endings(setup)
        shoot_off_chance = sum(ending.chance for ending in endings if ending.shoot_off)
        return ShootOdds(arrow, end, None, shoot_off_chance, endings)
    total = yield from _solve_points(setup, setup.ends)
    return ShootOdds(arrow, end, total, (yield from _solve_tie_chance(setup)))


def get_arrow_distribution(setup: Setup) -> Distribution:
    """One roll's points on the setup's chart, allowing for the chance of wind."""
    return _compute_points_in_shared_wind(setup, 1)


def match_total(setup: Setup) -> Distribution:
    """Return one side's points over `setup.ends` ends."""
    return run_to_completion(_solve_points(setup, setup.ends))


def _compute_points_in_shared_wind(setup: Setup, arrow_count: int) -> Distribution:
    weights = enumerate(count_windy_ways(1 if setup.wind else 0))
    return mix_distributions(
        [(weight, _compute_arrow_points(setup, bool(windy)).times(arrow_count)) for windy, weight in weights]
    )


def _compute_arrow_points(setup: Setup, windy: bool) -> Distribution:
    outcomes = get_arrow_totals(setup.chart, False).get_arrow_outcomes(windy)
    ways = unpack_integers(outcomes.packed_final_ways)[outcomes.min_points :]
    return Distribution(outcomes.min_points, ways.tolist(), WAYS)


def _solve_points(setup: Setup, end_count: int) -> Sliced[Distribution]:
    if not setup.bonus and not setup.wind:
        return _compute_arrow_points(setup, False).times(ARROWS_PER_END * end_count)
    if not setup.bonus:
        return _compute_points_in_shared_wind(setup, ARROWS_PER_END).times(end_count)
    totals, components = get_arrow_totals(setup.chart, True), []
    for windy, weight in enumerate(count_windy_ways(end_count if setup.wind else 0)):
        total = yield from totals.solve_total((end_count - windy) * ARROWS_PER_END, windy * ARROWS_PER_END)
        distribution = Distribution(
            total.low, unpack_integers(total.packed), total.denominator, is_exact=False
        )
        components.append((weight, distribution))
    return mix_distributions(components)


def _solve_tie_chance(setup: Setup) -> Sliced[float]:
    totals, tie = get_arrow_totals(setup.chart, setup.bonus), 0.0
    head_starts = list(map(setup.get_head_start, range(len(setup.sides))))
    for windy, chance in enumerate(
        compute_windy_end_chances(setup.ends if setup.wind else 0) if head_starts[1:] else ()
    ):
        total = yield from totals.solve_total((setup.ends - windy) * ARROWS_PER_END, windy * ARROWS_PER_END)
        tie += chance * (1 - (yield from solve_no_tie_chance([(start, total) for start in head_starts])))
    lowest, highest = totals.get_arrow_outcomes(False)[:2]
    *_, second, first = sorted([0, *head_starts])
    can_tie = first - second <= setup.ends * ARROWS_PER_END * (highest - lowest)
    return max(tie, 0.0) if can_tie else 0.0


def _solve_set_endings(setup: Setup) -> Sliced[tuple[SetEnding, ...]]:
    merged: dict[tuple[int, int, int], float] = defaultdict(float)
    for (sets, points), chance in (yield from solve_final_set_scores(setup)).items():
        merged[sets, max(points), min(points)] += chance
    endings = (SetEnding(sets, (high, low), chance) for (sets, high, low), chance in merged.items() if chance)
    return tuple(sorted(endings, key=lambda ending: (ending.sets, [-points for points in ending.set_points])))
