from typing import get_args

import pytest

from game.odds.games import GAME_ODDS
from game.record.statistics import STATISTICS_FUNCTIONS
from game.rules.games import GAMES
from game.rules.setup import Game
from game.sums.registry import SUMS
from game.view.games import PRESENTATIONS


@pytest.mark.parametrize("registry", [GAMES, GAME_ODDS, STATISTICS_FUNCTIONS, SUMS, PRESENTATIONS])
def test_every_registry_lists_every_game(registry):
    assert tuple(registry) == get_args(Game)
