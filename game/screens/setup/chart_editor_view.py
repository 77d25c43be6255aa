"""Markup of the chart editor: the rolls, their possible scores, and the resulting statistics."""

from markupsafe import Markup

from game.app.effects import copy_text, print_page
from game.app.model import Model
from game.i18n import _
from game.match.state import Match
from game.record.history import History
from game.rules.chart import ChartRow
from game.rules.games import GAMES, build_chart_rows
from game.rules.setup import Setup
from game.screens.setup import chart_editor as events
from game.screens.setup.chart_editor import ChartEditorDialog, get_saved_charts
from game.screens.share.paper import render_chart_paper
from game.view.components.chart_card import is_by_pair, render_dice_pair
from game.view.components.figures import render_figure_table
from game.view.dialog import DialogContent, RenderContext
from game.view.games import PRESENTATIONS
from game.view.html.fields import (
    render_action_bar,
    render_error_note,
    render_fieldset,
    render_form,
    render_input,
)
from game.view.html.icons import render_icon
from game.view.html.tags import button, tag, to_aria_boolean
from game.view.links import build_setup_link


def render_chart_editor_dialog(editor: ChartEditorDialog, context: RenderContext) -> DialogContent:
    setup, errors = editor.parent.parsed_options
    rows, error = build_chart_rows(setup), errors.get("chart", "")
    selected_row = next(row for row in rows if row.key == editor.selected_key)
    selectors = tag(
        "div",
        _render_row_buttons(setup, rows, selected_row),
        _render_score_buttons(setup, selected_row),
        class_="columns",
    )
    if editor.previous_changes:
        reset_button = button(
            render_icon("undo") + _("Undo"), events.undo_chart_replacement(), id="undo-chart"
        )
    else:
        reset_button = button(
            _("Reset"), events.reset_chart(), aria_disabled=to_aria_boolean(not setup.chart), id="reset"
        )
    content = (
        tag("div", _render_figures(setup, error), role="status", class_="editor-figures")
        + selectors
        + _render_saved_charts(editor, setup, context, is_usable=bool(setup.chart) and not errors)
        + render_action_bar(reset_button, button(_("Done"), events.close_chart_editor(), class_="primary"))
    )
    return DialogContent("chart-editor", _("Own chart"), content, "wide", is_printable=True)


def render_chart_editor_paper(model: Model, editor: ChartEditorDialog) -> Markup:
    return render_chart_paper(editor.setup)


def _render_figures(setup: Setup, error: str) -> Markup:
    if error:
        return render_error_note(error)
    columns = [
        PRESENTATIONS[setup.game].compute_chart_figures(variant)
        for variant in (setup._replace(chart=()), setup)
    ]
    return render_figure_table(columns, headings=(_("Standard"), _("Own chart")))


def _render_row_buttons(setup: Setup, rows: list[ChartRow], selected_row: ChartRow) -> Markup:
    buttons = (
        button(
            (render_dice_pair(row.rolls[0]) if is_by_pair(setup) else tag("span", row.key, class_="total"))
            + " "
            + tag("b", str(row.landing.points)),
            events.select_chart_row(row.key),
            aria_pressed=to_aria_boolean(row is selected_row),
            class_="changed" if row.landing.points != row.standard_points else None,
            data_testid=f"chart-row-{row.key}",
        )
        for row in rows
    )
    legend = _("Choose a roll") if is_by_pair(setup) else _("Choose a total")
    return render_fieldset(
        legend,
        tag("div", *buttons, class_="pair-buttons" + " triangle" * is_by_pair(setup)),
    )


def _render_score_buttons(setup: Setup, row: ChartRow) -> Markup:
    buttons = (
        button(
            str(points),
            events.set_chart_score(points),
            aria_pressed=to_aria_boolean(points == row.landing.points),
            class_="standard" if points == row.standard_points else None,
            data_testid=f"chart-score-{points}",
        )
        for points in GAMES[setup.game].CHART.scores
    )
    legend = _(
        "Score for {roll}: {landing}",
        roll=row.key,
        landing=PRESENTATIONS[setup.game].format_landing(row.landing),
    )
    return render_fieldset(legend, tag("div", *buttons, class_="odds-choices"))


def _render_saved_charts(
    editor: ChartEditorDialog, setup: Setup, context: RenderContext, is_usable: bool
) -> Markup:
    saved_charts = get_saved_charts(context.model, setup.game)
    chips = (
        button(
            name,
            events.load_saved_chart(name),
            aria_pressed=to_aria_boolean(changes == setup.chart),
            class_="chip",
            dir="auto",
        )
        for name, changes in saved_charts.items()
    )
    delete_buttons = (
        button(_("Forget {name}", name=name), events.delete_saved_chart(name), class_="quiet")
        for name, changes in saved_charts.items()
        if changes == setup.chart
    )
    disabled_state = to_aria_boolean(not is_usable)
    name_field = render_input(
        events.set_chart_name(), value=editor.name, placeholder=_("Name"), aria_label=_("Name")
    )
    # Translators: save this chart on the device
    save_button = tag("button", _("Keep"), type="submit", aria_disabled=disabled_state)
    mode, target = editor.parent.get_mode(context.model), editor.parent.get_head_start_target()
    link = build_setup_link(context.site, Match("", History(setup), 0, mode, head_start_target=target), False)
    copy_button = button(
        render_icon("share") + _("Copy setup link"), copy_text(link), aria_disabled=disabled_state
    )
    return render_fieldset(
        _("Kept charts"),
        tag("div", *chips, *delete_buttons, class_="choices"),
        tag(
            "div",
            render_form(events.save_chart(), name_field, save_button),
            button(render_icon("print") + _("Print"), print_page()),
            copy_button if context.site.base_url else "",
            class_="editor-actions",
        ),
    )
