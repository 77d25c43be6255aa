"""The text of a question, on screen and aloud, and of a roll's call that reveals no answer."""

from typing import assert_never

from game.i18n import _, format_expression, format_list, ngettext
from game.match.state import Match
from game.rules.dice import TWO_DICE, get_faces
from game.screens.sums.help_text import (
    format_hint,
    format_rejection,
    format_step_expression,
    format_step_help,
    format_tenths,
)
from game.sums.marking import Question
from game.sums.quiz import QuizState
from game.sums.steps import build_steps
from game.view import match_text
from game.view.text.names import format_thrower_name

_OPERATORS = {"score": "−", "sum": "+", "running total": "+", "mean": "÷"}


def format_masked_call(match: Match) -> tuple[str, str]:
    """Return the last roll's (headline, detail), omitting whatever would reveal a pending answer."""
    throw = match.history.last_throw
    if throw is None:
        return match_text.format_opening_call(match)
    headline, detail = match_text.format_call(throw)
    if match.visible_history.cursor == match.history.cursor:
        return headline, detail
    if match.hides_last_dart:
        # Translators: {dice} is like "4 and 1".
        return _("Rolled {dice}", dice=format_list(map(str, get_faces(throw.roll)))), ""
    return headline, detail if throw.outcome == "extra arrow" else ""


def format_current_question(match: Match, quiz_state: QuizState) -> str:
    """Return the current question about the last roll of `match`, for reading aloud."""
    text = format_spoken_quiz(match.questions[quiz_state.question_index], quiz_state)
    if quiz_state.wrong_attempts:
        return text
    return _("{name}: {question}", name=format_thrower_name(match.history.played[-1].before), question=text)


def format_spoken_quiz(question: Question, quiz_state: QuizState) -> str:
    """Return any help and then what to answer, with operators as words."""
    if step := quiz_state.get_step(question):
        prompt = _format_spoken_expression(format_step_expression(step))
    elif question.question_type in ("score", "sum", "running total"):
        prompt = _format_spoken_expression(format_question_expression(question))
    else:
        prompt = format_question(question)
    return match_text.join_sentences([format_help(question, quiz_state), prompt])


def _format_spoken_expression(expression: str) -> str:
    # Translators: the operators, spoken between two numbers.
    words = {"+": _("plus"), "−": _("minus"), "÷": _("divided by")}
    spoken = " ".join(words.get(term, term) for term in expression.split())
    return spoken and _("What is {sum}?", sum=spoken)


def format_help(question: Question, quiz_state: QuizState) -> str:
    """Return the hint or the current step's instruction, or "" before any miss."""
    if step := quiz_state.get_step(question):
        opening = _format_step_opening(question, quiz_state)
        return f"{opening} {format_step_help(question, step, quiz_state.step_misses)}".lstrip()
    return format_hint(question, quiz_state.wrong_entry) if quiz_state.wrong_attempts else ""


def _format_step_opening(question: Question, quiz_state: QuizState) -> str:
    if quiz_state.step_misses:
        return format_rejection(quiz_state.wrong_entry)
    if not quiz_state.step_index:
        return _("One step at a time.")
    # `wrong_entry` is still the second attempt if the earlier steps were skipped.
    previous_answer = build_steps(question)[quiz_state.step_index - 1].answer
    return _("{number} is right so far.", number=previous_answer) if quiz_state.wrong_entry else ""


def format_question_expression(question: Question) -> str:
    """Return the left side of the question's equation, or "" if it has none."""
    if question.question_type == "lowest terms":
        return f"{question.operands[0]}/{len(TWO_DICE)}"
    operator = _OPERATORS.get(question.question_type)
    return f" {operator} ".join(map(str, question.operands)) if operator else ""


def format_question(question: Question) -> str:
    operands = question.operands
    match question.question_type:
        case "dart":
            return _("How many points is that dart?")
        case "arrow":
            return _("How many points is that arrow?")
        case "dice total":
            return _("What do the dice add up to?")
        case "score":
            return _("What is left?")
        case "running total":
            return _("What is your total now?")
        case "sum":
            return _("What do the arrows add up to?")
        case "ways":
            return _("How many of the 36 rolls of two dice add up to {total}?", total=operands[0])
        case "lowest terms":
            return _(
                "What is {fraction} in its lowest terms?",
                fraction=format_expression(f"{operands[0]}/{len(TWO_DICE)}"),
            )
        case "mean":
            return ngettext(
                "You scored {points} with {count} arrow. What is your mean, to one decimal place?",
                "You scored {points} with {count} arrows. What is your mean, to one decimal place?",
                operands[1],
                points=operands[0],
            )
        case "comparison":
            mean, expected = map(format_tenths, operands)
            return _(
                "Fair dice average {expected}. How does your {mean} compare?", mean=mean, expected=expected
            )
    assert_never(question.question_type)
