"""The hint after a first miss, and the text of each step after a second."""

from typing import assert_never

from game.i18n import _, format_expression, format_number, get_language
from game.rules.dice import format_roll
from game.sums.marking import Question
from game.sums.quiz import MAX_ATTEMPTS
from game.sums.slips import Slip, find_slip
from game.sums.steps import ARROW_OFFSET, Step, build_steps
from game.view.match_text import join_sentences


def localize_entry(entry: str) -> str:
    return entry.replace(".", get_language().decimal_mark)


def format_tenths(tenths: int) -> str:
    return format_number(tenths / 10, 1, trim=True)


def format_hint(question: Question, entry: str) -> str:
    """Return what was right about the wrong `entry` and what to try, without the answer."""
    slip = find_slip(question, entry)
    return join_sentences(
        _explain_slip(question, slip, entry)
        if slip
        else [format_rejection(entry), _format_method_hint(question)]
    )


def format_rejection(entry: str) -> str:
    return (
        _("Not {answer}.", answer=format_expression(localize_entry(entry))) if entry[:1].isdecimal() else ""
    )


def _explain_slip(question: Question, slip: Slip, entry: str) -> list[str]:
    partial_result_text = _("{number} is right so far.", number=localize_entry(entry))
    match slip:
        case "stopped at the total" if question.is_treble:
            return [partial_result_text, _("Matching dice count three times.")]
        case "total for an arrow" if _is_standard_arrow(question):
            return [partial_result_text, _("An arrow scores two less.")]
        case "stopped at the total" | "total for an arrow":
            return [partial_result_text, _("Now look at the chart.")]
        case "doubled":
            return [_("That is two lots of {total}. You need three.", total=sum(question.roll))]
        case "ignored the wind":
            return [partial_result_text, _("The wind takes one away.")]
        case "smaller from larger" | "kept the tens":
            return [format_rejection(entry), _format_method_hint(question)]
        case "added":
            return [_("You added. The score goes down, so take away.")]
        case "subtracted":
            return [_("You took away. This one is adding.")]
        case "dropped the carry":
            return [_("The ones are right. They also make another ten.")]
        case "counted the start":
            return [_("Very close."), _format_first_count(question)]
    assert_never(slip)


def _is_standard_arrow(question: Question) -> bool:
    return question.operands[0] == sum(question.roll) - ARROW_OFFSET


def _format_first_count(question: Question) -> str:
    first = max(question.addends) + 1 if question.addends else question.operands[0] - 1
    if str(first) == question.answer:
        return _("Do not count the number that you start on.")
    if question.addends:
        return _("The first step on is {number}.", number=first)
    return _("The first step back is {number}.", number=first)


def _format_method_hint(question: Question) -> str:
    """Return how to begin the method of `build_steps`."""
    match question.question_type:
        case "dart" if question.is_treble:
            return _("Add the dice.") + " " + _("Matching dice count three times.")
        case "dart" | "dice total":
            return _("Count the dots.") if build_steps(question)[0].picture else _("Now look at the chart.")
        case "arrow":
            rule = (
                _("An arrow scores two less.")
                if _is_standard_arrow(question)
                else _("Now look at the chart.")
            )
            return _("Add the dice.") + " " + rule
        case "score" | "sum" | "running total":
            return _format_first_jump(question)
        case "ways":
            return _("Try each face of the first die in turn.")
        case "lowest terms":
            return _("Divide the top and the bottom by the same number.")
        case "mean":
            return _("Divide the points by the number of arrows.")
        case "comparison":
            return _("Compare the whole numbers first, then the tenths.")
    assert_never(question.question_type)


def _format_first_jump(question: Question) -> str:
    first, *others = build_steps(question)
    if first.picture is None:
        return _("Zero changes nothing.")
    is_subtraction = first.operation == "−"
    if others and first.picture == "line":
        if first.operands[1] >= 10:
            return _("Do the tens first.")
        if first.answer.endswith("0"):
            message = _("Go back to {ten} first.", ten=first.answer)
            return message if is_subtraction else _("Go on to {ten} first.", ten=first.answer)
    return _("Count back.") if is_subtraction else _("Count on from the biggest number.")


def format_step_expression(step: Step) -> str:
    """Return the left side of the step's equation, or "" if its picture or its text asks the question."""
    operands = step.operands
    match step.operation:
        case "+" | "−" | "÷":
            return f" {step.operation} ".join(map(str, operands))
        case "whole quotient" | "rounded quotient":
            return f"{operands[0]} ÷ {operands[1]}"
        case "tenths":
            return f"{operands[0]} + {operands[1]}/10"
        case "fraction":
            return f"{operands[0]}/{operands[1]}"
        case "count" | "look up" | "compare":
            return ""
    assert_never(step.operation)


def format_step_help(question: Question, step: Step, miss_count: int) -> str:
    """Return the instruction for `step`, which gives more away with each miss."""
    if step.operation == "compare":
        mean, expected = map(format_tenths, step.operands)
        return format_expression(mean, step.answer, expected)
    if miss_count == MAX_ATTEMPTS:
        return _("It is {answer}. Type it to go on.", answer=format_expression(localize_entry(step.answer)))
    if miss_count and step.picture == "line":
        return _("Count along: {numbers}", numbers=_format_counting(step))
    return _format_instruction(question, step)


def _format_counting(step: Step) -> str:
    """Return the numbers to count through, up to but excluding the step's answer."""
    start, size = step.operands
    stride = (10 if size > 10 and size % 10 == 0 else 1) * (-1 if step.operation == "−" else 1)
    return format_expression(", ".join([*map(str, range(start, int(step.answer), stride)), "…"]))


def _format_instruction(question: Question, step: Step) -> str:
    match step.operation:
        case "+" | "count" if step.picture == "pips":
            return _("Count the dots.")
        case "−" if step.picture == "pips":
            return _("Count the dots that are left.")
        case "+" if question.is_treble:
            return _("Matching dice count three times.")
        case "+" | "−" if step.picture:
            return _("Where does the jump land?")
        case "−" if question.question_type == "mean":
            return _("How many are left over?")
        case "count":
            return _("Count the rolls.")
        case "look up":
            roll = format_expression(format_roll(step.operands))
            return _("On the chart, {roll} scores {points}.", roll=roll, points=step.answer)
        case "whole quotient":
            return _("How many whole times does it go?")
        case "rounded quotient":
            return _("Now the tenths: round to the nearest whole number.")
        case "tenths" | "fraction":
            return _("Put your answers together.")
    return _format_method_hint(question)
