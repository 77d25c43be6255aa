"""Shapes, in a dartboard's millimetres from its centre and in degrees clockwise from the top."""

from collections.abc import Iterable
from math import cos, radians, sin
from typing import NamedTuple

EXTENT = 230  # from the centre to each edge of the image
FONT = "system-ui, sans-serif"

Point = tuple[float, float]


class Path(NamedTuple):
    outline: str  # SVG path data, which a canvas reads too
    fill: str = ""
    stroke: str = ""
    width: float = 1


class Label(NamedTuple):
    text: str
    centre: Point
    size: float
    fill: str


Shape = Path | Label


def from_polar(radius: float, angle: float) -> Point:
    return radius * sin(radians(angle)), -radius * cos(radians(angle))


def _format_point(point: Point) -> str:
    return f"{point[0]:.2f} {point[1]:.2f}"


def build_polygon_path(points: Iterable[Point]) -> str:
    return f"M{'L'.join(map(_format_point, points))}Z"


def build_line_path(start: Point, end: Point) -> str:
    return f"M{_format_point(start)}L{_format_point(end)}"


def build_circle_path(radius: float, centre: Point = (0, 0)) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 0"
    return f"M{_format_point((centre[0] - radius, centre[1]))}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"


def build_sector_path(inner: float, outer: float, start: float, end: float) -> str:
    corners = ((outer, start), (outer, end), (inner, end), (inner, start))
    outer_start, outer_end, inner_end, inner_start = (
        _format_point(from_polar(*corner)) for corner in corners
    )
    return (
        f"M{outer_start}A{outer:g} {outer:g} 0 0 1 {outer_end}"
        f"L{inner_end}A{inner:g} {inner:g} 0 0 0 {inner_start}Z"
    )
