"""Form fields generated from the table of options."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from game.app.events import Edit
from game.i18n import _, ngettext
from game.rules.games import GAMES
from game.rules.option_types import Option, OptionType
from game.rules.options import get_available_options
from game.rules.setup import Setup
from game.screens.setup.chart_editor import open_chart_editor
from game.screens.setup.options import (
    OptionsDraft,
    ParsedOptions,
    select_game,
    set_boolean_option,
    set_option,
)
from game.view import match_text
from game.view.components.sides import render_marked_name
from game.view.html.fields import (
    render_checkbox,
    render_error_note,
    render_fieldset,
    render_number_input,
    render_radio_group,
)
from game.view.html.icons import render_icon
from game.view.html.tags import button, join_markup, tag, to_aria_boolean

HOUSE_RULE_TYPES: tuple[OptionType, ...] = ("by side", "chart")


def render_game_cards(draft: OptionsDraft) -> Markup:
    cards = {
        str(game): tag("i", class_=f"game-picture {game}") + match_text.format_game_name(Setup(game))
        for game in GAMES
    }
    return tag("div", render_radio_group(_("Game"), select_game(), cards, draft.game), class_="game-cards")


def get_basic_options(setup: Setup) -> list[Option]:
    return [option for option in get_available_options(setup) if option.value_type not in HOUSE_RULE_TYPES]


def get_house_rule_options(setup: Setup) -> list[Option]:
    return [option for option in get_available_options(setup) if option.value_type in HOUSE_RULE_TYPES]


def render_option_fields(options: Iterable[Option], draft: OptionsDraft, parsed: ParsedOptions) -> Markup:
    """Render a field per option. Ids preserve the focus when a preceding field appears or disappears."""
    return join_markup(
        tag("div", _FIELD_RENDERERS[option.value_type](option, draft, parsed), id=f"option-{option.key}")
        for option in options
    )


def render_dice_field(edit: Edit[str], real_dice: bool) -> Markup:
    dice = {"virtual": _("Virtual dice"), "real": _("Real dice")}
    return render_radio_group(_("Dice"), edit, dice, "real" if real_dice else "virtual")


def render_by_side_field(
    option: Option, draft: OptionsDraft, parsed: ParsedOptions, suffixes: Iterable[str] = ()
) -> Markup:
    """Render a number field per side, each followed by the corresponding item of `suffixes`."""
    setup, error, suffix_iterator = parsed.setup, parsed.errors.get(option.key, ""), iter(suffixes)
    rows = (
        tag(
            "div",
            tag(
                "label",
                render_marked_name(setup, side),
                render_number_input(
                    set_option(option.key, side), draft.get_text(option, side), bool(error), placeholder="0"
                ),
            ),
            next(suffix_iterator, ""),
            class_="side-row",
        )
        for side in range(len(setup.sides))
    )
    return render_fieldset(_(option.label), *rows, render_error_note(error, _(option.help)))


def _render_switch(option: Option, draft: OptionsDraft, parsed: ParsedOptions) -> Markup:
    return render_checkbox(
        _(option.label), set_boolean_option(option.key), option.get_value(parsed.setup), _(option.help)
    )


def _render_choice(option: Option, draft: OptionsDraft, parsed: ParsedOptions) -> Markup:
    numbers = {str(number): str(number) for number in option.get_allowed_values(parsed.setup)}
    return render_radio_group(
        _(option.label), set_option(option.key), numbers, str(option.get_value(parsed.setup))
    )


def _render_number(option: Option, draft: OptionsDraft, parsed: ParsedOptions) -> Markup:
    text, edit, error = draft.get_text(option), set_option(option.key), parsed.errors.get(option.key, "")
    presets = (
        button(preset, edit.with_value(preset), aria_pressed=to_aria_boolean(preset == text.strip()))
        for preset in map(str, option.presets)
    )
    number_field = render_number_input(edit, text, bool(error), aria_label=_(option.label))
    return render_fieldset(
        _(option.label),
        tag("div", *presets, number_field, class_="choices"),
        render_error_note(error, _(option.help)),
    )


def _render_chart_button(option: Option, draft: OptionsDraft, parsed: ParsedOptions) -> Markup:
    change_count = len(parsed.setup.chart)
    summary = ngettext("{count} change", "{count} changes", change_count) if change_count else _(option.help)
    label = tag("span", _(option.label), tag("small", summary))
    edit_button = button(
        label + render_icon("pencil"), open_chart_editor(), class_="row-button", id="edit-chart"
    )
    return edit_button + render_error_note(parsed.errors.get(option.key, ""))


_FIELD_RENDERERS: dict[OptionType, Callable[[Option, OptionsDraft, ParsedOptions], Markup]] = {
    "switch": _render_switch,
    "choice": _render_choice,
    "number": _render_number,
    "by side": render_by_side_field,
    "chart": _render_chart_button,
}
