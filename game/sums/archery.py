"""Archery questions: each end's total (in a team, each arrow's points), then each archer's mean."""

from fractions import Fraction
from math import floor

from game.odds.shoot_odds import get_arrow_distribution
from game.record.history import History
from game.record.sheet import group_turns
from game.rules.dice import get_faces
from game.rules.match import Throw
from game.rules.setup import Setup
from game.rules.shoot import Shot
from game.sums.levels import Level
from game.sums.marking import Question
from game.sums.practice import build_arrow_question, build_total_question
from game.sums.skills import Skill


def build_roll_questions(history: History, throw: Shot, level: Level) -> tuple[Question, ...]:
    faces = get_faces(throw.roll)
    if not _is_scoring_arrow(throw) or defers_questions(throw, level):
        return ()
    if level == "add":
        return (build_total_question(faces),) if faces else ()
    questions = []
    if _is_team_throw(throw):
        points = throw.points
        if level != "score" and faces:
            questions.append(build_arrow_question(history.setup, faces, points))
    else:
        arrow_scores = tuple(shot.points for shot in group_turns(history, history.cursor)[-1].darts)
        points = sum(arrow_scores)
        questions.append(Question("sum", str(points), arrow_scores))
    return *questions, Question("running total", str(throw.score), (throw.score - points, points))


def defers_questions(throw: Shot, level: Level) -> bool:
    return level != "add" and _is_scoring_arrow(throw) and not throw.ends_turn and not _is_team_throw(throw)


def _is_scoring_arrow(throw: Throw) -> bool:
    """Return whether `throw` is an arrow that counts towards the total: not a wind die or a shoot-off."""
    return throw.landing is not None and not throw.before.shoot_off


def _is_team_throw(throw: Shot) -> bool:
    return len(throw.before.setup.sides[throw.before.side]) > 1


def build_match_questions(history: History) -> dict[int, tuple[Question, ...]]:
    indices_by_archer: dict[tuple[int, int], list[int]] = {}
    for index, throw in enumerate(history.played):
        if _is_scoring_arrow(throw):
            indices_by_archer.setdefault((throw.before.side, throw.before.member), []).append(index)
    expected_mean = _round_to_tenths(Fraction(get_arrow_distribution(history.setup).mean))
    questions: dict[int, tuple[Question, ...]] = {}
    for _archer, roll_indices in sorted(indices_by_archer.items()):
        points = sum(history.throws[index].points for index in roll_indices)
        mean = _round_to_tenths(Fraction(points, len(roll_indices)))
        sign = "=" if mean == expected_mean else "<" if mean < expected_mean else ">"
        questions[roll_indices[-1]] = (
            Question("mean", str(mean / 10), (points, len(roll_indices))),
            Question("comparison", sign, (mean, expected_mean)),
        )
    return questions


def _round_to_tenths(value: Fraction) -> int:
    """Return `value` as a whole number of tenths, rounding half up as taught at school."""
    return floor(10 * value + Fraction(1, 2))


def get_topics(setup: Setup) -> tuple[Skill, ...]:
    return "adding", "points", "running totals", "ways"
