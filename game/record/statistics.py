"""Match statistics for each side and each team member. A value is None if it has no data."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.record.history import History
from game.record.sheet import Turn, group_turns
from game.rules.arrows import ARROW_SCORES, MIN_GOLD_POINTS
from game.rules.countdown import DARTS_PER_TURN
from game.rules.games.darts import TON
from game.rules.setup import Game


class DartsStatistics(NamedTuple):
    """For a member, `games_won` counts their checkouts, and `darts_per_won_game` the whole side's darts."""

    darts: int  # a bust counts as three; a dart that awaits its double-out die does not count yet
    points: int
    average: float | None  # for three darts
    best_turn: int | None  # of finished turns, as are tons, since a turn in play can still bust
    tons: int
    bulls: int  # including those in a bust turn
    busts: int
    games_won: int
    best_checkout: int | None
    darts_per_won_game: float | None


class ClockStatistics(NamedTuple):
    rolls: int
    hits: int
    hit_rate: float | None  # from 0 to 1
    best_turn: int | None
    games_won: int
    rolls_per_won_game: float | None


class ArcheryStatistics(NamedTuple):
    """Points are after wind. As in the totals, extra arrows count and shoot-offs do not."""

    arrows: int
    points: int
    mean_arrow: float | None
    golds: int
    misses: int
    best_end: int | None  # of finished ends; for a member, that member's share of one
    rings: tuple[int, ...]  # how many arrows scored 0, 1, ... 10


Statistics = DartsStatistics | ClockStatistics | ArcheryStatistics


def compute_side_statistics(history: History) -> list[Statistics]:
    return [
        STATISTICS_FUNCTIONS[history.setup.game](side_turns, None)
        for side_turns in _group_turns_by_side(history)
    ]


def compute_member_statistics(history: History) -> list[list[Statistics]]:
    return [
        [STATISTICS_FUNCTIONS[history.setup.game](side_turns, member) for member in range(len(names))]
        for names, side_turns in zip(history.setup.sides, _group_turns_by_side(history), strict=True)
    ]


def count_darts(turn: Turn) -> int:
    if turn.is_bust:
        return DARTS_PER_TURN
    return sum(throw.outcome != "awaits double" for throw in turn.throws)


def _group_turns_by_side(history: History) -> list[list[Turn]]:
    by_side: list[list[Turn]] = [[] for _ in history.setup.sides]
    for turn in group_turns(history):
        by_side[turn.side].append(turn)
    return by_side


class _RaceCounts(NamedTuple):
    turns: list[Turn]
    darts: int
    points: int
    finished_turn_points: list[int]
    checkouts: list[int]
    darts_per_won_game: float | None


def _count_race(side_turns: Sequence[Turn], member: int | None) -> _RaceCounts:
    member_turns = [turn for turn in side_turns if member in (None, turn.throws[0].before.member)]
    checkouts = {turn.game: turn.points for turn in member_turns if turn.is_win}
    winning_darts = (
        sum(count_darts(turn) for turn in side_turns if turn.game in checkouts) if checkouts else 0
    )
    return _RaceCounts(
        member_turns,
        sum(map(count_darts, member_turns)),
        sum(turn.points for turn in member_turns),
        [turn.points for turn in member_turns if turn.is_finished],
        list(checkouts.values()),
        _compute_ratio(winning_darts, len(checkouts)),
    )


def _compute_darts_statistics(side_turns: Sequence[Turn], member: int | None) -> DartsStatistics:
    member_turns, dart_count, points, turn_points, checkouts, per_won_game = _count_race(side_turns, member)
    return DartsStatistics(
        darts=dart_count,
        points=points,
        average=_compute_ratio(points * DARTS_PER_TURN, dart_count),
        best_turn=max(turn_points, default=None),
        tons=sum(scored >= TON for scored in turn_points),
        bulls=sum(throw.landing.is_bull for turn in member_turns for throw in turn.throws if throw.landing),
        busts=sum(turn.is_bust for turn in member_turns),
        games_won=len(checkouts),
        best_checkout=max(checkouts, default=None),
        darts_per_won_game=per_won_game,
    )


def _compute_clock_statistics(side_turns: Sequence[Turn], member: int | None) -> ClockStatistics:
    _, roll_count, hit_count, turn_points, checkouts, per_won_game = _count_race(side_turns, member)
    return ClockStatistics(
        roll_count,
        hit_count,
        _compute_ratio(hit_count, roll_count),
        max(turn_points, default=None),
        len(checkouts),
        per_won_game,
    )


def _compute_archery_statistics(side_turns: Sequence[Turn], member: int | None) -> ArcheryStatistics:
    score_counts: Counter[int] = Counter()
    end_totals = []
    for turn in side_turns:
        if turn.is_shoot_off:
            break
        arrows = [shot.points for shot in turn.darts if member in (None, shot.before.member)]
        score_counts.update(arrows)
        if arrows and turn.is_finished:
            end_totals.append(sum(arrows))
    rings = tuple(score_counts[points] for points in ARROW_SCORES)
    points = sum(score_counts.elements())
    return ArcheryStatistics(
        arrows=sum(rings),
        points=points,
        mean_arrow=_compute_ratio(points, sum(rings)),
        golds=sum(rings[MIN_GOLD_POINTS:]),
        misses=rings[0],
        best_end=max(end_totals, default=None),
        rings=rings,
    )


def _compute_ratio(amount: int, count: int) -> float | None:
    return amount / count if count else None


# Each takes a side's turns and a member's index, or None for the whole side.
STATISTICS_FUNCTIONS: dict[Game, Callable[[Sequence[Turn], int | None], Statistics]] = {
    "darts": _compute_darts_statistics,
    "clock": _compute_clock_statistics,
    "archery": _compute_archery_statistics,
}
