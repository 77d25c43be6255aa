"""Progress through a sequence of questions: a hint after one miss, and steps after two."""

from typing import Annotated, NamedTuple

from game.record.stored_keys import StoredKey
from game.sums.marking import Question, has_value
from game.sums.steps import Step, build_steps, count_solved_steps

MAX_ATTEMPTS = 2  # at a question before its steps, and at a step before its answer is shown


class QuizState(NamedTuple):
    question_index: Annotated[int, StoredKey("question")] = 0
    wrong_attempts: Annotated[int, StoredKey("wrong_tries")] = 0
    step_index: Annotated[int, StoredKey("step")] = 0
    step_misses: Annotated[int, StoredKey("step_misses")] = 0
    wrong_entry: Annotated[str, StoredKey("wrong_entry")] = ""  # the previous entry, if it was wrong

    def get_step(self, question: Question) -> Step | None:
        """Return the step being asked, or None while `question` itself is."""
        return build_steps(question)[self.step_index] if self.wrong_attempts == MAX_ATTEMPTS else None

    def is_valid_for(self, questions: tuple[Question, ...]) -> bool:
        return (
            self.question_index in range(len(questions))
            and self.step_index in range(len(build_steps(questions[self.question_index])))
            and {self.wrong_attempts, self.step_misses} <= set(range(MAX_ATTEMPTS + 1))
        )

    def advance(self, questions: tuple[Question, ...], entry: str) -> QuizState | None:
        """Return the state after `entry`, or None when done. The final answer is accepted at any step."""
        question = questions[self.question_index]
        step = self.get_step(question)
        if step and self.step_index + 1 < len(build_steps(question)) and has_value(entry, int(step.answer)):
            return self._replace(step_index=self.step_index + 1, step_misses=0, wrong_entry="")
        if question.is_answered_by(entry):
            return QuizState(self.question_index + 1) if self.question_index + 1 < len(questions) else None
        if step:
            return self._replace(step_misses=min(self.step_misses + 1, MAX_ATTEMPTS), wrong_entry=entry)
        missed = self._replace(wrong_attempts=self.wrong_attempts + 1, wrong_entry=entry)
        if missed.wrong_attempts < MAX_ATTEMPTS:
            return missed
        solved_counts = (count_solved_steps(question, attempt) for attempt in (self.wrong_entry, entry))
        return missed._replace(step_index=max(solved_counts))
