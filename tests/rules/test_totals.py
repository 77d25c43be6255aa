"""Bare totals and points play exactly as the faces that they stand for."""

import pytest
from hypothesis import given, settings

from game.odds.live import win_chances
from game.odds.luck import luck
from game.record.history import History
from game.record.statistics import compute_side_statistics
from game.rules.dice import get_faces
from game.rules.errors import RollError
from game.rules.match import play_roll
from game.rules.points import resolve_points
from game.rules.totals import get_accepted_totals
from tests.rules.matches import build_match, histories, replace_with_totals, seeded


def replay_by_points(history):
    """Replay `history` from its points. A roll keeps its faces where its points are refused."""
    replayed = History(history.setup)
    for throw in history.played:
        try:
            roll = resolve_points(replayed.position, throw.landing.points) if throw.landing else throw.roll
        except RollError:
            setup = history.setup
            assert setup.chart or setup.wind or setup.double_in or setup.double_out
            roll = throw.roll
        replayed = replayed.extended([roll])
    return replayed


def get_results(history):
    return [(throw.after, throw.outcome, throw.points, throw.ends_turn) for throw in history.played]


@seeded
@given(histories())
def test_faces_totals_and_points_give_the_same_positions_statistics_and_luck(history):
    for other in replace_with_totals(history), replay_by_points(history):
        assert get_results(other) == get_results(history)
        assert compute_side_statistics(other) == compute_side_statistics(history)
        assert luck(other.played, 0) == luck(history.played, 0)


@settings(seeded, max_examples=15)
@given(histories().filter(lambda history: len(history.setup.sides) <= 2))
def test_faces_totals_and_points_give_the_same_chances(history):
    expected = win_chances(history.position)
    assert win_chances(replace_with_totals(history).position) == expected
    assert win_chances(replay_by_points(history).position) == expected


@seeded
@given(histories())
def test_a_total_plays_as_each_of_its_rolls(history):
    position = history.with_cursor(history.cursor - 1).position
    for total, rolls in get_accepted_totals(history.setup).items() if position.due == "two_dice" else ():
        throw = play_roll(position, total)
        assert (throw.roll, get_faces(throw.roll)) == (total, ())
        assert all(play_roll(position, roll)._replace(roll=total) == throw for roll in rolls)


@pytest.mark.parametrize(
    ("values", "total", "outcome", "points"),
    [
        ({}, 8, "scored", 8),
        ({"double_in": True}, 8, "not in", 0),
        ({"chart": {"1-4": 20}}, 7, "scored", 7),
        ({"game": "clock"}, 2, "scored", 1),
        ({"game": "archery", "bonus": True}, 12, "extra arrow", 10),
    ],
)
def test_a_total_scores(values, total, outcome, points):
    throw = play_roll(build_match(**values).position, total)
    assert (throw.outcome, throw.points) == (outcome, points)


@pytest.mark.parametrize(
    ("values", "total", "cause"),
    [
        ({}, 2, "is a double"),
        ({}, 12, "is a double"),
        ({"game": "archery"}, 1, "not a total"),
        ({"game": "clock"}, 13, "not a total"),
        ({"start": 12}, 5, "want one die"),
        ({"game": "archery", "wind": True}, 5, "want one die"),
        ({"chart": {"1-4": 20}}, 5, "depend on the dice"),
    ],
)
def test_a_total_is_refused_with_its_cause(values, total, cause):
    with pytest.raises(RollError, match=cause):
        play_roll(build_match(**values).position, total)


@pytest.mark.parametrize(
    ("values", "points", "expected"),
    [
        ({}, 7, 7),
        ({}, 2, (1, 1)),
        ({}, 12, (2, 2)),
        ({}, 24, (4, 4)),
        ({}, 50, (6, 6)),
        ({"start": 12}, 5, (5,)),
        ({"chart": {"1-4": 20}}, 20, (1, 4)),
        ({"chart": {"1-2": 60}}, 60, 3),
        ({"game": "archery"}, 7, 9),
        ({"game": "archery"}, 0, 2),
        ({"game": "archery", "chart": {"2": 10}}, 10, 12),
        ({"game": "clock"}, 12, 12),
    ],
)
def test_points_resolve_to_a_roll(values, points, expected):
    assert resolve_points(build_match(**values).position, points) == expected


@pytest.mark.parametrize(
    ("values", "points", "cause"),
    [
        ({}, 13, "no roll of two dice scores 13"),
        ({"start": 12}, 7, "one die is due"),
        ({"game": "archery"}, 11, "no roll"),
        ({"game": "archery", "bonus": True, "chart": {"2": 10}}, 10, "play differently"),
        ({"chart": {"6-6": 24}}, 24, "several pairs"),
        ({"game": "archery", "wind": True}, 5, "With wind"),
        ({"double_in": True}, 24, "double in"),
        ({"double_out": True}, 7, "double out"),
    ],
)
def test_points_are_refused_with_their_cause(values, points, cause):
    with pytest.raises(RollError, match=cause):
        resolve_points(build_match(**values).position, points)
