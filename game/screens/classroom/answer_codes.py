"""A match's first answers in a result's code. Questions are rebuilt from the rolls, and never trusted."""

from functools import reduce
from typing import Annotated, NamedTuple

from game.match.answers import build_post_match_questions
from game.match.state import POST_MATCH_INDEX_OFFSET, Answer, Match
from game.record.link import create_damaged_link_error
from game.record.stored_keys import StoredKey
from game.sums.marking import MAX_ANSWER_LENGTH, Question
from game.sums.registry import build_last_roll_questions
from game.sums.skills import Skill, get_skill


class PackedAnswers(NamedTuple):
    # By roll, then by question: True if it was right, the entry if it was wrong, and None if it has neither.
    entries: Annotated[list[list[bool | str | None]], StoredKey("entries")]
    # Answers to questions that a correction or a change of level has since replaced, without their entries.
    others: Annotated[list[tuple[int, int, bool, Skill | None]], StoredKey("others")]


class _AnswerBuilder:
    def __init__(self, match: Match) -> None:
        self._match, self._post_match_questions = match, build_post_match_questions(match)

    def build_answer(self, roll: int, index: int, entry: bool | str) -> Answer | None:
        """Return None if there is no such question, or if `entry` is not a possible wrong answer to it."""
        question = self._build_questions(roll).get(index)
        if question is None:
            return None
        if entry is True:
            return Answer(roll, index, True, get_skill(question), question.answer)
        if entry and _can_be_entered(question, entry) and not question.is_answered_by(entry):
            return Answer(roll, index, False, get_skill(question), entry, question)
        return None

    def _build_questions(self, roll: int) -> dict[int, Question]:
        history = self._match.history
        if roll not in range(history.cursor):
            return {}
        level = self._match.get_level(history.throws[roll].before)
        return dict(enumerate(build_last_roll_questions(history.with_cursor(roll + 1), level))) | dict(
            enumerate(self._post_match_questions.get(roll, ()), POST_MATCH_INDEX_OFFSET)
        )


def _can_be_entered(question: Question, entry: str) -> bool:
    if question.question_type == "comparison":
        return entry in ("<", "=", ">")
    return entry.isascii() and entry == reduce(question.append_character, entry[:MAX_ANSWER_LENGTH], "")


def pack_answers(match: Match) -> PackedAnswers:
    """Answers about undone rolls are omitted."""
    builder, packed = _AnswerBuilder(match), PackedAnswers([], [])
    for answer in match.answers:
        roll, index, is_right, skill, entry, missed = answer
        if roll >= match.history.cursor:
            continue
        rebuilt = builder.build_answer(roll, index, is_right or entry)
        if rebuilt and (rebuilt.skill, rebuilt.missed) == (skill, missed):
            packed.entries.extend([] for _ in range(len(packed.entries), roll + 1))
            entries = packed.entries[roll]
            entries.extend([None] * (index + 1 - len(entries)))
            entries[index] = is_right or entry
        else:
            packed.others.append((roll, index, is_right, skill))
    return packed


def unpack_answers(packed: PackedAnswers, match: Match) -> tuple[Answer, ...]:
    builder = _AnswerBuilder(match)
    answers = {
        (roll, index): Answer(roll, index, is_right, skill) for roll, index, is_right, skill in packed.others
    }
    if not all(roll in range(match.history.cursor) and index >= 0 for roll, index in answers):
        raise create_damaged_link_error()
    for roll, entries in enumerate(packed.entries):
        for index, entry in enumerate(entries):
            if entry is not None:
                answer = builder.build_answer(roll, index, entry)
                if answer is None:
                    raise create_damaged_link_error()
                answers[roll, index] = answer
    return tuple(answers[key] for key in sorted(answers))
