import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.app.messages import close_dialog
from game.match.state import Answer, Match
from game.rules.dice import get_possible_rolls
from game.screens.match.correction import (
    apply_correction,
    drop_later_rolls,
    insert_roll,
    open_correction,
    remove_roll,
    revert_correction_edit,
)
from game.screens.match.sheet import ScoreSheetDialog, open_sheet
from game.screens.play.throwing import throw_for_computer, toggle_real_dice
from game.screens.play.undo import can_redo, redo_match_step, undo_match_step
from tests.rules.matches import histories, seeded
from tests.support.fake_page import create_real_dice_page
from tests.support.markup import render_model


def start_correction(page, index):
    return page.dispatch(open_correction(index))


def get_visible_text(page):
    return render_model(page.model).striptags().replace("\u2066", "").replace("\u2069", "")


def test_a_correction_that_changes_only_scores_applies_immediately():
    page = start_correction(create_real_dice_page().enter_digits("12 12 12 34 34 34 56"), 0).enter_digits(
        "66"
    )
    assert (page.rolls, page.scores) == ("66 12 12 34 34 34 56", (234, 280))
    assert page.model.dialog is None


def test_a_change_of_order_is_shown_first_and_each_archer_keeps_their_arrows():
    rolls = "34 34 34 34 34 35 56 56 56 12 12 12 12 13 12 45 45 46"
    page = start_correction(
        create_real_dice_page("game=archery&ends=3&trailing_first=1").enter_digits(rolls), 0
    ).enter_digits("45")
    assert "End 2The order changes: Bo before Ann." in get_visible_text(page)
    assert "Ann wins 66–23" in get_visible_text(page)
    assert page.scores == (64, 23)
    assert page.dispatch(apply_correction()).scores == (66, 23)


def test_a_longer_turn_asks_its_own_player_for_the_missing_dart():
    page = start_correction(
        create_real_dice_page("start=101").enter_digits("66 55 56 66 55 45 1 2 3 1 1 2 5 3"), 8
    ).enter_digits("1")
    assert "Turn 3 · Ann · Dart 2This roll is now needed" in get_visible_text(page)
    assert "Turn 3 · AnnThe turn is longer. Added: 6." in get_visible_text(page.enter_digits("6"))
    assert page.dispatch(apply_correction()).scores == (6, 5)


def start_conflicting_correction():
    """Correct 1-2 to 5-6, which leaves Ann 9, so that her second roll should be one die."""
    return start_correction(create_real_dice_page("start=20").enter_digits("12 13 14 23"), 0).enter_digits(
        "56"
    )


def test_a_roll_that_no_longer_fits_is_named_and_nothing_changes():
    page = start_conflicting_correction()
    assert "Turn 1 · Ann · Dart 2This was 1-3, which no longer fits. Enter one die." in get_visible_text(page)
    assert page.dispatch(close_dialog()).rolls == "12 13 14 23"


def test_each_conflicting_roll_can_be_reentered():
    assert start_conflicting_correction().enter_digits("1 2").rolls == "56 1 2 23"


def test_a_conflicting_roll_can_be_removed_or_dropped_with_all_after_it():
    assert (
        start_conflicting_correction()
        .enter_digits("1")
        .dispatch(remove_roll())
        .enter_digits("2")
        .dispatch(apply_correction())
        .rolls
        == "56 1 2 23"
    )
    assert start_conflicting_correction().dispatch(drop_later_rolls(), apply_correction()).rolls == "56"


def test_each_edit_can_be_reverted():
    assert (
        start_conflicting_correction()
        .enter_digits("6")
        .dispatch(revert_correction_edit(), revert_correction_edit())
        .enter_digits("11")
        .rolls
        == "11 13 14 23"
    )


def test_the_first_die_is_announced():
    assert "First die: 5." in get_visible_text(
        start_correction(create_real_dice_page().enter_digits("12"), 0).enter_digits("5")
    )


