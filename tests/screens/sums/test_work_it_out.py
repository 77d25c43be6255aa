import pytest

from game.match.answers import compute_sums_results
from game.screens.match.correction import open_correction
from game.screens.match.paste import open_paste_dialog
from game.screens.odds.lab import open_lab
from game.screens.play.throwing import throw_for_computer
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.sums import question_text
from tests.support.fake_page import create_real_dice_page


def count_correct_answers(match):
    return {player: result.total for player, result in compute_sums_results(match).items()}


def get_question_text(page):
    return question_text.format_current_question(page.match, page.match.quiz_state).replace("\u00a0", " ")


def test_a_dart_asks_for_its_points_and_then_the_new_score():
    page = create_real_dice_page("work_it_out=1").enter_digits("44")
    assert get_question_text(page) == "Ann: How many points is that dart?"
    assert get_question_text(page.submit_answer(24)) == "Ann: What is 301 minus 24?"
    assert page.match.visible_history.position.scores == (301, 301)
    assert page.submit_answer(277).match.visible_history.position.scores == (277, 301)
    assert count_correct_answers(page.match) == {(0, 0): (2, 2)}


def test_a_wrong_answer_gets_a_hint_and_then_steps_that_survive_a_reload():
    page = create_real_dice_page("work_it_out=1").enter_digits("44").submit_answer(9)
    assert get_question_text(page).startswith("Not 9. Add the dice.")
    assert (
        get_question_text(page.submit_answer(20)) == "One step at a time. Count the dots. What is 4 plus 4?"
    )
    page = page.submit_answer(8).reload()
    assert get_question_text(page).endswith("What is 8 plus 8?")
    page.submit_answer(16).submit_answer(24).submit_answer(287).submit_answer(277)
    assert page.match.quiz_state is None
    assert count_correct_answers(page.match) == {(0, 0): (0, 2)}


def test_a_bust_is_announced_and_not_asked():
    page = create_real_dice_page("work_it_out=1&start=20").enter_digits("66")
    assert (page.match.quiz_state, page.match.visible_history.last_throw.outcome) == (None, "bust")


def test_archery_asks_once_an_end_and_hides_the_total_until_then():
    page = create_real_dice_page("work_it_out=1&game=archery").enter_digits("34 56")
    assert (page.match.quiz_state, page.match.visible_history.position.scores) == (None, (0, 0))
    assert get_question_text(page.enter_digits("11")) == "Ann: What is 5 plus 9 plus 0?"
    assert page.submit_answer(14).submit_answer(14).match.visible_history.position.scores == (14, 0)


def test_neither_reload_nor_undo_resets_the_first_attempt():
    page = create_real_dice_page("work_it_out=1").enter_digits("44").submit_answer(8).reload()
    assert page.match.quiz_state.wrong_attempts == 1
    page.dispatch(undo_match_step()).dispatch(redo_match_step()).submit_answer(24)
    assert count_correct_answers(page.match) == {(0, 0): (0, 1)}


def test_the_computer_gets_no_questions():
    page = create_real_dice_page("work_it_out=1&computers=0").dispatch(throw_for_computer())
    assert (page.match.history.cursor, page.match.quiz_state) == (1, None)


@pytest.mark.parametrize("open_event", [open_lab(), open_paste_dialog(), open_correction(0)])
def test_dialogs_that_would_reveal_the_answer_are_refused(open_event):
    page = create_real_dice_page("work_it_out=1").enter_digits("55").dispatch(open_event)
    assert (page.model.dialog, page.model.transient_error[:25]) == (None, "Answer the question first")


def test_a_correction_keeps_the_results_so_far():
    page = (
        create_real_dice_page("work_it_out=1")
        .enter_digits("34")
        .submit_answer(7)
        .submit_answer(294)
        .enter_digits("12")
        .submit_answer(3)
        .submit_answer(291)
    )
    assert count_correct_answers(page.dispatch(open_correction(0)).enter_digits("43").match) == {
        (0, 0): (4, 4)
    }


@pytest.mark.parametrize(
    ("attempts", "opening", "prompt"),
    [
        ((8, 20), "8 is right so far.", "What is 8 plus 8?"),
        ((20, 8), "8 is right so far.", "What is 8 plus 8?"),
        ((16, 8), "16 is right so far.", "What is 16 plus 8?"),
        ((9, 20), "One step at a time.", "What is 4 plus 4?"),
    ],
)
def test_steps_begin_after_what_either_attempt_had_right(attempts, opening, prompt):
    page = create_real_dice_page("work_it_out=1").enter_digits("44")
    text = get_question_text(page.submit_answer(attempts[0]).submit_answer(attempts[1]).reload())
    assert (text[: len(opening)], text[-len(prompt) :]) == (opening, prompt)
