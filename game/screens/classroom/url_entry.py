"""Handles URLs that open the class screen, or that draw a tournament and later resume it."""

from collections.abc import Mapping
from urllib.parse import urlencode
from zlib import crc32

from game.app.model import Model
from game.app.url_parameters import UrlParameters
from game.classroom.plan import Plan
from game.classroom.register import normalize_names
from game.classroom.tournaments.draw import draw_tournament
from game.classroom.tournaments.tournament import FORMATS, Rules, Tournament
from game.classroom.tournaments.validation import check_tournament
from game.i18n import _
from game.record.setup_text import parse_setup_values
from game.rules.errors import InputError
from game.rules.names import parse_sides
from game.rules.option_types import create_choice_error
from game.rules.options import OPTIONS
from game.rules.setup import Side, make_setup
from game.screens.classroom.documents import get_plan, get_tournaments, with_plan
from game.screens.classroom.fixture_matches import parse_fixture_reference
from game.screens.classroom.plan import open_new_tournament
from game.screens.classroom.state import ClassDialog, TournamentDialog
from game.sums.levels import LEVELS, serialize_levels

_TOURNAMENT_KEYS = ("tournament", "entrants", "rounds", "dice", "work_it_out")
_NAME_KEYS = tuple(key for key, option in OPTIONS.items() if option.value_type == "names")


def open_class_from_url(model: Model, parameters: Mapping[str, str]) -> Model:
    requested = {
        key: text.strip() for key, text in sorted(parameters.items()) if key in (*_TOURNAMENT_KEYS, *OPTIONS)
    }
    if "tournament" not in requested:
        return _apply_plan_parameters(model, requested).open_dialog(ClassDialog())
    link = f"{crc32(ascii(requested).encode()):08x}"
    name = next(
        (name for name, tournament in get_tournaments(model).items() if tournament.link == link), None
    )
    if name is None:
        return open_new_tournament(model, _draw_from_parameters(model, requested)._replace(link=link))
    reference = parse_fixture_reference(model.match)
    if reference and reference.tournament == name and not model.match.is_over:
        return model
    return model.open_dialog(TournamentDialog(name))


def _apply_plan_parameters(model: Model, requested: Mapping[str, str]) -> Model:
    """A game in `requested` overrides the plan's rules."""
    if not requested.keys().isdisjoint(("entrants", "rounds")):
        raise create_choice_error("tournament", "", FORMATS)
    rules = None  # those of the URL's match, except for its opener and head start
    if not requested.keys().isdisjoint(("first", "head_start")):
        rules = _parse_rules({key: text for key, text in requested.items() if key not in _NAME_KEYS})
    has_length = not requested.keys().isdisjoint(("start", "ends", "best_of"))
    plan = get_plan(model)._replace(rules=rules, is_length_fixed=has_length)
    return with_plan(model, plan) if requested and plan != get_plan(model) else model


def _draw_from_parameters(model: Model, requested: Mapping[str, str]) -> Tournament:
    format_name = next(
        (
            format_name
            for format_name in FORMATS
            if format_name == requested["tournament"].lower().replace("-", "")
        ),
        None,
    )
    if format_name is None:
        raise create_choice_error("tournament", requested["tournament"], FORMATS)
    entrants = _parse_entrants(requested.get("entrants", ""))
    rounds = requested.get("rounds", str(Plan(format_name).count_rounds(len(entrants))))
    if "rounds" in requested and format_name != "league":
        raise InputError(_("{key} is not an option of {game}", key="rounds", game=format_name))
    if not (rounds.isdecimal() and len(rounds) < 9):
        raise create_choice_error("rounds", rounds, ["1, 2, 3…"])
    tournament = draw_tournament(
        format_name,
        entrants,
        int(rounds),
        _parse_rules(requested),
        model.environment.rng,
        model.environment.now,
    )
    check_tournament(tournament)
    return tournament


def _parse_entrants(text: str) -> list[Side]:
    sides = [[name for name in side if name] for side in parse_sides("entrants", text)]
    names = iter(normalize_names([name for side in sides for name in side]))
    return [tuple(next(names) for _name in side) for side in sides if side]


def _parse_rules(requested: Mapping[str, str]) -> Rules:
    for key in requested:
        if key in _NAME_KEYS:
            raise InputError(_("A tournament takes its names from entrants, not from {key}.", key=key))
    setup = make_setup(parse_setup_values({key: text for key, text in requested.items() if key in OPTIONS}))
    mode = UrlParameters(urlencode(requested, errors="replace")).mode
    if mode.levels:
        raise create_choice_error("work_it_out", serialize_levels(mode.levels), tuple(LEVELS))
    return Rules(setup, mode.real_dice, mode.work_it_out, has_toss="first" not in requested)
