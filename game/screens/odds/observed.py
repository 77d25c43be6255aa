"""Observed roll frequencies, compared with the exact distribution."""

from collections import Counter

from markupsafe import Markup

from game.i18n import _, format_number, ngettext
from game.odds.distribution import Distribution, build_distribution
from game.odds.rolls import get_roll_scores, roll_distribution
from game.record.history import History
from game.rules.dice import FACES
from game.rules.totals import resolve_roll
from game.view.components.odds import (
    get_probability,
    render_captioned_figure,
    render_chart_legend,
    render_collapsed_table,
    render_stage_layout,
)
from game.view.games import PRESENTATIONS
from game.view.games.odds_report import Column, OddsTable, format_rounded
from game.view.html.charts import Bar, render_bar_chart
from game.view.html.fields import render_note
from game.view.html.tags import tag
from game.view.text.chances import format_fine_percent


def render_match_rolls_panel(history: History) -> Markup:
    setup, rolls = history.setup, [resolve_roll(history.setup, throw.roll) for throw in history.played]
    roll_scores, exact, unit = (
        get_roll_scores(setup),
        roll_distribution(setup),
        PRESENTATIONS[setup.game].get_odds_labels(setup).value_heading,
    )
    score_counts = Counter(roll_scores[roll] for roll in rolls if len(roll) == 2)
    face_counts = Counter(roll[0] for roll in rolls if len(roll) == 1)
    return render_stage_layout(
        render_observed_chart(_("Two dice"), unit, score_counts, exact),
        render_observed_summary(score_counts, exact),
        render_note(_("Points are before any wind.")) if setup.wind else "",
        render_observed_table(unit, score_counts, exact),
        # Translators: the face of a die
        render_observed_chart(_("One die"), _("Face"), face_counts, build_distribution(FACES))
        if face_counts
        else "",
        render_observed_table(_("Face"), face_counts, build_distribution(FACES)) if face_counts else "",
    )


def render_observed_summary(observed: Counter[int], exact: Distribution) -> Markup:
    summary = _("No rolls yet.")
    if observed:
        mean = sum(value * count for value, count in observed.items()) / observed.total()
        headline = ngettext(
            "{count} roll, mean {mean}",
            "{count} rolls, mean {mean}",
            observed.total(),
            mean=format_number(mean, 2),
        )
        expected_text = _("The exact mean is {mean}.", mean=format_number(float(exact.mean), 2))
        summary = tag("strong", headline) + f" {expected_text} {_format_largest_deviation(observed, exact)}"
    return tag("p", summary, class_="odds-working", role="status")


def render_observed_chart(caption: str, unit: str, observed: Counter[int], exact: Distribution) -> Markup:
    description = _format_largest_deviation(observed, exact) if observed else _("No rolls yet.")
    return render_captioned_figure(
        caption,
        render_chart_legend(_("Rolled"), _("Exact chance")),
        render_bar_chart(_build_bars(observed, exact), unit, description),
    )


def render_observed_table(unit: str, observed: Counter[int], exact: Distribution) -> Markup:
    columns = (
        Column("value", unit),
        Column("rolled", _("Rolled"), format_number),
        Column("expected", _("Expected"), format_rounded),
    )
    rows = [
        {"value": value, "rolled": observed[value], "expected": exact.chance(value) * observed.total()}
        for value in exact.values
    ]
    return render_collapsed_table(
        OddsTable("observed", ngettext("{count} roll", "{count} rolls", observed.total()), columns, rows)
    )


def _build_bars(observed: Counter[int], exact: Distribution) -> list[Bar]:
    return [
        Bar(value, observed[value] / (observed.total() or 1), get_probability(exact, value))
        for value in exact.values
    ]


def _format_largest_deviation(observed: Counter[int], exact: Distribution) -> str:
    bar = max(_build_bars(observed, exact), key=lambda bar: abs(bar.share - (bar.comparison_share or 0)))
    return _(
        "The widest gap is at {value}: {rolled} of the rolls, for an exact {chance}.",
        value=bar.value,
        rolled=format_fine_percent(bar.share),
        chance=format_fine_percent(exact.chance(bar.value)),
    )
