"""Odds figures for one setup, or for two side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from game.i18n import _, format_number, format_percentage
from game.odds.chances import Chances
from game.odds.distribution import Number
from game.rules.setup import Setup
from game.view.components.odds import PENDING_TEXT, render_side_chance_bar
from game.view.components.sides import render_marked_name
from game.view.games.odds_report import Figure, format_precise
from game.view.html.tags import EMPTY_MARKUP, tag
from game.view.text.chances import RARE_CHANCE, format_fine_percent, spoken_chance

MAX_SIDES_IN_LARGE_LAYOUT = 3  # the limit for figures that are sticky on a phone and large on a projector


class _RowKey(NamedTuple):
    label: str
    occurrence: int  # two sides can have the same name


def get_comparison_headings() -> tuple[str, str]:
    # Translators: the figures before and after an option was changed
    return _("Before"), _("What if")


def format_table_chance(chance: Number, is_precise: bool) -> str:
    if is_precise:
        return format_precise(chance)
    return spoken_chance(chance) if 0 < chance < RARE_CHANCE else format_fine_percent(chance)


def render_figure_table(
    columns: Sequence[Sequence[Figure] | None], is_precise: bool = False, headings: Sequence[str] = ()
) -> Markup:
    """A column is None while pending. The last available column determines the rows."""
    indexed_columns = [None if column is None else _index_figures(column) for column in columns]
    keys = next((list(column) for column in reversed(indexed_columns) if column is not None), [])
    is_compared = len(columns) > 1

    def format_cell(column: dict[_RowKey, Figure] | None, key: _RowKey) -> str:
        if column is None or key not in column:
            return PENDING_TEXT if column is None else "–"
        figure = column[key]
        if is_precise or (is_compared and figure.is_chance):
            return format_table_chance(figure.value, is_precise)
        return figure.text

    def render_row(key: _RowKey) -> Markup:
        texts = [format_cell(column, key) for column in indexed_columns]
        if is_compared and len(set(texts)) == 1:
            texts = _add_precision([column[key] for column in indexed_columns if column], texts)
        cell_class = "unchanged" if is_compared and len(set(texts)) == 1 else None
        return tag(
            "tr", tag("th", key.label, scope="row"), *(tag("td", text, class_=cell_class) for text in texts)
        )

    heading_cells = (tag("th", heading, scope="col") for heading in headings or get_comparison_headings())
    head = tag("thead", tag("tr", tag("td"), *heading_cells)) if is_compared else EMPTY_MARKUP
    table_class = "odds-table odds-figures" + " precise" * is_precise
    return (
        tag("table", head, tag("tbody", *map(render_row, keys)), class_=table_class) if keys else EMPTY_MARKUP
    )


def _index_figures(figures: Sequence[Figure]) -> dict[_RowKey, Figure]:
    labels = [figure.label for figure in figures]
    return {
        _RowKey(figure.label, labels[:index].count(figure.label)): figure
        for index, figure in enumerate(figures)
    }


def _add_precision(figures: list[Figure], texts: list[str]) -> list[str]:
    """Return `figures` with two decimals if that distinguishes them, otherwise `texts`."""
    precise_texts = [
        (format_percentage if figure.is_chance else format_number)(float(figure.value), 2)
        for figure in figures
    ]
    return precise_texts if len(set(precise_texts)) > 1 else texts


def render_side_chances(
    setup: Setup, chances: Chances | None, previous_chances: Chances | None, is_precise: bool
) -> Markup:
    def render_row(side: int) -> Markup:
        chance = chances[side] if chances else None
        bar = render_side_chance_bar(
            side, chance, f"odds-chance-{side}", lambda value: format_table_chance(value, is_precise)
        )
        previous_note = ""
        if previous_chances and side < len(previous_chances):
            previous_note = tag(
                "small", _("Before: {chance}", chance=format_table_chance(previous_chances[side], is_precise))
            )
        return tag("li", render_marked_name(setup, side), previous_note, bar)

    return tag(
        "ul",
        *map(render_row, range(len(setup.sides))),
        class_="side-chances" + " large" * (len(setup.sides) <= MAX_SIDES_IN_LARGE_LAYOUT),
    )
