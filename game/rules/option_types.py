"""The option types, each with its validation, JSON form and text form."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Literal

from game.i18n import _
from game.rules.errors import SetupError, quote_value
from game.rules.games import GAMES
from game.rules.names import format_sides, parse_sides, validate_name, validate_sides
from game.rules.setup_fields import Game, Setup

OptionType = Literal["game", "names", "switch", "number", "choice", "by side", "chart"]

_MAX_DIGITS = 9
_SWITCH_VALUES = {"1": True, "true": True, "0": False, "false": False}


class Option:
    """One setup key. `label` and `help` are translated when shown. A `setup` argument may be unvalidated.

    `get_allowed_values` returns the valid numbers. `get_disabled_reason` returns why the option is
    unavailable, or None.
    """

    value_type: ClassVar[OptionType]

    def __init__(
        self,
        key: str,
        label: str,
        help: str,
        *,
        games: Sequence[Game] = tuple(GAMES),
        example: str = "",
        presets: tuple[int, ...] = (),
        get_allowed_values: Callable[[Setup], Sequence[int]] = lambda setup: (),
        get_disabled_reason: Callable[[Setup], str | None] = lambda setup: None,
    ) -> None:
        self.key, self.label, self.help, self.games = key, label, help, games
        self.example, self.presets, self.get_allowed_values, self.get_disabled_reason = (
            example,
            presets,
            get_allowed_values,
            get_disabled_reason,
        )
        self.default = Setup._field_defaults[key]

    def get_value(self, setup: Setup) -> Any:
        return getattr(setup, self.key)

    def is_set(self, setup: Setup) -> bool:
        return bool(self.get_value(setup) != self.default)

    def validate(self, value: Any, setup: Setup) -> Any:
        """Return the `Setup` field for the JSON-like `value`, or raise SetupError."""
        raise NotImplementedError

    def clamp_value(self, setup: Setup) -> Any:
        """Return the option's value in `setup`, or the nearest that the other options allow."""
        return self.get_value(setup)

    def to_json(self, value: Any) -> Any:
        return value

    def from_text(self, text: str) -> Any:
        """Convert `text` to a value for `validate`, which rejects it if it is invalid."""
        return int(text) if text.isdecimal() and len(text) <= _MAX_DIGITS else text

    def to_text(self, value: Any) -> str:
        return str(value)


class GameOption(Option):
    value_type = "game"

    def validate(self, value: Any, setup: Setup) -> Any:
        if not isinstance(value, str) or value not in GAMES:
            raise SetupError(_("game must be darts, clock or archery, not {value}", value=quote_value(value)))
        return value

    def from_text(self, text: str) -> Any:
        return text.lower()


class SwitchOption(Option):
    value_type = "switch"

    def validate(self, value: Any, setup: Setup) -> Any:
        if type(value) is not bool:
            raise SetupError(
                _("{key} must be true or false, not {value}", key=self.key, value=quote_value(value))
            )
        return value

    def from_text(self, text: str) -> Any:
        return parse_switch(self.key, text)

    def to_text(self, value: Any) -> str:
        return str(int(value))


class NumberOption(Option):
    value_type: ClassVar[OptionType] = "number"

    def validate(self, value: Any, setup: Setup) -> Any:
        return validate_number(self.key, value, self.get_allowed_values(setup))

    def clamp_value(self, setup: Setup) -> Any:
        return min(self.get_value(setup), self.get_allowed_values(setup)[-1])


class ChoiceOption(NumberOption):
    value_type = "choice"

    def validate(self, value: Any, setup: Setup) -> Any:
        if type(value) is not int or value not in self.get_allowed_values(setup):
            raise create_choice_error(self.key, value, self.get_allowed_values(setup))
        return value


def create_choice_error(key: str, value: object, allowed: Iterable[object]) -> SetupError:
    choices = ", ".join(map(str, allowed))
    return SetupError(
        _("{key} must be one of {choices}, not {value}", key=key, choices=choices, value=quote_value(value))
    )


def parse_switch(key: str, text: str) -> bool:
    enabled = _SWITCH_VALUES.get(text.strip().lower())
    if enabled is None:
        raise SetupError(
            _(
                "{key} must be 1 or true for on, 0 or false for off, not {value}",
                key=key,
                value=quote_value(text),
            )
        )
    return enabled


def validate_number(key: str, value: object, allowed: Sequence[int]) -> int:
    if type(value) is int and value in allowed:
        return value
    raise SetupError(
        _(
            "{key} must be a whole number from {low} to {high}, not {value}",
            key=key,
            low=allowed[0],
            high=allowed[-1],
            value=quote_value(value),
        )
    )


