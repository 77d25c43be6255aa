"""Markup of the New match dialog: the game, the players and the length, with the rest under "More"."""

from markupsafe import Markup

from game.app.events import Event
from game.app.model import Model
from game.i18n import _
from game.match.state import Mode
from game.odds.slices import Sliced
from game.rules.names import MAX_MEMBERS, MAX_SIDES, get_name_key
from game.rules.option_types import Option
from game.rules.options import get_available_options
from game.screens.setup.fair_start_view import render_head_start_fields, solve_form_chances
from game.screens.setup.lineup import get_recent_names
from game.screens.setup.lineup_view import render_entrant_fields, render_name_datalist, render_sums_fields
from game.screens.setup.new_match import (
    HEAD_START,
    NewMatchDialog,
    add_member,
    add_side,
    add_suggested_name,
    apply_target,
    remove_player,
    set_setup_dice,
    set_setup_opener,
    start_match,
    toggle_more_options,
)
from game.screens.setup.options_view import (
    get_basic_options,
    get_house_rule_options,
    render_dice_field,
    render_game_cards,
    render_option_fields,
)
from game.view.components.sides import get_side_choices
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import (
    render_action_bar,
    render_fieldset,
    render_form,
    render_radio_group,
    render_submit_button,
)
from game.view.html.icons import render_icon
from game.view.html.tags import EMPTY_MARKUP, button, tag, to_aria_boolean
from game.view.text.names import isolate_name

MAX_SUGGESTED_NAMES = 12


def prepare_new_match_dialog(dialog: NewMatchDialog, model: Model) -> Sliced[Event | None]:
    if (yield from dialog.solve_target()) != dialog:
        return apply_target()
    yield from solve_form_chances(dialog)
    return None


def render_new_match_dialog(dialog: NewMatchDialog, context: RenderContext) -> DialogContent:
    parsed, names = dialog.parsed_options, get_recent_names(context.model)
    # A game's first numeric option is its length. A set match has none.
    numeric_options = [option for option in get_basic_options(parsed.setup) if option.value_type != "switch"]
    length_options = numeric_options[:1]
    sections = (
        render_game_cards(dialog.draft),
        _render_players(dialog, names),
        tag("div", render_option_fields(length_options, dialog.draft, parsed), class_="setup-length"),
        _render_more_options(dialog, length_options, context.is_prepared),
    )
    content = render_form(
        start_match(),
        tag("div", *sections, class_="setup"),
        render_name_datalist(names),
        render_action_bar(render_submit_button(_("Start match"))),
    )
    return DialogContent("setup", _("New match"), content, "wide")


def _render_players(dialog: NewMatchDialog, names: tuple[str, ...]) -> Markup:
    sides = (_render_entrant(dialog, side) for side in range(len(dialog.entrants)))
    can_add_side = len(dialog.entrants) < MAX_SIDES
    has_blank = any(
        not player.name.strip()
        for entrant in dialog.entrants
        if not entrant.is_computer
        for player in entrant.players
    )
    entered_keys = {get_name_key(name) for side in dialog.sides for name in side}
    suggested_names = (
        [name for name in names if get_name_key(name) not in entered_keys][:MAX_SUGGESTED_NAMES]
        if can_add_side or has_blank
        else []
    )
    add_button = (
        button(render_icon("new") + _("Add a player"), add_side(), id="add-side")
        if can_add_side
        else EMPTY_MARKUP
    )
    chips = (button(name, add_suggested_name(name), class_="chip", dir="auto") for name in suggested_names)
    suggestions = tag("div", add_button, *chips, class_="name-suggestions")
    return render_fieldset(_("Players"), tag("div", *sides), suggestions, class_="setup-players")


def _render_entrant(dialog: NewMatchDialog, side: int) -> Markup:
    member_count = len(dialog.entrants[side].players)

    def render_remove_button(member: int) -> str:
        label = _("Remove {name}", name=isolate_name(dialog.sides[side][member]))
        is_last = member_count == len(dialog.entrants) == 1
        return "" if is_last else button(render_icon("close"), remove_player(side, member), aria_label=label)

    add_button = (
        button(_("Add a team-mate"), add_member(side), class_="quiet") if member_count < MAX_MEMBERS else ""
    )
    return render_entrant_fields(dialog, side, render_remove_button, add_button)


def _render_more_options(dialog: NewMatchDialog, length_options: list[Option], is_solved: bool) -> Markup:
    parsed = dialog.parsed_options
    options = [option for option in get_available_options(parsed.setup) if option not in length_options]
    is_open = dialog.is_expanded or any(option.key in parsed.errors for option in options)
    toggle = button(
        tag("span", _("More")) + tag("small", _summarize_choices(dialog, options)),
        toggle_more_options(),
        aria_expanded=to_aria_boolean(is_open),
        id="toggle-more",
        class_="disclosure-toggle",
    )
    basic_options = [option for option in get_basic_options(parsed.setup) if option in options]
    house_options = [option for option in get_house_rule_options(parsed.setup) if option is not HEAD_START]
    columns = (
        render_dice_field(set_setup_dice(), dialog.real_dice)
        + render_sums_fields(dialog)
        + _render_opener_field(dialog)
        + render_option_fields(basic_options, dialog.draft, parsed),
        render_head_start_fields(dialog, parsed, is_solved)
        + render_option_fields(house_options, dialog.draft, parsed),
    )
    content = tag("div", *(tag("div", column) for column in columns), class_="columns")
    return tag(
        "section", toggle, content, id="more-options", class_="disclosure open" if is_open else "disclosure"
    )


def _summarize_choices(dialog: NewMatchDialog, options: list[Option]) -> str:
    """List the choices under "More" that differ from their defaults, so that none applies unnoticed."""
    setup, mode = dialog.parsed_options.setup, dialog.build_mode(Mode(dialog.real_dice))
    labels = [
        mode.real_dice and _("Real dice"),
        mode.work_it_out and _("Do the sums"),
        dialog.first is not None and _("Who opens"),
        *(option.is_set(setup) and _(option.label) for option in options),
    ]
    return " · ".join(label for label in labels if label)


def _render_opener_field(dialog: NewMatchDialog) -> Markup:
    if len(dialog.entrants) == 1:
        return EMPTY_MARKUP
    openers = {"toss": _("Coin toss")} | get_side_choices(dialog.parsed_options.setup)
    selected = "toss" if dialog.first is None else str(dialog.first)
    return render_radio_group(_("Who opens"), set_setup_opener(), openers, selected)
