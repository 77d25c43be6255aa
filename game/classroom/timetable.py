"""Fits a league's game length and round count to the minutes available."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from game.classroom.tournaments.draw import get_max_rounds
from game.classroom.tournaments.tournament import Rules
from game.odds.length import solve_longest_match_turns
from game.odds.slices import Sliced
from game.rules.errors import InputError
from game.rules.setup import Game, Setup, make_setup, serialize_setup
from game.sums.levels import Level

TARGET_ROUND_COUNT = 3  # a longer game is proposed only if this many rounds still fit

# These three allowances are assumptions. The articles give only the pace with real dice.
CHANGEOVER_MINUTES = 2  # to hand out and collect one round
VIRTUAL_DICE_FACTOR = 0.5
SUMS_MINUTES_PER_TURN: dict[Level, float] = {False: 0, "add": 0.15, "score": 0.25, True: 0.35}


class GameTiming(NamedTuple):
    published_setup: Setup
    published_minutes: int  # the articles' duration of `published_setup`
    length_key: str  # the setup key that sets the length of a match
    lengths: tuple[int, ...]  # ascending
    fallback_lengths: tuple[int, ...] = ()  # descending; used if not even one round of `lengths` fits


GAME_TIMINGS: dict[Game, GameTiming] = {
    "darts": GameTiming(Setup(), 20, "start", (101, 301, 501), (51,)),
    "clock": GameTiming(Setup(), 20, "best_of", (1,)),
    "archery": GameTiming(Setup("archery"), 15, "ends", (3, 6, 12), (2, 1)),
}


class Lesson(NamedTuple):
    minutes: int
    entrant_count: int
    team_size: int
    level: Level  # the highest among the pupils
    is_length_fixed: bool = False


class Timetable(NamedTuple):
    rules: Rules
    round_count: int
    minutes: int  # estimated; over `Lesson.minutes` if not even one round fits


def solve_timetable(rules: Rules, lesson: Lesson) -> Sliced[Timetable]:
    """Return the longest game that leaves `TARGET_ROUND_COUNT` rounds, or else the shortest game."""
    timing = GAME_TIMINGS[rules.setup.game]
    if lesson.is_length_fixed or rules.setup.sets:
        return (yield from _solve_rounds(rules, lesson))
    target_count = min(TARGET_ROUND_COUNT, get_max_rounds(lesson.entrant_count))
    shortest, *longer = [*_iter_resized_rules(rules, timing.lengths, lesson.team_size)] or [rules]
    best = yield from _solve_rounds(shortest, lesson)
    for candidate in _iter_resized_rules(rules, timing.fallback_lengths, lesson.team_size):
        if best.minutes > lesson.minutes:
            best = yield from _solve_rounds(candidate, lesson)
    for candidate in longer if best.round_count >= target_count else ():
        timetable = yield from _solve_rounds(candidate, lesson)
        if timetable.round_count < target_count or timetable.minutes > lesson.minutes:
            break
        best = timetable
    return best


def _iter_resized_rules(rules: Rules, lengths: tuple[int, ...], team_size: int) -> Iterator[Rules]:
    values = serialize_setup(rules.setup._replace(best_of=1))
    for length in lengths:
        # A custom chart can be endless from one start and not from another.
        with suppress(InputError):
            setup = make_setup(values | {GAME_TIMINGS[rules.setup.game].length_key: length})
            resized = rules._replace(setup=setup)
            yield resized.lengthen_for_team(team_size) or resized


def _solve_rounds(rules: Rules, lesson: Lesson) -> Sliced[Timetable]:
    """A round lasts as long as the longest of its matches."""
    timing = GAME_TIMINGS[rules.setup.game]
    published_turns = yield from solve_longest_match_turns(timing.published_setup, 1)
    turn_minutes = (
        timing.published_minutes / published_turns * (1 if rules.real_dice else VIRTUAL_DICE_FACTOR)
    )
    turn_minutes += SUMS_MINUTES_PER_TURN[lesson.level]
    turn_count = yield from solve_longest_match_turns(rules.setup, ceil(lesson.entrant_count / 2))
    round_minutes = max(1, round(turn_count * turn_minutes)) + CHANGEOVER_MINUTES
    round_count = max(1, min(lesson.minutes // round_minutes, get_max_rounds(lesson.entrant_count)))
    return Timetable(rules, round_count, round_count * round_minutes)
