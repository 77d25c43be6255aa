"""Compares a handed-in result with its tournament, to find what the teacher must decide."""

from collections.abc import Mapping
from typing import Literal

from game.classroom.tournaments.fixtures import compute_progress
from game.classroom.tournaments.tournament import COMPUTER, Rules, Tournament
from game.match.state import Match
from game.rules.names import get_name_key
from game.rules.setup import clamp_setup
from game.screens.classroom.fixture_matches import (
    FixtureReference,
    get_winning_entrant,
)
from game.screens.classroom.labels import get_member_names

type Conflict = Literal["pairing", "draw", "names", "setup", "winner", "match"]


def find_conflicts(
    result: Match, reference: FixtureReference, tournament: Tournament, previous: Match | None
) -> list[Conflict]:
    """`previous` is the match that `tournament` already has for the fixture, if any."""
    fixture = compute_progress(tournament).find_fixture(reference.key)
    if fixture is None or fixture.is_bye or min(fixture.sides) < COMPUTER:
        return ["pairing"]
    contradicts_winner = fixture.is_decided and fixture.winner != get_winning_entrant(result, reference)
    # Questions asked after the match may add answers to a result that was already handed in.
    replaces_match = previous is not None and previous.is_over and not is_contained_in(previous, result)
    checks: dict[Conflict, bool] = {
        "names": not all(_compare_names(result, reference, tournament)),
        "setup": not _has_rules(result, reference, tournament.rules or Rules()),
        "winner": contradicts_winner,
        "match": replaces_match and not contradicts_winner,
    }
    return [conflict for conflict, applies in checks.items() if applies]


def is_contained_in(match: Match, other: Match) -> bool:
    """Whether `other` has the same rules and rolls, and every answer of `match`. Names are ignored."""
    has_same_rolls = _get_rules_and_rolls(match) == _get_rules_and_rolls(other)
    return has_same_rolls and set(match.answers) <= set(other.answers)


def is_superseded(reference: FixtureReference, tournaments: Mapping[str, Tournament]) -> bool:
    """Whether a later draw in `tournaments` includes every pupil of the fixture."""
    tournament = tournaments[reference.tournament]
    teams = (tournament.entrants[side] for side in reference.sides if side != COMPUTER)
    name_keys = {get_name_key(name) for team in teams for name in team}
    return any(
        other.drawn_at > tournament.drawn_at and name_keys.issubset(map(get_name_key, other.names))
        for other in tournaments.values()
    )


def with_entrant_names(result: Match, reference: FixtureReference, tournament: Tournament) -> Match:
    """Give each side of `result` its entrant's names, if they differ and the side's size does not."""
    setup = result.history.setup
    sides = [
        members
        if not has_same_names and len(members := get_member_names(tournament, side)) == len(names)
        else names
        for side, names, has_same_names in zip(
            reference.sides, setup.sides, _compare_names(result, reference, tournament), strict=True
        )
    ]
    if tuple(sides) == setup.sides:
        return result
    return result._replace(history=result.history.with_names(sides, setup.team_names))


def _compare_names(result: Match, reference: FixtureReference, tournament: Tournament) -> list[bool]:
    """Return whether each side's players belong to its entrant. A team may have played without absentees."""
    return [
        set(map(get_name_key, names)) <= set(map(get_name_key, get_member_names(tournament, side)))
        for side, names in zip(reference.sides, result.history.setup.sides, strict=True)
    ]


def _has_rules(result: Match, reference: FixtureReference, rules: Rules) -> bool:
    setup = result.history.setup
    first = setup.first if rules.has_toss else rules.setup.first
    expected = clamp_setup(rules.setup._replace(sides=setup.sides, team_names=setup.team_names, first=first))
    computers = tuple(index for index, side in enumerate(reference.sides) if side == COMPUTER)
    return (setup, result.mode.computers) == (expected, computers)


def _get_rules_and_rolls(match: Match) -> object:
    return match.history.setup.without_names(), [throw.roll for throw in match.history.played]
