"""A match's sides as labels, as a field's choices and as a table of scores."""

from markupsafe import Markup

from game.i18n import _
from game.rules.match import Position
from game.rules.setup import Setup
from game.view import match_text
from game.view.html.svg import render_marker_icon
from game.view.html.tags import render_table, tag
from game.view.text.names import format_side_name, is_team


def render_marked_name(setup: Setup, side: int, class_: str | None = "side-label") -> Markup:
    return tag("span", render_marker_icon(side), tag("span", format_side_name(setup, side)), class_=class_)


def get_side_choices(setup: Setup) -> dict[str, str]:
    return {str(side): format_side_name(setup, side) for side in range(len(setup.sides))}


def render_side_label(position: Position, side: int) -> Markup:
    return render_marker_icon(side) + " " + format_side_name(position.setup, side)


def render_standings_table(caption: str, position: Position) -> Markup:
    sides = range(len(position.scores))
    rows = (
        (render_side_label(position, side), match_text.format_side_standing(position, side)) for side in sides
    )
    heading = _("Team") if all(is_team(position.setup, side) for side in sides) else _("Player")
    return render_table(caption, (heading, _("Score")), rows)
