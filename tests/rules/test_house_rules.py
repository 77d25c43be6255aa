from typing import get_args

import pytest
from hypothesis import given

from game.odds.games import GAME_ODDS
from game.record.statistics import STATISTICS_FUNCTIONS
from game.rules.chart import ROLLS_BY_PAIR, ROLLS_BY_TOTAL_KEY
from game.rules.errors import SetupError
from game.rules.games import GAMES, build_chart_rows, get_landings
from game.rules.options import OPTIONS, get_available_options
from game.rules.setup import Game, Setup, changed, clamp_setup, make_setup, serialize_setup
from tests.rules.matches import build_match, histories, seeded, setups

THREE_SIDES = (("Ann",), ("Bo",), ("Cy",))


def build_uniform_chart(points, **overrides):
    return dict.fromkeys(ROLLS_BY_PAIR, points) | {
        pair[1:].replace("_", "-"): override for pair, override in overrides.items()
    }


def test_every_game_has_its_rules_its_odds_and_its_statistics():
    assert set(get_args(Game)) == set(GAMES) == set(GAME_ODDS) == set(STATISTICS_FUNCTIONS)


def test_every_field_of_a_setup_is_an_option():
    assert sorted(OPTIONS) == sorted(Setup._fields)


def test_house_rules_that_change_nothing_are_not_stored():
    values = {"head_start": [0, 0], "double_in": False, "chart": {"6-6": 50}, "team_names": ["", " "]}
    assert make_setup(values) == Setup()
    assert serialize_setup(Setup()) == {"game": "darts", "sides": [["Player 1"], ["Player 2"]], "first": 0}


@pytest.mark.parametrize(
    ("pair", "points", "landing"),
    [
        ("2-2", 6, ("treble", 2)),
        ("2-2", 40, ("double", 20)),
        ("2-2", 7, ("single", 7)),
        ("1-2", 18, ("single", 18)),
        ("1-2", 60, ("treble", 20)),
        ("1-2", 38, ("double", 19)),
        ("1-2", 50, ("bull", 50)),
        ("6-6", 25, ("outer bull", 25)),
        ("6-6", 0, ("miss", 0)),
    ],
)
def test_a_changed_pair_lands_in_a_bed_with_its_points(pair, points, landing):
    history = build_match(pair[2] + pair[0], chart={pair: points})
    assert history.last_throw.landing == (*landing, points)
    (row,) = (row for row in build_chart_rows(history.setup) if row.landing.points != row.standard_points)
    assert row.key == pair
    assert get_landings(history.setup)[history.last_throw.roll] == row.landing


def test_a_dart_before_the_double_in_lands_but_does_not_count():
    throw = build_match("56", double_in=True).last_throw
    assert (throw.outcome, throw.landing.points, throw.points, throw.after.is_in(0)) == (
        "not in",
        11,
        0,
        False,
    )


def test_matching_dice_that_miss_still_double_in():
    assert build_match("11 34", double_in=True, chart={"1-1": 0}).position.scores == (294, 301)


@seeded
@given(histories())
def test_turn_points_are_the_sum_of_the_turns_throws(history):
    points = 0
    for throw in history.throws:
        points = 0 if throw.outcome == "bust" else points + throw.points
        assert throw.turn_points == points
        points *= not throw.ends_turn


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"head_start": [292, 0]}, "head_start must be a whole number from 0 to 291"),
        ({"head_start": [True, 0]}, "head_start must be"),
        ({"head_start": [1, 2, 3]}, "head_start must list one value for each side"),
        ({"game": "clock", "head_start": [11, 0]}, "from 0 to 10,"),
        ({"game": "archery", "ends": 2, "head_start": [61, 0]}, "from 0 to 60,"),
        ({"game": "archery", "sets": True, "head_start": [31, 0]}, "from 0 to 30,"),
        ({"game": "clock", "chart": {}}, "chart is not an option of clock"),
        ({"game": "archery", "double_in": True}, "double_in is not an option of archery"),
        ({"chart": [["6-6", 25]]}, "chart must give rows and scores"),
        ({"chart": {"2-1": 5}}, "chart has no row '2-1': its rows are 1-1 to 6-6, with any low die first"),
        ({"chart": {"6-6": 23}}, "chart gives 6-6 a score of 23, which one throw cannot make"),
        ({"chart": {"6-6": 25.0}}, "chart gives 6-6"),
        ({"game": "archery", "chart": {"6-6": 5}}, "chart has no row '6-6': its rows are 2 to 12"),
        ({"game": "archery", "chart": {"2": 11}}, "chart gives 2 a score of 11"),
        ({"game": "archery", "chart": dict.fromkeys(ROLLS_BY_TOTAL_KEY, 5)}, "every total is worth the same"),
        ({"chart": build_uniform_chart(0)}, "a side on 301 could never finish"),
        ({"start": 101, "chart": build_uniform_chart(20)}, None),
        (
            {"start": 101, "chart": build_uniform_chart(20), "head_start": [8, 0]},
            "a side on 33 could never finish",
        ),
        ({"chart": build_uniform_chart(0, _6_6=1)}, "would need over 150 turns on average"),
        ({"start": 10, "chart": build_uniform_chart(0)}, None),
        ({"start": 10, "double_in": True, "chart": {"1-1": 12}}, "a side on 10 could never finish"),
        ({"start": 60, "chart": build_uniform_chart(60, _1_1=1)}, "a side on 15 would need over 150 turns"),
        ({"team_names": ["Reds"]}, "team_names must list one value for each side"),
        ({"team_names": ["r" * 41, ""]}, "more than 40 characters"),
    ],
)
def test_invalid_and_endless_house_rules_are_rejected_with_the_reason(values, message):
    if message is None:
        assert make_setup(values).chart
    else:
        with pytest.raises(SetupError, match=message):
            make_setup(values)


def test_a_third_side_resets_the_options_that_need_two_sides():
    sets = make_setup({"game": "archery", "sets": True, "head_start": [0, 5], "team_names": ["Reds", ""]})
    assert "ends" not in [option.key for option in get_available_options(sets)]
    three_sided = clamp_setup(sets._replace(sides=THREE_SIDES))
    assert (three_sided.sets, three_sided.head_start, three_sided.team_names) == (
        False,
        (0, 5, 0),
        ("Reds", "", ""),
    )
    assert "sets" not in [option.key for option in get_available_options(three_sided)]
    assert clamp_setup(Setup(sides=THREE_SIDES, best_of=9)).best_of == 5


@seeded
@given(setups())
def test_a_clamped_setup_is_valid_in_any_game(setup):
    assert clamp_setup(setup) == setup
    for game in GAMES.keys() - {setup.game}:
        converted = clamp_setup(setup._replace(game=game, sides=THREE_SIDES))
        assert changed(converted) == converted


def test_a_match_is_lengthened_until_every_archer_shoots():
    lengthen = GAMES["archery"].lengthen_for_all_members
    teams = (("Ann",) * 10, ("Bo",))
    assert lengthen(Setup("archery", teams, ends=4)) is None
    assert lengthen(Setup("archery", teams, ends=3)).ends == 4
    assert lengthen(Setup("archery", teams, sets=True, head_start=(0, 5))) == Setup(
        "archery", teams, ends=4, head_start=(0, 5)
    )
