"""Groups a match's stored answers by player."""

from game.match.state import POST_MATCH_INDEX_OFFSET, Answer, Match
from game.sums.marking import Miss, Question
from game.sums.registry import SUMS, build_last_roll_questions
from game.sums.skills import Attempt, Skill, SumsResult, build_result, get_skill

type PlayerIndex = tuple[int, int]  # (side, member)


def group_attempts(match: Match) -> dict[PlayerIndex, list[Attempt]]:
    """Return each player's first attempts, except those about undone rolls."""
    attempts: dict[PlayerIndex, list[Attempt]] = {}
    for answer in match.answers:
        if answer.roll < match.history.cursor:
            position = match.history.throws[answer.roll].before
            miss = (
                Miss(answer.missed, answer.entry) if answer.missed and answer.missed.is_well_formed else None
            )
            attempt = Attempt(answer.skill or _infer_skill(match, answer), answer.right_first_time, miss)
            attempts.setdefault((position.side, position.member), []).append(attempt)
    return dict(sorted(attempts.items()))


def compute_sums_results(match: Match) -> dict[PlayerIndex, SumsResult]:
    sides = match.history.setup.sides
    return {
        (side, member): build_result(sides[side][member], attempts)
        for (side, member), attempts in group_attempts(match).items()
    }


def list_missed_questions(match: Match, player: PlayerIndex) -> tuple[Question, ...]:
    """Return the distinct questions about rolls that `player` got wrong at the first attempt."""
    attempts = group_attempts(match).get(player, [])
    return tuple(
        dict.fromkeys(
            miss.question
            for _skill, _is_right, miss in attempts
            if miss and miss.question.question_type not in ("mean", "comparison")
        )
    )


def _infer_skill(match: Match, answer: Answer) -> Skill:
    """Return the skill of an `answer` stored without one, which was asked at the highest level."""
    if answer.question >= POST_MATCH_INDEX_OFFSET:
        return "means"
    questions = build_last_roll_questions(match.history.with_cursor(answer.roll + 1), True)
    # The questions that cannot be rebuilt are those about a bust.
    return get_skill(questions[answer.question]) if answer.question in range(len(questions)) else "points"


def build_post_match_questions(match: Match) -> dict[int, tuple[Question, ...]]:
    """Return each pupil's post-match questions, keyed by the index of that pupil's last roll."""
    history = match.history
    questions_by_roll = (
        SUMS[history.setup.game].build_match_questions(history) if match.mode.work_it_out else {}
    )
    return {
        roll_index: player_questions
        for roll_index, player_questions in questions_by_roll.items()
        if match.get_level(history.throws[roll_index].before) is True
    }


def get_mean_completion(match: Match) -> dict[PlayerIndex, bool]:
    """Map each player with post-match questions to whether they are answered."""
    answered = {answer[:2] for answer in match.answers}
    is_answered_by_player = {}
    for roll_index, player_questions in build_post_match_questions(match).items():
        position = match.history.throws[roll_index].before
        is_answered_by_player[position.side, position.member] = (
            roll_index,
            POST_MATCH_INDEX_OFFSET + len(player_questions) - 1,
        ) in answered
    return is_answered_by_player


def has_pending_means(match: Match) -> bool:
    return not all(get_mean_completion(match).values())
