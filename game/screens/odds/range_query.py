"""Range queries on a distribution ("at least", "at most", "between"), highlighted on its chart."""

from collections.abc import Sequence

from markupsafe import Markup

from game.i18n import _
from game.rules.errors import InputError
from game.screens.odds.state import (
    OddsDialog,
    RangeQuery,
    select_plot_bar,
    set_query_comparison,
    set_query_first_bound,
    set_query_second_bound,
)
from game.view.components.figures import format_table_chance, get_comparison_headings
from game.view.components.odds import (
    build_plot_bars,
    render_captioned_figure,
    render_chart_legend,
    render_plot,
)
from game.view.games.odds_report import Plot, format_band
from game.view.html.fields import render_error_note, render_number_input, render_radio_group
from game.view.html.tags import tag

Bounds = tuple[int | None, int | None]


def render_plot_query(dialog: OddsDialog, plots: Sequence[Plot]) -> Markup:
    """Render the query on the last of `plots`. A preceding plot is the baseline for comparison."""
    *baselines, plot = plots
    query, bounds, error_message = dialog.get_query(plot.key), None, ""
    try:
        bounds = query.bounds
    except InputError as error:
        error_message = str(error)
    low, high = _resolve_bounds(plot, bounds or (None, None))
    bars = [
        bar._replace(
            is_faint=bool(bounds) and not low <= bar.value <= high,
            click_event=select_plot_bar(plot.key, bar.value),
        )
        for bar in build_plot_bars(plot, *baselines)
    ]
    legend = render_chart_legend(*reversed(get_comparison_headings())) if baselines else ""
    answer = (
        _render_answer(plots, bounds, dialog.is_precise)
        if bounds
        else render_error_note(error_message, _("Type a number, or tap a bar."))
    )
    return render_captioned_figure(plot.caption, legend, render_plot(plot, bars)) + tag(
        "div",
        _render_fields(plot, query, bool(error_message)),
        tag("div", answer, role="status", class_="odds-answer"),
        class_="odds-query",
    )


def _resolve_bounds(plot: Plot, bounds: Bounds) -> tuple[int, int]:
    low, high = bounds
    return plot.distribution.low if low is None else low, plot.distribution.high if high is None else high


def _render_fields(plot: Plot, query: RangeQuery, is_invalid: bool) -> Markup:
    comparisons = {"at least": _("At least"), "at most": _("At most"), "between": _("Between")}
    label = comparisons[query.comparison]
    number_fields = render_number_input(
        set_query_first_bound(plot.key), query.first_text, is_invalid, aria_label=label, id="query-bound"
    )
    if query.comparison == "between":
        # Translators: the second number of "between"
        second_field = render_number_input(
            set_query_second_bound(plot.key), query.second_text, is_invalid, aria_label=_("The other end")
        )
        number_fields += tag("span", "–", aria_hidden="true") + second_field
    return render_radio_group(plot.unit, set_query_comparison(plot.key), comparisons, query.comparison) + tag(
        "div", number_fields, class_="odds-bounds"
    )


def _render_answer(plots: Sequence[Plot], bounds: Bounds, is_precise: bool) -> Markup:
    *baseline_chances, chance = (
        format_table_chance(plot.distribution.between(*_resolve_bounds(plot, bounds)), is_precise)
        for plot in plots
    )
    return tag(
        "p",
        tag("span", format_band(*bounds)),
        " ",
        tag("strong", chance, data_testid="answer"),
        *(" " + tag("small", _("Before: {chance}", chance=baseline)) for baseline in baseline_chances),
    )
