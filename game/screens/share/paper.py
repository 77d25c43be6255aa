"""Print layouts for a match and for a chart."""

from math import ceil

from markupsafe import Markup

from game.i18n import _, pgettext
from game.match.answers import has_pending_means
from game.match.state import Match
from game.record.sheet import group_turns
from game.rules.games import GAMES, build_chart_rows
from game.rules.setup import Setup
from game.screens.match.sheet import build_sheet_rows, render_sheet
from game.screens.match.statistics_tables import render_quiz_results, render_side_table, render_targets
from game.view import match_text
from game.view.components.chart_card import is_by_pair, render_chart_card
from game.view.components.roll_grid import render_roll_grid
from game.view.games import get_sheet_style
from game.view.html.tags import EMPTY_MARKUP, render_table, tag

# In points. The page size is the printable area common to A4 and Letter.
PAGE_WIDTH, PAGE_HEIGHT = 527, 715
FONT_SIZES = (10.5, 9.0, 8.1)  # a browser rounds 8 down to 7.995
# In ems.
SIDE_WIDTH, ROW_HEAD_WIDTH = 12.5, 3.5
ROLL_AREA = 10  # the minimum area per roll, including its share of the totals
ROWS_PER_COLUMN = range(14, 41)


def get_candidate_font_sizes(roll_count: int) -> list[float]:
    """Return the font sizes at which `roll_count` rolls may fit on one page, largest first."""
    fitting_sizes = [
        size for size in FONT_SIZES if roll_count * ROLL_AREA * size**2 <= PAGE_WIDTH * PAGE_HEIGHT
    ]
    return fitting_sizes or [FONT_SIZES[-1]]


def render_paper_heading(setup: Setup) -> Markup:
    return tag("h1", match_text.describe_setup(setup))


def render_chart_paper(setup: Setup) -> Markup:
    return render_paper_heading(setup) + tag(
        "div", render_chart_card(setup), render_roll_grid(setup), class_="poster odds"
    )


def render_chart_strip(setup: Setup) -> Markup:
    """Render the chart as a two-row table. Empty for a game without a score chart."""
    if not GAMES[setup.game].CHART.scores:
        return EMPTY_MARKUP
    chart = build_chart_rows(setup)
    keys = (tag("span", row.key, dir="ltr") for row in chart)
    points = [_("Points"), *(str(row.landing.points) for row in chart)]
    return render_table(
        "",
        [_("Dice") if is_by_pair(setup) else pgettext("of the two dice", "Total"), *keys],
        [points],
        class_="chart-strip",
    )


def render_match_paper(match: Match, font_size: float) -> Markup:
    """Render `match` for printing. A smaller `font_size` fits more score sheet columns across."""
    history = match.visible_history
    setup = history.setup
    sheet_rows = build_sheet_rows(setup, group_turns(history), is_correctable=False)
    column_count = int(PAGE_WIDTH // (font_size * (ROW_HEAD_WIDTH + SIDE_WIDTH * len(setup.sides))))
    rows_per_column = max(len(sheet_rows), 1)
    if column_count > 1:
        rows_per_column = min(
            max(ceil(len(sheet_rows) / column_count), ROWS_PER_COLUMN[0]), ROWS_PER_COLUMN[-1]
        )
    columns = [
        render_sheet(setup, sheet_rows[start : start + rows_per_column])
        for start in range(0, len(sheet_rows), rows_per_column)
    ]
    bands = (columns[start : start + column_count] for start in range(0, len(columns), max(column_count, 1)))
    return (
        render_paper_heading(setup)
        + tag("p", match_text.format_result(history.position), class_="result")
        + tag(
            "div", *(columns if column_count < 2 else (tag("div", *band, class_="blocks") for band in bands))
        )
        + (render_chart_strip(setup) if setup.chart else EMPTY_MARKUP)
        + render_side_table(history, has_pending_means(match))
        + render_quiz_results(match)
        + (render_targets(history) if get_sheet_style(setup).has_target else EMPTY_MARKUP)
    )
