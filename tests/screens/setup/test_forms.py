import json

import pytest

from game.app.messages import close_dialog
from game.match.state import Mode
from game.rules.games import GAMES
from game.rules.options import get_available_options
from game.rules.setup import Setup
from game.screens.setup.chart_editor import open_chart_editor
from game.screens.setup.lineup import (
    set_player_level,
    set_player_name,
    set_side_computer,
    set_team_name,
)
from game.screens.setup.new_match import (
    add_member,
    add_side,
    add_suggested_name,
    open_setup,
    remove_player,
    set_setup_dice,
    set_setup_opener,
    start_match,
)
from game.screens.setup.options import select_game, set_boolean_option, set_option
from sitebuild.steps import ROOT
from tests.support.fake_page import FakePage, FakeStorage, create_real_dice_page
from tests.support.markup import Controls, render_model


def open_form(page=None):
    return (page or FakePage()).dispatch(open_setup())


def start_and_get_setup(page):
    return page.dispatch(start_match()).match.history.setup


def test_the_form_makes_teams_options_and_a_computer_side():
    page = open_form().dispatch(
        set_boolean_option("double_out").with_value(True), select_game().with_value("archery")
    )
    page.dispatch(
        set_option("ends").with_value(" 12 "),
        set_boolean_option("wind").with_value(True),
        set_setup_dice().with_value("real"),
    )
    page.dispatch(
        set_setup_opener().with_value("1"),
        add_member(0),
        add_side(),
        set_player_name(0, 0).with_value(" Ann "),
    )
    page.dispatch(set_side_computer(2).with_value(True), set_team_name(0).with_value("Reds"))
    sides = (("Ann", "Player 2"), ("Player 3",), ("Computer",))
    assert start_and_get_setup(page) == Setup(
        "archery", sides, 1, ends=12, wind=True, team_names=("Reds", "", "")
    )
    assert (page.match.mode, page.match.toss_winner) == (Mode(True, (2,)), None)


@pytest.mark.parametrize("game", GAMES)
def test_every_available_option_has_a_field(game):
    controls = Controls(render_model(open_form().dispatch(select_game().with_value(game)).model))
    keys = {edit.event.arguments[0] for edit, _values in controls.fields if edit.event.arguments}
    keys |= {"chart" for event in controls.buttons if event == open_chart_editor()}
    assert {option.key for option in get_available_options(Setup(game))} <= keys


def test_the_form_remembers_the_last_setup():
    page = open_form().dispatch(
        set_option("start").with_value("501"), set_player_name(1, 0).with_value("Bo"), start_match()
    )
    page.storage.pop(f"matches/save/{page.match.id}", None)
    restored_setup = start_and_get_setup(open_form(FakePage("", page.storage)))
    assert (restored_setup.start, restored_setup.sides) == (501, (("Player 1",), ("Bo",)))


def test_the_last_setup_of_the_first_release_is_remembered():
    stored = json.loads((ROOT / "tests/data/format-1-local-storage.json").read_text("utf-8"))
    last_choices = {
        "setup": {"game": "clock", "sides": [["Ann"], ["Computer"]]},
        "manner": [True, [1], False],
    }
    key = "double-six:preference:last_setup"
    assert key in stored
    page = open_form(FakePage("", FakeStorage(local={key: json.dumps(json.dumps(last_choices))})))
    assert start_and_get_setup(page)[:2] == ("clock", (("Ann",), ("Computer",)))
    assert page.match.mode == Mode(True, (1,))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (set_option("start").with_value("5"), "Start from: Type a whole number from 10 to 1001."),
        (set_option("start").with_value(""), "10 to 1001"),
        (set_option("head_start", 1).with_value("292"), "Head start: Type a whole number from 0 to 291."),
        (set_option("head_start", 0).with_value("1,5"), "0 to 291"),
        (set_player_name(0, 0).with_value("x" * 41), "A name can have up to 40 characters."),
        (set_team_name(0).with_value("x" * 41), "A name can have up to 40 characters."),
    ],
)
def test_an_invalid_form_reports_the_cause_and_keeps_the_form_and_the_match(edit, cause):
    page = open_form(create_real_dice_page().enter_digits("12")).dispatch(edit)
    assert cause.split(": ")[-1] in render_model(page.model)
    assert (
        cause in page.dispatch(start_match()).model.transient_error
        or render_model(page.model).count(cause) == 1
    )
    assert page.model.dialog
    assert page.rolls == "12"


def test_a_third_side_disables_options_that_require_two():
    assert (
        start_and_get_setup(open_form().dispatch(set_option("best_of").with_value("9"), add_side())).best_of
        == 5
    )
    assert not start_and_get_setup(
        open_form().dispatch(
            select_game().with_value("archery"), set_boolean_option("sets").with_value(True), add_side()
        )
    ).sets


def test_the_opener_and_the_head_starts_stay_with_their_sides_when_another_is_removed():
    page = open_form(FakePage("sides=Ann,Bo,Cy&head_start=10,20,30")).dispatch(
        set_setup_opener().with_value("1"), remove_player(0, 0)
    )
    assert start_and_get_setup(page) == Setup(sides=(("Bo",), ("Cy",)), first=0, head_start=(20, 30))
    assert page.match.toss_winner is None


def test_removing_the_opener_restores_the_toss():
    page = open_form(FakePage("sides=Ann,Bo,Cy")).dispatch(
        set_setup_opener().with_value("1"), remove_player(1, 0), start_match()
    )
    assert page.match.toss_winner is not None


def test_closing_the_form_or_switching_games_preserves_the_draft():
    page = open_form().dispatch(
        set_player_name(0, 0).with_value("Mia"),
        set_option("head_start", 0).with_value("100"),
        close_dialog(),
        open_setup(),
    )
    setup = start_and_get_setup(
        page.dispatch(select_game().with_value("clock"), select_game().with_value("darts"))
    )
    assert (setup.sides[0], setup.head_start) == (("Mia",), (100, 0))


def test_a_name_used_before_fills_a_blank_or_else_adds_a_side():
    page = open_form(create_real_dice_page().enter_digits("12")).dispatch(
        set_player_name(0, 0).with_value("Di"), set_player_name(1, 0).with_value("Cy"), start_match()
    )
    open_form(page).dispatch(set_player_name(0, 0).with_value(""))
    suggestions = [
        event
        for event in Controls(render_model(page.model)).buttons
        if event.name == add_suggested_name("").name
    ]
    assert sorted(suggestions) == [
        add_suggested_name("Ann"),
        add_suggested_name("Bo"),
        add_suggested_name("Di"),
    ]
    assert start_and_get_setup(page.dispatch(add_suggested_name("Bo"), add_suggested_name("Ann"))).sides == (
        ("Bo",),
        ("Cy",),
        ("Ann",),
    )


def test_a_players_level_survives_a_team_change():
    page = open_form(FakePage("sides=Ann%2BDad,Bo&work_it_out=1")).dispatch(
        set_player_level(0, 1).with_value("add")
    )
    assert page.dispatch(remove_player(0, 0), start_match()).match.mode.levels == (("add",), (True,))


def test_two_computers_have_different_names():
    page = open_form().dispatch(set_side_computer(0).with_value(True), set_side_computer(1).with_value(True))
    assert start_and_get_setup(page).sides == (("Computer",), ("Computer 2",))
