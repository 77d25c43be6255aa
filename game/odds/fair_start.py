"""The search for the head starts that give a target win chance."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.odds.chances import Chances
from game.odds.games import GAME_ODDS
from game.odds.live import get_possible_openers, solve_opening
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.options import OPTIONS
from game.rules.setup import Setup
from game.rules.sides import get_order_from, replace_at

type HeadStart = tuple[int, ...]

# Game strength only approximates match order, so this many candidates around the bisection are also tried.
_SEARCH_RADIUS = 3
_MAX_PASSES = 4
_TOLERANCE = 1e-9


class FairStart(NamedTuple):
    """Both fields are indexed by side."""

    head_start: HeadStart
    chances: Chances


def fair_start(setup: Setup, side: int, wanted: float, toss: bool = False) -> FairStart:
    """Return the head start that brings `side`'s chance nearest to `wanted`. Other sides keep theirs.

    If `side`'s chance exceeds `wanted` with no head start, the other sides' head starts increase instead.
    """
    return run_to_completion(solve_fair_start(setup, side, wanted, toss))


def even_start(setup: Setup) -> FairStart:
    """Return the integer head starts that best cancel the advantage of throwing early."""
    return run_to_completion(solve_even_start(setup))


@resumable_cache(4)
def solve_fair_start(setup: Setup, side: int, wanted: float, toss: bool = False) -> Sliced[FairStart]:
    if not 0 <= wanted <= 1:
        raise ValueError(f"a chance is from 0 to 1, not {wanted}")
    strengths = yield from _solve_strengths(setup, side, toss)
    current = tuple(map(setup.get_head_start, range(len(setup.sides))))
    minimum = replace_at(current, side, min(strengths))

    def compute_residual(chances: Chances) -> float:
        return chances[side] - wanted

    if compute_residual((yield from _solve_candidate(setup, minimum, toss)).chances) <= _TOLERANCE:
        return (
            yield from _solve_nearest(
                setup, _list_candidates(current, side, strengths), compute_residual, toss
            )
        )
    increased = (
        replace_at(tuple(start + increment for start in current), side, minimum[side])
        for increment in range(max(strengths) + 1)
    )
    allowed = [starts for starts in increased if all(start in strengths for start in starts)]
    rival = (side + 1) % len(current)
    strengths = yield from _solve_strengths(setup._replace(head_start=minimum), rival, toss)
    allowed.sort(key=lambda starts: -strengths[starts[rival]])
    return (yield from _solve_nearest(setup, allowed, compute_residual, toss))


@resumable_cache(4)
def solve_even_start(setup: Setup) -> Sliced[FairStart]:
    side_count, minimum = len(setup.sides), min((yield from _solve_strengths(setup, 0, False)))
    result = yield from _solve_candidate(setup, (minimum,) * side_count, False)
    # Usually the opener, but in a best-of match a later opener can have the highest chance.
    favourite = result.chances.index(max(result.chances))
    for _ in range(_MAX_PASSES if side_count > 2 else 1):
        previous = result
        for side in reversed(get_order_from(favourite, side_count)[1:]):
            if abs(result.chances[side] - result.chances[favourite]) > _TOLERANCE:
                strengths = yield from _solve_strengths(
                    setup._replace(head_start=result.head_start), side, False
                )
                candidates = _list_candidates(result.head_start, side, strengths)
                result = yield from _solve_nearest(
                    setup, candidates, partial(_compute_lead, side, favourite), False
                )
        if result == previous:
            break
    return result


def _compute_lead(side: int, rival: int, chances: Chances) -> float:
    return chances[side] - chances[rival]


def _solve_strengths(setup: Setup, side: int, toss: bool) -> Sliced[dict[int, float]]:
    allowed = OPTIONS["head_start"].get_allowed_values(setup)
    return GAME_ODDS[setup.game].solve_strengths(setup, side, allowed, get_possible_openers(setup, toss))


def _list_candidates(current: HeadStart, side: int, strengths: dict[int, float]) -> list[HeadStart]:
    """Return copies of `current` with each head start for `side`, in ascending order of strength."""
    return [replace_at(current, side, start) for start in sorted(strengths, key=strengths.__getitem__)]


def _solve_nearest(
    setup: Setup, candidates: Sequence[HeadStart], compute_residual: Callable[[Chances], float], toss: bool
) -> Sliced[FairStart]:
    """Return the candidate whose residual is nearest to zero. `candidates` ascend by residual."""
    results: dict[int, FairStart] = {}
    low, high = 0, len(candidates)
    while low < high:
        middle = (low + high) // 2
        results[middle] = yield from _solve_candidate(setup, candidates[middle], toss)
        low, high = (
            (middle + 1, high) if compute_residual(results[middle].chances) < -_TOLERANCE else (low, middle)
        )
    for index in range(max(0, low - _SEARCH_RADIUS), min(len(candidates), low + _SEARCH_RADIUS)):
        if index not in results:
            results[index] = yield from _solve_candidate(setup, candidates[index], toss)
    min_residual = min(abs(compute_residual(result.chances)) for result in results.values())
    nearest = (
        result
        for result in results.values()
        if abs(compute_residual(result.chances)) <= min_residual + _TOLERANCE
    )
    return min(nearest, key=lambda result: sum(result.head_start))


def _solve_candidate(setup: Setup, head_start: HeadStart, toss: bool) -> Sliced[FairStart]:
    return FairStart(head_start, (yield from solve_opening(setup._replace(head_start=head_start), toss)))
