"""The board's shapes as SVG."""

from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from game.view.board.markers import SIDE_COLOURS, build_marker_outline
from game.view.board.shapes import EXTENT, FONT, Path, Shape
from game.view.html.tags import tag, void_tag


@cache
def render_marker_icon(side: int) -> Markup:
    shape = Path(build_marker_outline(side, (0, 0), 10), SIDE_COLOURS[side])
    return render_svg([shape], 14, class_="marker", aria_hidden="true")


def render_svg(shapes: Iterable[Shape], extent: float = EXTENT, **attributes: object) -> Markup:
    view_box = f"{-extent:g} {-extent:g} {2 * extent:g} {2 * extent:g}"
    return tag("svg", *map(_render_shape, shapes), viewBox=view_box, **attributes)


def _render_shape(shape: Shape) -> Markup:
    if isinstance(shape, Path):
        stroke = {"stroke": shape.stroke, "stroke_width": shape.width, "stroke_linejoin": "round"}
        attributes = {"d": shape.outline, "fill": shape.fill or "none", **(stroke if shape.stroke else {})}
        return void_tag("path", **attributes)
    x, y = shape.centre
    return tag(
        "text",
        shape.text,
        x=round(x, 2),
        y=round(y, 2),
        fill=shape.fill,
        font_size=shape.size,
        font_family=FONT,
        font_weight=700,
        text_anchor="middle",
        dominant_baseline="central",
    )
