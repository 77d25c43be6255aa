"""Adds up a class's sums by pupil and skill, and finds what to teach next and who has not handed in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from game.classroom.tournaments.fixtures import Fixture, compute_progress
from game.classroom.tournaments.tournament import Tournament
from game.rules.names import get_name_key
from game.rules.setup import Side
from game.sums.skills import SKILLS, Skill, SlipTally, SumsResult, Tally, sum_tallies

MIN_REPEATED_MISSES = 2  # one miss may be a typing error
SECURE_RATE = 0.75  # of right first answers


class MatchResults(NamedTuple):
    """The part of a stored match that the report uses."""

    sides: tuple[Side, ...]
    is_finished: bool
    sums: tuple[SumsResult, ...]


class TeachingPoint(NamedTuple):
    skill: Skill
    pupil_count: int  # of the pupils who are weak at `skill`


class Report(NamedTuple):
    results: list[SumsResult]  # one for each pupil
    handed_in: dict[str, bool]  # for each pupil with a match that is due, whether all of those have arrived

    @property
    def skills(self) -> list[Skill]:
        return [skill for skill in SKILLS if any(skill in result.skills for result in self.results)]

    def find_teaching_point(self) -> TeachingPoint | None:
        """Return the skill that most pupils are weak at. The class's lower rate breaks a tie."""
        tallies = {
            skill: [result.skills[skill] for result in self.results if skill in result.skills]
            for skill in self.skills
        }
        points = [TeachingPoint(skill, sum(map(is_weak, by_pupil))) for skill, by_pupil in tallies.items()]
        return max(
            (point for point in points if point.pupil_count),
            key=lambda point: (point.pupil_count, -sum_tallies(tallies[point.skill]).rate),
            default=None,
        )


def is_weak(tally: Tally) -> bool:
    return tally.asked - tally.right >= MIN_REPEATED_MISSES and tally.rate < SECURE_RATE


def find_usual_slip(result: SumsResult) -> str | None:
    return max(result.slips, key=lambda slip: result.slips[slip].occurrences, default=None)


def sum_by_pupil(
    names: Sequence[str], tournaments: Iterable[Tournament], matches: Mapping[str, MatchResults]
) -> list[SumsResult]:
    """Return a result for each of `names`. `tournaments` are oldest first, so examples are the latest."""
    by_key = defaultdict(list)
    uncounted = dict(matches)  # a tournament and its copy refer to the same matches
    for tournament in tournaments:
        for name, result in _pop_pupil_results(tournament, uncounted):
            by_key[get_name_key(name)].append(result)
    return [_merge_results(name, by_key[get_name_key(name)]) for name in names]


def _pop_pupil_results(
    tournament: Tournament, matches: dict[str, MatchResults]
) -> Iterator[tuple[str, SumsResult]]:
    for fixture in compute_progress(tournament).fixtures:
        if match := matches.pop(tournament.matches.get(fixture.key, ""), None):
            teams = [tournament.entrants[side] if side >= 0 else () for side in fixture.sides]
            current_names = _map_renamed_players(match.sides, teams)
            yield from ((current_names.get(result.name, result.name), result) for result in match.sums)


def _map_renamed_players(played: Sequence[Side], drawn: Sequence[Side]) -> dict[str, str]:
    """Map the names in `played` that are no longer in `drawn` to their new spellings, where unambiguous."""
    played_names, drawn_names = ({name for side in sides for name in side} for sides in (played, drawn))
    renames: dict[str, str] = {}
    for played_side, drawn_side in zip(played, drawn, strict=True) if len(played) == len(drawn) else ():
        old = [name for name in played_side if name not in drawn_names]
        new = [name for name in drawn_side if name not in played_names]
        if len(old) == len(new):
            renames.update(zip(old, new, strict=True))
    return renames


def _merge_results(name: str, results: Sequence[SumsResult]) -> SumsResult:
    tallies = defaultdict(list)
    slips: dict[str, SlipTally] = {}
    for result in results:
        for skill, tally in result.skills.items():
            tallies[skill].append(tally)
        for slip, (occurrences, example) in result.slips.items():
            slips[slip] = SlipTally(occurrences + (slips[slip].occurrences if slip in slips else 0), example)
    return SumsResult(name, {skill: sum_tallies(each) for skill, each in tallies.items()}, slips)


def find_hand_ins(tournament: Tournament, matches: Mapping[str, MatchResults]) -> dict[str, bool]:
    """Return, by name, whether a finished match is stored for each fixture due. A tapped winner is none."""
    handed_in: dict[str, bool] = {}
    for fixture in _find_due_fixtures(tournament):
        match = matches.get(tournament.matches.get(fixture.key, ""))
        for side in fixture.sides:
            for name in tournament.entrants[side] if side >= 0 else ():
                handed_in[name] = handed_in.get(name, True) and bool(match and match.is_finished)
    return handed_in


def _find_due_fixtures(tournament: Tournament) -> list[Fixture]:
    """Return the playable fixtures of the first round, and of each later round that has a result."""
    progress = compute_progress(tournament)
    first, *later = (*progress.rounds, *progress.bracket, progress.extra_fixtures)
    rounds = [first, *(fixtures for fixtures in later if any(fixture.was_played for fixture in fixtures))]
    return [fixture for fixtures in rounds for fixture in fixtures if fixture.is_open or fixture.was_played]
