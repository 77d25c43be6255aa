"""The short game that suits each level: about 20 questions for each player."""

from game.rules.setup import Setup
from game.sums.levels import Level

_DARTS_STARTS: dict[Level, int] = {"add": 201, "score": 151, True: 71}
_ARCHERY_ENDS: dict[Level, int] = {"add": 6, "score": 9, True: 9}


def build_short_setup(setup: Setup, level: Level) -> Setup:
    """Keep the players of `setup`. Round the clock needs about 170 rolls, so darts replaces it."""
    players = Setup(sides=setup.sides, first=setup.first, team_names=setup.team_names)
    if setup.game == "archery":
        return players._replace(game="archery", ends=_ARCHERY_ENDS[level])
    return players._replace(start=_DARTS_STARTS[level])
