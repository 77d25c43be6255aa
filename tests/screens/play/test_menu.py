"""The menu is short, and every action is still within a few taps of the playing screen."""

import pytest

from game.app.forecast import Forecast
from game.screens.play.menu import MenuDialog, render_menu_dialog
from game.screens.setup.new_match import open_setup
from game.screens.share.state import open_share
from game.view.dialog import RenderContext
from game.view.links import Site
from tests.screens.odds.test_odds_dialog import get_text, parse_markup
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import Controls, render_model

# The event names that each route offers. A route's step is an event name, with its arguments if it has any.
SHARE = ("open_menu", "open_share")
ODDS = ("open_menu", "open_odds")
LAB = (*ODDS, "select_odds_tab lab")
ACTIONS_BY_ROUTE = {
    ("open_menu",): "open_class open_history open_practice open_rules_article open_languages",
    ("open_sheet",): "open_correction open_statistics",
    SHARE: "copy_text save_match_file export_csv choose_file open_paste_dialog print_paper",
    (
        *SHARE,
        "select_share_tab setup",
    ): "copy_text show_qr_code set_share_names set_embed_view set_embed_theme",
    ODDS: "set_query_comparison set_odds_precision",
    (*ODDS, "select_odds_page ways"): "select_odds_score",
    (*ODDS, "select_odds_tab winning", "select_odds_page position"): "set_position_field",
    (*ODDS, "select_odds_tab compare"): "set_option set_odds_side_count open_setup_from_odds",
    LAB: "roll_lab_dice",
    (*LAB, "select_lab_source real"): "add_lab_roll",
    (*LAB, "select_lab_source tallies"): "add_lab_tally",
    (
        "open_menu",
        "open_settings",
    ): "set_sound set_face_pad open_players announce_scores set_projector open_keys",
    ("open_setup", "toggle_more_options"): "set_setup_dice set_setup_opener toggle_target open_chart_editor",
}


def get_offered_events(model):
    controls = Controls(render_model(model))
    return [*controls.buttons, *(edit.with_value(field.get("value")) for edit, field in controls.fields)]


def render_menu(is_embed):
    context = RenderContext(FakePage().model, Forecast(), Site(is_embed=is_embed))
    return render_menu_dialog(MenuDialog(), context).content


@pytest.mark.parametrize(("is_embed", "max_item_count"), [(False, 8), (True, 6)])
def test_the_menu_is_short_and_shows_the_language_with_an_icon(is_embed, max_item_count):
    items = list(parse_markup(render_menu(is_embed)).iter("button"))
    assert len(items) <= max_item_count
    assert (items[-1].get("data-do"), get_text(items[-1]), items[-1][0].tag) == (
        "open_languages",
        "English",
        "svg",
    )


@pytest.mark.parametrize("route", ACTIONS_BY_ROUTE, ids=" > ".join)
def test_each_action_is_reachable(route):
    table = create_real_dice_page().enter_digits("34")
    for name, *arguments in map(str.split, route):
        events = (event for event in get_offered_events(table.model) if event.name == name)
        table.dispatch(next(event for event in events if list(event.arguments) == arguments))
    assert set(ACTIONS_BY_ROUTE[route].split()) <= {event.name for event in get_offered_events(table.model)}


def test_a_pending_question_hides_the_exports_but_not_printing():
    table = create_real_dice_page("work_it_out=1").enter_digits("44").dispatch(open_share())
    names = {event.name for event in get_offered_events(table.model)}
    assert {"print_paper", "choose_file"} <= names
    assert not {"copy_text", "save_match_file", "export_csv"} & names


@pytest.mark.parametrize(
    ("query", "length_keys", "summary"),
    [
        ("game=darts&start=501", ["start"], ""),
        ("game=darts&double_out=1&dice=real", ["start"], "Real dice · Double out"),
        ("game=clock", ["best_of"], ""),
        ("game=archery", ["ends"], ""),
        ("game=archery&sets=1", [], "Set match"),
    ],
)
def test_new_match_leads_with_the_length_and_names_what_is_set_under_more(query, length_keys, summary):
    root = parse_markup(render_model(FakePage(query).dispatch(open_setup()).model))
    assert [field.get("id") for field in root.find(".//*[@class='setup-length']")] == [
        f"option-{key}" for key in length_keys
    ]
    (toggle,) = root.findall(".//*[@aria-expanded='false']")
    assert get_text(toggle) == f"More{summary}"
