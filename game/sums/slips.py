"""Recognizes the faulty method that produces a wrong answer."""

from itertools import zip_longest
from typing import Literal

from game.sums.marking import Question, has_value

# These names are stored.
type Slip = Literal[
    "stopped at the total",
    "doubled",
    "total for an arrow",
    "ignored the wind",
    "smaller from larger",
    "kept the tens",
    "added",
    "counted the start",
    "dropped the carry",
    "subtracted",
]


def find_slip(question: Question, entry: str) -> Slip | None:
    """Return the likeliest slip that turns `question` into `entry`, or None if none does."""
    wrong_answers = compute_wrong_answers(question)
    return next((slip for slip, value in wrong_answers.items() if has_value(entry, value)), None)


def compute_wrong_answers(question: Question) -> dict[Slip, int]:
    """Return the answer that each applicable slip produces, likeliest slip first."""
    values = _apply_slips(question)
    return {slip: value for slip, value in values.items() if str(value) != question.answer}


def _apply_slips(question: Question) -> dict[Slip, int]:
    dice_total = sum(question.roll)
    if addends := question.addends:
        return _apply_addition_slips(addends)
    match question.question_type:
        case "dart" if question.is_treble:
            return {"stopped at the total": dice_total, "doubled": 2 * dice_total}
        case "dart" if len(question.roll) == 2:
            return {"stopped at the total": dice_total}
        case "arrow":
            return {"total for an arrow": dice_total, "ignored the wind": question.operands[0]}
        case "score":
            return _apply_subtraction_slips(question)
    return {}


def _apply_subtraction_slips(question: Question) -> dict[Slip, int]:
    score, points = question.operands
    values: dict[Slip, int] = {"added": score + points}
    digit_pairs = zip_longest(str(score)[::-1], str(points)[::-1], fillvalue="0")
    values["smaller from larger"] = sum(
        abs(int(upper) - int(lower)) * 10**power for power, (upper, lower) in enumerate(digit_pairs)
    )
    if question.crosses_ten:
        values["kept the tens"] = score - points + 10
    if points:
        values["counted the start"] = score - points + 1
    return values


def _apply_addition_slips(addends: tuple[int, ...]) -> dict[Slip, int]:
    values: dict[Slip, int] = {}
    if sum(addend % 10 for addend in addends) >= 10 and max(addends) > 10:
        values["dropped the carry"] = sum(addends) - 10
    if len(addends) == 2 and all(addends):
        values["counted the start"] = sum(addends) - 1
        values["subtracted"] = max(addends) - min(addends)
    return values
