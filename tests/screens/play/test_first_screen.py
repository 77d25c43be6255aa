"""The playing screen's controls in each phase, and the choices before the first roll."""

import re

import pytest
from markupsafe import Markup

from game.screens.play.first_screen import select_game_tab, toggle_computer
from game.screens.play.goal import render_goal
from game.screens.play.opener import change_opener
from game.screens.play.phase import get_phase
from game.screens.play.scoreboard import render_scoreboard
from game.screens.play.throwing import throw_dice
from game.screens.play.undo import undo_match_step
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model


def get_button_ids(page):
    """Return the IDs of the buttons, without the pad's keys, the cards and the sheet's rolls."""
    ids = re.findall(r'<button[^>]* id="([a-z-]+)"', render_model(page.model))
    return set(ids) - {"open-setup", "open-menu"}


def get_notes(page, css_class):
    notes = re.findall(rf'class="{css_class}">(.*?)</span>', render_scoreboard(page.model, None))
    return [Markup(note).striptags() for note in notes]


def test_the_first_screen_gives_way_at_the_first_roll():
    page = FakePage("first=0")
    assert get_button_ids(page) == {
        *("game-darts", "game-clock", "game-archery", "change-opener"),
        *("toggle-computer", "throw", "open-sums", "real-dice"),
    }
    page.dispatch(throw_dice())
    assert get_button_ids(page) == {"throw-turn", "throw", "undo", "open-sheet", "open-chart", "real-dice"}


def test_undoing_the_first_roll_adds_redo_and_keeps_undo_under_the_finger():
    page = FakePage("first=0").dispatch(throw_dice(), undo_match_step())
    assert get_phase(page.model) == "start"
    assert {"undo", "redo", "throw-turn"} <= get_button_ids(page)
    assert "open-sums" not in get_button_ids(page)


def test_the_throw_button_names_the_team_member_who_throws():
    assert "Cy, throw" in render_model(FakePage("sides=Ann,Cy%2BDi&first=1").model)


def test_a_game_tab_keeps_the_players_and_restores_the_previous_options():
    page = create_real_dice_page("start=101&double_out=1&head_start=20,0")
    original = page.match.history.setup
    setup = page.dispatch(select_game_tab("archery")).match.history.setup
    assert (setup.game, setup.sides, setup.head_start) == ("archery", original.sides, ())
    assert page.match.mode.real_dice
    assert page.dispatch(select_game_tab("clock"), select_game_tab("darts")).match.history.setup == original


def test_a_selected_game_survives_a_reload_and_leaves_no_empty_past_matches():
    page = FakePage().dispatch(select_game_tab("clock"), select_game_tab("archery"))
    assert page.reload().match.history.setup.game == "archery"
    assert FakePage(storage=page.storage).match.history.setup.game == "archery"
    assert page.list_past_matches() == FakePage().list_past_matches()


@pytest.mark.parametrize("event", [select_game_tab("archery"), toggle_computer()])
def test_a_late_tap_on_a_first_screen_choice_changes_nothing(event):
    page = FakePage("first=0").dispatch(throw_dice())
    match = page.match
    assert page.dispatch(event).match == match


@pytest.mark.parametrize("first", [0, 1])
def test_the_computer_replaces_the_second_player_and_waits_for_the_first_roll(first):
    page = FakePage(f"first={first}").dispatch(toggle_computer())
    assert (page.match.history.setup.sides[1], page.match.mode.computers) == (("Computer",), (1,))
    assert page.match.is_human_turn
    page.dispatch(toggle_computer())
    assert (page.match.history.setup.sides[1], page.match.mode.computers) == (("Player 2",), ())


def test_the_computer_never_replaces_a_named_player():
    page = create_real_dice_page().dispatch(toggle_computer())
    assert (page.match.history.setup.sides, page.match.mode.computers) == ((("Ann",), ("Bo",)), ())


def test_the_cards_say_who_opens():
    page = FakePage(seed=1)
    first = page.match.toss_winner
    assert (get_notes(page, "opening")[first], get_notes(page, "opening")[1 - first]) == (
        "won the toss",
        "Go first",
    )
    assert get_notes(page.dispatch(change_opener()), "opening")[1 - first] == "goes first"


@pytest.mark.parametrize(
    ("setup", "rolls", "expected"),
    [
        ("", "34 44", ["this turn 31", ""]),
        ("", "34 44 12 66", ["last turn 34", "this turn 50"]),
        ("start=40", "34 66", ["last turn 0", ""]),
        ("start=50&best_of=3", "66", ["", ""]),
        ("game=archery&wind=1", "1", ["", ""]),
        ("game=clock", "11", []),
    ],
)
def test_a_card_shows_the_points_of_its_latest_turn_in_this_game(setup, rolls, expected):
    assert get_notes(create_real_dice_page(setup).enter_digits(rolls), "last-turn") == expected


def test_the_first_screen_asks_for_the_wind_die():
    assert "wind" in render_goal(FakePage("game=archery&wind=1&dice=real").model)
    assert "wind" not in render_goal(FakePage("game=archery&dice=real").model)


def test_an_archer_is_asked_to_shoot():
    assert "Ann, shoot" in render_model(FakePage("game=archery&sides=Ann,Bo&first=0").model)
