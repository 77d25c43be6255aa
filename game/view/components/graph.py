"""A line graph of each side's win chance over a match."""

from markupsafe import Markup

from game.app.forecast import Forecast
from game.i18n import _, format_number, format_percentage
from game.record.history import History
from game.view.board.markers import SIDE_COLOURS
from game.view.components.sides import render_marked_name
from game.view.html.tags import tag, void_tag

MIN_WIDTH = 24  # in rolls, so that the first few do not fill the graph
HEIGHT = 100


def render_chance_graph(history: History, forecast: Forecast, marked_roll: int | None = None) -> Markup:
    """Plot up to the cursor or, if `marked_roll` is given, the whole match with that roll marked."""
    last_roll_count = history.cursor if marked_roll is None else len(history.throws)
    can_grow = marked_roll is None and history.position.winner is None
    sides, width = range(len(history.setup.sides)), max(last_roll_count, MIN_WIDTH if can_grow else 1)
    shapes = [void_tag("path", d="".join(f"M0 {y}H{width}" for y in (0, HEIGHT // 2, HEIGHT)), class_="grid")]
    known_points = [
        (roll_count, chances)
        for roll_count, chances in forecast.get_graph_points()
        if roll_count <= last_roll_count
    ]
    for side in sides:
        points = " ".join(
            [f"{roll_count},{HEIGHT * (1 - chances[side]):.1f}" for roll_count, chances in known_points]
        )
        shapes.append(void_tag("polyline", points=points, stroke=SIDE_COLOURS[side]))
    if marked_roll is not None:
        shapes.append(void_tag("path", d=f"M{marked_roll} 0V{HEIGHT}", class_="cursor"))
    caption = _("Chance of winning") if forecast.is_complete else _("Working out the chances…")
    legend = (render_marked_name(history.setup, side, class_=None) for side in sides)
    scale = (tag("span", format_percentage(fraction)) for fraction in (1, 0.5, 0))
    axis_labels = tag("span", _("Start")), tag("span", _("Roll {number}", number=format_number(width)))
    view_box = f"0 0 {width} {HEIGHT}"
    return tag(
        "figure",
        tag("figcaption", tag("b", caption), *legend),
        tag("div", *scale, class_="scale", aria_hidden="true"),
        tag("svg", *shapes, class_="plot", viewBox=view_box, preserveAspectRatio="none", aria_hidden="true"),
        tag("div", *axis_labels, class_="rolls-axis", aria_hidden="true"),
        class_="graph",
        data_hides_legend=len(sides) > 2,
        dir="ltr",
    )
