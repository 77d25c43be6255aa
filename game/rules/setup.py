"""Validation and conversion of a setup: the game, the sides and the options."""

from collections.abc import Mapping
from typing import Any

from game.i18n import _
from game.rules.errors import SetupError, quote_value
from game.rules.games import GAMES
from game.rules.names import MAX_MEMBERS, MAX_NAME_LENGTH, MAX_SIDES
from game.rules.options import OPTIONS, get_non_default_options
from game.rules.setup_fields import Game, Setup, Side, get_default_name

__all__ = ["MAX_MEMBERS", "MAX_NAME_LENGTH", "MAX_SIDES", "Game", "Setup", "Side", "get_default_name"]


def make_setup(values: Mapping[str, Any]) -> Setup:
    """Return a validated setup from JSON-like `values`. Missing keys take their defaults."""
    for key in values:
        if key not in OPTIONS:
            raise SetupError(_("{key} is not a setup key", key=quote_value(key)))
    setup = Setup()
    for key, option in OPTIONS.items():
        if key in values:
            if setup.game not in option.games:
                raise SetupError(_("{key} is not an option of {game}", key=key, game=setup.game))
            setup = setup._replace(**{key: option.validate(values[key], setup)})
            if option.is_set(setup) and (reason := option.get_disabled_reason(setup)):
                raise SetupError(reason)
    if setup.chart:
        GAMES[setup.game].validate_chart(setup)
    return setup


def serialize_setup(setup: Setup) -> dict[str, Any]:
    """Return the inverse of `make_setup`, omitting rule options at their defaults."""
    keys = ["game", *(option.key for option in get_non_default_options(setup)), "sides", "first"]
    if setup.team_names:
        keys.append("team_names")
    return {key: OPTIONS[key].to_json(getattr(setup, key)) for key in keys}


def changed(setup: Setup, **values: Any) -> Setup:
    """Return a validated copy of `setup` with `values` replaced."""
    return make_setup(serialize_setup(setup) | values)


def clamp_setup(setup: Setup) -> Setup:
    """Reset the options that no longer apply and clamp the rest, after a change of game, sides or length."""
    for key, option in OPTIONS.items():
        applies = setup.game in option.games and not option.get_disabled_reason(setup)
        setup = setup._replace(**{key: option.clamp_value(setup) if applies else option.default})
    return setup
