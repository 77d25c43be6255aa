"""The parts of a roll's working and of the scoring examples that all the games share."""

from game.i18n import _, format_expression, isolate_left_to_right
from game.rules.dice import RecordedRoll, Roll, format_roll
from game.rules.games import build_chart_rows
from game.rules.setup import Setup


def format_dice_sum(roll: RecordedRoll) -> str:
    if isinstance(roll, int):
        return format_faces(roll)
    return format_expression(roll[0], "+", roll[1], "=", sum(roll))


def format_faces(roll: RecordedRoll) -> str:
    if isinstance(roll, int):
        # Translators: the total of two dice, entered without their faces.
        return _("Total {total}", total=roll)
    return isolate_left_to_right(format_roll(roll))


def format_chart_lookup(source: str, points: int) -> str:
    # Translators: {roll} is like "2-5" or "2 + 5 = 7".
    return _("{roll}, which the chart scores as {points}", roll=source, points=points)


def add_custom_roll(setup: Setup, rolls: list[Roll]) -> list[Roll]:
    """Return `rolls`, plus a roll that `setup`'s own chart changes if `rolls` contains none."""
    changed_rolls = [
        roll
        for row in build_chart_rows(setup)
        if row.landing.points != row.standard_points
        for roll in row.rolls
    ]
    return rolls if set(rolls) & set(changed_rolls) else [*rolls, *changed_rolls[:1]]
