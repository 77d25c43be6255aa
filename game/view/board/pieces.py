"""A dart and an arrow, each drawn with its tip at a given point."""

from collections.abc import Callable
from itertools import starmap
from typing import NamedTuple

from game.view.board.markers import SIDE_COLOURS, draw_marker
from game.view.board.shapes import (
    Path,
    Point,
    Shape,
    build_circle_path,
    build_line_path,
    build_polygon_path,
    from_polar,
)

PIECE_EXTENT = 69  # the maximum distance from a piece's tip

# Polygon vertices, as (along, aside) offsets from the tip.
_FLIGHT = ((30, 0), (45, 12), (60, 11), (55, 0), (60, -11), (45, -12))
_BARREL = ((0, 0), (12, 3.2), (27, 3.2), (33, 1.2), (33, -1.2), (27, -3.2), (12, -3.2))
_FLETCHING = ((38, 0), (48, 8), (65, 8), (58, 0), (65, -8), (48, -8))


class Mark(NamedTuple):
    """The point on the board that a roll hit."""

    roll_index: int
    side: int
    point: Point
    bed_outline: str = ""  # SVG path data


def _create_transform(mark: Mark, tip: Point) -> Callable[[float, float], Point]:
    """Return a function from (along, aside) offsets from `tip` to board coordinates.

    The piece is rotated away from the nearer edges so that it stays inside the image.
    """
    x, y = mark.point
    angle = (150 if x < 120 else 210) if y < 150 else (30 if x < 120 else 330)
    (tip_x, tip_y), (unit_x, unit_y) = tip, from_polar(1, angle)

    def transform(along: float, aside: float) -> Point:
        return tip_x + along * unit_x - aside * unit_y, tip_y + along * unit_y + aside * unit_x

    return transform


def draw_dart(mark: Mark, tip: Point) -> list[Shape]:
    transform = _create_transform(mark, tip)
    flight = build_polygon_path(starmap(transform, _FLIGHT))
    barrel = build_polygon_path(starmap(transform, _BARREL))
    return [
        Path(barrel, "#e3e6ea", "#111", 1.2),
        Path(flight, SIDE_COLOURS[mark.side], "#fff", 1.8),
        Path(build_line_path(transform(33, 0), transform(55, 0)), stroke="#fff", width=1),
        Path(build_circle_path(2.8, tip), "#fff", "#111", 1.2),
    ]


def draw_arrow(mark: Mark, tip: Point) -> list[Shape]:
    transform = _create_transform(mark, tip)
    shaft = build_line_path(tip, transform(62, 0))
    fletching = build_polygon_path(starmap(transform, _FLETCHING))
    return [
        Path(shaft, stroke="#2b2013", width=4.6),
        Path(shaft, stroke="#e2c48a", width=2.4),
        Path(fletching, SIDE_COLOURS[mark.side], "#fff", 1.6),
        *draw_marker(mark.side, tip, 6.5),
    ]
