"""The playing screen's buttons: the header, the throw buttons or the pad, and the toolbar."""

from markupsafe import Markup

from game.app.effects import open_new_tab
from game.app.events import Event
from game.app.model import Model
from game.i18n import _
from game.rules.setup import Setup
from game.screens.classroom.fixture_matches import is_in_tournament, return_to_tournament
from game.screens.match.sheet import open_sheet
from game.screens.odds.chart import open_chart
from game.screens.play.first_screen import can_toggle_computer, toggle_computer
from game.screens.play.menu import open_menu
from game.screens.play.pads import render_pad
from game.screens.play.phase import get_phase
from game.screens.play.throwing import finish_turn, get_turn_key, throw_dice, toggle_real_dice
from game.screens.play.undo import can_redo, can_undo, redo_match_step, undo_match_step
from game.screens.setup.levels import open_sums
from game.screens.setup.new_match import open_setup
from game.screens.share.state import open_share
from game.screens.sums.answer_pad import render_answer_pad
from game.view import match_text
from game.view.games import PRESENTATIONS
from game.view.html.caching import memoize, memoize_by_language
from game.view.html.icons import render_dice, render_icon
from game.view.html.tags import EMPTY_MARKUP, button, join_markup, tag, to_aria_boolean
from game.view.series_text import format_current_series
from game.view.text.names import format_thrower_name

PRODUCT_NAME = "Double Six"


def render_header(model: Model, is_embed: bool) -> Markup:
    position = model.match.visible_history.position
    series = format_current_series(model) if get_phase(model) == "start" else ""
    can_return = is_in_tournament(model) and not model.match.is_over
    return _render_header(position.setup, match_text.format_stage(position), series, can_return, is_embed)


@memoize_by_language(2)
def _render_header(setup: Setup, stage: str, series: str, can_return: bool, is_embed: bool) -> Markup:
    subtitle = tag("p", tag("b", match_text.format_title(setup)), " ", tag("span", series or stage))
    if can_return:
        first_button = _render_icon_button(
            "trophy", _("Tournament"), return_to_tournament(), "open-tournament"
        )
    elif is_embed:
        first_button = _render_icon_button(
            "new-tab", _("Open"), open_new_tab(), "new-tab", aria_label=_("Open in a new tab")
        )
    else:
        first_button = _render_icon_button(
            "new", _("New"), open_setup(), "open-setup", aria_label=_("New match")
        )
    heading = tag("h1", render_dice((6, 6)), PRODUCT_NAME, dir="ltr", translate="no")
    menu_button = _render_icon_button("menu", _("Menu"), open_menu(), "open-menu", data_testid="open-menu")
    return tag("div", heading, subtitle, class_="title with-series" if series else "title") + tag(
        "nav", first_button, menu_button, aria_label=_("Game")
    )


@memoize(32)
def _render_icon_button(
    icon_name: str, label: str, event: Event, element_id: str, **attributes: object
) -> Markup:
    return button(render_icon(icon_name) + tag("span", label), event, id=element_id, **attributes)


def render_main_controls(model: Model) -> Markup:
    match = model.match
    if match.quiz_state:
        return render_answer_pad(match.questions[match.quiz_state.question_index])
    if match.is_over:
        return EMPTY_MARKUP
    return render_pad(model) if match.mode.real_dice else _render_throw_buttons(model)


def _render_throw_buttons(model: Model) -> Markup:
    """Render Throw and its neighbour. While disabled they stay in the DOM, so that they keep the focus."""
    match = model.match
    disabled = to_aria_boolean(not match.is_human_turn)
    label = (
        _(
            PRESENTATIONS[match.history.setup.game].THROW_PROMPT,
            name=format_thrower_name(match.history.position),
        )
        if match.is_human_turn
        else match_text.format_prompt(match)
    )
    throw_button = button(
        tag("span", label),
        throw_dice(),
        id="throw",
        class_="primary",
        aria_disabled=disabled,
        data_repeats=True,
        data_side=match.history.position.side,
    )
    neighbour = (
        _render_computer_button(model)
        if can_toggle_computer(model) and not can_redo(match)
        else button(
            _("Whole turn"), finish_turn(get_turn_key(match)), id="throw-turn", aria_disabled=disabled
        )
    )
    return tag("div", neighbour, throw_button, class_="throws", id="throws")


def _render_computer_button(model: Model) -> Markup:
    icon_name, label = (
        ("players", _("Play a friend"))
        if model.match.mode.computers
        else ("computer", _("Play the computer"))
    )
    return _render_icon_button(icon_name, label, toggle_computer(), "toggle-computer")


def render_toolbar(model: Model) -> Markup:
    match, phase = model.match, get_phase(model)
    real_dice = match.mode.real_dice
    dice_button = _render_icon_button(
        "face", _("Roll on screen") if real_dice else _("Use my own dice"), toggle_real_dice(), "real-dice"
    )
    # After the first roll is undone the toolbar stays as it was, so that one more tap on Undo is harmless.
    if phase == "start" and not can_redo(match):
        computer_button = _render_computer_button(model) if real_dice and can_toggle_computer(model) else ""
        sums_button = _render_icon_button("sums", _("Do the sums"), open_sums(), "open-sums")
        return tag("div", sums_button, computer_button, dice_button, class_="offers")
    redo_label = _("Redo")
    buttons = [
        _render_icon_button(
            "undo", _("Undo"), undo_match_step(), "undo", aria_disabled=to_aria_boolean(not can_undo(model))
        ),
        _render_icon_button("redo", redo_label, redo_match_step(), "redo", title=redo_label)
        if can_redo(match)
        else tag("div", class_="spacer"),
        _render_icon_button("sheet", _("Sheet"), open_sheet(), "open-sheet"),
    ]
    if phase == "over":
        return join_markup([*buttons, _render_icon_button("share", _("Share"), open_share(), "open-share")])
    return join_markup(
        [*buttons, _render_icon_button("chart", _("Chart"), open_chart(), "open-chart"), dice_button]
    )
