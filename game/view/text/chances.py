"""Probabilities as text."""

from math import floor, log10
from typing import SupportsFloat

from game.i18n import _, format_number, format_percentage, isolate_left_to_right
from game.view.text.numbers import format_ratio

# Below this chance, "1 in 406" is more informative than "0.2%".
RARE_CHANCE = 0.01

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_whole_percent(chance: SupportsFloat) -> str:
    """Round to a whole percentage. Return 0% or 100% only if `chance` is exactly 0 or 1."""
    return _format_bounded_percent(float(chance), 0)


def format_fine_percent(chance: SupportsFloat) -> str:
    """Round to one decimal. Return 0% or 100% only if `chance` is exactly 0 or 1."""
    value = float(chance)
    return _format_bounded_percent(value, 0 if value in (0, 1) else 1)


def spoken_chance(chance: SupportsFloat) -> str:
    """Format `chance` for a sentence: "5 in 6", "1 in 36", "8%", "2.7%", "1 in about 10²⁸"."""
    value = float(chance)
    if value in (0, 1):
        return _("certain") if value else _("no chance")
    for denominator in range(2, 13):
        if _is_near_integer(value * denominator) and 0 < round(value * denominator) < denominator:
            return format_ratio(round(value * denominator), denominator)
    if value < RARE_CHANCE or (value < 0.5 and _is_near_integer(1 / value)):
        return _format_one_in(1 / value)
    if value > 0.99:
        return _("over {percentage}", percentage=format_percentage(0.99))
    return format_percentage(value, 1, trim=True) if value < 0.1 else format_whole_percent(value)


def format_scientific(chance: SupportsFloat) -> str:
    """Format `chance` in scientific notation with three significant digits."""
    mantissa, exponent = f"{float(chance):.2e}".split("e")
    return isolate_left_to_right(f"{format_number(float(mantissa), 2)}×{_format_power_of_ten(int(exponent))}")


def _format_bounded_percent(value: float, decimal_count: int) -> str:
    minimum = 0.01 / 10**decimal_count
    if 0 < value < minimum:
        return f"<{format_percentage(minimum, decimal_count)}"
    return (
        f">{format_percentage(1 - minimum, decimal_count)}"
        if 1 - minimum < value < 1
        else format_percentage(value, decimal_count)
    )


def _is_near_integer(value: float) -> bool:
    return abs(value - round(value)) < 1e-7


def _format_one_in(denominator: float) -> str:
    if denominator < 1e6:
        return format_ratio(1, format_number(denominator))
    if denominator < 1e9:
        return format_ratio(1, format_number(round(denominator, 2 - floor(log10(denominator)))))
    return _("1 in about {number}", number=_format_power_of_ten(round(log10(denominator))))


def _format_power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)
