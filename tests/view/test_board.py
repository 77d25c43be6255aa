"""Check each mark by converting its coordinates back to a bed or ring, independently of the drawing code."""

from math import atan2, degrees, hypot

import pytest

from game.rules.dice import TWO_DICE
from game.rules.games import GAMES
from game.view.board.markers import SIDE_COLOURS
from game.view.board.shapes import EXTENT, Label
from game.view.board_overlay import create_mark, draw_overlay, get_last_mark
from game.view.games import PRESENTATIONS
from tests.rules.matches import build_match

CLOCKWISE_NUMBERS = [20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5]
DOUBLE_BEDS = {
    1: ("double", 1),
    2: ("treble", 4),
    3: ("treble", 6),
    4: ("treble", 8),
    5: ("treble", 10),
    6: "bull",
}


def find_bed(x, y):
    radius, number = hypot(x, y), CLOCKWISE_NUMBERS[round(degrees(atan2(x, -y)) / 18) % 20]
    if radius < 6.35:
        return "bull"
    if radius < 15.9:
        return "outer bull"
    if radius > 170:
        assert radius < 225
        return "miss"
    return "treble" if 99 < radius < 107 else "double" if radius > 162 else "single", number


def get_mark_points(rolls, **setup):
    throw = build_match(rolls, **setup).last_throw
    return [create_mark(index, throw).point for index in range(200)]


@pytest.mark.parametrize(("first", "second"), TWO_DICE)
def test_each_roll_lands_where_the_chart_says(first, second):
    roll, total = f"{first}{second}", first + second
    assert {find_bed(*point) for point in get_mark_points(roll)} == {
        DOUBLE_BEDS[first] if first == second else ("single", total)
    }
    assert {find_bed(*point) for point in get_mark_points(roll, game="clock")} == {("single", total)}
    for wind, points in (("2", total - 2), ("1", max(total - 3, 0))):
        arrows = get_mark_points(f"{wind} {roll}", game="archery", wind=True)
        assert {10 - int(hypot(*point) // 20) for point in arrows} == {points}
        assert max(hypot(*point) for point in arrows) < EXTENT - 10


def test_one_die_lands_in_the_single_of_its_face():
    assert {find_bed(*point) for point in get_mark_points("5", start=12)} == {("single", 5)}


def test_a_custom_chart_can_land_a_dart_anywhere():
    for points in GAMES["darts"].CHART.scores:
        for point in get_mark_points("12", chart={"1-2": points}):
            bed = find_bed(*point)
            if isinstance(bed, tuple):
                assert {"single": 1, "double": 2, "treble": 3}[bed[0]] * bed[1] == points
            else:
                assert {"miss": 0, "outer bull": 25, "bull": 50}[bed] == points


def find_visible_rolls(history, **options):
    """Return the indices of the rolls drawn as pieces, and of those drawn only as traces."""
    board, shapes = PRESENTATIONS[history.setup.game], draw_overlay(history, **options)
    marks = [mark for index, throw in enumerate(history.played) if (mark := create_mark(index, throw))]
    with_piece = [mark.roll_index for mark in marks if set(board.draw_piece(mark, mark.point)) <= set(shapes)]
    with_trace = [
        mark.roll_index
        for mark in marks
        if set(board.draw_trace(mark)) & set(shapes) and mark.roll_index not in with_piece
    ]
    return with_piece, with_trace


def test_darts_stay_until_the_next_side_throws_and_arrows_leave_a_trace_for_the_end():
    assert find_visible_rolls(build_match("12 12 12")) == ([0, 1, 2], [])
    assert find_visible_rolls(build_match("12 12 12 34")) == ([3], [])
    assert find_visible_rolls(build_match("12 " * 6, game="archery")) == ([3, 4, 5], [0, 1, 2])
    assert find_visible_rolls(build_match("12 " * 7, game="archery")) == ([6], [])


@pytest.mark.parametrize("game", GAMES)
def test_the_board_does_not_depend_on_the_pending_roll(game):
    boards = {
        tuple(draw_overlay(build_match(f"34 {first}{second}", game=game), False))
        for first, second in TWO_DICE
    }
    assert len(boards) == 1
    assert find_visible_rolls(build_match("34 11", game=game), last_has_landed=False) == ([0], [])


def test_the_wind_die_and_the_double_out_die_leave_no_mark():
    assert get_last_mark(build_match("1", game="archery", wind=True)) is None
    assert find_visible_rolls(build_match("6 4 3", start=10, double_out=True)) == ([0, 1], [])


def test_the_clock_highlights_each_sides_next_number():
    shapes = draw_overlay(build_match("11 12 34", game="clock"))
    assert [shape.text for shape in shapes if isinstance(shape, Label)] == ["4", "2"]


def test_a_piece_has_its_sides_colour():
    assert {shape.fill for shape in draw_overlay(build_match("12 12 12 34"))} & set(SIDE_COLOURS) == {
        SIDE_COLOURS[1]
    }
