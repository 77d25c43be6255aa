"""A ten-ring target face on its straw boss."""

from functools import cache

from game.view.board.shapes import Label, Path, Point, Shape, build_circle_path, from_polar

RING_WIDTH = 20
RING_COUNT = 10
FACE_RADIUS = RING_WIDTH * RING_COUNT
BOSS_RADIUS = 225.5

WHITE, BLACK, BLUE, RED, GOLD = "#fbfaf5", "#242322", "#2fa7e0", "#e5382f", "#ffd92e"
RING_COLOURS = (WHITE, BLACK, BLUE, RED, GOLD)
SCORES = range(1, RING_COUNT + 1)


def _get_outer_radius(points: int) -> float:
    return FACE_RADIUS - (points - 1) * RING_WIDTH


def _get_ring_colour(points: int) -> str:
    return RING_COLOURS[(points - 1) // 2]


def _get_contrast_colour(points: int) -> str:
    return WHITE if _get_ring_colour(points) == BLACK else BLACK


def _draw_ring_numbers() -> list[Shape]:
    label_offsets = ((ring, RING_WIDTH / 2 - _get_outer_radius(ring)) for ring in SCORES)
    return [
        Label(str(ring), (0 if ring == RING_COUNT else x, 0), 12, _get_contrast_colour(ring))
        for ring, x in label_offsets
    ]


@cache
def draw_target() -> tuple[Shape, ...]:
    straw = "".join(build_circle_path(radius) for radius in range(FACE_RADIUS + 5, int(BOSS_RADIUS), 5))
    return (
        Path(build_circle_path(BOSS_RADIUS), "#cfab62", "#93733a", 2),
        Path(straw, stroke="#b8934c", width=1.2),
        *(
            Path(
                build_circle_path(_get_outer_radius(ring)),
                _get_ring_colour(ring),
                _get_contrast_colour(ring - 1 + ring % 2),
                0.8,
            )
            for ring in SCORES
        ),
        *_draw_ring_numbers(),
    )


def draw_blank_target() -> tuple[Shape, ...]:
    """Return the target in outline only, for a printed score sheet."""
    rings = (
        Path(build_circle_path(_get_outer_radius(ring)), stroke=BLACK, width=1.6 if ring % 2 else 0.6)
        for ring in SCORES
    )
    return (*rings, *(label._replace(fill=BLACK) for label in _draw_ring_numbers()))


def locate_arrow(points: int, angle_fraction: float, depth: float) -> Point:
    """Return a point well inside the ring for `points`. `angle_fraction` and `depth` are 0 to 1.

    A miss is one ring width outside the face.
    """
    return from_polar(_get_outer_radius(points) - RING_WIDTH * (0.3 + 0.4 * depth), 360 * angle_fraction)