def set_once(values: dict[str, Any], key: str, value: object, label: str) -> None:
    """Set `values[key]`, or raise SetupError, naming `label`, if it already has a different value."""
    if values.setdefault(key, value) != value:
        raise SetupError(
            _(
                "{key} is given twice, as {first} and {second}",
                key=label,
                first=quote_value(values[key]),
                second=quote_value(value),
            )
        )


class SidesOption(Option):
    value_type = "names"

    def validate(self, value: Any, setup: Setup) -> Any:
        return validate_sides(value)

    def to_json(self, value: Any) -> Any:
        return [list(side) for side in value]

    def from_text(self, text: str) -> Any:
        return parse_sides(self.key, text)

    def to_text(self, value: Any) -> str:
        return format_sides(value)


class TeamNamesOption(Option):
    value_type = "names"

    def validate(self, value: Any, setup: Setup) -> Any:
        return _collapse_defaults(
            [validate_name(name).strip() for name in _validate_side_count(self, value, setup)]
        )

    def clamp_value(self, setup: Setup) -> Any:
        return _collapse_defaults(_resize_to_sides(self.get_value(setup), setup, ""))

    def to_json(self, value: Any) -> Any:
        return list(value)

    def from_text(self, text: str) -> Any:
        return ["+".join(parts) for parts in parse_sides(self.key, text)] if text else []

    def to_text(self, value: Any) -> str:
        return format_sides((name,) for name in value)


class NumberBySideOption(Option):
    value_type = "by side"

    def validate(self, value: Any, setup: Setup) -> Any:
        return _collapse_defaults(
            [
                validate_number(self.key, number, self.get_allowed_values(setup))
                for number in _validate_side_count(self, value, setup)
            ]
        )

    def clamp_value(self, setup: Setup) -> Any:
        numbers = _resize_to_sides(self.get_value(setup), setup, 0)
        return _collapse_defaults([min(number, self.get_allowed_values(setup)[-1]) for number in numbers])

    def to_json(self, value: Any) -> Any:
        return list(value)

    def from_text(self, text: str) -> Any:
        return [Option.from_text(self, part.strip()) for part in text.split(",")] if text else []

    def to_text(self, value: Any) -> str:
        return ",".join(map(str, value))


class ChartOption(Option):
    value_type = "chart"

    def validate(self, value: Any, setup: Setup) -> Any:
        chart = GAMES[setup.game].CHART
        changes = dict(value) if isinstance(value, tuple) else value
        if not isinstance(changes, dict):
            raise self._create_format_error(value)
        for row, points in changes.items():
            if row not in chart.keys:
                first, *_others, last = chart.keys
                raise SetupError(
                    _(
                        "chart has no row {row}: its rows are {first} to {last}, with any low die first",
                        row=quote_value(row),
                        first=first,
                        last=last,
                    )
                )
            if type(points) is not int or points not in chart.scores:
                raise SetupError(
                    _(
                        "chart gives {row} a score of {value}, which one throw cannot make",
                        row=row,
                        value=quote_value(points),
                    )
                )
        return tuple(
            (row, changes[row])
            for row, standard in chart.standard_points.items()
            if changes.get(row, standard) != standard
        )

    def clamp_value(self, setup: Setup) -> Any:
        return tuple(change for change in self.get_value(setup) if change[0] in GAMES[setup.game].CHART.keys)

    def to_json(self, value: Any) -> Any:
        return dict(value)

    def from_text(self, text: str) -> Any:
        changes: dict[str, object] = {}
        for change in filter(str.strip, re.split("[,;]", text)):
            dice, colon, points = change.partition(":")
            if not colon:
                raise self._create_format_error(change)
            row = "-".join(sorted(die.strip() for die in dice.split("-")))
            set_once(changes, row, super().from_text(points.strip()), f"{self.key} {quote_value(row)}")
        return changes

    def to_text(self, value: Any) -> str:
        return ",".join(f"{row}:{points}" for row, points in value)

    def _create_format_error(self, value: object) -> SetupError:
        return SetupError(
            _(
                "chart must give rows and scores, such as {example}, not {value}",
                example=self.example,
                value=quote_value(value),
            )
        )


def _validate_side_count(option: Option, value: object, setup: Setup) -> Sequence[Any]:
    if isinstance(value, list | tuple) and len(value) in (0, len(setup.sides)):
        return value
    raise SetupError(
        _(
            "{key} must list one value for each side, such as {example}, not {value}",
            key=option.key,
            example=",".join((option.example.split(",") * len(setup.sides))[: len(setup.sides)]),
            value=quote_value(value),
        )
    )


def _resize_to_sides[T](values: Sequence[T], setup: Setup, padding: T) -> list[T]:
    return [*values, *[padding] * len(setup.sides)][: len(setup.sides)]


def _collapse_defaults(values: Sequence[Any]) -> tuple[Any, ...]:
    """Return `values` as a tuple, which is empty if all of them are 0 or ""."""
    return tuple(values) if any(values) else ()
