from collections import Counter

import pytest

from game.rules.dice import TWO_DICE, RollType
from game.rules.errors import RollError
from game.rules.games import get_landings
from game.rules.match import get_thrower_name, play_roll
from game.rules.setup import Setup
from tests.rules.matches import build_match

CHART = get_landings(Setup())


def test_the_chart_has_the_published_ways_to_score():
    assert Counter(CHART[roll].points for roll in TWO_DICE) == {
        **{3: 2, 4: 2, 5: 4, 6: 4, 7: 6, 8: 4, 9: 4, 10: 2, 11: 2},
        **dict.fromkeys([2, 12, 18, 24, 30, 50], 1),
    }


def test_matching_dice_land_in_the_double_the_trebles_and_the_bull():
    beds = [CHART[face, face][:2] for face in range(1, 6)]
    assert beds == [("double", 1), ("treble", 4), ("treble", 6), ("treble", 8), ("treble", 10)]
    assert CHART[6, 6].bed == "bull"


@pytest.mark.parametrize(("start", "due"), [(12, RollType.ONE_DIE), (13, RollType.TWO_DICE)])
def test_one_die_is_due_from_twelve(start, due):
    assert build_match(start=start).position.due == due


@pytest.mark.parametrize("rolls", ["66", "12 66", "36 6 6"])
def test_a_bust_on_any_dart_ends_the_turn_at_its_opening_score(rolls):
    history = build_match(rolls, start=20)
    assert (history.last_throw.outcome, history.position.scores, history.position.side) == (
        "bust",
        (20, 20),
        1,
    )


def test_leaving_one_is_allowed():
    assert build_match("6 3", start=10, double_out=True).position.scores == (1, 10)


def test_two_dice_finish_only_from_the_trebles_and_the_bull():
    finishes = {
        start
        for start in range(13, 60)
        for roll in TWO_DICE
        if play_roll(build_match(start=start).position, roll).left == 0
    }
    assert finishes == {18, 24, 30, 50}


@pytest.mark.parametrize(("die", "outcome", "left"), [("2", "won", 0), ("3", "bust", 10)])
def test_the_double_out_die_is_part_of_the_third_dart(die, outcome, left):
    assert build_match("4 4 2", start=10, double_out=True).position.due is RollType.DOUBLE_OUT_DIE
    last = build_match(f"4 4 2 {die}", start=10, double_out=True).last_throw
    assert (last.outcome, last.left) == (outcome, left)


def test_with_three_sides_best_of_three_is_first_to_two():
    history = build_match("66 66 66 66", start=50, best_of=3, sides=[["Ann"], ["Bo"], ["Cy"]])
    assert [throw.before.side for throw in history.throws] == [0, 1, 2, 0]
    assert (history.position.match_points, history.position.winner) == ((2, 1, 1), 0)


def test_team_rotation_continues_across_games():
    history = build_match("66 66 66", start=50, best_of=5, sides=[["Ann", "Cy"], ["Bo", "Di"]])
    assert [get_thrower_name(history.with_cursor(cursor).position) for cursor in range(4)] == [
        "Ann",
        "Bo",
        "Cy",
        "Di",
    ]


def test_the_clock_starts_from_two_again_in_the_second_game():
    full_game = "11 12 22 23 33 34 44 45 55 56 66"
    position = build_match(full_game + " 11", game="clock", best_of=3, sides=[["Ann"]]).position
    assert (position.match_points, position.scores) == ((1,), (1,))


@pytest.mark.parametrize(
    ("rolls", "roll", "message"),
    [
        ("", (3, 7), "7 is not a face"),
        ("", (True, 2), "True is not a face"),
        ("", (3,), "one die, but the rules want two dice"),
        ("", (1, 2, 3), "one die or two dice, not 3"),
        ("56 12", (1, 2), "1-2 is two dice, but the rules want one die"),
        ("44", (1,), "already ended"),
    ],
)
def test_a_roll_that_is_not_due_is_rejected(rolls, roll, message):
    with pytest.raises(RollError, match=message):
        play_roll(build_match(rolls, start=24).position, roll)
