"""Every setup key, declared once. Validation, URLs, flags, the form, help and the embed derive from these.

Keys are validated in this order, so each may depend on those before it.
"""

from functools import lru_cache

from game.i18n import N_, _
from game.rules.games import GAMES
from game.rules.games.archery import END_COUNTS
from game.rules.games.darts import START_SCORES
from game.rules.option_types import (
    ChartOption,
    ChoiceOption,
    GameOption,
    NumberBySideOption,
    NumberOption,
    Option,
    SidesOption,
    SwitchOption,
    TeamNamesOption,
)
from game.rules.setup_fields import Game, Setup


def _get_sets_disabled_reason(setup: Setup) -> str | None:
    return None if len(setup.sides) == 2 else _("sets needs two sides, not {count}", count=len(setup.sides))


def _get_ends_disabled_reason(setup: Setup) -> str | None:
    if setup.sets and not _get_sets_disabled_reason(setup):
        return _("sets does not use ends: a set match lasts until a side has the set points")
    return None


# Only the terminal shows this help, so it is not translated.
_MATCH_OPTIONS = (
    GameOption("game", N_("Game"), "darts, clock or archery"),
    SidesOption(
        "sides", N_("Players"), "1 to 8 sides, as Ann,Bo or in teams Ann+Cy,Bo+Di.", example="Ann,Bo"
    ),
    TeamNamesOption("team_names", N_("Team name"), "A name for each side, or a blank.", example="Reds,Blues"),
    NumberOption(
        "first",
        N_("Who opens"),
        "The side that opens, counted from 0.",
        get_allowed_values=lambda setup: range(len(setup.sides)),
    ),
)
_RULE_OPTIONS = (
    NumberOption(
        "start",
        N_("Start from"),
        N_("101 is a quick game and 501 a long one."),
        games=["darts"],
        presets=(101, 301, 501),
        get_allowed_values=lambda setup: START_SCORES,
    ),
    SwitchOption(
        "double_in", N_("Double in"), N_("Nothing scores until you roll matching dice."), games=["darts"]
    ),
    SwitchOption(
        "double_out",
        N_("Double out"),
        N_("Finish on a double: when one die reaches zero, a second must match it. A long game."),
        games=["darts"],
    ),
    ChoiceOption(
        "best_of",
        N_("Best of"),
        N_("The number of games in the match."),
        games=["darts", "clock"],
        get_allowed_values=lambda setup: (1, 3, 5, 7, 9) if len(setup.sides) == 2 else (1, 3, 5),
    ),
    SwitchOption(
        "sets",
        N_("Set match"),
        N_("Each end is a set worth 2 points, and the first to 6 wins."),
        games=["archery"],
        get_disabled_reason=_get_sets_disabled_reason,
    ),
    NumberOption(
        "ends",
        N_("Ends"),
        N_("3 is a short match and 12 a long one."),
        games=["archery"],
        presets=(3, 6, 12),
        get_allowed_values=lambda setup: END_COUNTS,
        get_disabled_reason=_get_ends_disabled_reason,
    ),
    SwitchOption(
        "wind",
        N_("Wind"),
        N_("Roll a die before each end: on a 1, every arrow loses a point."),
        games=["archery"],
    ),
    SwitchOption("bonus", N_("Bullseye bonus"), N_("A 6-6 earns an extra arrow."), games=["archery"]),
    SwitchOption(
        "trailing_first",
        N_("Lowest score first"),
        N_("Whoever is behind shoots first in each end."),
        games=["archery"],
    ),
    NumberBySideOption(
        "head_start",
        N_("Head start"),
        N_("Points already scored at the start."),
        example="100,0",
        get_allowed_values=lambda setup: range(GAMES[setup.game].get_max_head_start(setup) + 1),
    ),
    ChartOption(
        "chart",
        N_("Own chart"),
        N_("Change what a roll scores."),
        games=[game for game, rules in GAMES.items() if rules.CHART.scores],
        example="6-6:25,1-2:60",
    ),
)

OPTIONS: dict[str, Option] = {option.key: option for option in (*_MATCH_OPTIONS, *_RULE_OPTIONS)}


def get_game_options(game: Game) -> list[Option]:
    """Return the rule options of `game`, which exclude the game, the names and the opener."""
    return [option for option in _RULE_OPTIONS if game in option.games]


def get_available_options(setup: Setup) -> list[Option]:
    """Return the rule options that are compatible with the game, sides and other options of `setup`."""
    return [option for option in get_game_options(setup.game) if not option.get_disabled_reason(setup)]


@lru_cache(4)
def get_non_default_options(setup: Setup) -> tuple[Option, ...]:
    """Return the rule options that differ from their defaults in `setup`."""
    return tuple(option for option in get_game_options(setup.game) if option.is_set(setup))
