"""Starts or resumes a fixture's match on this device, and propagates its result to the tournament."""

from typing import Any, NamedTuple

from game.app.events import event
from game.app.loading import ReopenMatch
from game.app.model import Model
from game.app.new_match import create_match, switch_match
from game.app.sounds import PlaySound
from game.classroom.tournaments.fixtures import Fixture, compute_progress
from game.classroom.tournaments.results import find_cleared_fixtures, remove_stale_results, with_winner
from game.classroom.tournaments.tournament import COMPUTER, UNDECIDED, Pairing, Tournament
from game.match.state import Match, Mode
from game.rules.setup import Setup, clamp_setup, serialize_setup
from game.screens.classroom.documents import (
    find_absent_names,
    get_effective_rules,
    get_pupil_levels,
    get_register,
    get_tournament,
    with_tournament,
)
from game.screens.classroom.labels import get_member_names
from game.screens.classroom.state import ConfirmClearDialog, TournamentDialog
from game.storage.document_types import TOURNAMENTS


class FixtureReference(NamedTuple):
    """The parsed value of `Match.fixture`."""

    tournament: str
    key: str
    sides: Pairing  # the entrant on each side of the match

    def to_text(self) -> str:
        return f"{self.tournament} {self.key} {','.join(map(str, self.sides))}"


def parse_fixture_reference(match: Match) -> FixtureReference | None:
    try:
        tournament, key, sides = match.fixture.rsplit(" ", 2)
        return FixtureReference(tournament, key, tuple(map(int, sides.split(","))))
    except ValueError:
        return None


def get_active_sides(tournament: Tournament, fixture: Fixture) -> Pairing:
    return tuple(side for side in fixture.sides if side not in tournament.withdrawn)


def build_fixture_setup(model: Model, tournament: Tournament, fixture: Fixture) -> tuple[Setup, Mode]:
    """Absent members are omitted from a team, unless the whole team is absent."""
    rules, absent_names = (
        get_effective_rules(model, tournament.rules),
        find_absent_names(tournament, get_register(model)),
    )
    sides = get_active_sides(tournament, fixture)
    teams = (get_member_names(tournament, side) for side in sides)
    present = tuple(tuple(name for name in team if name not in absent_names) or team for team in teams)
    computers = tuple(index for index, side in enumerate(sides) if side == COMPUTER)
    levels = get_pupil_levels(tournament, get_register(model), rules.work_it_out)
    levels_by_side = tuple(tuple(levels.get(name, rules.work_it_out) for name in team) for team in present)
    mode = Mode(rules.real_dice, computers).with_levels(levels_by_side)
    return clamp_setup(rules.setup._replace(sides=present)), mode


def build_fixture_values(
    model: Model, tournament: Tournament, fixture: Fixture
) -> tuple[dict[str, Any], Mode]:
    """Return the arguments of `create_match`. The values have no "first" if a toss decides it."""
    setup, mode = build_fixture_setup(model, tournament, fixture)
    values = serialize_setup(setup)
    if get_effective_rules(model, tournament.rules).has_toss:
        del values["first"]
    return values, mode


@event
def play_fixture(model: Model, name: str, key: str) -> Model:
    return resume_fixture_match(model, name, key)


def resume_fixture_match(model: Model, name: str, key: str) -> Model:
    """Resume the match of fixture `key`, or start one if it has none."""
    match_id = get_tournament(model, name).matches.get(key)
    if match_id == model.match.id:
        return model._replace(dialog=None)
    return (
        model.add_effects(ReopenMatch(match_id, begin_fixture(name, key)))
        if match_id
        else _start_fixture_match(model, name, key)
    )


@event
def begin_fixture(model: Model, name: str, key: str) -> Model:
    return _start_fixture_match(model, name, key)


def _start_fixture_match(model: Model, name: str, key: str) -> Model:
    tournament = get_tournament(model, name)
    fixture = compute_progress(tournament).find_fixture(key)
    if not fixture or not fixture.is_open:
        return model
    rules = get_effective_rules(model, tournament.rules)
    values, mode = build_fixture_values(model, tournament, fixture)
    reference = FixtureReference(name, key, get_active_sides(tournament, fixture))
    match = create_match(values, mode, model.environment)._replace(fixture=reference.to_text())
    tournament = tournament._replace(rules=rules, matches={**tournament.matches, key: match.id})
    return switch_match(with_tournament(model, name, tournament), match)


def is_in_tournament(model: Model) -> bool:
    reference = parse_fixture_reference(model.match)
    return bool(reference and model.documents.get(TOURNAMENTS, reference.tournament))


@event
def return_to_tournament(model: Model) -> Model:
    reference = parse_fixture_reference(model.match)
    if reference is None:
        return model
    has_champion = compute_progress(get_tournament(model, reference.tournament)).champion is not None
    return model.open_dialog(TournamentDialog(reference.tournament)).add_effects(
        *[PlaySound("champion")] * has_champion
    )


def track_fixture_restart(previous: Model, current: Model) -> Model:
    """Run after every event. Record the new match ID if a change of opener restarted a fixture's match."""
    previous_match, current_match = previous.match, current.match
    is_restart = (
        current_match.id != previous_match.id
        and current_match.fixture == previous_match.fixture
        and not current_match.history.throws
    )
    reference = parse_fixture_reference(current_match) if is_restart else None
    tournament = current.documents.get(TOURNAMENTS, reference.tournament) if reference else None
    if not (reference and tournament and tournament.matches.get(reference.key) == previous_match.id):
        return current
    matches = {**tournament.matches, reference.key: current_match.id}
    return with_tournament(current, reference.tournament, tournament._replace(matches=matches))


def propagate_fixture_result(previous: Model, current: Model) -> Model:
    """Run after every event. Record a win in the tournament, and clear it when the win is undone."""
    reference = (
        parse_fixture_reference(current.match)
        if current.match.fixture and current.match.id == previous.match.id
        else None
    )
    if reference is None:
        return current
    previous_winner, current_winner = (
        get_winning_entrant(previous.match, reference),
        get_winning_entrant(current.match, reference),
    )
    stored = (
        current.documents.get(TOURNAMENTS, reference.tournament)
        if previous_winner != current_winner
        else None
    )
    # An undo must not clear a result that the teacher has since changed.
    if stored is None or (
        current_winner == UNDECIDED and stored.winners.get(reference.key) != previous_winner
    ):
        return current
    updated = with_winner(stored, reference.key, current_winner)
    if not find_cleared_fixtures(stored, updated):
        return with_match_result(current, reference.tournament, updated)
    # A winning roll applies immediately, but an undo or a correction needs confirmation first.
    visible_model, pending_match = (
        (current, None) if previous_winner == UNDECIDED else (previous, current.match)
    )
    return visible_model.open_dialog(
        ConfirmClearDialog(visible_model.dialog, reference.tournament, stored, updated, pending_match)
    )


def with_match_result(model: Model, name: str, updated: Tournament) -> Model:
    """Store `updated`. After an undo, stale later results are kept so that a redo restores them."""
    return with_tournament(model, name, remove_stale_results(updated) if model.match.is_over else updated)


def get_winning_entrant(match: Match, reference: FixtureReference) -> int:
    side = match.history.position.winner
    return (
        reference.sides[side]
        if match.is_over and side is not None and side < len(reference.sides)
        else UNDECIDED
    )
