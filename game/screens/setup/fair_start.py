"""Computes head starts for a requested winning chance. Results are cached across form edits."""

from typing import Literal, NamedTuple

from game.i18n import format_number
from game.match.state import HeadStartTarget
from game.odds.chances import Chances
from game.odds.fair_start import solve_even_start, solve_fair_start
from game.odds.live import solve_opening
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.errors import InputError
from game.rules.setup import Setup, changed
from game.view.text.numbers import parse_chance

# "typed" takes its chance from `TargetInput.text`. "level" cancels the opener's advantage.
TargetType = Literal["ahead", "two in three", "typed", "level"]

AHEAD_MARGIN = 0.05  # added to an equal share of the chance


class TargetInput(NamedTuple):
    target_type: TargetType
    text: str = ""

    def get_chance(self, side_count: int) -> float:
        if self.target_type == "typed":
            return parse_chance(self.text)
        return (
            2 / 3
            if self.target_type == "two in three"
            else 1 / side_count + AHEAD_MARGIN * (self.target_type == "ahead")
        )


def solve_target(
    setup: Setup, has_toss: bool, side: int, target_input: TargetInput
) -> Sliced[tuple[int, ...]]:
    """Return the head start by side, or () if the chance in `target_input` cannot be parsed."""
    try:
        target_chance = (
            None
            if target_input.target_type == "level" and not has_toss
            else target_input.get_chance(len(setup.sides))
        )
    except InputError:
        return ()
    return (yield from _solve_head_start(_strip_names(setup), has_toss, side, target_chance))


def get_target_input(target: HeadStartTarget, side_count: int) -> TargetInput:
    """Return the form's selection that corresponds to `target`."""
    if target.chance is None:
        return TargetInput("level")
    presets = (
        target_input
        for target_input in (TargetInput("ahead"), TargetInput("two in three"))
        if target_input.get_chance(side_count) == target.chance
    )
    return next(presets, TargetInput("typed", f"{format_number(100 * target.chance, 6, trim=True)}%"))


def is_valid_target(target: HeadStartTarget, setup: Setup) -> bool:
    """Return whether `target` is in range for `setup`. A stored target may be corrupt."""
    side_count = len(setup.sides)
    return (
        side_count > 1 and 0 <= target.side < side_count and (target.chance is None or 0 < target.chance < 1)
    )


def change_first_side(setup: Setup, first: int, target: HeadStartTarget | None) -> Setup:
    """Return `setup` with `first` as the opener, and the head start recomputed for `target`."""
    setup = setup._replace(first=first)
    if target is None or not is_valid_target(target, setup):
        return setup
    search = _solve_head_start(_strip_names(setup._replace(head_start=())), False, target.side, target.chance)
    return changed(setup, head_start=list(run_to_completion(search)))


def solve_opening_chances(setup: Setup, has_toss: bool = False) -> Sliced[Chances]:
    return _solve_opening_cached(_strip_names(setup), has_toss)


def _strip_names(setup: Setup) -> Setup:
    """Normalize the cache key, so that editing a name does not restart the computation."""
    return setup._replace(sides=(("",),) * len(setup.sides)).without_names()


@resumable_cache(8)
def _solve_head_start(
    setup: Setup, has_toss: bool, side: int, target_chance: float | None
) -> Sliced[tuple[int, ...]]:
    search = (
        solve_even_start(setup)
        if target_chance is None
        else solve_fair_start(setup, side, target_chance, has_toss)
    )
    return (yield from search).head_start


@resumable_cache(8)
def _solve_opening_cached(setup: Setup, has_toss: bool) -> Sliced[Chances]:
    return solve_opening(setup, has_toss)
