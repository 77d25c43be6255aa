"""Operations on sides: order of play, leaders, and copies of per-side tuples with one item changed."""

from collections.abc import Iterable, Sequence

from game.rules.setup_fields import Setup


def get_opener(setup: Setup, index: int) -> int:
    """Return the side that opens the game or end at `index`. The opener rotates."""
    return (setup.first + index) % len(setup.sides)


def get_order_from(side: int, side_count: int) -> tuple[int, ...]:
    return (*range(side, side_count), *range(side))


def find_leaders(scores: Sequence[int], candidates: Iterable[int]) -> tuple[int, ...]:
    """Return the `candidates` that tie for the highest of `scores`, in their given order."""
    sides = tuple(candidates)
    best = max(scores[side] for side in sides)
    return tuple(side for side in sides if scores[side] == best)


def replace_at[T](values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    return (*values[:index], value, *values[index + 1 :])


def remove_at[T](values: tuple[T, ...], index: int) -> tuple[T, ...]:
    return values[:index] + values[index + 1 :]


def add_at(values: tuple[int, ...], side: int, amount: int) -> tuple[int, ...]:
    return replace_at(values, side, values[side] + amount)
