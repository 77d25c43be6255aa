from fractions import Fraction
from random import Random

import pytest

from game.app.sounds import PlaySound
from game.match.answers import compute_sums_results, has_pending_means
from game.rules.setup import make_setup
from game.screens.match.statistics import open_statistics
from game.screens.share.paper import render_match_paper
from game.screens.sums import question_text
from game.screens.sums.practice import open_means, start_mean_questions, start_practice
from game.screens.sums.state import (
    PracticeDialog,
    check_answer,
    choose_answer,
    type_answer_character,
)
from game.sums.marking import Question
from game.sums.practice import TOPICS, build_practice_round
from game.sums.steps import build_steps
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import Controls, render_model

TEAMS = "game=archery&sides=Ann%2BCy%2BEd,Bo&first=0&dice=real&work_it_out=1"


def submit_answer(page, text):
    return page.dispatch(*map(type_answer_character, str(text)), check_answer())


def count_correct_answers(match):
    return {player: result.total for player, result in compute_sums_results(match).items()}


def get_question_text(page):
    return question_text.format_current_question(page.match, page.match.quiz_state).replace("\u00a0", " ")


def test_every_archer_of_a_team_round_gets_sums():
    page = FakePage(TEAMS).enter_digits("34")
    assert (get_question_text(page), page.match.hides_last_dart) == (
        "Ann: How many points is that arrow?",
        True,
    )
    assert (
        get_question_text(page.submit_answer(5).submit_answer(5).enter_digits("66").submit_answer(10))
        == "Cy: What is 5 plus 10?"
    )
    page.submit_answer(15).enter_digits("12").submit_answer(1).submit_answer(16)
    assert count_correct_answers(page.match) == dict.fromkeys([(0, 0), (0, 1), (0, 2)], (2, 2))


def test_an_exempt_player_gets_no_sums_and_sees_the_score():
    page = create_real_dice_page("game=archery&work_it_out=1")
    page.session.model = page.model._replace(
        match=page.match.with_mode(page.match.mode._replace(exempt_players=((0, 0),)))
    )
    assert page.enter_digits("34").match.visible_history.position.scores == (5, 0)
    assert page.enter_digits("34 34").match.quiz_state is None
    assert get_question_text(page.enter_digits("34 34 66")) == "Bo: What is 5 plus 5 plus 10?"


def test_a_correct_answer_plays_a_sound():
    model = create_real_dice_page("work_it_out=1").enter_digits("34").submit_answer(7).model
    assert (model.is_success_notice, PlaySound("right") in model.effects) == (True, True)


@pytest.mark.parametrize(
    ("setup", "rolls", "expected_solution"),
    [
        ("chart=6-6:25", "66", "On the chart, 6-6 scores 25."),
        ("", "11", "Count the dots. What is 1 plus 1?"),
        ("", "34", "Count the dots. What is 3 plus 4?"),
    ],
)
def test_the_steps_use_the_current_chart(setup, rolls, expected_solution):
    match = (
        create_real_dice_page(f"work_it_out=1&{setup}")
        .enter_digits(rolls)
        .submit_answer(99)
        .submit_answer(99)
        .match
    )
    assert question_text.format_current_question(match, match.quiz_state).endswith(expected_solution)


def test_after_archery_each_pupil_finds_their_mean_and_compares_it_with_five():
    page = (
        create_real_dice_page("game=archery&ends=1&work_it_out=1")
        .enter_digits("34 34 66")
        .submit_answer(20)
        .submit_answer(20)
    )
    page.enter_digits("12 12 12").submit_answer(3).submit_answer(3)
    assert page.match.is_over
    assert "6.67" not in render_model(page.dispatch(open_statistics()).model) + render_match_paper(
        page.match, 10
    )
    assert "You scored 20 with 3 arrows" in render_model(
        page.dispatch(open_means(), start_mean_questions(0, 0)).model
    )
    assert "Fair dice average 5. How does your 6.7 compare?" in render_model(submit_answer(page, "6.7").model)
    submit_answer(page.dispatch(choose_answer(">"), start_mean_questions(1, 0)), "1.0").dispatch(
        choose_answer("="), choose_answer("<")
    )
    assert not has_pending_means(page.match)
    assert count_correct_answers(page.reload().match) == {(0, 0): (4, 4), (1, 0): (3, 4)}
    assert "6.67" in render_model(page.dispatch(open_statistics()).model)


