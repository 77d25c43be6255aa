"""Input errors. Every message is one sentence that can be shown to a player unchanged."""

from game.i18n import _

_MAX_QUOTED_LENGTH = 40


class InputError(ValueError):
    """Typed, pasted or imported input is invalid."""


class SetupError(InputError):
    """A setup has an unknown key, a value out of range or an option of another game."""


class RollError(InputError):
    """A roll is invalid, or is not the type that is due."""


def quote_value(value: object) -> str:
    """Format `value` for an error message: truncated, on one line, with control characters escaped."""
    # Translators: stands for empty input, as in "start must be a whole number, not nothing".
    text = _("nothing") if value == "" else repr(value)
    return (
        text
        if len(text) <= _MAX_QUOTED_LENGTH
        else f"{text[: _MAX_QUOTED_LENGTH - 1]}…{text[-1] * isinstance(value, str)}"
    )
