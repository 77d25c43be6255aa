"""The state derived from a tournament: its fixtures by round, its standings and its champion."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import count
from random import Random
from typing import NamedTuple

from game.classroom.tournaments.draw import build_bracket
from game.classroom.tournaments.tournament import BYE, UNDECIDED, Pairing, Pairings, Tournament
from game.rules.names import get_sort_key


class Fixture(NamedTuple):
    key: str
    number: int  # as displayed, from 1; 0 for a bye
    sides: Pairing
    winner: int = UNDECIDED
    is_forfeit: bool = False
    is_open: bool = False  # playable now
    # In a bracket, the number of the fixture whose winner fills each side, or 0.
    feeder_numbers: tuple[int, ...] = ()

    @property
    def is_bye(self) -> bool:
        return BYE in self.sides

    @property
    def is_decided(self) -> bool:
        return self.winner != UNDECIDED

    @property
    def was_played(self) -> bool:
        return self.is_decided and not self.is_forfeit and not self.is_bye


type Round = tuple[Fixture, ...]


class Standing(NamedTuple):
    rank: int
    entrant: int
    played: int
    won: int
    won_by_forfeit: int  # included in `won`


class Progress(NamedTuple):
    rounds: tuple[Round, ...]  # the rounds drawn in advance; empty for a knock-out
    bracket: tuple[Round, ...]  # a knock-out, or a league's play-off
    champion: int | None
    extra_fixtures: Round = ()  # added to a knock-out for latecomers who got no bye

    @property
    def fixtures(self) -> list[Fixture]:
        groups = (*self.rounds, *self.bracket, self.extra_fixtures)
        return [fixture for fixtures in groups for fixture in fixtures]

    @property
    def is_over(self) -> bool:
        return all(fixture.is_decided for fixture in self.fixtures)

    def find_fixture(self, key: str) -> Fixture | None:
        return next((fixture for fixture in self.fixtures if fixture.key == key), None)

    def get_next_fixtures(self) -> dict[int, Fixture]:
        """Map each entrant to their first undecided fixture, if they have one."""
        undecided = (fixture for fixture in reversed(self.fixtures) if not fixture.is_decided)
        return {side: fixture for fixture in undecided for side in fixture.sides}


def build_fixture_key(round_number: int | None, sides: Pairing) -> str:
    """`round_number` is None in a bracket, where two sides meet at most once and their round can change."""
    return f"{'' if round_number is None else round_number}:{','.join(map(str, sides))}"


def compute_progress(tournament: Tournament) -> Progress:
    if tournament.format == "knockout":
        return _resolve_bracket(tournament, tournament.draw[0], 0)
    rounds: list[Round] = []
    is_reached, preceding_count = True, 0
    for number, pairings in enumerate(tournament.draw):
        rounds.append(_resolve_round(tournament, number, pairings, preceding_count, is_reached))
        preceding_count += len(pairings)
        is_reached = is_reached and all(fixture.is_decided for fixture in rounds[-1])
    progress = Progress(tuple(rounds), (), None)
    if tournament.format == "match":
        return progress._replace(champion=_get_winner(rounds[0][0]))
    if tournament.format == "round" or not is_reached:
        return progress
    leaders = [row.entrant for row in _rank_by_wins(tournament, progress) if row.rank == 1]
    if len(leaders) == 1:
        return progress._replace(champion=leaders[0])
    # Seeded, so that every tab and device draws the same play-off.
    Random(tournament.seed).shuffle(leaders)
    return _resolve_bracket(tournament, build_bracket(leaders), preceding_count)._replace(
        rounds=progress.rounds
    )


def compute_standings(tournament: Tournament, progress: Progress) -> list[Standing]:
    """Return a league's table, sorted by rank and then name. A play-off's losers rank second."""
    table = _rank_by_wins(tournament, progress)
    if progress.champion is not None:
        table = [
            row._replace(rank=2) if row.rank == 1 and row.entrant != progress.champion else row
            for row in table
        ]
    return sorted(table, key=lambda row: (row.rank, get_sort_key(tournament.entrants[row.entrant][0])))


def _rank_by_wins(tournament: Tournament, progress: Progress) -> list[Standing]:
    decided = [fixture for fixtures in progress.rounds for fixture in fixtures if fixture.is_decided]
    played_counts = Counter(side for fixture in decided for side in fixture.sides)
    win_counts = Counter(fixture.winner for fixture in decided)
    forfeit_wins = Counter(fixture.winner for fixture in decided if fixture.is_forfeit)
    wins = sorted((win_counts[entrant] for entrant in range(len(tournament.entrants))), reverse=True)
    return sorted(
        Standing(
            wins.index(win_counts[entrant]) + 1,
            entrant,
            played_counts[entrant],
            win_counts[entrant],
            forfeit_wins[entrant],
        )
        for entrant in range(len(tournament.entrants))
    )


def _resolve_bracket(tournament: Tournament, pairings: Pairings, preceding_count: int) -> Progress:
    """`preceding_count` is the number of fixtures before the bracket."""
    latecomers_by_slot = defaultdict(list)
    for entry in tournament.late_entries:
        latecomers_by_slot[entry.fixture_number, entry.side_index].append(entry.entrant)
    bye_replacements = latecomers_by_slot.pop((0, 0), [])
    extra_fixtures: list[Fixture] = []

    def resolve_fixture(number: int, sides: Pairing, feeder_numbers: tuple[int, ...]) -> Fixture:
        slots = list(zip(sides, feeder_numbers, strict=True))
        for side_index in range(len(slots)):
            for latecomer in latecomers_by_slot.get((number, side_index), ()):
                side, feeder_number = slots[side_index]
                extra = resolve_fixture(latecomer, (side, latecomer), (feeder_number, 0))
                extra_fixtures.append(extra)
                slots[side_index] = (extra.winner, extra.number)
        sides, feeder_numbers = zip(*slots, strict=True)
        fixture = Fixture(build_fixture_key(None, sides), number, sides, feeder_numbers=feeder_numbers)
        return _apply_result(fixture, tournament.winners.get(fixture.key), tournament.withdrawn)

    numbers = count(preceding_count + 1)
    fixtures = tuple(
        resolve_fixture(
            0 if BYE in sides else sides[1] if sides[1] in bye_replacements else next(numbers), sides, (0, 0)
        )
        for sides in pairings
    )
    rounds = [fixtures]
    while len(fixtures) > 1:
        fixtures = tuple(
            resolve_fixture(next(numbers), (upper.winner, lower.winner), (upper.number, lower.number))
            for upper, lower in zip(fixtures[::2], fixtures[1::2], strict=True)
        )
        rounds.append(fixtures)
    extra_fixtures.sort(key=lambda fixture: fixture.number)
    return Progress((), tuple(rounds), _get_winner(fixtures[0]), tuple(extra_fixtures))


def _resolve_round(
    tournament: Tournament, round_number: int, pairings: Pairings, preceding_count: int, is_reached: bool
) -> Round:
    """`preceding_count` is the number of fixtures in earlier rounds."""
    unplayed = _build_unplayed_round(round_number, pairings, preceding_count)
    results = tuple([tournament.winners.get(fixture.key) for fixture in unplayed])
    return _apply_results(unplayed, results, tournament.withdrawn, is_reached)


# A league can have 63 rounds, and a result changes only one of them.
@lru_cache(maxsize=256)
def _build_unplayed_round(round_number: int, pairings: Pairings, preceding_count: int) -> Round:
    return tuple(
        Fixture(build_fixture_key(round_number, sides), number, sides)
        for number, sides in enumerate(pairings, preceding_count + 1)
    )


@lru_cache(maxsize=256)
def _apply_results(
    unplayed: Round, results: tuple[int | None, ...], withdrawn: tuple[int, ...], is_reached: bool
) -> Round:
    """A forfeit counts only once its round has started."""
    if not is_reached and all(result is None for result in results):
        return unplayed
    return tuple(
        _apply_result(fixture, result, withdrawn, is_reached)
        for fixture, result in zip(unplayed, results, strict=True)
    )


def _apply_result(
    fixture: Fixture, result: int | None, withdrawn: tuple[int, ...], is_reached: bool = True
) -> Fixture:
    if fixture.is_bye:
        return fixture._replace(winner=max(fixture.sides))
    if UNDECIDED in fixture.sides:
        return fixture
    if result is not None:
        return fixture._replace(winner=result)
    if len(set(fixture.sides).difference(withdrawn)) < 2:
        return fixture._replace(winner=get_forfeit_winner(withdrawn, fixture.sides), is_forfeit=True)
    return fixture._replace(is_open=is_reached)


def get_forfeit_winner(withdrawn: tuple[int, ...], sides: Pairing) -> int:
    """Return the one of `sides` that withdrew last or not at all, so a later withdrawal changes no result."""
    return max(sides, key=lambda side: withdrawn.index(side) if side in withdrawn else len(withdrawn))


def _get_winner(fixture: Fixture) -> int | None:
    return fixture.winner if fixture.is_decided else None
