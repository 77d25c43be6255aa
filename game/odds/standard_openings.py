"""Precomputed openings of the standard games, so that the page's first frame has their chances."""

from game.odds.live import win_chances
from game.rules.games import GAMES
from game.rules.match import create_opening_position
from game.rules.options import get_game_options, get_non_default_options
from game.rules.setup import Setup, make_setup
from game.rules.turn_table import get_turn_table


def is_standard_setup(setup: Setup) -> bool:
    """Return whether `setup` has two sides and no non-default option other than a preset length."""
    return len(setup.sides) == 2 and all(
        option.get_value(setup) in option.presets for option in get_non_default_options(setup)
    )


def precompute_standard_openings() -> None:
    for game in GAMES:
        lengths = [{option.key: preset} for option in get_game_options(game) for preset in option.presets]
        for length in lengths or [{}]:
            for first in (0, 1):
                win_chances(create_opening_position(make_setup({"game": game, "first": first, **length})))
    get_turn_table.cache_clear()
