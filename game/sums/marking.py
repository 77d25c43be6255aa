"""Questions and answer checking, shared by matches and practice rounds."""

import re
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from game.record.stored_keys import StoredKey
from game.rules.dice import ONE_DIE, TWO_DICE, Roll, is_double

MAX_ANSWER_LENGTH = 5

_DECIMAL = re.compile(r"\d{1,9}\.?\d{0,9}")
_LEADING_ZERO = re.compile(r"(?<![\d.])0(?=\d)")

type QuestionType = Literal[
    "dart",
    "arrow",
    "dice total",
    "score",
    "running total",
    "sum",
    "ways",
    "lowest terms",
    "mean",
    "comparison",
]


class Question(NamedTuple):
    question_type: Annotated[QuestionType, StoredKey("type")]
    answer: Annotated[str, StoredKey("answer")]
    operands: Annotated[tuple[int, ...], StoredKey("operands")] = ()  # the numbers in the question's text
    # The dice asked about, whose landing would reveal the answer.
    roll: Annotated[Roll, StoredKey("roll")] = ()

    @property
    def is_well_formed(self) -> bool:
        """Whether the operands and the answer suit the type. A stored question may be corrupt."""
        match self.question_type, self.operands, self.roll:
            case ("score" | "running total", (left, right), ()):
                result = left - right if self.question_type == "score" else left + right
                return min(right, result) >= 0 and max(left, right) < 10**4 and self.answer == str(result)
            case ("sum", (_, *_), ()):
                return all(0 <= term < 100 for term in self.operands) and self.answer == str(
                    sum(self.operands)
                )
            case ("dart" | "dice total", (), _) | ("arrow", (_,), (_, _)):
                return self.roll in (*ONE_DIE, *TWO_DICE) and self.answer in map(str, range(100))
            case ("mean" | "comparison", (_, _), ()):
                return True
        return False

    @property
    def addends(self) -> tuple[int, ...]:
        """The numbers to add, or () unless the question is a plain addition."""
        if self.question_type in ("sum", "running total"):
            return self.operands
        is_dice_total = len(self.roll) == 2 and self.answer == str(sum(self.roll))
        return self.roll if is_dice_total and self.question_type != "arrow" else ()

    @property
    def is_treble(self) -> bool:
        return (
            self.question_type == "dart" and is_double(self.roll) and self.answer == str(3 * sum(self.roll))
        )

    @property
    def crosses_ten(self) -> bool:
        """Whether the question is a subtraction that needs to borrow a ten."""
        return self.question_type == "score" and self.operands[0] % 10 < self.operands[1] % 10

    @property
    def separator(self) -> str:
        """The non-digit character that the answer needs, or ""."""
        return {"mean": ".", "lowest terms": "/"}.get(self.question_type, "")

    def append_character(self, entry: str, character: str) -> str:
        """Return `entry` with `character` appended if it is valid there. Leading zeros are dropped."""
        separator = "/" if self.question_type == "lowest terms" else "."
        if self.question_type == "comparison" or not (
            character.isdecimal() or (character == separator and character not in entry)
        ):
            return entry
        return _LEADING_ZERO.sub("", (entry or "0") + character)[:MAX_ANSWER_LENGTH]

    def is_answered_by(self, entry: str) -> bool:
        if self.question_type == "comparison":
            return entry == self.answer
        if self.question_type == "lowest terms":
            terms = tuple(int(term or 0) for term in entry.split("/"))
            return terms == Fraction(self.answer).as_integer_ratio()
        return Fraction(entry) == Fraction(self.answer)


def has_value(entry: str, value: int) -> bool:
    """Return whether `entry`, which may be any text, is a decimal numeral for `value`."""
    return bool(_DECIMAL.fullmatch(entry)) and Fraction(entry) == value


class Miss(NamedTuple):
    """A question and the wrong answer given to it."""

    question: Annotated[Question, StoredKey("question")]
    entry: Annotated[str, StoredKey("entry")]
