"""Generates practice questions for one skill from a setup's chart."""

from fractions import Fraction
from random import Random

from game.rules.arrows import ARROWS_PER_END
from game.rules.chart import ROLLS_BY_TOTAL
from game.rules.dice import PAIRS, TOTALS, TWO_DICE, Roll, is_double
from game.rules.games import get_landings
from game.rules.setup import Setup
from game.sums.marking import Question
from game.sums.skills import SKILLS, Skill, get_skill

ROUND_LENGTH = 8
TOPICS: tuple[Skill, ...] = tuple(skill for skill in SKILLS if skill != "means")  # a mean needs a match
MAX_PRACTICE_SCORE = 101


def build_total_question(roll: Roll) -> Question:
    return Question("dice total", str(sum(roll)), roll=roll)


def build_arrow_question(setup: Setup, roll: Roll, points: int) -> Question:
    """Ask for an arrow's `points`, which in wind may be lower than the chart's value for `roll`."""
    return Question("arrow", str(points), (get_landings(setup)[roll].points,), roll)


def build_practice_round(topic: Skill, setup: Setup, rng: Random) -> list[Question]:
    """Use the chart of `setup` or, if that has no questions on `topic`, the standard one."""
    if topic == "ways":
        totals = rng.sample(TOTALS, ROUND_LENGTH // 2)
        return [question for total in totals for question in _build_ways_questions(total)]
    if topic == "running totals":
        return _build_end_questions(setup if setup.game == "archery" else Setup("archery"), rng)
    questions = _list_questions(topic, setup) or _list_questions(topic, Setup())
    return rng.sample(questions, min(len(questions), ROUND_LENGTH))


def _list_questions(topic: Skill, setup: Setup) -> list[Question]:
    if topic == "adding":
        return list(map(build_total_question, PAIRS))
    chart = {pair: get_landings(setup)[pair].points for pair in PAIRS}
    if topic == "points" and setup.game == "archery":
        return [build_arrow_question(setup, pair, points) for pair, points in chart.items()]
    if setup.game != "darts":
        return []
    darts = [Question("dart", str(points), roll=pair) for pair, points in chart.items()]
    if topic == "points":
        return [dart for dart in darts if is_double(dart.roll) or not dart.addends]
    subtractions = (
        Question("score", str(score - points), (score, points))
        for points in sorted(set(chart.values()) - {0})
        for score in range(points, MAX_PRACTICE_SCORE + 1)
    )
    return [question for question in (*darts, *subtractions) if get_skill(question) == topic]


def _build_end_questions(setup: Setup, rng: Random) -> list[Question]:
    questions, total = [], 0
    for _end in range(ROUND_LENGTH // 2 + 1):
        arrows = tuple(get_landings(setup)[roll].points for roll in rng.choices(TWO_DICE, k=ARROWS_PER_END))
        points = sum(arrows)
        questions += [
            Question("sum", str(points), arrows),
            Question("running total", str(total + points), (total, points)),
        ]
        total += points
    return questions[-ROUND_LENGTH:]  # the first end would only be added to 0


def _build_ways_questions(total: int) -> list[Question]:
    way_count = len(ROLLS_BY_TOTAL[total])
    probability = Fraction(way_count, len(TWO_DICE))
    count_question = Question("ways", str(way_count), (total,))
    # A fraction that is already in its lowest terms leaves nothing to simplify.
    if probability.denominator == len(TWO_DICE):
        return [count_question]
    return [count_question, Question("lowest terms", str(probability), (way_count,))]
