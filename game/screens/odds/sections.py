"""The pages with a setup's statistics: one per section, and one that compares two setups."""

from typing import NamedTuple

from markupsafe import Markup

from game.i18n import N_, _
from game.odds.chances import Chances
from game.odds.slices import Sliced
from game.rules.names import MAX_SIDES
from game.rules.options import get_available_options
from game.rules.setup import Setup
from game.screens.odds.range_query import render_plot_query
from game.screens.odds.state import (
    OddsDialog,
    open_setup_from_odds,
    reset_odds_options,
    set_odds_precision,
    set_odds_side_count,
)
from game.screens.setup.fair_start import solve_opening_chances
from game.screens.setup.options_view import render_game_cards, render_option_fields
from game.view.components.figures import MAX_SIDES_IN_LARGE_LAYOUT, render_figure_table, render_side_chances
from game.view.components.odds import render_captioned_figure, render_collapsed_table, render_stage_layout
from game.view.games.common import format_side_message
from game.view.games.odds_report import Figure, Plot, Section
from game.view.html.fields import render_checkbox, render_note, render_radio_group
from game.view.html.tags import button, tag, to_aria_boolean
from game.view.odds_tables import solve_sections, to_table
from game.view.text.names import format_side_name


class SetupSolution(NamedTuple):
    setup: Setup
    sections: dict[str, Section]
    chances: Chances

    @property
    def headlines(self) -> list[Figure]:
        """The means, and each side's winning chance if there are several sides."""
        wins = [
            Figure("", format_side_message(self.setup, side, N_("{name} wins"), N_("{name} win")), chance)
            for side, chance in enumerate(self.chances)
        ]
        means = (figure for section in self.sections.values() for figure in section.figures)
        return [*(figure for figure in means if figure.key.startswith("mean")), *(wins if wins[1:] else [])]


def solve_setup(setup: Setup) -> Sliced[SetupSolution]:
    sections = {section.key: section for section in (yield from solve_sections(setup))}
    return SetupSolution(setup, sections, (yield from solve_opening_chances(setup)))


def render_section_panel(dialog: OddsDialog, solutions: list[SetupSolution], key: str) -> Markup:
    sections = [solution.sections[key] for solution in solutions if key in solution.sections]
    section = sections[-1]
    section_note = section.note and render_note(section.note)
    if key == "winning":
        columns = [
            [figure for figure in variant.figures if not _is_shown_as_bar(figure, solutions)]
            for variant in sections
        ]
        figures = render_figure_table(columns, dialog.is_precise)
        return render_stage_layout(
            _render_winning_chances(dialog, solutions), figures, section_note, render_precision_field(dialog)
        )
    (plot,) = (part for part in section.parts if isinstance(part, Plot))
    plots = [
        part
        for variant in sections
        for part in variant.parts
        if isinstance(part, Plot) and part.key == plot.key
    ]
    table_source = next((part for part in section.parts if part.key == "match_endings"), plot)
    figures = render_figure_table([variant.figures for variant in sections], dialog.is_precise)
    return render_stage_layout(
        render_plot_query(dialog, plots),
        figures,
        section_note,
        render_precision_field(dialog),
        render_collapsed_table(to_table(table_source)),
    )


def render_precision_field(dialog: OddsDialog) -> Markup:
    return render_checkbox(_("Exact figures"), set_odds_precision(), dialog.is_precise, id="precise")


def render_compare_panel(dialog: OddsDialog, solutions: list[SetupSolution | None]) -> Markup:
    parsed = dialog.parsed_options
    counts = {str(count): str(count) for count in range(1, MAX_SIDES + 1)}
    fields = tag(
        "div",
        render_option_fields(get_available_options(parsed.setup), dialog.draft, parsed),
        tag(
            "div",
            render_radio_group(_("Players or teams"), set_odds_side_count(), counts, str(dialog.side_count)),
            class_="side-counts",
        ),
        render_game_cards(dialog.draft),
        tag(
            "div",
            button(_("Play with these options"), open_setup_from_odds()),
            button(
                _("Reset"),
                reset_odds_options(),
                aria_disabled=to_aria_boolean(parsed.setup == dialog.current_setup),
            ),
            class_="choices",
        ),
        class_="odds-options",
    )
    columns = [solution and solution.headlines for solution in solutions] + [None] * bool(parsed.errors)
    figures = render_figure_table(columns, dialog.is_precise)
    instruction = (
        ""
        if columns[1:]
        else render_note(_("Change an option to compare. The match in play stays as it is."))
    )
    return tag(
        "div",
        figures,
        instruction,
        class_="odds-compared" + " sticky" * (dialog.side_count < MAX_SIDES_IN_LARGE_LAYOUT),
    ) + tag("div", fields, class_="odds-sidebar")


def _render_winning_chances(dialog: OddsDialog, solutions: list[SetupSolution]) -> Markup:
    *baselines, (setup, _sections, chances) = solutions
    caption = _("Chance of winning when {name} opens", name=format_side_name(setup, setup.first))
    return render_captioned_figure(
        caption,
        render_side_chances(setup, chances, baselines[0].chances if baselines else None, dialog.is_precise),
    )


def _is_shown_as_bar(figure: Figure, solutions: list[SetupSolution]) -> bool:
    is_one_game = all(solution.setup.best_of == 1 for solution in solutions)
    return figure.key == "opener_wins_match" or (figure.key == "opener_wins_game" and is_one_game)
