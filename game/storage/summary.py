"""The data that lets a match be listed and counted without replaying its rolls."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from game.match.answers import compute_sums_results
from game.match.state import Match
from game.record.format import to_record
from game.record.history import History
from game.record.statistics import compute_member_statistics
from game.record.stored_keys import StoredKey
from game.rules.setup import Setup
from game.storage.database import hash_text
from game.storage.serialization import CorruptDataError, dump_json, from_json
from game.sums.progress import DatedResult
from game.sums.skills import SumsResult

MAX_TIMESTAMP = 1e11
# Each game's statistics have one of these averages, and the count that it is taken over.
AVERAGE_DIVISORS = {"average": "darts", "hit_rate": "rolls", "mean_arrow": "arrows"}


class Performance(NamedTuple):
    """One player's statistics in a finished match. The average is `total / throws`."""

    side: Annotated[int, StoredKey("side")]
    name: Annotated[str, StoredKey("name")]
    measure: Annotated[str, StoredKey("measure")]  # a key of AVERAGE_DIVISORS
    total: Annotated[int, StoredKey("total")] = 0
    throws: Annotated[int, StoredKey("throws")] = 0
    bests: Annotated[Mapping[str, int], StoredKey("bests")] = {}


class Summary(NamedTuple):
    setup: Annotated[Setup, StoredKey("setup")]
    started: Annotated[float, StoredKey("started")]
    fingerprint: Annotated[str, StoredKey("fingerprint")]  # of the setup and the rolls
    has_rolls: Annotated[bool, StoredKey("has_rolls")]  # including undone rolls
    scores: Annotated[tuple[int, ...], StoredKey("scores")]
    match_points: Annotated[tuple[int, ...], StoredKey("match_points")]
    winner: Annotated[int | None, StoredKey("winner")]
    computers: Annotated[tuple[int, ...], StoredKey("computers")] = ()
    performances: Annotated[tuple[Performance, ...], StoredKey("performances")] = ()
    is_repeat: Annotated[bool, StoredKey("is_repeat")] = False  # of a match that is already counted
    sums: Annotated[tuple[SumsResult, ...], StoredKey("sums")] = ()  # of each player who answered any


def build_summary(match: Match, record_fingerprint: str = "") -> Summary:
    history, position = match.history, match.visible_history.position
    return Summary(
        history.setup,
        match.started,
        record_fingerprint or compute_fingerprint(history),
        bool(history.throws),
        position.scores,
        position.match_points,
        position.winner,
        match.mode.computers,
        tuple(_iter_performances(match)) if position.winner is not None else (),
        sums=tuple(compute_sums_results(match).values()),
    )


def list_sums_results(summaries: Mapping[str, Summary | None]) -> tuple[tuple[str, DatedResult], ...]:
    """Return (match ID, result) for each player who answered sums in one of `summaries`."""
    return tuple(
        (match_id, DatedResult(summary.started, result))
        for match_id, summary in summaries.items()
        if summary and not summary.is_repeat
        for result in summary.sums
    )


def compute_fingerprint(history: History) -> str:
    return hash_text(dump_json(to_record(history)))


def deserialize_summary(data: object) -> Summary:
    summary = from_json(Summary, data)
    sides = range(len(summary.setup.sides))
    is_valid = (
        len(summary.scores) == len(summary.match_points) == len(sides)
        and summary.winner in (None, *sides)
        and 0 <= summary.started < MAX_TIMESTAMP
    )
    if not is_valid:
        raise CorruptDataError
    return summary


def _iter_performances(match: Match) -> Iterator[Performance]:
    setup = match.history.setup
    for side, members in enumerate(compute_member_statistics(match.history)):
        if side in match.mode.computers:
            continue
        for name, statistics in zip(setup.sides[side], members, strict=True):
            statistic_values = statistics._asdict()
            measure = next(key for key in AVERAGE_DIVISORS if key in statistic_values)
            # Points from a custom chart are not comparable with other matches.
            if setup.chart:
                yield Performance(side, name, measure)
                continue
            throws = statistic_values[AVERAGE_DIVISORS[measure]]
            bests = {
                key: value for key, value in statistic_values.items() if key.startswith("best_") and value
            }
            yield Performance(
                side, name, measure, round((statistic_values[measure] or 0) * throws), throws, bests
            )
