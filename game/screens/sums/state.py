"""State and events for entering and checking answers, in a match or a practice round."""

from dataclasses import dataclass, replace

from game.app.events import event
from game.app.model import Dialog, Model
from game.app.sounds import PlaySound
from game.i18n import _
from game.match.state import POST_MATCH_INDEX_OFFSET, Answer
from game.storage.document_types import PRACTICE_ROUNDS
from game.sums.marking import Miss, Question
from game.sums.progress import DatedResult
from game.sums.quiz import QuizState
from game.sums.skills import Attempt, Skill, build_result, get_skill


@dataclass(frozen=True)
class MeansDialog(Dialog):
    """The list of archers who have post-match questions about their mean."""


@dataclass(frozen=True)
class PracticeDialog(Dialog):
    questions: tuple[Question, ...]
    topic: Skill | None = None
    roll_index: int | None = None  # for post-match questions, the player's last roll
    name: str = ""
    # The name of the round's stored document. Empty for a retry of misses, which is not a first attempt.
    round_id: str = ""
    quiz_state: QuizState | None = QuizState()
    entry: str = ""
    attempts: tuple[Attempt, ...] = ()

    def get_parent(self) -> Dialog | None:
        return None if self.roll_index is None else MeansDialog()


def _get_active_quiz(model: Model) -> tuple[tuple[Question, ...], QuizState | None, str]:
    """Return the questions on screen, the quiz state and the typed entry."""
    if isinstance(model.dialog, PracticeDialog):
        return model.dialog.questions, model.dialog.quiz_state, model.dialog.entry
    return model.match.questions, model.match.quiz_state, model.entry


def _with_entry(model: Model, entry: str) -> Model:
    if isinstance(model.dialog, PracticeDialog):
        return model._replace(dialog=replace(model.dialog, entry=entry))
    return model._replace(entry=entry)


@event
def type_answer_character(model: Model, character: str) -> Model:
    quiz_questions, quiz_state, entry = _get_active_quiz(model)
    if quiz_state is None:
        return model
    return _with_entry(model, quiz_questions[quiz_state.question_index].append_character(entry, character))


@event
def erase_answer_character(model: Model) -> Model:
    return _with_entry(model, _get_active_quiz(model)[2][:-1])


@event
def check_answer(model: Model) -> Model:
    return _submit_answer(model, _get_active_quiz(model)[2])


@event
def choose_answer(model: Model, answer: str) -> Model:
    return _submit_answer(model, answer)


def _submit_answer(model: Model, entry: str) -> Model:
    questions, quiz_state, _entry = _get_active_quiz(model)
    if quiz_state is None:
        return model
    if not entry:
        return model._replace(notice=_("Type your answer first."))
    if not quiz_state.wrong_attempts:
        model = _record_first_attempt(
            model, quiz_state.question_index, questions[quiz_state.question_index], entry
        )
    next_state = quiz_state.advance(questions, entry)
    is_solved = next_state is None or next_state.question_index > quiz_state.question_index
    model = model._replace(
        notice=_("Correct!") if is_solved else "", is_success_notice=is_solved
    ).add_effects(PlaySound("wrong" if next_state and next_state.wrong_entry else "right"))
    if not isinstance(dialog := model.dialog, PracticeDialog):
        return model._replace(
            match=model.match._replace(quiz_state=next_state), entry="", change_type="answer"
        )
    next_dialog = replace(dialog, quiz_state=next_state, entry="")
    return model._replace(dialog=next_dialog if next_state or dialog.roll_index is None else MeansDialog())


def _record_first_attempt(model: Model, question_index: int, question: Question, entry: str) -> Model:
    match, dialog = model.match, model.dialog
    skill, is_right = get_skill(question), question.is_answered_by(entry)
    if not isinstance(dialog, PracticeDialog):
        key = match.history.cursor - 1, question_index
    elif dialog.roll_index is not None:
        key = dialog.roll_index, POST_MATCH_INDEX_OFFSET + question_index
    else:
        return _record_practice(
            model, dialog, Attempt(skill, is_right, None if is_right else Miss(question, entry))
        )
    # A question that is asked again after an undo keeps its first answer.
    if any(existing[:2] == key for existing in match.answers):
        return model
    answer = Answer(*key, is_right, skill, entry, None if is_right else question)
    return model._replace(match=match._replace(answers=(*match.answers, answer)))


def _record_practice(model: Model, dialog: PracticeDialog, attempt: Attempt) -> Model:
    dialog = replace(dialog, attempts=(*dialog.attempts, attempt))
    if not dialog.round_id:
        return model._replace(dialog=dialog)
    result = DatedResult(model.environment.now, build_result(dialog.name, list(dialog.attempts)))
    return model._replace(
        dialog=dialog, documents=model.documents.put(PRACTICE_ROUNDS, dialog.round_id, result)
    )
