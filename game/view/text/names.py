"""Display names of players and sides."""

from game.i18n import _, format_team, get_language
from game.rules.match import Position, get_thrower_name
from game.rules.names import translate_default_name
from game.rules.setup import Setup, Side

MAX_LISTED_NAMES = 3

_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def isolate_name(name: str) -> str:
    """Return the display form of `name`, with bidi isolates if it could reorder the surrounding text."""
    name = translate_default_name(name)
    if name.isascii() and not get_language().right_to_left:
        return name
    return f"\u2068{name.translate(_DIRECTION_CONTROLS)}\u2069"


def format_team_name(names: Side) -> str:
    if len(names) > MAX_LISTED_NAMES:
        return _("{name}’s team", name=isolate_name(names[0]))
    return format_team(map(isolate_name, names))


def format_side_name(setup: Setup, side: int) -> str:
    return (
        isolate_name(custom_name)
        if (custom_name := setup.get_team_name(side))
        else format_team_name(setup.sides[side])
    )


def is_team(setup: Setup, side: int) -> bool:
    return len(setup.sides[side]) > 1


def format_thrower_name(position: Position) -> str:
    return isolate_name(get_thrower_name(position))
