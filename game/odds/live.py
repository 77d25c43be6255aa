"""Each side's chance of winning the match, from any position."""

from game.odds.chances import TAIL_PROBABILITY, Chances
from game.odds.games import GAME_ODDS
from game.odds.slices import Sliced, run_to_completion
from game.rules.match import Position
from game.rules.setup import Setup


def win_chances(position: Position) -> Chances:
    """Return each side's chance, within 1e-9. A chance is 0.0 or 1.0 exactly when it is certain."""
    return run_to_completion(solve_chances(position))


def solve_chances(position: Position, tail: float = TAIL_PROBABILITY) -> Sliced[Chances]:
    """Compute `win_chances` in slices. Cached tables keep their progress if the generator is dropped.

    `tail` is the probability that may be truncated to save work.
    """
    sides = range(len(position.setup.sides))
    if position.winner is not None or len(sides) == 1:
        return tuple(float(side == (position.winner or 0)) for side in sides)
    return (yield from GAME_ODDS[position.setup.game].solve_chances(position, tail))


def opening_chances(setup: Setup, toss: bool = False) -> Chances:
    """Return each side's chance before the first roll; with `toss`, before the coin toss too."""
    return run_to_completion(solve_opening(setup, toss))


def solve_opening(setup: Setup, toss: bool = False) -> Sliced[Chances]:
    if len(setup.sides) == 1:
        return (1.0,)
    return (yield from GAME_ODDS[setup.game].solve_opening(setup, get_possible_openers(setup, toss)))


def get_possible_openers(setup: Setup, toss: bool) -> list[int]:
    return list(range(len(setup.sides))) if toss else [setup.first]
