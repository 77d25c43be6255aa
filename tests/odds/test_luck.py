import pytest
from icepool import Die

from game.odds.luck import luck
from game.rules.setup import Setup
from tests.odds import reference
from tests.rules.matches import build_match, play_random_match


def approx_percentile(die, score):
    return pytest.approx(float(die.probability("<", score) + die.probability(score) / 2), abs=1e-11)


def test_luck_is_none_before_a_scoring_roll():
    assert luck(build_match("34").played, 1) is None
    assert luck(build_match("1", game="archery", wind=True).played, 0) is None


def test_darts_count_as_they_land_even_when_they_bust():
    throws = build_match("36 6 6", start=20).played
    assert luck(throws, 0) == approx_percentile(reference.build_dart_die() + 2 @ reference.create_die(), 21)


def test_the_double_out_die_is_not_a_score():
    assert luck(build_match("6 4 1", start=10, double_out=True).played, 0) == approx_percentile(
        2 @ reference.create_die(), 10
    )


def test_the_clock_uses_each_targets_hit_chance():
    hits = 2 @ Die({1: 1, 0: 35}) + Die({1: 2, 0: 34})
    assert luck(build_match("34 11 34", game="clock").played, 0) == approx_percentile(hits, 1)


def test_a_windy_arrow_uses_the_windy_distribution():
    throws = build_match("1 34 66 11 56", game="archery", wind=True).played
    assert luck(throws, 0) == approx_percentile(3 @ reference.build_arrow_die(windy=True), 13)
    assert luck(throws, 1) == approx_percentile(reference.build_arrow_die(windy=True), 8)


def test_a_long_run_of_darts():
    throws = play_random_match(Setup(start=1001), seed=5, max_rolls=160).throws
    side_throws = [throw for throw in throws if throw.before.side == 0]
    assert luck(throws, 0) == approx_percentile(
        len(side_throws) @ reference.build_dart_die(), 1001 - side_throws[-1].left
    )


def test_thousands_of_arrows_that_average_five_give_the_median():
    assert luck(build_match("34 " * 4000, game="archery").played, 0) == pytest.approx(0.5, abs=1e-10)


def test_the_extremes_stay_in_range():
    throws = build_match((" 66" * 3 + " 11" * 6 + " 66" * 3) * 12, game="archery", ends=24).played
    assert (luck(throws, 0), luck(throws, 1)) == (1.0, 0.0)


def test_luck_follows_the_chart_and_counts_only_doubles_before_a_side_is_in():
    doubles = Die({0: 30, 2: 1, 12: 1, 18: 1, 24: 1, 30: 1, 25: 1})
    throws = build_match("34 66 12", double_in=True, chart={"6-6": 25, "1-2": 60}).played
    assert luck(throws, 0) == approx_percentile(
        2 @ doubles + reference.build_dart_die({(6, 6): 25, (1, 2): 60}), 85
    )
