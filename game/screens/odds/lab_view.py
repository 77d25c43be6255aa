"""Markup of the dice lab."""

from collections import Counter

from markupsafe import Markup

from game.i18n import _, format_number, pgettext
from game.odds.distribution import build_distribution
from game.odds.rolls import get_roll_scores
from game.rules.dice import PAIRS, TOTALS, TWO_DICE, Roll, format_roll
from game.screens.odds import lab as events
from game.screens.odds.lab import LabDialog
from game.screens.odds.observed import (
    render_match_rolls_panel,
    render_observed_chart,
    render_observed_summary,
    render_observed_table,
)
from game.screens.odds.tabs import render_odds_screen
from game.storage.dice_pools import Pool
from game.view import match_text
from game.view.components.chart_card import render_dice_pair
from game.view.components.odds import render_stage_layout
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import (
    render_form,
    render_note,
    render_number_input,
    render_radio_group,
    render_submit_button,
)
from game.view.html.icons import render_icon
from game.view.html.tags import button, tag, to_aria_boolean

BATCH_SIZES = (1, 10, 100, 10_000)


def render_lab_dialog(dialog: LabDialog, context: RenderContext) -> DialogContent:
    sources = {
        "virtual": _("Virtual dice"),
        "real": _("Real dice"),
        # Translators: tallies are counts of how often each total was rolled
        "tallies": _("Tallies"),
        "match": _("This match"),
    }
    content = (
        render_match_rolls_panel(context.model.match.visible_history)
        if dialog.source == "match"
        else _render_pool_panel(dialog, context)
    )
    return render_odds_screen(
        _("Dice lab"), "lab", sources, dialog.source, events.select_lab_source(), content
    )


def _render_pool_panel(dialog: LabDialog, context: RenderContext) -> Markup:
    setup, pool = context.model.match.history.setup, dialog.get_pool(context.model)
    totals, points = {roll: sum(roll) for roll in TWO_DICE}, dict(get_roll_scores(setup))
    # A tally of totals converts to points only if a roll's points depend on its total alone.
    depends_on_total = len({(sum(roll), score) for roll, score in points.items()}) == len(TOTALS)
    has_points = points != totals and (depends_on_total or not (pool.totals or dialog.source == "tallies"))
    shows_points = has_points and not dialog.shows_totals
    roll_scores, unit = (
        (points, _("Points")) if shows_points else (totals, pgettext("of the two dice", "Total"))
    )
    observed, exact = _count_scores(pool, roll_scores), build_distribution(roll_scores.values())
    scales = {"points": match_text.format_game_name(setup), "totals": _("The total of two dice")}
    scale = "points" if shows_points else "totals"
    edit_buttons = tag(
        "div",
        button(
            render_icon("undo") + _("Undo"),
            events.undo_lab_change(),
            aria_disabled=to_aria_boolean(not dialog.undo_stack),
        ),
        button(_("Clear"), events.clear_lab(), aria_disabled=to_aria_boolean(not observed)),
        class_="lab-buttons",
    )
    last_roll = tag("p", render_dice_pair(dialog.last_roll), class_="lab-last") if dialog.last_roll else ""
    return render_stage_layout(
        render_observed_chart(scales[scale], unit, observed, exact) + last_roll,
        _render_input(dialog),
        edit_buttons,
        render_observed_summary(observed, exact),
        render_radio_group(_("Show"), events.set_lab_scale(), scales, scale) if has_points else "",
        render_observed_table(unit, observed, exact),
    )


def _count_scores(pool: Pool, roll_scores: dict[Roll, int]) -> Counter[int]:
    by_total = {sum(roll): score for roll, score in roll_scores.items()}
    observed: Counter[int] = Counter()
    for pair in PAIRS:
        observed[roll_scores[pair]] += pool.pairs.get(format_roll(pair), 0)
    for total, count in pool.totals.items():
        observed[by_total[total]] += count
    return +observed


def _render_input(dialog: LabDialog) -> Markup:
    if dialog.source == "virtual":
        batch_buttons = (
            button(_("Roll {count}", count=format_number(count)), events.roll_lab_dice(count))
            for count in BATCH_SIZES
        )
        return tag("div", *batch_buttons, class_="lab-buttons")
    if dialog.source == "real":
        pair_buttons = (button(render_dice_pair(pair), events.add_lab_roll(pair)) for pair in PAIRS)
        return tag(
            "div", *pair_buttons, class_="pair-buttons triangle", role="group", aria_label=_("Real dice")
        )
    tally_fields = (
        tag(
            "label",
            str(total),
            render_number_input(
                events.set_lab_tally(total), dialog.tally.get(total, ""), id=f"tally-{total}"
            ),
        )
        for total in TOTALS
    )
    return render_form(
        events.add_lab_tally(),
        render_note(_("Type how many times each total came up.")),
        tag("div", *tally_fields, render_submit_button(_("Add")), class_="lab-tally"),
    )
