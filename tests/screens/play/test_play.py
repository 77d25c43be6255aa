from collections import Counter

import pytest

from game.app.sounds import has_sound
from game.screens.play.menu import open_menu
from game.screens.play.opener import change_opener, start_rematch
from game.screens.play.pads import get_pad_type
from game.screens.play.pending_rolls import should_flush_rolls, split_by_roll
from game.screens.play.throwing import (
    enter_pair,
    finish_turn,
    get_turn_key,
    tap_board,
    throw_dice,
    throw_for_computer,
    throw_turn,
    toggle_real_dice,
)
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.settings.state import set_face_pad, set_sound
from game.session.update import update_model
from tests.support.fake_page import FakePage, create_real_dice_page


def test_two_digits_make_a_roll_and_one_does_when_one_die_is_due():
    table = create_real_dice_page("start=20").enter_digits("3")
    assert (table.rolls, table.model.entry) == ("", "3")
    assert table.enter_digits("6 5").rolls == "36 5"
    assert table.scores == (6, 20)


def test_half_a_roll_is_cleared_before_anything_is_undone():
    table = create_real_dice_page().enter_digits("34 5")
    assert (table.press_key("backspace").rolls, table.model.entry) == ("34", "")
    assert table.press_key("backspace").rolls == ""


def test_a_total_typed_for_a_face_is_refused_and_the_half_roll_kept():
    table = create_real_dice_page().enter_digits("3 8")
    assert "1 to 6" in table.model.transient_error
    assert table.enter_digits("4").rolls == "34"


def test_each_dice_mode_ignores_the_other_and_can_be_switched_mid_match():
    table = create_real_dice_page().dispatch(throw_dice()).dispatch(tap_board())
    assert table.rolls == ""
    table.enter_digits("34").dispatch(toggle_real_dice()).enter_digits("66")
    assert table.rolls == "34"
    assert "virtual dice" in table.model.notice
    assert table.dispatch(tap_board()).match.history.cursor == 2


def test_virtual_dice_are_fair():
    model = FakePage("game=clock", seed=1).model
    roll_counts = Counter(
        update_model(model, throw_dice(), model.environment).match.history.last_throw.roll
        for _ in range(1800)
    )
    # 66.6 is the 99.9th percentile of chi-squared with 35 degrees of freedom.
    assert len(roll_counts) == 36
    assert sum((count - 50) ** 2 / 50 for count in roll_counts.values()) < 66.6


def test_undone_virtual_dice_repeat_even_after_a_reload():
    table = FakePage("game=darts")
    for _ in range(8):
        table.dispatch(throw_dice())
    expected_rolls = table.rolls
    for _ in range(8):
        table.dispatch(undo_match_step())
    table = table.reload()
    for _ in range(8):
        table.dispatch(throw_dice())
    assert table.rolls == expected_rolls


def test_undo_crosses_the_end_of_a_turn_a_game_and_the_match():
    table = create_real_dice_page("start=50&best_of=3").enter_digits("66 12 12 12 66")
    assert table.match.is_over
    assert table.dispatch(undo_match_step()).match.history.position.match_points == (1, 0)
    assert table.dispatch(undo_match_step()).scores == (50, 44)
    assert table.dispatch(undo_match_step()).dispatch(undo_match_step()).dispatch(
        undo_match_step()
    ).match.history.position.match_points == (0, 0)


def test_a_different_real_roll_replaces_what_was_undone():
    table = (
        create_real_dice_page()
        .enter_digits("12 34")
        .dispatch(undo_match_step())
        .dispatch(undo_match_step())
        .enter_digits("56")
        .dispatch(redo_match_step())
    )
    assert table.rolls == "56"


def test_the_computer_rolls_only_for_itself_and_undo_returns_to_a_person():
    table = create_real_dice_page("computers=1").dispatch(throw_for_computer()).enter_digits("12 12 13 66")
    assert table.rolls == "12 12 13"
    for _ in range(5):
        table.dispatch(throw_for_computer())
    expected_rolls = table.rolls
    assert table.match.history.cursor == 6
    assert table.dispatch(undo_match_step()).rolls == "12 12"
    assert table.dispatch(redo_match_step()).rolls == expected_rolls


def test_a_rematch_keeps_everything_but_the_opener():
    table = create_real_dice_page("start=50&double_out=1")
    before = table.match
    assert table.dispatch(start_rematch()).match is before
    after = table.enter_digits("66").dispatch(start_rematch()).match
    assert after.history.setup == before.history.setup._replace(first=1)
    assert (after.mode, after.history.throws) == (before.mode, ())
    assert [summary.winner for _, summary in table.list_past_matches().saves] == [0]


