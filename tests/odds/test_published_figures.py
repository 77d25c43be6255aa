from fractions import Fraction

import pytest

from game.rules.setup import Setup
from game.view.odds_tables import compute_figures

DARTS, ARCHERY, SETS = Setup(), Setup("archery"), Setup("archery", sets=True)


@pytest.mark.parametrize(
    ("setup", "key", "expected"),
    [
        (DARTS, "mean_dart", Fraction(173, 18)),
        (DARTS, "mean_turn", Fraction(173, 6)),
        (DARTS, "single", Fraction(5, 6)),
        (DARTS, "bull", Fraction(1, 36)),
        (DARTS, "bull_in_turn", Fraction(3781, 46656)),
        (DARTS, "turn_at_least_60", Fraction(3747, 46656)),
        (DARTS, "turn_at_least_100", Fraction(115, 46656)),
        (DARTS, "turn_of_150", Fraction(1, 46656)),
        (DARTS, "median_turns", 14),
        (Setup("clock"), "mean_rolls", Fraction(852, 5)),
        (ARCHERY, "mean_arrow", Fraction(5)),
        (ARCHERY, "mean_end", Fraction(15)),
        (ARCHERY, "mean_match", Fraction(90)),
        (ARCHERY, "gold", Fraction(1, 12)),
        (ARCHERY, "perfect_end", Fraction(1, 46656)),
        (ARCHERY, "perfect_match", Fraction(1, 36**18)),
    ],
)
def test_figures_with_an_exact_form(setup, key, expected):
    value = compute_figures(setup)[key].value
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("setup", "key", "expected"),
    [
        (DARTS, "mean_turns", 15.221427963),
        (DARTS, "opener_wins_game", 0.540402598),
        (Setup(start=101), "mean_turns", 8.298283128),
        (Setup(double_out=True), "mean_turns", 38.838069476),
        (Setup("clock"), "mean_turns", 57.133333333),
        (ARCHERY, "match_80_to_100", 0.693285555),
        (ARCHERY, "match_at_least_100", 0.177603867),
        (ARCHERY, "match_at_least_110", 0.028355107),
        (ARCHERY, "match_at_least_120", 0.001844613),
        (ARCHERY, "tie", 0.027468956),
        (SETS, "ends_after_3_sets", 0.203342813),
        (SETS, "ends_after_4_sets", 0.336882970),
        (SETS, "ends_after_5_sets", 0.363765160),
        (SETS, "shoot_off", 0.096009057),
    ],
)
def test_figures_to_nine_places(setup, key, expected):
    assert round(float(compute_figures(setup)[key].value), 9) == expected
