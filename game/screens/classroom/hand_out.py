"""Handing out a round: its codes on the teacher's screen, and choosing a fixture on a tablet."""

from dataclasses import dataclass, replace

from game.app.effects import StorageEffect
from game.app.events import Event, event, event_in
from game.app.loading import ResolvedMatch, load_save, show_resolved_match
from game.app.model import Effect, Model, NestedDialog
from game.app.new_match import create_match, reset_match, switch_match
from game.classroom.tournaments.fixtures import compute_progress
from game.classroom.tournaments.tournament import Tournament
from game.i18n import _
from game.match.state import Match
from game.rules.errors import InputError
from game.screens.classroom.codes import HandoutFixture, LinkKey, decode_handout
from game.screens.classroom.documents import get_effective_rules, get_tournament, with_tournament
from game.screens.classroom.fixture_matches import (
    FixtureReference,
    build_fixture_values,
    get_active_sides,
    resume_fixture_match,
)
from game.screens.classroom.scanner import ScannerDialog
from game.storage import repository
from game.storage.database import Transaction
from game.storage.document_types import TOURNAMENTS
from game.storage.saves import Save
from game.storage.serialization import dump_json


@dataclass(frozen=True)
class HandOutDialog(NestedDialog):
    tournament: str
    code_index: int = 0


@dataclass(frozen=True)
class FixtureChooserDialog(NestedDialog):
    code: str


@dataclass(frozen=True)
class ResultCodesDialog(NestedDialog):
    """The parts of a result that is too long for one code."""

    code_index: int = 0


@dataclass(frozen=True)
class RemoveUrlParameter(Effect):
    """Remove `key` from the page's URL, so that a reload does not open its link again."""

    key: LinkKey


def build_handout(model: Model, name: str, tournament: Tournament) -> list[HandoutFixture]:
    """Return the fixtures that can be played now."""
    return [
        HandoutFixture(
            fixture.number,
            FixtureReference(name, fixture.key, get_active_sides(tournament, fixture)),
            *build_fixture_values(model, tournament, fixture),
        )
        for fixture in compute_progress(tournament).fixtures
        if fixture.is_open
    ]


@event
def open_hand_out(model: Model, name: str) -> Model:
    tournament = get_tournament(model, name)
    # A draw from the first release has no rules, and results are checked against them.
    tournament = tournament._replace(rules=get_effective_rules(model, tournament.rules))
    parent = model.dialog.parent if isinstance(model.dialog, ScannerDialog) else model.dialog
    return with_tournament(model, name, tournament).open_dialog(HandOutDialog(parent, name))


@event_in(HandOutDialog)
def show_round_code(dialog: HandOutDialog, model: Model, code_index: int) -> HandOutDialog:
    return replace(dialog, code_index=code_index)


@event
def show_result_code(model: Model, code_index: int) -> Model:
    return model.open_dialog(ResultCodesDialog(None, code_index))


def open_handout_code(model: Model, code: str) -> Model:
    """List the fixtures in `code`. The last pair's match is stored, but does not stay behind the list."""
    decode_handout(code)
    return (reset_match(model) if model.match.handout else model).open_dialog(
        FixtureChooserDialog(None, code)
    )


@event
def open_fixture_chooser(model: Model) -> Model:
    decode_handout(model.match.handout)
    return model.open_dialog(FixtureChooserDialog(None, model.match.handout))


@event_in(FixtureChooserDialog)
def choose_fixture(dialog: FixtureChooserDialog, model: Model, index: int) -> Model:
    fixture = decode_handout(dialog.code)[index]
    reference = fixture.reference
    match = create_match(fixture.setup_values, fixture.mode, model.environment)._replace(
        fixture=reference.to_text(),
        handout=dialog.code,
        url_key=dump_json([reference, fixture.setup_values]),
    )
    model = model.add_effects(RemoveUrlParameter("handout"))
    tournament = model.documents.get(TOURNAMENTS, reference.tournament)
    if tournament is None:
        return model.add_effects(ResumeFixture(match))
    # On the teacher's own device, the result goes straight to the tournament.
    if tournament.matches.get(reference.key):
        return resume_fixture_match(model, reference.tournament, reference.key)
    stored_fixture = compute_progress(tournament).find_fixture(reference.key)
    if not (stored_fixture and stored_fixture.is_open):
        raise InputError(_("That match can no longer be played."))
    tournament = tournament._replace(matches={**tournament.matches, reference.key: match.id})
    return switch_match(with_tournament(model, reference.tournament, tournament), match)


@dataclass(frozen=True)
class ResumeFixture(StorageEffect):
    """Open this device's earlier match for the fixture of `fresh_match`, or else `fresh_match`."""

    fresh_match: Match

    async def run(self, transaction: Transaction, model: Model) -> Event:
        match_id = await repository.read_latest_id(transaction, self.fresh_match.url_key)
        save = await load_save(transaction, match_id)
        if save and save.match.history.throws and save.match.fixture == self.fresh_match.fixture:
            resumed = save._replace(match=save.match._replace(handout=self.fresh_match.handout))
            return show_resolved_match(ResolvedMatch(resumed, self.fresh_match))
        return show_resolved_match(ResolvedMatch(Save(self.fresh_match)))
