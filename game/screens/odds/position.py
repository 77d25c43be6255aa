"""The "position" page: fields that describe a position, and its winning chances."""

from contextlib import suppress

from markupsafe import Markup

from game.i18n import _
from game.odds.chances import Chances
from game.odds.live import solve_chances
from game.odds.situation import situation_keys
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.errors import InputError
from game.rules.match import Position, create_opening_position
from game.rules.setup import Setup
from game.screens.odds.sections import render_precision_field
from game.screens.odds.state import OddsDialog, get_opening_scores, set_position_field, set_position_flag
from game.view.components.figures import MAX_SIDES_IN_LARGE_LAYOUT, render_side_chances
from game.view.components.odds import render_captioned_figure, render_stage_layout
from game.view.components.sides import get_side_choices, render_marked_name
from game.view.games import PRESENTATIONS
from game.view.html.fields import (
    render_checkbox,
    render_error_note,
    render_fieldset,
    render_number_input,
    render_radio_group,
)
from game.view.html.tags import join_markup, tag
from game.view.match_text import format_hint


def solve_position(dialog: OddsDialog) -> Sliced[dict[Setup, Chances]]:
    """Return the chances for each of `dialog.setups` in which the position is valid."""
    chances_by_setup = {}
    for setup in dialog.setups:
        with suppress(InputError):
            chances_by_setup[setup] = yield from _solve_chances_cached(dialog.parse_position(setup))
    return chances_by_setup


@resumable_cache(4)
def _solve_chances_cached(position: Position) -> Sliced[Chances]:
    return solve_chances(position)


def render_position_panel(dialog: OddsDialog, is_solved: bool) -> Markup:
    *baselines, setup = dialog.setups
    chances = run_to_completion(solve_position(dialog)) if is_solved else {}
    try:
        position = dialog.parse_position(setup)
        hint_markup = tag("p", format_hint(position) if is_solved else "", class_="position-hint")
    except InputError as error:
        hint_markup = render_error_note(str(error))
    baseline_chances = chances.get(baselines[0]) if baselines and setup in chances else None
    bars = (
        render_side_chances(setup, chances.get(setup), baseline_chances, dialog.is_precise)
        if len(setup.sides) > 1
        else ""
    )
    figure = render_captioned_figure(_("Chance of winning"), tag("div", bars, hint_markup, role="status"))
    return render_stage_layout(
        figure,
        _render_fields(dialog, setup),
        render_precision_field(dialog),
        is_sticky=len(setup.sides) < MAX_SIDES_IN_LARGE_LAYOUT,
    )


def _render_fields(dialog: OddsDialog, setup: Setup) -> Markup:
    labels, keys, opening = (
        PRESENTATIONS[setup.game].get_odds_labels(setup),
        situation_keys(setup),
        create_opening_position(setup),
    )
    sides, texts = range(len(setup.sides)), dialog.position_texts
    names = get_side_choices(setup)

    def render_number(label: str, key: str, default: object, side: int = 0) -> Markup:
        number_field = render_number_input(
            set_position_field(key, side), texts.get((key, side), ""), placeholder=default
        )
        return tag("div", tag("label", label, number_field), class_="side-row", id=f"position-{key}-{side}")

    def render_switch(label: str, key: str, side: int = 0) -> Markup:
        return render_checkbox(label, set_position_flag(key, side), bool(texts.get((key, side))))

    def render_by_side(legend: str, key: str, default: tuple[int, ...]) -> Markup:
        side_fields = (
            render_number(render_marked_name(setup, side), key, default[side], side) for side in sides
        )
        return render_fieldset(legend, *side_fields)

    side = min(int(texts.get(("side", 0), opening.side)), sides[-1])
    in_hand = texts.get(("in_hand", 0), str(opening.in_hand))
    counts = {str(count): str(count) for count in range(opening.in_hand, 0, -1)}
    fields = [
        render_by_side(labels.score, "scores", get_opening_scores(setup)),
        render_radio_group(_("Next to roll"), set_position_field("side"), names, str(side))
        if len(sides) > 1
        else "",
        render_radio_group(labels.in_hand, set_position_field("in_hand"), counts, in_hand),
    ]
    if "turn_start" in keys and int(in_hand) < opening.in_hand:
        score = texts.get(("scores", side)) or get_opening_scores(setup)[side]
        fields.append(render_number(tag("span", _("A bust goes back to")), "turn_start", score))
    if "ends_to_go" in keys:
        fields.append(render_number(tag("span", _("Ends to go, with this one")), "ends_to_go", setup.ends))
    if "windy" in keys:
        fields.append(render_switch(_("Wind in this end"), "windy"))
    if "not_in" in keys:
        # Translators: in darts, they have not yet rolled the double that starts their scoring
        fields += [
            render_switch(_("{name} is not in yet", name=names[str(index)]), "not_in", index)
            for index in sides
        ]
    if "match_points" in keys:
        fields.append(render_by_side(labels.match_points, "match_points", opening.match_points))
    return join_markup(fields)
