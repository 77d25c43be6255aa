"""Round the clock questions: the total of each roll."""

from game.record.history import History
from game.rules.dice import get_faces
from game.rules.race import RaceThrow
from game.rules.setup import Setup
from game.sums.levels import Level
from game.sums.marking import Question
from game.sums.practice import build_total_question
from game.sums.skills import Skill


def build_roll_questions(history: History, throw: RaceThrow, level: Level) -> tuple[Question, ...]:
    faces = get_faces(throw.roll)
    return (build_total_question(faces),) if faces else ()


def defers_questions(throw: RaceThrow, level: Level) -> bool:
    return False


def build_match_questions(history: History) -> dict[int, tuple[Question, ...]]:
    return {}


def get_topics(setup: Setup) -> tuple[Skill, ...]:
    return "adding", "ways"
