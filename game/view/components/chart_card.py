"""The chart of a setup: what each roll scores, and its chance."""

from markupsafe import Markup

from game.i18n import _, pgettext
from game.rules.chart import ROLLS_BY_PAIR
from game.rules.dice import TWO_DICE, RecordedRoll, Roll, format_roll
from game.rules.games import GAMES
from game.rules.setup import Game, Setup
from game.view.games import PRESENTATIONS
from game.view.games.odds_report import ChartLine
from game.view.html.caching import memoize, memoize_by_language
from game.view.html.icons import render_dice
from game.view.html.tags import join_markup, render_visually_hidden, tag
from game.view.text.numbers import format_ratio

MAX_SINGLE_COLUMN_LINES = 11
MAX_DRAWN_PAIRS = 3


@memoize_by_language(64)
def render_chart_card(setup: Setup, highlighted_roll: RecordedRoll | None = None) -> Markup:
    lines, note = _build_lines(setup), PRESENTATIONS[setup.game].get_odds_labels(setup).chart_note
    caption = _("Own chart") if setup.chart else _("Chart")
    if len(lines) <= MAX_SINGLE_COLUMN_LINES:
        tables = _render_chart_table(setup, caption, lines, highlighted_roll)
    else:
        lines, half = [line._replace(lands_in="") for line in lines], (len(lines) + 1) // 2
        halves = (
            _render_chart_table(setup, caption, part, highlighted_roll)
            for part in (lines[:half], lines[half:])
        )
        tables = tag("div", *halves, class_="chart-halves")
    return tag("div", tables, note and tag("p", note), class_="chart-card")


def is_by_pair(setup: Setup) -> bool:
    return GAMES[setup.game].CHART.keys is ROLLS_BY_PAIR


def render_dice_pair(pair: Roll) -> Markup:
    return tag("span", render_dice(pair), render_visually_hidden(format_roll(pair)), dir="ltr")


def _render_chart_table(
    setup: Setup, caption: str, lines: list[ChartLine], highlighted_roll: RecordedRoll | None
) -> Markup:
    first = lines[0]
    by_pair = is_by_pair(setup)
    headings = [
        _("Dice") if by_pair else pgettext("of the two dice", "Total"),
        first.lands_in and _("Lands in"),
        first.points and _("Points"),
    ]
    columns = (tag("th", heading, scope="col") for heading in (*headings, _("Chance")) if heading)
    rows = (
        _render_row(setup.game, line, by_pair, _is_highlighted(setup.game, line, highlighted_roll))
        for line in lines
    )
    return tag("table", tag("caption", caption), tag("thead", tag("tr", *columns)), tag("tbody", *rows))


@memoize_by_language(2)
def _build_lines(setup: Setup) -> list[ChartLine]:
    return PRESENTATIONS[setup.game].build_chart_lines(setup)


@memoize(64)
def _list_bare_totals(game: Game, rolls: tuple[Roll, ...]) -> list[int]:
    """Highlighting a row with only some of a bare total's rolls would imply its faces."""
    by_total = GAMES[game].ROLLS_BY_BARE_TOTAL
    return [total for total, total_rolls in by_total.items() if {*total_rolls} <= {*rolls}]


def _is_highlighted(game: Game, line: ChartLine, highlighted_roll: RecordedRoll | None) -> bool:
    return highlighted_roll in line.rolls or highlighted_roll in _list_bare_totals(game, line.rolls)


@memoize_by_language(64)
def _render_row(game: Game, line: ChartLine, by_pair: bool, is_highlighted: bool) -> Markup:
    pairs = [roll for roll in line.rolls if roll[0] <= roll[1]]
    is_drawn = by_pair and line.landing and len(pairs) <= MAX_DRAWN_PAIRS
    cells = [
        tag(
            "th",
            join_markup(map(render_dice_pair, pairs), " ") if is_drawn else line.dice,
            scope="row",
            class_="text-label" if by_pair and not is_drawn else None,
        )
    ]
    if line.lands_in:
        bed_class = (
            f"bed-{line.landing.bed.replace(' ', '-')} points-{line.landing.points}" if line.landing else None
        )
        cells.append(tag("td", tag("span", line.lands_in, class_=bed_class), class_="lands-in"))
    if line.points:
        points = "–".join(map(str, sorted({line.points[0], line.points[-1]})))
        cells.append(
            tag(
                "td", tag("span", points, dir="ltr"), class_="points changed" if line.is_changed else "points"
            )
        )
    cells.append(tag("td", format_ratio(len(line.rolls), len(TWO_DICE)), class_="ways"))
    return tag(
        "tr",
        *cells,
        data_rolls=" ".join(map(format_roll, pairs)),
        data_totals=" ".join(map(str, _list_bare_totals(game, line.rolls))),
        class_="highlighted" if is_highlighted else None,
    )
