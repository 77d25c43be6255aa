"""A dartboard of regulation size."""

from functools import cache

from game.rules.chart import Landing
from game.view.board.shapes import (
    Label,
    Path,
    Point,
    Shape,
    build_circle_path,
    build_line_path,
    build_sector_path,
    from_polar,
)

NUMBERS = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)
BED_ANGLE = 360 / len(NUMBERS)

BULL_RADIUS = 6.35
OUTER_BULL_RADIUS = 15.9
TREBLE_RADII = (99, 107)
DOUBLE_RADII = (162, 170)
BOARD_RADIUS = 225.5
NUMBER_RING_RADIUS = 199

BLACK, CREAM, RED, GREEN, WIRE = "#1d1c1a", "#f0e3c2", "#d42a2a", "#14874a", "#b9bcc0"
HIGHLIGHT_COLOUR = "#ffd84a"


def get_bed_angle(number: int) -> float:
    return NUMBERS.index(number) * BED_ANGLE


@cache
def build_bed_outline(number: int, inner: float, outer: float) -> str:
    angle = get_bed_angle(number)
    return build_sector_path(inner, outer, angle - BED_ANGLE / 2, angle + BED_ANGLE / 2)


@cache
def draw_dartboard() -> tuple[Shape, ...]:
    def build_ring_outlines(numbers: tuple[int, ...]) -> str:
        return "".join(
            build_bed_outline(number, *ring) for number in numbers for ring in (TREBLE_RADII, DOUBLE_RADII)
        )

    black_beds, cream_beds = NUMBERS[::2], NUMBERS[1::2]
    edges = (get_bed_angle(number) + BED_ANGLE / 2 for number in NUMBERS)
    spokes = "".join(
        build_line_path(from_polar(OUTER_BULL_RADIUS, edge), from_polar(DOUBLE_RADII[1], edge))
        for edge in edges
    )
    return (
        Path(build_circle_path(BOARD_RADIUS), BLACK, "#4a4844", 2),
        Path(
            "".join(build_bed_outline(number, OUTER_BULL_RADIUS, DOUBLE_RADII[1]) for number in cream_beds),
            CREAM,
        ),
        Path(build_ring_outlines(black_beds), RED),
        Path(build_ring_outlines(cream_beds), GREEN),
        Path(build_circle_path(OUTER_BULL_RADIUS), GREEN),
        Path(build_circle_path(BULL_RADIUS), RED),
        Path(
            spokes
            + "".join(map(build_circle_path, (BULL_RADIUS, OUTER_BULL_RADIUS, *TREBLE_RADII, *DOUBLE_RADII))),
            stroke=WIRE,
            width=0.9,
        ),
        *(
            Label(str(number), from_polar(NUMBER_RING_RADIUS, get_bed_angle(number)), 25, "#f6f2e8")
            for number in NUMBERS
        ),
    )


def draw_highlight(outline: str) -> Path:
    return Path(outline, HIGHLIGHT_COLOUR + "66", HIGHLIGHT_COLOUR, 3)


def locate_landing(landing: Landing, angle_fraction: float, depth: float) -> tuple[Point, str]:
    """Return a point well inside the bed, and its outline. `angle_fraction` and `depth` are 0 to 1."""
    match landing.bed:
        case "bull":
            return from_polar(BULL_RADIUS * 0.6 * depth, 360 * angle_fraction), build_circle_path(BULL_RADIUS)
        case "outer bull":
            return from_polar(
                _interpolate_radius(BULL_RADIUS, OUTER_BULL_RADIUS, depth), 360 * angle_fraction
            ), build_circle_path(OUTER_BULL_RADIUS)
        case "miss":
            return from_polar(
                _interpolate_radius(DOUBLE_RADII[1], NUMBER_RING_RADIUS, depth), 360 * angle_fraction
            ), ""
        case "treble":
            inner, outer = TREBLE_RADII
        case "double":
            inner, outer = DOUBLE_RADII
        case _:
            inner, outer = (45, TREBLE_RADII[0]) if depth < 1 / 3 else (TREBLE_RADII[1], DOUBLE_RADII[0])
    angle = get_bed_angle(landing.number) + BED_ANGLE * 0.6 * (angle_fraction - 0.5)
    outline = build_bed_outline(
        landing.number, OUTER_BULL_RADIUS if inner < TREBLE_RADII[0] else inner, outer
    )
    return from_polar(_interpolate_radius(inner, outer, depth * 3 % 1), angle), outline


def _interpolate_radius(inner: float, outer: float, depth: float) -> float:
    return inner + (outer - inner) * (0.25 + 0.5 * depth)
