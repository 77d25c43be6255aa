from game.i18n import override_language
from game.screens.play.commentary import render_call, render_hint
from game.screens.play.goal import render_goal
from game.screens.play.speech import format_announcement, format_caller_speech
from game.screens.play.undo import undo_match_step
from sitebuild.languages import compile_language
from tests.support.fake_page import create_real_dice_page


def test_the_goal_gives_way_at_the_first_roll_and_returns_on_undo():
    page = create_real_dice_page()
    goal = render_goal(page.model)
    assert "First to exactly 0 wins" in goal
    assert render_goal(page.enter_digits("44").model) == ""
    assert render_goal(page.dispatch(undo_match_step()).model) == goal


def test_the_working_and_the_explanation_wait_for_the_answers_that_they_would_reveal():
    page = create_real_dice_page("start=30&work_it_out=1").enter_digits("44")
    assert "24" not in render_call(page.model) + render_hint(page.model)
    page.submit_answer(24)
    assert "×" in render_call(page.model)
    assert render_hint(page.model) == ""
    assert "one die now for Ann" in render_hint(page.submit_answer(6).model)


def test_the_screen_reader_and_the_caller_omit_the_working():
    model = create_real_dice_page().enter_digits("44").model
    assert format_caller_speech(model) == "Treble 8: 24. Ann has 277 left."
    assert "×" not in format_announcement(model, None)


def test_each_equation_is_left_to_right_in_arabic():
    model = create_real_dice_page().enter_digits("44").model
    with override_language(compile_language("ar")):
        call = render_call(model).replace("\u00a0", " ")
    assert "\u20664 + 4 = 8\u2069" in call
    assert "\u20668 × 3 = 24\u2069" in call
