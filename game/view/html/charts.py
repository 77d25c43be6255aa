"""SVG bar charts. Lengths are percentages, so CSS sets the size without scaling the text."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from game.app.events import Event
from game.i18n import format_percentage
from game.view.html.tags import get_event_attributes, tag

MAX_LABELS = 15
MAX_LABELS_PER_ROW = 12  # more labels are staggered on a phone
MAX_LABEL_DIGITS = 30  # across the narrowest phone
MIN_SPACED_WIDTH = 2  # per cent: gaps between thinner bars would shimmer
GRID_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25)
MAX_GRID_LINES = 4
LABEL_STEPS = (1, 2, 5, 10, 20, 50, 100, 200)


class Bar(NamedTuple):
    value: int
    share: float
    comparison_share: float | None = None  # a share to compare with, drawn as a line across the bar's slot
    is_faint: bool = False
    click_event: Event | None = None


def render_bar_chart(bars: Sequence[Bar], unit: str, description: str) -> Markup:
    """Render `bars`, whose shares are 0 to 1, in order. `description` is the accessible name."""
    max_share = max(max(bar.share, bar.comparison_share or 0) for bar in bars)
    step = next(step for step in GRID_STEPS if max_share <= step * MAX_GRID_LINES)
    line_count = max(1, ceil(max_share / step))
    slot_width = 100 / len(bars)
    image = tag(
        "svg",
        tag("g", *(_render_grid_line(line * step, line / line_count) for line in range(line_count + 1))),
        tag(
            "g",
            *(
                _render_bar(bar, index * slot_width, slot_width, line_count * step)
                for index, bar in enumerate(bars)
            ),
        ),
        _render_comparison_line(bars, line_count * step),
        tag(
            "g",
            *(
                _render_hit_area(bar.click_event, index * slot_width, slot_width)
                for index, bar in enumerate(bars)
                if bar.click_event
            ),
        ),
        tag("g", *_render_labels(bars, slot_width)),
        tag("text", unit, x="50%", y="100%", dy="3.2em", class_="chart-across"),
        role="img",
        aria_label=description,
        width="100%",
        height="100%",
    )
    return tag("div", image, class_="bar-chart", dir="ltr")


def _render_grid_line(share: float, height_fraction: float) -> Markup:
    y = f"{100 - 100 * height_fraction:.2f}%"
    label = tag(
        "text", format_percentage(share, 1, trim=True), x="-0.5em", y=y, dy="0.35em", class_="chart-up"
    )
    return tag("line", x1=0, x2="100%", y1=y, y2=y) + label


def _render_bar(bar: Bar, left: float, slot_width: float, axis_max: float) -> Markup:
    # `tag` is too slow for hundreds of bars in one frame. The values are numbers, so need no escaping.
    gap, height = 0.2 * slot_width * (slot_width > MIN_SPACED_WIDTH), 100 * bar.share / axis_max
    return Markup(
        f'<rect class="chart-bar{" faint" * bar.is_faint}" x="{left + gap / 2:.2f}%" '
        f'width="{slot_width - gap:.2f}%" y="{max(0, 100 - height):.2f}%" height="{height:.2f}%"></rect>'
    )


def _render_comparison_line(bars: Sequence[Bar], axis_max: float) -> str:
    if bars[0].comparison_share is None:
        return ""
    steps = "".join(f"V{1 - (bar.comparison_share or 0) / axis_max:.4f}h1" for bar in bars)
    outline = (
        tag("path", d=f"M0 1{steps}V1", class_=class_name) for class_name in ("chart-halo", "chart-beside")
    )
    return tag("svg", *outline, viewBox=f"0 0 {len(bars)} 1", preserveAspectRatio="none")


def _render_hit_area(event: Event, left: float, slot_width: float) -> Markup:
    return tag(
        "rect",
        class_="chart-target",
        x=f"{left:.2f}%",
        width=f"{slot_width:.2f}%",
        height="100%",
        **get_event_attributes(event),
    )


def _render_labels(bars: Sequence[Bar], slot_width: float) -> list[Markup]:
    label_capacity = MAX_LABEL_DIGITS // (len(str(bars[-1].value)) + 1)
    is_scattered = bars[-1].value - bars[0].value >= len(bars)
    fits_all = is_scattered or len(bars) <= MAX_LABELS
    label_step = 1 if fits_all else next(step for step in LABEL_STEPS if len(bars) <= step * label_capacity)
    crowded_class = " crowded" * (fits_all and len(bars) > MAX_LABELS_PER_ROW)
    return [
        tag(
            "text",
            str(bar.value),
            x=f"{(index + 0.5) * slot_width:.2f}%",
            y="100%",
            dy="1.4em",
            class_=f"chart-across{crowded_class}",
        )
        for index, bar in enumerate(bars)
        if bar.value % label_step == 0
    ]
