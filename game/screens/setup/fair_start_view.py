"""The head start fields, the resulting chances, and the controls that request a chance."""

from markupsafe import Markup

from game.i18n import _
from game.odds.chances import Chances
from game.odds.slices import Sliced, run_to_completion
from game.rules.errors import InputError
from game.screens.setup.fair_start import TargetInput, TargetType, solve_opening_chances
from game.screens.setup.new_match import (
    HEAD_START,
    NewMatchDialog,
    set_favoured_side,
    set_target_chance,
    toggle_target,
)
from game.screens.setup.options import ParsedOptions
from game.screens.setup.options_view import render_by_side_field
from game.view.components.odds import render_side_chance_bar
from game.view.components.sides import get_side_choices
from game.view.games import PRESENTATIONS
from game.view.html.fields import render_input, render_note, render_radio_group
from game.view.html.tags import EMPTY_MARKUP, button, tag, to_aria_boolean
from game.view.text.chances import format_fine_percent
from game.view.text.names import format_side_name
from game.view.text.numbers import format_ratio

# If the resulting chance differs from the target by more than this, it is described as the nearest.
CHANCE_TOLERANCE = 0.01


def solve_form_chances(dialog: NewMatchDialog) -> Sliced[Chances | None]:
    setup, errors = dialog.parsed_options
    if errors or len(setup.sides) == 1:
        return None
    return (yield from solve_opening_chances(setup, dialog.first is None))


def render_head_start_fields(dialog: NewMatchDialog, parsed: ParsedOptions, is_solved: bool) -> Markup:
    sides = range(len(parsed.setup.sides))
    if len(sides) == 1:
        return render_by_side_field(HEAD_START, dialog.draft, parsed)
    chances = run_to_completion(solve_form_chances(dialog)) if is_solved else None
    bars = (
        render_side_chance_bar(side, chances[side] if chances else None, f"start-chance-{side}")
        for side in sides
    )
    return tag(
        "div",
        render_by_side_field(HEAD_START, dialog.draft, parsed, bars),
        _render_target_controls(dialog, parsed, chances),
        class_="fair-start",
    )


def _render_target_controls(dialog: NewMatchDialog, parsed: ParsedOptions, chances: Chances | None) -> Markup:
    setup, target_input = parsed.setup, dialog.target_input
    names = get_side_choices(setup)
    chance_field = render_input(
        set_target_chance(),
        value=target_input.text if target_input else "",
        placeholder=_("Any chance"),
        aria_label=_("Any chance"),
        class_="any-chance",
    )
    chance_controls = tag(
        "div",
        _render_target_button(dialog, "ahead", _("A little ahead")),
        _render_target_button(dialog, "two in three", format_ratio(2, 3)),
        chance_field,
        class_="choices",
    )
    level_control = EMPTY_MARKUP
    if PRESENTATIONS[setup.game].HAS_OPENER_ADVANTAGE:
        level_control = tag(
            "div",
            _render_target_button(dialog, "level", _("Cancel the opener’s advantage")),
            class_="choices",
        )
    controls = (
        chance_controls
        + level_control
        + tag("div", _render_target_result(dialog, parsed, chances), role="status")
    )
    return render_radio_group(
        _("Find a head start for"), set_favoured_side(), names, str(dialog.favoured_side), controls
    )


def _render_target_button(dialog: NewMatchDialog, target_type: TargetType, label: str) -> Markup:
    return button(
        label,
        toggle_target(target_type),
        aria_pressed=to_aria_boolean(dialog.target_input == TargetInput(target_type)),
    )


def _render_target_result(dialog: NewMatchDialog, parsed: ParsedOptions, chances: Chances | None) -> Markup:
    setup = parsed.setup
    if dialog.target_input is None or chances is None:
        return EMPTY_MARKUP
    if dialog.target_input.target_type == "level" and dialog.first is not None:
        name, chance = format_side_name(setup, setup.first), chances[setup.first]
        return render_note(
            _("{name} opens, with a chance of {chance}.", name=name, chance=format_fine_percent(chance))
        )
    if dialog.target_input.target_type == "level":
        return render_note(_("The head start is found after the coin toss."))
    try:
        target_chance = dialog.target_input.get_chance(len(setup.sides))
    except InputError as error:
        return render_note(str(error))
    name, chance = format_side_name(setup, dialog.favoured_side), chances[dialog.favoured_side]
    if abs(chance - target_chance) > CHANCE_TOLERANCE:
        return render_note(
            _("The nearest chance for {name} is {chance}.", name=name, chance=format_fine_percent(chance))
        )
    return render_note(_("The chance for {name} is {chance}.", name=name, chance=format_fine_percent(chance)))