def test_rolls_after_a_new_win_are_dropped_only_after_confirmation():
    page = start_correction(create_real_dice_page("start=50").enter_digits("12 13"), 0).enter_digits("66 11")
    assert "The turn is shorter. Dropped: 1-3.The matchNow won by Ann." in get_visible_text(page)
    assert page.rolls == "12 13"
    assert page.dispatch(apply_correction()).match.is_over


def test_a_game_that_is_no_longer_won_is_reported():
    page = start_correction(
        create_real_dice_page("start=50&best_of=3").enter_digits("66 12"), 0
    ).enter_digits("12")
    assert "Game 1No longer won by Ann" in get_visible_text(page)


def test_undone_rolls_stay_undone():
    page = start_correction(
        create_real_dice_page().enter_digits("12 13 14").dispatch(undo_match_step()), 0
    ).enter_digits("66")
    assert page.rolls == "66 13"
    assert page.dispatch(redo_match_step()).rolls == "66 13 14"


def test_a_roll_can_be_removed_and_a_missed_one_added():
    page = start_correction(create_real_dice_page().enter_digits("12 12 13"), 0).dispatch(
        remove_roll(), apply_correction()
    )
    assert page.rolls == "12 13"
    assert (
        start_correction(page, 1)
        .dispatch(insert_roll())
        .enter_digits("66")
        .dispatch(apply_correction())
        .rolls
        == "12 66 13"
    )


def test_closing_goes_back_to_the_sheet():
    assert (
        start_correction(create_real_dice_page().enter_digits("12").dispatch(open_sheet()), 0)
        .dispatch(close_dialog())
        .model.dialog
        == ScoreSheetDialog()
    )


def test_a_correction_is_one_step_of_undo_and_redo_even_after_a_reload():
    page = (
        start_conflicting_correction()
        .dispatch(drop_later_rolls(), apply_correction())
        .enter_digits("1")
        .dispatch(toggle_real_dice())
        .reload()
    )
    assert page.dispatch(undo_match_step()).rolls == "56"
    assert page.dispatch(undo_match_step()).rolls == "12 13 14 23"
    page = page.dispatch(undo_match_step()).reload()
    assert [page.dispatch(redo_match_step()).rolls for _ in range(3)] == ["12 13 14 23", "56", "56 1"]
    assert not can_redo(page.match)


def test_a_new_roll_replaces_an_undone_correction():
    page = (
        start_correction(create_real_dice_page().enter_digits("12"), 0)
        .enter_digits("66")
        .dispatch(undo_match_step())
        .enter_digits("13")
        .dispatch(undo_match_step(), redo_match_step(), redo_match_step())
    )
    assert page.rolls == "12 13"


def test_computer_rolls_preserve_undo_and_redo_of_a_correction():
    page = (
        start_correction(create_real_dice_page("computers=1").enter_digits("12 12 12"), 0)
        .enter_digits("66")
        .dispatch(throw_for_computer())
    )
    expected_rolls = page.rolls
    assert page.dispatch(undo_match_step()).rolls == "12 12 12"
    assert page.dispatch(throw_for_computer(), redo_match_step()).rolls == expected_rolls


def test_a_corrupt_correction_does_not_block_undo():
    page = start_correction(create_real_dice_page().enter_digits("12 13"), 0).enter_digits("66")
    (correction,) = page.match.corrections
    corrupt = correction._replace(splice=correction.splice._replace(rolls=((9, 9),)))
    page.session.model = page.model._replace(match=page.match._replace(corrections=(corrupt,)))
    assert page.dispatch(undo_match_step()).rolls == "66"


def play_two_answered_darts():
    """Answer the questions about two darts, with a wrong first attempt at the first."""
    page = (
        create_real_dice_page("work_it_out=1")
        .enter_digits("34")
        .submit_answer(8)
        .submit_answer(7)
        .submit_answer(294)
    )
    return page.enter_digits("12").submit_answer(3).submit_answer(291)