def test_either_side_can_win_the_toss():
    assert {FakePage("game=darts", seed=seed).match.toss_winner for seed in range(12)} == {0, 1}


def test_the_archer_who_wins_the_toss_may_shoot_second():
    table = FakePage("game=archery&sides=A,B,C")
    winner = table.match.toss_winner
    assert table.dispatch(change_opener()).match.history.position.order[1] == winner
    assert table.dispatch(change_opener()).match.history.position.order[0] == winner
    assert table.dispatch(throw_dice()).dispatch(change_opener()).match.history.setup.first == winner


def test_a_virtual_throw_never_repeats_an_undone_real_roll():
    rolls = set()
    for seed in range(8):
        table = (
            create_real_dice_page(seed=seed)
            .enter_digits("66")
            .dispatch(undo_match_step(), toggle_real_dice())
            .reload()
        )
        first = table.dispatch(throw_dice()).rolls
        assert table.dispatch(undo_match_step(), throw_dice()).rolls == first
        rolls.add(first)
    assert len(rolls) > 3


def test_the_whole_turn_is_thrown_and_no_more():
    table = FakePage("game=darts&first=0").dispatch(throw_dice(), throw_turn())
    assert table.match.history.cursor == 3
    assert table.dispatch(throw_turn()).match.history.cursor == 6
    assert FakePage("game=archery&wind=1").dispatch(throw_turn()).match.history.cursor == 4


def test_a_second_tap_on_whole_turn_only_completes_that_turn():
    table = FakePage("game=darts")
    tap = finish_turn(get_turn_key(table.match))
    before = table.dispatch(tap).model
    assert should_flush_rolls(tap, before, table.dispatch(tap).model)
    assert table.match.history.cursor == 3


def test_the_whole_turn_stops_at_a_question_and_skips_real_dice_and_the_computer():
    assert FakePage("game=darts&work_it_out=1").dispatch(throw_turn()).match.history.cursor == 1
    assert "real dice" in create_real_dice_page().dispatch(throw_turn()).model.notice
    assert FakePage("game=darts&first=0&computers=0").dispatch(throw_turn()).rolls == ""


def test_a_turn_is_shown_roll_by_roll_with_nothing_to_redo():
    table = FakePage("game=darts")
    before = table.match
    steps = split_by_roll(before, table.dispatch(throw_turn()).match)
    assert [(step.history.cursor, len(step.history.throws)) for step in steps] == [(1, 1), (2, 2), (3, 3)]


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (throw_dice(), True),
        (undo_match_step(), True),
        (open_menu(), True),
        (toggle_real_dice(), True),
        (set_sound(False).with_value(False), False),
    ],
)
def test_which_events_flush_pending_rolls(event, expected):
    table = FakePage("game=darts&first=0&computers=1").dispatch(throw_turn())
    before = table.model
    assert should_flush_rolls(event, before, table.dispatch(event).model) == expected


def test_a_pair_is_one_roll_and_replaces_half_a_roll():
    assert create_real_dice_page().enter_digits("5").dispatch(enter_pair(3, 4)).rolls == "34"
    assert (
        create_real_dice_page()
        .enter_digits("43 12")
        .dispatch(undo_match_step(), undo_match_step(), enter_pair(3, 4), redo_match_step())
        .rolls
        == "34 12"
    )


def test_the_pad_and_mute_are_remembered_but_an_embed_starts_silent():
    table = create_real_dice_page()
    assert (get_pad_type(table.model), has_sound(table.model, False), has_sound(table.model, True)) == (
        "totals",
        True,
        False,
    )
    table.dispatch(set_face_pad().with_value(True), set_sound(False).with_value(False))
    assert has_sound(table.dispatch(set_sound(True).with_value(True)).model, True)
    model = table.reload().model
    assert (get_pad_type(model), has_sound(model, False), has_sound(model, True)) == ("faces", False, False)


def test_a_game_of_301_takes_about_25_taps_by_the_turn_and_75_by_the_pair():
    initial_model, tap_count, roll_count = FakePage("game=darts", seed=1).model, 0, 0
    for _ in range(300):
        model = initial_model
        while not model.match.is_over:
            model, tap_count = update_model(model, throw_turn(), model.environment), tap_count + 1
        roll_count += model.match.history.cursor
    assert tap_count / 300 < 26
    assert roll_count / 300 < 75
