"""The statistics tables of a match, shared by the dialog and the printout."""

from markupsafe import Markup

from game.i18n import _, format_number
from game.match.answers import compute_sums_results
from game.match.state import Match
from game.odds.luck import luck
from game.record.history import History
from game.record.statistics import Statistics, compute_member_statistics, compute_side_statistics
from game.rules.setup import Setup
from game.view import match_text
from game.view.board_overlay import draw_all_arrows
from game.view.components.sides import render_side_label
from game.view.games import PRESENTATIONS
from game.view.html.svg import render_svg
from game.view.html.tags import EMPTY_MARKUP, render_table, tag
from game.view.sums_text import format_tally
from game.view.text.chances import format_whole_percent
from game.view.text.names import isolate_name

MISSING_VALUE = "–"


def render_side_table(history: History, hides_mean: bool = False) -> Markup:
    position = history.position
    played = [throw for throw in history.played if not throw.before.shoot_off]
    columns = [
        {
            _("Score"): match_text.format_side_standing(position, side),
            **_format_statistics(statistics, history.setup, hides_mean),
            _("Luck ({half} is average)", half=format_whole_percent(0.5)): _format_luck(luck(played, side)),
        }
        for side, statistics in enumerate(compute_side_statistics(history))
    ]
    names = [render_side_label(position, side) for side in range(len(columns))]
    rows = ([label, *(column[label] for column in columns)] for label in columns[0])
    return render_table(_("Statistics"), [_("Measure"), *names], rows, class_="statistics")


def render_member_tables(history: History, hides_mean: bool = False) -> list[Markup]:
    """Return a table of member statistics for each team."""
    tables = []
    for side, members in enumerate(compute_member_statistics(history)):
        if len(members) > 1:
            names = map(isolate_name, history.setup.sides[side])
            figures = [_format_statistics(statistics, history.setup, hides_mean) for statistics in members]
            rows = ([name, *row.values()] for name, row in zip(names, figures, strict=True))
            tables.append(
                render_table(render_side_label(history.position, side), [_("Player"), *figures[0]], rows)
            )
    return tables


def render_quiz_results(match: Match) -> Markup:
    rows = [
        (isolate_name(result.name), format_tally(result.total))
        for result in compute_sums_results(match).values()
    ]
    return render_table(_("Sums"), (_("Player"), _("Right first time")), rows) if rows else EMPTY_MARKUP


def render_targets(history: History) -> Markup:
    figures = (
        tag(
            "figure",
            render_svg(draw_all_arrows(history, side), class_="picture", aria_hidden="true"),
            tag("figcaption", render_side_label(history.position, side)),
        )
        for side in range(len(history.setup.sides))
    )
    return tag("div", *figures, class_="targets")


def _format_statistics(statistics: Statistics, setup: Setup, hides_mean: bool) -> dict[str, str]:
    return {
        label: MISSING_VALUE if value is None else format_number(value, 0 if isinstance(value, int) else 2)
        for label, value in PRESENTATIONS[setup.game].label_statistics(statistics, setup, hides_mean).items()
    }


def _format_luck(percentile: float | None) -> str:
    return MISSING_VALUE if percentile is None else format_whole_percent(percentile)
