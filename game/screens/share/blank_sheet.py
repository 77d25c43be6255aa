"""A blank score sheet for a setup, with the headings that the roll parser recognizes."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from game.i18n import _, format_list
from game.record.parser import headings
from game.rules.arrows import ARROWS_PER_END
from game.rules.match import create_opening_position
from game.rules.race import count_games_to_win
from game.rules.setup import Setup, get_default_name
from game.rules.sides import get_opener, get_order_from
from game.screens.share.paper import render_chart_strip, render_paper_heading
from game.view.board.target import draw_blank_target
from game.view.games import PRESENTATIONS, get_sheet_style
from game.view.html.svg import render_svg
from game.view.html.tags import EMPTY_MARKUP, join_markup, render_table, tag
from game.view.text.names import format_side_name, is_team, isolate_name

ROWS_PER_PAGE = 24
SHOOT_OFF_ROWS = 2

_DIE_BOX = tag("span", class_="die-box")
_PAIR_BOXES = _DIE_BOX + _DIE_BOX


class _Column(NamedTuple):
    heading: str
    boxes: Markup = EMPTY_MARKUP


def render_blank_sheet(setup: Setup) -> Markup:
    # In the longest match, every side is one win short before the last game.
    game_count = len(setup.sides) * (count_games_to_win(setup) - 1) + 1
    return join_markup(
        tag("section", *_iter_game_markup(setup, game_index), class_="blank-game")
        for game_index in range(game_count)
    )


def _iter_game_markup(setup: Setup, game_index: int) -> Iterator[Markup]:
    style, side_count = get_sheet_style(setup), len(setup.sides)
    yield render_paper_heading(setup)
    if setup.best_of > 1:
        yield tag("h2", _(headings.GAME, number=game_index + 1))
    yield render_chart_strip(setup)
    yield tag("p", PRESENTATIONS[setup.game].get_odds_labels(setup).chart_note)
    yield tag(
        "p", _("Write each die in its box. To check it in Double Six, type each name with its rows of dice.")
    )
    yield from _iter_order_notes(setup, game_index)
    # Two tables fit across the page if each has at most 7 columns.
    tables_per_row = 1 if len(_build_columns(setup, 0)) > 7 else 2
    for first_round in range(0, style.blank_row_count, ROWS_PER_PAGE):
        rounds = range(first_round, min(first_round + ROWS_PER_PAGE, style.blank_row_count))
        for first_side in range(0, side_count, tables_per_row):
            sides = range(first_side, min(first_side + tables_per_row, side_count))
            yield tag("div", *(_render_side_table(setup, side, rounds) for side in sides), class_="blocks")
    if style.has_target:
        for first_side in range(0, side_count, 2):
            yield tag(
                "div",
                *(_render_target(setup, side) for side in range(first_side, min(first_side + 2, side_count))),
                class_="blocks",
            )


def _iter_order_notes(setup: Setup, game_index: int) -> Iterator[Markup]:
    side_count = len(setup.sides)
    if side_count > 1 and not get_sheet_style(setup).has_target:
        names = (
            format_side_name(setup, side)
            for side in get_order_from(get_opener(setup, game_index), side_count)
        )
        yield tag("p", _("Order of play: {names}", names=format_list(names)))
    for side in range(side_count):
        if is_team(setup, side):
            names = (isolate_name(name) for name in setup.sides[side])
            yield tag(
                "p",
                _("Order for {team}: {names}", team=format_side_name(setup, side), names=format_list(names)),
            )


def _build_columns(setup: Setup, side: int) -> list[_Column]:
    style = get_sheet_style(setup)
    candidates = [
        (True, _Column(_(style.round_heading))),
        (style.has_target and len(setup.sides) > 1, _Column(_(headings.ORDER))),
        (setup.wind and side == 0, _Column(_(headings.WIND), _DIE_BOX)),
        *(
            (True, _Column(_(style.throw_template, number=index + 1), _PAIR_BOXES))
            for index in range(ARROWS_PER_END)
        ),
        (setup.bonus, _Column(_(headings.EXTRA), _PAIR_BOXES + " " + _PAIR_BOXES)),
        (setup.double_out, _Column(_(headings.DOUBLE_OUT), _DIE_BOX)),
        (True, _Column(_(style.points_heading))),
        (True, _Column(_(headings.SET_POINTS if setup.sets else style.score_heading))),
    ]
    return [column for is_included, column in candidates if is_included]


def _render_side_table(setup: Setup, side: int, rounds: range) -> Markup:
    style, columns = get_sheet_style(setup), _build_columns(setup, side)
    empty_cells = [""] * (len(columns) - 2)
    rows = [_build_row(setup, side, round_index, columns) for round_index in rounds]
    if rounds.start == 0 and (start_score := create_opening_position(setup).scores[side]):
        rows.insert(0, [_(headings.START), *empty_cells, str(start_score)])
    if rounds.stop == style.blank_row_count:
        if style.has_target and len(setup.sides) > 1:
            arrow_index = next(index for index, column in enumerate(columns) if column.boxes is _PAIR_BOXES)
            shoot_off = [_(headings.SHOOT_OFF), *empty_cells, ""]
            shoot_off[arrow_index] = _PAIR_BOXES
            rows += [shoot_off] * SHOOT_OFF_ROWS
        rows.append([_(headings.MEAN), *empty_cells[1:], tag("span", class_="mean-box"), ""])
    has_name = setup.sides[side] != (get_default_name(side),)
    caption = tag("span", format_side_name(setup, side), class_=None if has_name else "unnamed")
    if setup.sets and (head_start := setup.get_head_start(side)):
        caption += tag("small", _("Head start: {points}", points=head_start))
    return tag("div", render_table(caption, [column.heading for column in columns], rows, class_="blank"))


def _build_row(setup: Setup, side: int, round_index: int, columns: list[_Column]) -> list[str]:
    """Return a round's cells. With `trailing_first`, the order is known for the first end at most."""
    row = [str(round_index + 1), *(column.boxes for column in columns[1:])]
    if columns[1].heading == _(headings.ORDER) and not (
        setup.trailing_first and (round_index or any(setup.head_start))
    ):
        row[1] = str((side - get_opener(setup, round_index)) % len(setup.sides) + 1)
    return row


def _render_target(setup: Setup, side: int) -> Markup:
    picture = render_svg(draw_blank_target(), class_="picture", aria_hidden="true")
    return tag("figure", picture, tag("figcaption", format_side_name(setup, side)), class_="blank-target")