def test_a_fraction_must_be_in_its_lowest_terms():
    page = FakePage("game=clock", seed=3).dispatch(start_practice("ways"))
    while (
        question := page.model.dialog.questions[page.model.dialog.quiz_state.question_index]
    ).question_type == "ways":
        submit_answer(page, question.answer)
    assert submit_answer(page, f"{question.operands[0]}/36").model.dialog.quiz_state.wrong_attempts == 1
    assert submit_answer(page, Fraction(question.operands[0], 36)).model.is_success_notice


def test_a_round_counts_the_answers_correct_at_the_first_attempt():
    page = create_real_dice_page().enter_digits("3").dispatch(start_practice("trebles"))
    first, *others = page.model.dialog.questions
    submit_answer(submit_answer(page, 1), first.answer)
    for question in others:
        submit_answer(page, 3 * sum(question.roll))
    assert "3 of 4 right first time" in render_model(page.model)
    assert page.model.entry == "3"


@pytest.mark.parametrize(
    "values",
    [
        {},
        {"start": 10},
        {"chart": {"2-2": 5, "3-3": 5, "4-4": 5, "5-5": 5}},
        {"game": "clock"},
        {"game": "archery"},
    ],
)
def test_every_round_has_questions_with_solutions_and_no_negative_answer(values):
    setup = make_setup(values)
    for topic in TOPICS:
        questions = build_practice_round(topic, setup, Random(1))
        assert questions
        for question in questions:
            assert Fraction(question.answer) >= 0
            assert build_steps(question)[-1].answer == question.answer


@pytest.mark.parametrize("values", [{}, {"chart": {"3-4": 20}}, {"game": "clock"}, {"game": "archery"}])
def test_ways_in_36_asks_about_totals_on_every_chart(values):
    rounds = (build_practice_round("ways", make_setup(values), Random(seed)) for seed in range(20))
    answers = {
        question_text.format_question(question): int(question.answer)
        for questions in rounds
        for question in questions
        if question.question_type == "ways"
    }
    assert answers == {
        f"How many of the 36 rolls of two dice add up to {total}?": 6 - abs(7 - total)
        for total in range(2, 13)
    }


@pytest.mark.parametrize(
    ("question_type", "expected", "accepted", "rejected"),
    [
        ("lowest terms", "1/9", "1/9 01/9 1/09 0001/0009", "4/36 1/ /9 1/0 1 19 1/90 10/9"),
        ("lowest terms", "1/18", "1/18 01/018", "2/36 1/180"),
        ("mean", "0.3", ".3 0.3 00.3 .30 0.300000", "3 . .03 0.33"),
        ("mean", "5.0", "5 5. 5.0 05.00", ".5 50 5.01"),
        ("sum", "100", "100 000100 100.0", "1 1.00 10.0 1000"),
        ("arrow", "0", "0 00 0.0 .0", "01"),
    ],
)
def test_every_notation_of_the_correct_answer_is_accepted(question_type, expected, accepted, rejected):
    operands = {"lowest terms": (4,), "mean": (5, 1), "sum": (50, 50), "arrow": (0,)}[question_type]

    def is_accepted(text):
        page = FakePage()
        page.session.model = page.model.open_dialog(
            PracticeDialog((Question(question_type, expected, operands),), "ways")
        )
        return submit_answer(page, text).model.is_success_notice

    assert list(filter(is_accepted, f"{accepted} {rejected}".split())) == accepted.split()


def test_a_keyboard_can_type_a_decimal_point_in_a_whole_number():
    page = create_real_dice_page("work_it_out=1").enter_digits("34").submit_answer("7.0")
    assert page.model.is_success_notice
    assert page.enter_digits("294.").press_key("enter").model.is_success_notice
    assert (
        type_answer_character(".")
        in Controls(render_model(page.dispatch(start_practice("trebles")).model)).buttons
    )