def test_answers_stay_with_their_rolls():
    page = play_two_answered_darts()
    answers = page.match.answers
    start_correction(page, 0).dispatch(remove_roll(), apply_correction())
    assert page.match.answers == (
        Answer(0, 0, True, "adding", "3"),
        Answer(0, 1, True, "taking away", "291"),
    )
    assert page.dispatch(undo_match_step()).match.answers == answers


@pytest.mark.parametrize("repeated_roll", ["34", "43", "25"])
def test_reentering_the_same_total_keeps_the_first_attempt(repeated_roll):
    page = (
        play_two_answered_darts()
        .dispatch(undo_match_step(), undo_match_step())
        .enter_digits(repeated_roll)
        .submit_answer(7)
    )
    assert page.match.answers[0][:3] == (0, 0, False)


@settings(seeded, max_examples=60)
@given(histories().filter(lambda history: 0 < history.cursor < 100), st.integers(0, 10_000))
def test_any_sequence_of_corrections_is_undone_and_redone_step_by_step(history, seed):
    rng, page = random.Random(seed), create_real_dice_page()
    page.session.model = page.model._replace(match=Match(page.match.id, history, 0))
    versions = [history]
    for _ in range(3):
        start_correction(page, rng.randrange(page.match.history.cursor))
        while page.model.dialog and (draft := page.model.dialog.draft).pending:
            render_model(page.model)
            roll = "".join(map(str, rng.choice(get_possible_rolls(draft.new.position.due))))
            page.dispatch(drop_later_rolls()) if len(
                page.model.dialog.previous_drafts
            ) > 5 else page.enter_digits(roll)
        if page.model.dialog:
            assert "What will change" in get_visible_text(page)
        if page.dispatch(apply_correction()).match.history != versions[-1]:
            versions.append(page.match.history)
    assert [page.dispatch(undo_match_step()).match.history for _ in versions[1:]] == versions[-2::-1]
    assert [page.dispatch(redo_match_step()).match.history for _ in versions[1:]] == versions[1:]


def test_entering_the_undone_roll_again_abandons_an_undone_correction():
    page = start_correction(
        create_real_dice_page("start=303").enter_digits("34 34 34").dispatch(undo_match_step()), 0
    ).enter_digits("56")
    assert (
        page.dispatch(undo_match_step())
        .enter_digits("34")
        .dispatch(undo_match_step(), redo_match_step())
        .rolls
        == "34 34 34"
    )


def test_a_later_correction_can_still_be_redone_after_entering_an_undone_roll():
    page = start_correction(create_real_dice_page().enter_digits("34 34 34"), 0).enter_digits("56")
    assert (
        page.dispatch(undo_match_step(), undo_match_step())
        .enter_digits("34")
        .dispatch(redo_match_step())
        .rolls
        == "56 34 34"
    )


def test_answers_follow_their_rolls_through_a_correction_that_drops_one():
    page = create_real_dice_page("start=60").enter_digits("12 12 12 12 12 12")
    answers = tuple(Answer(roll, 0, roll % 2 == 0) for roll in range(6))
    page.session.model = page.model._replace(match=page.match._replace(answers=answers))
    start_correction(page, 0).enter_digits("55")
    start_correction(page.dispatch(apply_correction()), 1).enter_digits("66").dispatch(apply_correction())
    shifted = page.match.answers
    assert [answer.right_first_time for answer in shifted] == [True, False, False, True, False]
    assert page.dispatch(undo_match_step()).reload().match.answers == answers
    assert page.dispatch(redo_match_step()).match.answers == shifted


def test_a_correction_made_from_the_sheet_returns_to_the_sheet():
    page = start_correction(
        create_real_dice_page().enter_digits("12").dispatch(open_sheet()), 0
    ).enter_digits("34")
    assert (page.rolls, page.model.dialog) == ("34", ScoreSheetDialog())
