"""Events of a running tournament: results, changes to them, withdrawals and latecomers."""

from dataclasses import replace

from game.app.effects import DownloadFile, ScrollIntoView
from game.app.events import edit_in, event_in
from game.app.model import Model
from game.app.sounds import PlaySound
from game.classroom.register import MAX_NAMES, Register, create_name_limit_error, normalize_name
from game.classroom.tournaments.draw import redraw_tournament
from game.classroom.tournaments.fixtures import compute_progress
from game.classroom.tournaments.latecomers import NoVacancyError, set_waiting, with_latecomer
from game.classroom.tournaments.results import (
    find_cleared_fixtures,
    remove_stale_results,
    with_presence,
    with_winner,
)
from game.classroom.tournaments.tournament import Tournament
from game.i18n import _
from game.rules.names import get_name_key
from game.screens.classroom.documents import (
    get_effective_rules,
    get_register,
    get_tournament,
    is_from_class,
    with_register,
    with_tournament,
)
from game.screens.classroom.fixture_matches import with_match_result
from game.screens.classroom.plan import open_new_tournament
from game.screens.classroom.state import (
    ConfirmClearDialog,
    ResultChangeDialog,
    TournamentDialog,
    TournamentPage,
)
from game.storage.document_types import TOURNAMENTS
from game.storage.documents import serialize_document_file


@event_in(TournamentDialog)
def show_tournament_page(dialog: TournamentDialog, model: Model, page: TournamentPage) -> TournamentDialog:
    return replace(dialog, page=page, is_withdrawing=False, outcome=None)


@event_in(TournamentDialog)
def toggle_withdrawing(dialog: TournamentDialog, model: Model) -> TournamentDialog:
    return replace(dialog, is_withdrawing=not dialog.is_withdrawing)


@event_in(TournamentDialog)
def show_more_results(dialog: TournamentDialog, model: Model) -> TournamentDialog:
    return replace(dialog, result_count=2 * dialog.result_count)


@event_in(TournamentDialog)
def pick_winner(dialog: TournamentDialog, model: Model, key: str, winner: int) -> Model:
    return _apply_or_confirm_change(
        model, dialog.name, with_winner(get_tournament(model, dialog.name), key, winner)
    )


@event_in(TournamentDialog)
def open_result_change(dialog: TournamentDialog, model: Model, key: str) -> ResultChangeDialog:
    return ResultChangeDialog(replace(dialog, outcome=None), dialog.name, key)


@event_in(ResultChangeDialog)
def change_result(dialog: ResultChangeDialog, model: Model, winner: int) -> Model:
    stored = get_tournament(model, dialog.tournament)
    updated = with_winner(stored, dialog.key, winner)
    if updated != stored:
        # The match that produced the previous result must not be resumed.
        updated = updated._replace(
            matches={key: match for key, match in updated.matches.items() if key != dialog.key}
        )
    return _apply_or_confirm_change(model.close_dialog(), dialog.tournament, updated)


@event_in(ConfirmClearDialog)
def clear_results(dialog: ConfirmClearDialog, model: Model) -> Model:
    if get_tournament(model, dialog.tournament) != dialog.before:
        return model.close_dialog()._replace(
            transient_error=_("The tournament has changed in another tab. Try again.")
        )
    if dialog.match:
        return with_match_result(model.show_match(dialog.match), dialog.tournament, dialog.after)
    return with_tournament(model, dialog.tournament, remove_stale_results(dialog.after)).close_dialog()


@event_in(TournamentDialog)
def set_entrant_presence(dialog: TournamentDialog, model: Model, entrant: int, is_present: bool) -> Model:
    return _apply_or_confirm_change(
        model, dialog.name, with_presence(get_tournament(model, dialog.name), entrant, is_present)
    )


@edit_in(TournamentDialog)
def edit_latecomer_name(dialog: TournamentDialog, model: Model, text: str) -> TournamentDialog:
    return replace(dialog, latecomer=text)


