"""Creates matches and switches between them."""

from collections.abc import Mapping
from typing import Any

from game.app.model import Environment, Model
from game.i18n import _
from game.match.state import Match, Mode
from game.record.history import History
from game.rules.errors import SetupError
from game.rules.setup import Setup, make_setup
from game.sums.levels import LevelsBySide


def generate_id(environment: Environment) -> str:
    return f"{environment.rng.getrandbits(64):016x}"


def create_match_from_history(history: History, mode: Mode, environment: Environment) -> Match:
    computers = tuple(side for side in mode.computers if side < len(history.setup.sides))
    typed_rolls = len(history.throws) if mode.real_dice else 0
    mode = mode._replace(computers=computers)
    return Match(generate_id(environment), history, environment.now, mode, typed_rolls=typed_rolls)


def create_match(values: Mapping[str, Any], mode: Mode, environment: Environment) -> Match:
    """Create a match from setup `values`. A random side starts unless `values` has "first"."""
    setup = make_setup(values)
    if any(side >= len(setup.sides) for side in mode.computers):
        raise SetupError(_("computers must be sides from 0 to {last}", last=len(setup.sides) - 1))
    if mode.levels and not _has_valid_level_counts(mode.levels, setup):
        raise SetupError(_("work_it_out must have one level for everyone, or one for each side or player"))
    toss_winner = None
    if "first" not in values and len(setup.sides) > 1:
        toss_winner = environment.rng.randrange(len(setup.sides))
        setup = setup._replace(first=toss_winner)
    return create_match_from_history(History(setup), mode, environment)._replace(toss_winner=toss_winner)


def _has_valid_level_counts(levels: LevelsBySide, setup: Setup) -> bool:
    return len(levels) == len(setup.sides) and all(
        len(side_levels) in (1, len(names)) for side_levels, names in zip(levels, setup.sides, strict=True)
    )


def switch_match(model: Model, match: Match) -> Model:
    previous = model.match
    notice = ""
    if previous.id != match.id and previous.history.cursor > 0:
        if not model.saved.is_saving:
            notice = _("The match you were playing is not saved. Save it as a file from Past matches.")
        elif not previous.is_over:
            notice = _("The match you were playing is kept under Past matches.")
    return model.show_match(match, notice)


def reset_match(model: Model) -> Model:
    """Replace a deleted match with a new one that has the same setup, without the names."""
    setup = model.match.history.setup.without_names()
    return model._replace(
        match=create_match_from_history(History(setup), model.match.mode, model.environment), entry=""
    )
