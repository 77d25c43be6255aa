"""Accessors for the model's class register, draw plan and tournaments."""

from collections.abc import Mapping

from game.app.model import Model
from game.classroom.plan import INITIAL_PLAN, Plan
from game.classroom.register import Register
from game.classroom.tournaments.tournament import Rules, Tournament
from game.i18n import _
from game.match.state import Mode
from game.rules.errors import InputError
from game.rules.names import get_name_key
from game.rules.setup import Setup, clamp_setup
from game.storage.document_types import PLAN, REGISTER, TOURNAMENTS
from game.sums.levels import Level


def get_register(model: Model) -> Register:
    return model.documents.get(REGISTER) or Register()


def with_register(model: Model, register: Register) -> Model:
    documents = model.documents
    return model._replace(
        documents=documents.put(REGISTER, "", register) if register.names else documents.remove(REGISTER)
    )


def get_plan(model: Model) -> Plan:
    return model.documents.get(PLAN) or INITIAL_PLAN


def with_plan(model: Model, plan: Plan) -> Model:
    return model._replace(documents=model.documents.put(PLAN, "", plan))


def get_tournaments(model: Model) -> dict[str, Tournament]:
    """Return the tournaments by name, newest first."""
    return dict(sorted(model.documents.get_all(TOURNAMENTS).items(), key=lambda item: -item[1].drawn_at))


def get_tournament(model: Model, name: str) -> Tournament:
    tournament = model.documents.get(TOURNAMENTS, name)
    if tournament is None:
        raise InputError(_("That tournament has been deleted."))
    return tournament


def with_tournament(model: Model, name: str, tournament: Tournament) -> Model:
    return model._replace(documents=model.documents.put(TOURNAMENTS, name, tournament))


def get_effective_rules(model: Model, selected_rules: Rules | None) -> Rules:
    """Return `selected_rules` or, if it is None, the rules of the current match."""
    return selected_rules or build_fixture_rules(model.match.history.setup, model.match.mode)


def build_fixture_rules(setup: Setup, mode: Mode) -> Rules:
    two_sided = setup._replace(sides=Setup().sides, team_names=(), first=0, head_start=())
    return Rules(clamp_setup(two_sided), mode.real_dice, mode.work_it_out)


def is_from_class(tournament: Tournament, register: Register) -> bool:
    """Whether most names in `tournament` are in `register`, which may now hold a different class."""
    keys = set(map(get_name_key, register.names))
    return 2 * sum(get_name_key(name) in keys for name in tournament.names) > len(tournament.names)


def find_absent_names(tournament: Tournament, register: Register) -> set[str]:
    """Return the names drawn from this class that are now absent or no longer in `register`."""
    if tournament.link or not is_from_class(tournament, register):
        return set()
    present_keys = set(map(get_name_key, register.present))
    return {name for name in tournament.names if get_name_key(name) not in present_keys}


def get_pupil_levels(tournament: Tournament, register: Register, default: Level) -> dict[str, Level]:
    """Return the level of each drawn name: the pupil's own in `register`, or else `default`."""
    levels = dict.fromkeys(tournament.names, default)
    if tournament.link or not is_from_class(tournament, register):
        return levels
    return levels | dict(register.with_names(tournament.names).levels)


def rename_in_tournaments(model: Model, register: Register, new_names: Mapping[str, str]) -> Model:
    for name, tournament in model.documents.get_all(TOURNAMENTS).items() if new_names else ():
        # Both spellings count, or one rename would stop a tournament of two from matching its class.
        if is_from_class(tournament, Register((*register.names, *new_names))):
            spellings = {get_name_key(drawn_name): drawn_name for drawn_name in tournament.names}
            renames = {
                old if old in tournament.names else spellings.get(get_name_key(old), old): new
                for old, new in new_names.items()
            }
            model = with_tournament(model, name, tournament.rename_players(renames))
    return model
