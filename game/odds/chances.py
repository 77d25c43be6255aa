"""The `Chances` type, its tolerances, and the clamp that reserves 0 and 1 for certain outcomes."""

from collections.abc import Iterable, Sequence

type Chances = tuple[float, ...]

# The maximum probability that one calculation loses by truncating an infinite tail.
TAIL_PROBABILITY = 1e-12
_MIN_CHANCE = 1e-15


def clamp_chances(estimates: Iterable[float], possible: Sequence[bool]) -> Chances:
    """Clamp `estimates` of exclusive, exhaustive outcomes, so that only `possible` yields 0 or 1."""
    if sum(possible) == 1:
        return tuple(map(float, possible))
    return tuple(
        min(max(estimate, _MIN_CHANCE), 1 - _MIN_CHANCE) if is_possible else 0.0
        for estimate, is_possible in zip(estimates, possible, strict=True)
    )


def average_chances(cases: Sequence[Sequence[float]]) -> list[float]:
    """Return each side's mean chance over equally likely `cases`."""
    return [sum(side_chances) / len(cases) for side_chances in zip(*cases, strict=True)]