@event_in(TournamentDialog)
def add_latecomer(dialog: TournamentDialog, model: Model, text: str) -> Model:
    """Among teams, "Ann+Bo" is a new team. A latecomer who gets no fixture is kept for the next draw."""
    tournament = get_tournament(model, dialog.name)
    register = _get_class_register(model, tournament)
    known_names = register.names if register else [name for side in tournament.waiting_list for name in side]
    spellings = {get_name_key(name): name for name in known_names}
    typed_names = map(normalize_name, text.split("+") if tournament.has_teams else [text])
    names = tuple(spellings.get(get_name_key(name), name) for name in typed_names)
    if register:
        extended_names = list(dict.fromkeys((*register.names, *names)))
        if len(extended_names) > max(MAX_NAMES, len(register.names)):
            raise create_name_limit_error()
        register = register.with_names(extended_names)
        for name in names:
            register = register.with_presence(name, True)
        model = with_register(model, register)
    try:
        tournament = set_waiting(remove_stale_results(with_latecomer(tournament, names)), names, False)
        model = model._replace(notice=_("{name} has joined.", name=" + ".join(names)))
    except NoVacancyError as error:
        tournament = set_waiting(tournament, names, register is None)
        model = model._replace(transient_error=str(error))
    return with_tournament(model, dialog.name, tournament)._replace(dialog=replace(dialog, latecomer=""))


def _get_class_register(model: Model, tournament: Tournament) -> Register | None:
    """The class list that `tournament` was drawn from, if this device has it."""
    register = get_register(model)
    return register if is_from_class(tournament, register) and not tournament.link else None


@event_in(TournamentDialog)
def lengthen_tournament_matches(dialog: TournamentDialog, model: Model) -> Model:
    tournament = get_tournament(model, dialog.name)
    rules = get_effective_rules(model, tournament.rules)
    lengthened = rules.lengthen_for_team(max(map(len, tournament.entrants)))
    return with_tournament(model, dialog.name, tournament._replace(rules=lengthened or rules))


@event_in(TournamentDialog)
def repeat_draw(dialog: TournamentDialog, model: Model, seed: int) -> Model:
    """`seed` makes each draw's button a different control, so `TapGuard` drops a double tap's second half."""
    tournament, present = get_tournament(model, dialog.name), None
    if seed != tournament.seed:
        return model
    if register := _get_class_register(model, tournament):
        # Withdrawn pupils are marked absent, or the draw after this one would include them again.
        withdrawn = {
            get_name_key(name) for side in tournament.withdrawn for name in tournament.entrants[side]
        }
        for pupil in register.names:
            if get_name_key(pupil) in withdrawn:
                register = register.with_presence(pupil, False)
        model, present = with_register(model, register), register.present
    rules, environment = get_effective_rules(model, tournament.rules), model.environment
    new_tournament = redraw_tournament(tournament, present, rules, environment.rng, environment.now)
    return open_new_tournament(model, new_tournament)._replace(
        notice=_("The earlier draw is kept on the class screen.")
    )


@event_in(TournamentDialog)
def save_tournament(dialog: TournamentDialog, model: Model) -> Model:
    text = serialize_document_file(TOURNAMENTS, dialog.name, get_tournament(model, dialog.name))
    return model.add_effects(DownloadFile(text, "tournament"))


def _apply_or_confirm_change(model: Model, name: str, updated: Tournament) -> Model:
    stored = get_tournament(model, name)
    if find_cleared_fixtures(stored, updated):
        return model.open_dialog(ConfirmClearDialog(model.dialog, name, stored, updated))
    model = with_tournament(model, name, remove_stale_results(updated))
    has_new_champion = compute_progress(updated).champion not in (None, compute_progress(stored).champion)
    return model.add_effects(PlaySound("champion"), ScrollIntoView("champion")) if has_new_champion else model
