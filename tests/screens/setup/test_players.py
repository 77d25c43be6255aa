from game.app.effects import FocusElement
from game.app.messages import close_dialog
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.setup.lineup import set_player_level, set_player_name, set_side_computer, set_team_name
from game.screens.setup.players import close_players, open_players
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model


def test_a_new_name_keeps_the_rolls_and_what_was_undone_and_is_saved():
    page = (
        create_real_dice_page()
        .enter_digits("12 34")
        .dispatch(undo_match_step(), open_players(), set_player_name(0, 0).with_value("Mia"), close_dialog())
        .reload()
    )
    assert page.match.history.setup.sides == (("Mia",), ("Bo",))
    assert page.dispatch(redo_match_step()).rolls == "12 34"


def test_a_team_can_be_named_and_unnamed():
    page = FakePage("sides=Ann%2BCy,Bo").dispatch(open_players(), set_team_name(0).with_value("Reds"))
    assert page.match.history.setup.team_names == ("Reds", "")
    assert page.dispatch(set_team_name(0).with_value(" ")).match.history.setup.team_names == ()


def test_a_side_switches_between_computer_and_human():
    page = create_real_dice_page().dispatch(
        open_players(), set_side_computer(0).with_value(True), close_players()
    )
    assert page.match.is_computer_turn
    assert page.dispatch(
        open_players(), set_side_computer(0).with_value(False), close_players()
    ).match.is_human_turn


def test_exempting_a_player_drops_their_pending_and_future_questions():
    page = create_real_dice_page("work_it_out=1").enter_digits("12")
    assert page.match.quiz_state
    page.dispatch(open_players(), set_player_level(0, 0).with_value("0"), close_players()).enter_digits(
        "34 34"
    )
    assert (page.rolls, page.match.quiz_state) == ("12 34 34", None)
    assert page.enter_digits("12").match.quiz_state


def test_a_name_that_is_too_long_is_refused_and_the_old_one_stays():
    page = create_real_dice_page().dispatch(
        open_players(), set_player_name(1, 0).with_value("x" * 41), close_players()
    )
    assert render_model(page.model).count("40 characters") == 1
    assert page.model.effects == (FocusElement("name-1-0"),)
    assert page.match.history.setup.sides[1] == ("Bo",)


def test_the_digits_of_a_dropped_sum_do_not_become_a_die():
    page = create_real_dice_page("work_it_out=1").enter_digits("12").press_key("3")
    page.dispatch(open_players(), set_player_level(0, 0).with_value("0"), close_players())
    assert page.enter_digits("45").rolls == "12 45"


def test_a_partial_roll_survives_a_rename():
    page = (
        create_real_dice_page()
        .enter_digits("3")
        .dispatch(open_players(), set_player_name(0, 0).with_value("Mia"), close_players())
    )
    assert page.enter_digits("4").rolls == "34"
