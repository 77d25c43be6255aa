"""Breaks a question into the steps of a worked method, each of which the player answers."""

from fractions import Fraction
from itertools import pairwise
from math import gcd
from typing import Literal, NamedTuple, assert_never

from game.rules.dice import TWO_DICE
from game.sums.marking import Question, has_value

ARROW_OFFSET = 2  # on the standard chart, an arrow scores the dice's total minus this
MAX_PIPS = 12

type Operation = Literal[
    "+", "−", "÷", "whole quotient", "rounded quotient", "tenths", "fraction", "count", "look up", "compare"
]


class Step(NamedTuple):
    operation: Operation
    operands: tuple[int, ...]
    answer: str
    picture: Literal["line", "pips", "rolls"] | None = None


def build_steps(question: Question) -> tuple[Step, ...]:
    """Return at least one step. The last one's answer is `question.answer`."""
    operands = question.operands
    match question.question_type:
        case "dart" | "dice total":
            return _build_dice_steps(question)
        case "arrow":
            return _build_arrow_steps(question)
        case "score":
            return _build_subtraction_steps(*operands)
        case "sum" | "running total":
            return _build_addition_steps(operands)
        case "ways":
            return (Step("count", operands, question.answer, "rolls"),)
        case "lowest terms":
            terms = (operands[0], len(TWO_DICE))
            divisor = gcd(*terms)
            return (
                *(Step("÷", (term, divisor), str(term // divisor)) for term in terms),
                Step("fraction", terms, question.answer),
            )
        case "mean":
            return _build_mean_steps(operands[0], operands[1], question.answer)
        case "comparison":
            return (Step("compare", operands, question.answer),)
    assert_never(question.question_type)


def count_solved_steps(question: Question, entry: str) -> int:
    """Return the number of leading steps whose result is `entry`, such as 1 for the total of a treble."""
    for count, (step, next_step) in enumerate(pairwise(build_steps(question)), 1):
        # Any other step is a side calculation, whose answer a wrong `entry` may equal by chance.
        is_partial_result = step.operation == "whole quotient" or (
            step.operation in ("+", "−", "look up") and step.answer == str(next_step.operands[0])
        )
        if is_partial_result and has_value(entry, int(step.answer)):
            return count
    return 0


def _create_step(start: int, change: int, picture: Literal["line", "pips"] | None = "line") -> Step:
    return Step("−" if change < 0 else "+", (start, abs(change)), str(start + change), picture)


def _build_dice_steps(question: Question) -> tuple[Step, ...]:
    total = sum(question.roll)
    if len(question.roll) == 1:
        return (Step("count", question.roll, question.answer, "pips"),)
    dice_step = Step("+", question.roll, str(total), "pips")
    if question.addends:
        return (dice_step,)
    if question.is_treble:
        return dice_step, _create_step(total, total), _create_step(2 * total, total)
    return (Step("look up", question.roll, question.answer),)


def _build_arrow_steps(question: Question) -> tuple[Step, ...]:
    total, (chart_points,) = sum(question.roll), question.operands
    steps = [Step("+", question.roll, str(total), "pips")]
    if chart_points == total - ARROW_OFFSET:
        steps.append(_create_step(total, -ARROW_OFFSET, "pips"))
    else:
        steps.append(Step("look up", (total,), str(chart_points)))
    if wind_loss := chart_points - int(question.answer):
        steps.append(_create_step(chart_points, -wind_loss, "pips"))
    return tuple(steps)


def _build_subtraction_steps(score: int, points: int) -> tuple[Step, ...]:
    if not points:
        return (Step("−", (score, 0), str(score)),)
    if score <= MAX_PIPS:
        return (_create_step(score, -points, "pips"),)
    jumps = _build_jumps(score, -points)
    if len(jumps) == 1 and points < 10:
        # A single jump would only repeat the question, so the ones come first: 7 − 4 for 87 − 4.
        return _create_step(score % 10 or 10, -points, "pips"), *jumps
    return jumps


def _build_addition_steps(addends: tuple[int, ...]) -> tuple[Step, ...]:
    total, *others = sorted(addends, reverse=True)
    steps: list[Step] = []
    for addend in others:
        steps += _build_jumps(total, addend)
        total += addend
    return tuple(steps) or (Step("+", addends, str(total)),)


def _build_jumps(start: int, change: int) -> tuple[Step, ...]:
    """Jump by the tens of `change`, then to the next multiple of ten if it is passed, then by the rest."""
    sign = -1 if change < 0 else 1
    tens, ones = divmod(abs(change), 10)
    to_ten = min(-sign * start % 10, ones)
    sizes = [10 * tens, to_ten, ones - to_ten] if ones else [10] * tens
    steps = []
    for size in filter(None, sizes):
        steps.append(_create_step(start, sign * size))
        start += sign * size
    return tuple(steps)


def _build_mean_steps(points: int, arrow_count: int, answer: str) -> tuple[Step, ...]:
    whole, remainder = divmod(points, arrow_count)
    if not remainder:
        return (Step("÷", (points, arrow_count), answer),)
    tenths = int(10 * Fraction(answer)) - 10 * whole
    return (
        Step("whole quotient", (points, arrow_count), str(whole)),
        Step("−", (points, whole * arrow_count), str(remainder)),
        Step("rounded quotient", (10 * remainder, arrow_count), str(tenths)),
        Step("tenths", (whole, tenths), answer),
    )
