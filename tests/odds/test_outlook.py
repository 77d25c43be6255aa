from functools import cache

import pytest

from game.odds.outlook import WinRequirement, needed_to_win, turn_outlook
from game.rules.dice import get_possible_rolls
from game.rules.match import play_roll
from game.rules.setup import Setup
from tests.rules.matches import build_match, play_random_match

WON_SET = "66 66 66 11 11 11 "  # for whoever shoots first
LOST_SET = "11 11 11 66 66 66 "
TIED_SET = "34 " * 6


@cache
def brute_force_finish_chance(race):
    throws = [play_roll(race, roll) for roll in get_possible_rolls(race.due)]
    wins = [
        throw.outcome == "won" if throw.ends_turn else brute_force_finish_chance(throw.after)
        for throw in throws
    ]
    return sum(wins) / len(wins)


@pytest.mark.parametrize(
    "setup",
    [
        Setup(start=160),
        Setup(start=60, double_out=True),
        Setup("clock"),
        Setup(start=30, double_in=True),
        Setup(start=200, double_out=True, chart=(("1-2", 60), ("3-4", 0))),
    ],
)
def test_finish_chance_matches_brute_force(setup):
    for throw in play_random_match(setup, seed=4, max_rolls=1000).throws[-40:]:
        expected = brute_force_finish_chance(throw.before)
        assert turn_outlook(throw.before).finish_chance == pytest.approx(expected, abs=1e-14)


def test_only_the_darts_in_hand_count():
    one_in_hand, three_in_hand = build_match("12 12", start=30).position, build_match(start=24).position
    assert one_in_hand.left[0] == three_in_hand.left[0]
    assert turn_outlook(one_in_hand) == (1 / 36, ((4, 4),), ((5, 5), (6, 6)))
    assert turn_outlook(three_in_hand).finish_chance > 1 / 36


def test_three_bulls_are_the_longest_finish():
    assert turn_outlook(build_match(start=150).position).finish_chance == 1 / 36**3
    assert turn_outlook(build_match(start=151).position).finish_chance == 0


def test_a_chart_can_make_a_longer_finish():
    assert turn_outlook(build_match(start=180, chart={"1-2": 60}).position).finish_chance == 1 / 18**3


def test_chance_is_one_if_the_lowest_arrow_score_is_enough():
    need = needed_to_win(
        build_match(
            "12 12 12 12 12", game="archery", ends=1, chart={"2": 2, "3": 2}, head_start=[0, 1]
        ).position
    )
    assert (need.points, need.chance) == (2, 1.0)


def test_the_double_out_die():
    assert turn_outlook(build_match("6", start=10, double_out=True).position)[1:] == (((4,),), ((5,), (6,)))
    awaiting = turn_outlook(build_match("6 4", start=10, double_out=True).position)
    assert awaiting == (1 / 6, ((4,),), ((1,), (2,), (3,), (5,), (6,)))


def test_a_finished_race_has_no_outlook():
    assert turn_outlook(build_match("66", start=50).position) == (0, (), ())


@pytest.mark.parametrize(
    ("rolls", "options", "expected"),
    [
        ("34 34 34 34 34", {"ends": 1}, WinRequirement(6, 1, 15 / 36, True)),
        ("1 34 34 34 34 34", {"ends": 1, "wind": True}, WinRequirement(5, 1, 15 / 36, True)),
        ("", {"ends": 1}, WinRequirement(1, 3, 1 - 36**-3, False)),
        ("", {"ends": 1, "wind": True}, WinRequirement(1, 3, 1 - (5 + 27) / 6 / 36**3, False)),
        ("56 11 12 11 11", {"ends": 1, "bonus": True}, WinRequirement(11, 1, 35 / 36**2, True)),
        (TIED_SET + "56", {"ends": 1, "bonus": True}, WinRequirement(10, 1, 1 / 36, True)),
        (WON_SET + LOST_SET + "34 34", {"sets": True}, WinRequirement(0, 1, 1, False)),
        (
            WON_SET + LOST_SET + "34 34 34 34 34",
            {"sets": True},
            WinRequirement(6, 1, 15 / 36, True, wins_match=False),
        ),
        (WON_SET + LOST_SET + TIED_SET + "34 " * 5, {"sets": True}, WinRequirement(5, 1, 21 / 36, True)),
    ],
)
def test_needed_to_win(rolls, options, expected):
    assert needed_to_win(build_match(rolls, game="archery", **options).position) == pytest.approx(
        expected, abs=1e-14
    )


def test_impossible_and_reached_targets_have_exact_chances():
    assert needed_to_win(build_match("66 66 66", game="archery", ends=1).position) == WinRequirement(
        31, 3, 0.0, True
    )
    assert needed_to_win(build_match("11 11 11 34", game="archery", ends=1).position) == WinRequirement(
        0, 2, 1.0, True
    )


@pytest.mark.parametrize(
    ("rolls", "options"),
    [("34", {}), (WON_SET, {"sets": True}), ("34", {"ends": 1, "sides": [["Ann"]]}), (WON_SET, {"ends": 1})],
)
def test_nothing_is_needed_unless_this_end_can_decide_the_match(rolls, options):
    assert needed_to_win(build_match(rolls, game="archery", **options).position) is None
