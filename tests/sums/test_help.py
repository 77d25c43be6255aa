"""Properties of the hints, slips and steps, over the questions that any setup can ask."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, pairwise
from math import floor
from random import Random

import pytest

from game.rules.dice import FACES, PAIRS, TOTALS, TWO_DICE
from game.screens.sums.help_text import format_hint
from game.screens.sums.question_card import render_question_card
from game.sums.marking import Question
from game.sums.quiz import MAX_ATTEMPTS, QuizState
from game.sums.slips import compute_wrong_answers, find_slip
from game.sums.steps import build_steps, count_solved_steps

DART_SCORES = sorted({0, 25, 50, *(number * factor for number in range(1, 21) for factor in (1, 2, 3))})


def create_subtraction(score, points):
    return Question("score", str(score - points), (score, points))


def round_half_up(value):
    return floor(value + Fraction(1, 2))


def iter_questions():
    """Yield every question of the darts, dice and arrow types, and a wide range of the unbounded types."""
    for points in DART_SCORES:
        yield from (create_subtraction(score, points) for score in range(points, 1002))
        yield from (Question("dart", str(points), roll=roll) for roll in TWO_DICE)
    yield from (Question("dart", str(face), roll=(face,)) for face in FACES)
    for roll in TWO_DICE:
        yield Question("dice total", str(sum(roll)), roll=roll)
        for points in range(11):
            yield from (Question("arrow", str(max(points - wind, 0)), (points,), roll) for wind in (0, 1))
    for arrow_count in (3, 4):
        for arrows in combinations_with_replacement(range(11), arrow_count):
            yield Question("sum", str(sum(arrows)), arrows)
    for total in (*range(210), *range(990, 1010)):
        yield from (Question("running total", str(total + points), (total, points)) for points in range(51))
    for total in TOTALS:
        way_count = 6 - abs(7 - total)
        yield Question("ways", str(way_count), (total,))
        if way_count not in (1, 5):
            yield Question("lowest terms", str(Fraction(way_count, 36)), (way_count,))
    for arrow_count in range(1, 25):
        for points in range(10 * arrow_count + 1):
            tenths = round_half_up(Fraction(10 * points, arrow_count))
            yield Question("mean", str(tenths / 10), (points, arrow_count))
    yield from (
        Question("comparison", sign, (mean, 50)) for sign, mean in zip("<=>", (49, 50, 51), strict=True)
    )


@cache
def get_questions():
    return list(iter_questions())


def sample_questions(count_by_type):
    rng, questions_by_type = Random(1), {}
    for question in get_questions():
        questions_by_type.setdefault(question.question_type, []).append(question)
    return [
        question
        for questions in questions_by_type.values()
        for question in rng.sample(questions, min(count_by_type, len(questions)))
    ]


def evaluate_step(step):
    operands = step.operands
    match step.operation:
        case "+":
            return sum(operands)
        case "−":
            return operands[0] - operands[1]
        case "÷" | "fraction":
            return Fraction(*operands)
        case "whole quotient":
            return operands[0] // operands[1]
        case "rounded quotient":
            return round_half_up(Fraction(*operands))
        case "tenths":
            return operands[0] + Fraction(operands[1], 10)
        case "count":
            return (
                operands[0] if step.picture == "pips" else sum(sum(roll) == operands[0] for roll in TWO_DICE)
            )
    raise AssertionError(step)


def test_each_step_is_true_and_the_last_is_the_answer():
    for question in get_questions():
        steps = build_steps(question)
        assert steps[-1].answer == question.answer, question
        for step in steps:
            if step.operation not in ("look up", "compare"):
                assert 0 <= evaluate_step(step) == Fraction(step.answer), (question, step)
        jumps = [step for step in steps if step.picture == "line"]
        assert all(str(later.operands[0]) == jump.answer for jump, later in pairwise(jumps)), question


def test_no_jump_of_a_subtraction_passes_a_ten_unless_it_is_whole_tens():
    for question in get_questions():
        for step in build_steps(question) if question.question_type == "score" else ():
            start, size = step.operands
            assert step.picture != "line" or size % 10 == 0 or size <= (start % 10 or 10), question


def test_a_first_hint_never_states_the_answer():
    for question in get_questions():
        if question.question_type == "comparison" or question.operands[:1] > (210,):
            continue
        for entry in {*map(str, compute_wrong_answers(question).values()), "9999"}:
            hint = format_hint(question, entry)
            assert hint
            assert question.answer not in re.findall(r"\d+(?:[./]\d+)?", hint), (question, hint)


def iter_expected_slips():
    """Yield each question with the wrong answer of each slip, computed independently of `find_slip`."""
    for face in (2, 3, 4, 5):
        yield (
            Question("dart", str(6 * face), roll=(face, face)),
            {"stopped at the total": 2 * face, "doubled": 4 * face},
        )
    for roll in PAIRS:
        yield Question("arrow", str(sum(roll) - 2), (sum(roll) - 2,), roll), {"total for an arrow": sum(roll)}
    for points in DART_SCORES[1:]:
        for score in range(points, 1002):
            digits = zip(f"{score:04}", f"{points:04}", strict=True)
            entries = {
                "smaller from larger": int(
                    "".join(str(abs(int(upper) - int(lower))) for upper, lower in digits)
                ),
                "added": score + points,
                "counted the start": score - points + 1,
            }
            if score % 10 < points % 10:
                entries["kept the tens"] = (score // 10 - points // 10) * 10 + (score - points) % 10
            yield create_subtraction(score, points), entries


def test_each_slip_is_recognized_when_it_is_the_only_explanation():
    recognized = set()
    for question, entries in iter_expected_slips():
        for slip, entry in entries.items():
            if str(entry) != question.answer and list(entries.values()).count(entry) == 1:
                assert find_slip(question, str(entry)) == slip, (question, entry)
                recognized.add(slip)
    assert len(recognized) == 7


@pytest.mark.parametrize(
    ("question", "entry", "expected_hint"),
    [
        (Question("dart", "24", roll=(4, 4)), "8", "8 is right so far. Matching dice count three times."),
        (Question("dart", "24", roll=(4, 4)), "16", "That is two lots of 8. You need three."),
        (Question("arrow", "8", (8,), (5, 5)), "10", "10 is right so far. An arrow scores two less."),
        (create_subtraction(83, 7), "84", "Not 84. Go back to 80 first."),
        (create_subtraction(83, 7), "86", "Not 86. Go back to 80 first."),
        (create_subtraction(83, 7), "90", "You added. The score goes down, so take away."),
        (create_subtraction(83, 7), "77.0", "Very close. The first step back is 82."),
        (Question("running total", "43", (28, 15)), "33", "The ones are right. They also make another ten."),
    ],
)
def test_the_hint_fits_the_slip(question, entry, expected_hint):
    assert format_hint(question, entry) == expected_hint


def test_a_player_who_is_always_wrong_is_shown_what_to_type_until_the_question_ends():
    for question in sample_questions(25):
        wrong_entry = "9999" if question.question_type != "comparison" else "<>"[question.answer == "<"]
        state = QuizState().advance((question,), wrong_entry).advance((question,), wrong_entry)
        for step in build_steps(question):
            for _attempt in range(MAX_ATTEMPTS + 1):
                assert state.get_step(question) == step
                card = render_question_card(question, state, "")
                state = state.advance((question,), wrong_entry)
            assert step.answer in card.partition('data-testid="hint"')[2].striptags()
            state = state.advance((question,), step.answer)
        assert state is None


def test_every_notation_of_a_right_answer_is_accepted():
    for question in sample_questions(200):
        answer = question.answer
        notations = [answer, f"00{answer}"]
        if question.question_type == "comparison":
            continue
        if "/" not in answer:
            whole, _point, tenths = answer.partition(".")
            notations += [f"{whole}.{tenths}", f"{whole}.{tenths}000", f"{whole.lstrip('0')}.{tenths}0"]
        for notation in notations:
            entry = ""
            for character in notation:
                entry = question.append_character(entry, character)
            assert question.is_answered_by(entry), (question, notation)


def test_a_question_that_a_match_can_store_is_well_formed_and_a_corrupt_one_is_not():
    stored = (
        question
        for question in sample_questions(500)
        if question.question_type not in ("ways", "lowest terms")
    )
    assert all(question.is_well_formed for question in stored)
    corrupt = [Question("score", "1"), Question("score", "x", (3, 2)), Question("dart", "7", roll=(9, 9))]
    assert not any(question.is_well_formed for question in corrupt)


@pytest.mark.parametrize(
    ("question", "entry", "expected"),
    [
        (Question("arrow", "4", (5,), (3, 4)), "7", 1),
        (Question("arrow", "4", (5,), (3, 4)), "5", 2),
        (Question("score", "59", (83, 24)), "63", 1),
        (Question("score", "83", (87, 4)), "3", 0),
        (Question("mean", "5.3", (32, 6)), "5", 1),
        (Question("mean", "5.3", (32, 6)), "2", 0),
        (Question("lowest terms", "1/6", (6,)), "6", 0),
    ],
)
def test_only_a_partial_result_counts_as_solved_steps(question, entry, expected):
    assert count_solved_steps(question, entry) == expected
