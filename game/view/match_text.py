"""A match as plain text, for the screen, a screen reader, the caller and the terminal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from game.i18n import _
from game.rules.match import Position, Throw
from game.rules.options import get_non_default_options
from game.rules.setup import Setup
from game.view.games import PRESENTATIONS
from game.view.text.names import format_side_name, format_thrower_name

if TYPE_CHECKING:  # a runtime import would slow the start of the terminal commands
    from game.match.state import Match

_FULL_STOPS = (".", "?", "!", "。", "？", "！", "؟")


def format_game_name(setup: Setup) -> str:
    return _(PRESENTATIONS[setup.game].NAME)


def format_title(setup: Setup) -> str:
    return PRESENTATIONS[setup.game].format_title(setup)


def format_options(setup: Setup) -> list[str]:
    """Return the match length and the label of each non-default option that the title omits."""
    rules = (
        _(option.label)
        for option in get_non_default_options(setup)
        if option.value_type not in ("number", "choice")
    )
    return [label for label in (PRESENTATIONS[setup.game].format_length(setup), *rules) if label]


def describe_setup(setup: Setup) -> str:
    return " · ".join([format_title(setup), *format_options(setup)])


def format_stage(position: Position) -> str:
    return (
        PRESENTATIONS[position.setup.game].format_stage(position)
        if position.winner is None
        else _("Match over")
    )


def format_throw_label(throw: Throw) -> str:
    return PRESENTATIONS[throw.before.setup.game].format_throw_label(throw)


def format_throw_value(throw: Throw) -> str:
    """Return the value of `throw`'s landing, such as 24 for treble 8, or its label if it has no value."""
    return str(throw.landing.points) if throw.landing and throw.landing.points else format_throw_label(throw)


def format_call(throw: Throw) -> tuple[str, str]:
    return PRESENTATIONS[throw.before.setup.game].format_call(throw)


def format_working(throw: Throw) -> str:
    return PRESENTATIONS[throw.before.setup.game].format_working(throw)


def format_explanation(throw: Throw) -> str:
    return PRESENTATIONS[throw.before.setup.game].format_explanation(throw)


def format_goal(setup: Setup) -> str:
    return join_sentences(PRESENTATIONS[setup.game].format_goal(setup))


def format_prompt(match: Match) -> str:
    position = match.history.position
    if position.winner is not None:
        return format_result(position)
    if match.is_computer_turn:
        return _("{name} is rolling", name=format_thrower_name(position))
    return PRESENTATIONS[position.setup.game].format_prompt(position)


def format_result(position: Position) -> str:
    if position.winner is None:
        return _("Not finished")
    return PRESENTATIONS[position.setup.game].format_result(position, position.winner)


def format_opening_call(match: Match) -> tuple[str, str]:
    """Return the headline and detail that replace the call before the first roll."""
    setup = match.history.setup
    if len(setup.sides) == 1:
        return _("Ready"), describe_setup(setup)
    opener_text = _(
        PRESENTATIONS[setup.game].OPENER_MESSAGE,
        name=format_thrower_name(match.history.with_cursor(0).position),
    )
    if match.toss_winner is None:
        return opener_text, ""
    # Translators: a coin toss, for who goes first.
    return _("Toss won by {name}", name=format_side_name(setup, match.toss_winner)), opener_text


def format_side_standing(position: Position, side: int) -> str:
    return format_standing(position.setup, position.scores[side], position.match_points[side])


def format_standing(setup: Setup, score: int, match_points: int) -> str:
    return PRESENTATIONS[setup.game].format_standing(setup, score, match_points)


def add_full_stop(text: str) -> str:
    # Translators: puts your language's full stop after a sentence.
    return text if text.endswith(_FULL_STOPS) else _("{sentence}.", sentence=text)


def join_sentences(parts: Iterable[str]) -> str:
    return " ".join(add_full_stop(part) for part in parts if part)


def to_sentence(message: str) -> str:
    """Capitalize and punctuate an error `message`, which is written to follow a colon."""
    return add_full_stop(message[:1].upper() + message[1:])


def format_hint(position: Position) -> str:
    return PRESENTATIONS[position.setup.game].format_hint(position) if position.winner is None else ""
