"""Odds tables, charts and their layout as HTML."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from game.i18n import _
from game.odds.distribution import Distribution
from game.rules.dice import PAIRS
from game.view.board.markers import SIDE_COLOURS
from game.view.games.odds_report import OddsTable, Plot, format_rounded
from game.view.html.charts import Bar, render_bar_chart
from game.view.html.tags import render_table, tag
from game.view.text.chances import format_fine_percent

PENDING_TEXT = "…"


def render_odds_table(odds_table: OddsTable) -> Markup:
    return render_table(
        odds_table.caption,
        odds_table.headings,
        odds_table.cells,
        class_=f"odds-table odds-table-{odds_table.key}",
    )


def render_captioned_plot(plot: Plot) -> Markup:
    return render_captioned_figure(plot.caption, render_plot(plot, build_plot_bars(plot)))


def build_plot_bars(plot: Plot, other: Plot | None = None) -> list[Bar]:
    plots = [plot, other] if other else [plot]
    # A few scattered values, such as a dart's points, read better side by side than along a number line.
    values: Sequence[int] = sorted({value for series in plots for value in series.distribution.values})
    if any(len(series.distribution.values) > len(PAIRS) for series in plots):
        spans = [series.central_range for series in plots]
        values = range(min(span.start for span in spans), max(span.stop for span in spans))
    return [
        Bar(
            value,
            get_probability(plot.distribution, value),
            get_probability(other.distribution, value) if other else None,
        )
        for value in values
    ]


def get_probability(distribution: Distribution, value: int) -> float:
    """Return the probability of `value` as a float. Faster than `chance`, which reduces a fraction."""
    return (
        distribution.ways[value - distribution.low] / distribution.denominator
        if distribution.low <= value <= distribution.high
        else 0
    )


def render_plot(plot: Plot, bars: Sequence[Bar]) -> Markup:
    peak = max(bars, key=lambda bar: bar.share)
    description = _(
        "Bar chart from {low} to {high}. The likeliest is {value}, at {chance}, and the mean is {mean}.",
        low=bars[0].value,
        high=bars[-1].value,
        value=peak.value,
        chance=format_fine_percent(peak.share),
        mean=format_rounded(plot.distribution.mean),
    )
    return render_bar_chart(bars, plot.unit, description)


def render_captioned_figure(caption: str, *content: str) -> Markup:
    return tag("figure", tag("figcaption", caption), *content, class_="odds-figure")


def render_chart_legend(bar_label: str, line_label: str) -> Markup:
    labels = tag("span", bar_label, class_="chart-key-bar"), tag("span", line_label)
    return tag("p", *labels, class_="chart-key", aria_hidden="true")


def render_collapsed_table(odds_table: OddsTable) -> Markup:
    """Return `odds_table` in a collapsed `details` element."""
    return tag(
        "details", tag("summary", _("Show the numbers")), render_odds_table(odds_table), class_="odds-numbers"
    )


def render_side_chance_bar(
    side: int, chance: float | None, test_id: str, format_chance: Callable[[float], str] = format_fine_percent
) -> Markup:
    fill = tag("rect", width=f"{100 * (chance or 0):.1f}%", height="100%", fill=SIDE_COLOURS[side])
    figure = tag("b", PENDING_TEXT if chance is None else format_chance(chance), data_testid=test_id)
    return tag("span", tag("svg", fill, aria_hidden="true"), figure, class_="chance-bar")


def render_stage_layout(stage: str, *sidebar: str, is_sticky: bool = False) -> Markup:
    """Lay out `stage` with `sidebar` next to it. If `is_sticky`, `stage` stays visible on a phone."""
    return tag("div", stage, class_="odds-stage" + " sticky" * is_sticky) + tag(
        "div", *sidebar, class_="odds-sidebar"
    )
