"""Darts questions: the dice's total, or each dart's points and the new score. A bust has none."""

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
    if throw.landing is None or throw.outcome in ("awaits double", "bust"):
        return ()
    if level == "add":
        return (build_total_question(faces),) if len(faces) == 2 else ()
    if throw.outcome == "not in":
        return ()
    previous_score, points = throw.before.left[throw.before.side], throw.landing.points
    score_question = Question("score", str(throw.left), (previous_score, points))
    if level == "score" or not faces:
        return (score_question,)
    return Question("dart", str(points), roll=faces), score_question


def defers_questions(throw: RaceThrow, level: Level) -> bool:
    return False


def build_match_questions(history: History) -> dict[int, tuple[Question, ...]]:
    return {}


def get_topics(setup: Setup) -> tuple[Skill, ...]:
    return "adding", "taking away", "crossing a ten", "trebles", "ways"
