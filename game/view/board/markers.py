"""Each side has a colour and a shape, so that colour is never the only cue."""

from game.view.board.shapes import Path, Point, build_circle_path, build_polygon_path, from_polar

SIDE_COLOURS = ("#2f7de1", "#e2690b", "#a45de0", "#0f9a86", "#de4a98", "#7f8f0c", "#a9713f", "#6f819c")

# From side 1 on: the alternating radii, the vertex count and the angle of the first vertex.
_OUTLINES = (
    ((1.2,), 4, 45),
    ((1.3,), 3, 0),
    ((1.25,), 4, 0),
    ((1.4, 0.6), 10, 0),
    ((1.3,), 3, 180),
    ((1.4, 0.5), 8, 45),
    ((1.1,), 6, 0),
)


def build_marker_outline(side: int, centre: Point, size: float) -> str:
    if side == 0:
        return build_circle_path(size, centre)
    radii, vertex_count, start_angle = _OUTLINES[side - 1]
    offsets = (
        from_polar(size * radii[index % len(radii)], start_angle + 360 * index / vertex_count)
        for index in range(vertex_count)
    )
    return build_polygon_path((centre[0] + x, centre[1] + y) for x, y in offsets)


def draw_marker(side: int, centre: Point, size: float) -> tuple[Path, Path]:
    """Return the marker of `side`, outlined in white and black for contrast on any bed or ring."""
    outline = build_marker_outline(side, centre, size)
    return Path(outline, stroke="#111", width=size * 0.55), Path(
        outline, SIDE_COLOURS[side], "#fff", size * 0.28
    )
