"""The score of one roll of two dice. A game's name selects its standard chart."""

from game.odds.distribution import Distribution, build_distribution
from game.rules.dice import Roll
from game.rules.games import get_landings
from game.rules.setup import Game, Setup


def get_roll_scores(game: Setup | Game) -> dict[Roll, int]:
    """Return each roll's dart points, arrow points without wind, or round-the-clock total."""
    chart = get_landings(Setup(game) if isinstance(game, str) else game)
    return {roll: landing.points for roll, landing in chart.items()}


def roll_distribution(game: Setup | Game) -> Distribution:
    return build_distribution(get_roll_scores(game).values())
