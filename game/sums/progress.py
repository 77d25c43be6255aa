"""A player's results over time: the weakest skill, and which skills have improved."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, NamedTuple

from game.record.stored_keys import StoredKey
from game.rules.names import get_name_key
from game.sums.skills import SKILLS, Skill, SumsResult, Tally, sum_tallies

RECENT_RESULT_COUNT = 3
# Fewer answers, or a smaller gain in the rate, could be luck.
MIN_ANSWERS = 4
MIN_GAIN = 0.2


class DatedResult(NamedTuple):
    time: Annotated[float, StoredKey("time")]
    result: Annotated[SumsResult, StoredKey("result")]


type Progress = dict[Skill, list[Tally]]  # one tally for each match or practice round, the oldest first


def build_progress(results: Iterable[DatedResult], name: str) -> Progress:
    player_results = [
        dated.result
        for dated in sorted(results, key=lambda dated: dated.time)
        if get_name_key(dated.result.name) == get_name_key(name)
    ]
    progress = {
        skill: [result.skills[skill] for result in player_results if skill in result.skills]
        for skill in SKILLS
    }
    return {skill: tallies for skill, tallies in progress.items() if tallies}


def sum_recent(tallies: Sequence[Tally]) -> Tally:
    return sum_tallies(tallies[-RECENT_RESULT_COUNT:])


def find_weakest_skill(progress: Progress, candidates: Collection[Skill]) -> Skill | None:
    """Return the candidate with the lowest recent rate, or None if none has a recent miss."""
    recent = {skill: sum_recent(tallies) for skill, tallies in progress.items() if skill in candidates}
    # Laplace smoothing, so that one miss in one answer does not outrank nine in ten.
    rates = {skill: (right + 1) / (asked + 2) for skill, (right, asked) in recent.items() if right < asked}
    return min(rates, key=rates.__getitem__, default=None)


def has_improved(tallies: Sequence[Tally]) -> bool:
    """Return whether the last of `tallies` is clearly better than the recent ones before it."""
    previous, latest = sum_recent(tallies[:-1]), tallies[-1]
    return (
        min(previous.asked, latest.asked) >= MIN_ANSWERS and round(latest.rate - previous.rate, 9) >= MIN_GAIN
    )
