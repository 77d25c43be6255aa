import itertools

import icepool
import pytest

from game.odds.chances import TAIL_PROBABILITY
from game.odds.live import opening_chances, win_chances
from game.odds.race_odds import race_odds, turn_points, turns_to_finish
from game.odds.rolls import roll_distribution
from game.odds.shoot_odds import shoot_odds
from game.rules.setup import Setup
from tests.odds import reference
from tests.rules.matches import build_match

THREE_SIDES = (("Ann",), ("Bo",), ("Cy",))
WIND_AND_BONUS = pytest.mark.parametrize(("wind", "bonus"), list(itertools.product((False, True), repeat=2)))


def assert_same_distribution(distribution, die):
    values = sorted({*distribution.values, *die.outcomes()})
    expected = [die.probability(value) for value in values]
    actual = [distribution.chance(value) for value in values]
    assert actual == (
        expected if distribution.is_exact else pytest.approx(list(map(float, expected)), abs=1e-11)
    )


def test_dart_and_turn_distributions():
    assert_same_distribution(roll_distribution("darts"), reference.build_dart_die())
    assert_same_distribution(turn_points(), 3 @ reference.build_dart_die())


@pytest.mark.parametrize(
    ("setup", "transition", "start"),
    [
        (Setup(), reference.build_darts_transition(), 301),
        (Setup(start=10), reference.build_darts_transition(), 10),
        (Setup(start=40, double_out=True), reference.build_darts_transition(double_out=True), 40),
        (Setup("clock"), reference.build_clock_transition(), 11),
        (Setup("clock", head_start=(8, 8)), reference.build_clock_transition(), 3),
        (Setup(start=70, double_in=True), reference.build_darts_transition(), reference.NOT_IN_OFFSET + 70),
        (
            Setup(start=30, double_in=True, double_out=True, chart=(("1-1", 0), ("1-2", 30), ("3-4", 0))),
            reference.build_darts_transition(True, {(1, 1): 0, (1, 2): 30, (3, 4): 0}),
            reference.NOT_IN_OFFSET + 30,
        ),
    ],
    ids=["301", "10", "40 double out", "clock", "clock from 10", "double in", "every house rule"],
)
def test_turns_to_finish_and_opener_chance(setup, transition, start):
    odds, expected = race_odds(setup), reference.compute_finishing_chances(transition, start, tail=1e-6)
    assert [odds.turns.chance(turns + 1) for turns in range(len(expected))] == pytest.approx(
        expected, abs=1e-12
    )
    assert odds.game_wins[0] == pytest.approx(reference.compute_opener_chance(transition, start), abs=1e-9)


@pytest.mark.parametrize("start", [10, 301, 1001])
@pytest.mark.parametrize("double_out", [False, True])
def test_truncated_tail_is_within_its_bound(start, double_out):
    turns = turns_to_finish(Setup(start=start, double_out=double_out))
    assert turns.at_least(1) == 1
    assert turns.chance(turns.high) <= TAIL_PROBABILITY


@pytest.mark.parametrize("sides", [THREE_SIDES[:2], THREE_SIDES])
def test_best_of_five_lengths_and_winners(sides):
    odds = race_odds(Setup(sides=sides, first=1, start=20, best_of=5))
    winner_die = icepool.Die({index: round(wins * 2**50) for index, wins in enumerate(odds.game_wins)})

    def play_game(tally, winner_index):
        winner = (sum(tally) + winner_index) % len(tally)
        return (
            tally if max(tally) == 3 else tuple(games + (side == winner) for side, games in enumerate(tally))
        )

    final_tallies = icepool.Die([(0,) * len(sides)]).map(play_game, winner_die, star=False, repeat=7)
    games, winners = (
        final_tallies.map(sum, star=False),
        final_tallies.map(lambda tally: tally.index(3), star=False),
    )
    assert odds.games == pytest.approx({count: float(games.probability(count)) for count in games}, abs=1e-11)
    assert odds.match_wins == pytest.approx(list(map(float, winners.probabilities())), abs=1e-11)


@WIND_AND_BONUS
def test_end_and_total_distributions_and_tie_chance(wind, bonus):
    odds = shoot_odds(Setup("archery", ends=2, wind=wind, bonus=bonus))
    assert_same_distribution(odds.end, reference.build_end_die(wind, bonus))
    assert_same_distribution(odds.total, 2 @ reference.build_end_die(wind, bonus))
    lead = reference.build_end_lead_die(wind, bonus)
    level = sum(lead.probability(points) * lead.probability(-points) for points in lead)
    assert odds.shoot_off == pytest.approx(float(level), abs=1e-11)


def test_the_18_arrow_total():
    assert_same_distribution(shoot_odds(Setup("archery")).total, 18 @ reference.build_arrow_die())


def test_a_tie_for_first_among_three():
    tied = (
        reference.build_end_die()
        .pool(3)
        .highest(2)
        .expand()
        .map(lambda second, first: first == second, star=True)
    )
    assert shoot_odds(Setup("archery", THREE_SIDES, ends=1)).shoot_off == pytest.approx(
        tied.probability(True), abs=1e-12
    )


@WIND_AND_BONUS
def test_set_match_endings(wind, bonus):
    endings = shoot_odds(Setup("archery", sets=True, wind=wind, bonus=bonus)).set_endings
    expected = reference.build_set_match_die(wind, bonus)
    assert {(ending.sets, *ending.set_points): ending.chance for ending in endings} == pytest.approx(
        {ending: float(expected.probability(ending)) for ending in expected}, abs=1e-11
    )


def test_a_live_archery_chance():
    expected = reference.compute_archer_chance(lead=7, arrow_count=17, rival_arrow_count=18)
    assert win_chances(build_match("45", game="archery").position)[0] == pytest.approx(expected, abs=1e-12)


def test_darts_with_a_head_start_and_custom_chart():
    setup = Setup(start=101, head_start=(0, 40), chart=(("1-2", 60), ("6-6", 25)))
    expected = reference.compute_unequal_start_chance(
        reference.build_darts_transition(chart={(1, 2): 60, (6, 6): 25}), 101, 61
    )
    assert race_odds(setup).game_wins[0] == pytest.approx(expected, abs=1e-9)
    assert opening_chances(setup)[0] == pytest.approx(expected, abs=1e-9)
    assert_same_distribution(turn_points(setup), 3 @ reference.build_dart_die({(1, 2): 60, (6, 6): 25}))


@WIND_AND_BONUS
@pytest.mark.parametrize("chart", [{2: 10, 12: 1}, {7: 0, 12: 0}], ids=str)
def test_archery_with_a_head_start_and_custom_chart(wind, bonus, chart):
    changes = tuple((str(total), points) for total, points in chart.items())
    setup = Setup("archery", ends=1, wind=wind, bonus=bonus, chart=changes, head_start=(4, 0))
    odds, lead = shoot_odds(setup), reference.build_end_lead_die(wind, bonus, chart) + 4
    assert_same_distribution(odds.total, reference.build_end_die(wind, bonus, chart))
    assert odds.shoot_off == pytest.approx(float(lead.probability(0)), abs=1e-11)
    wins = lead.probability(">", 0) + lead.probability(0) / 2
    assert opening_chances(setup)[0] == pytest.approx(float(wins), abs=1e-11)
    sets = reference.build_set_match_die(wind, bonus, chart, head_start=4)
    endings = shoot_odds(setup._replace(sets=True)).set_endings
    assert {(ending.sets, *ending.set_points): ending.chance for ending in endings} == pytest.approx(
        {ending: float(sets.probability(ending)) for ending in sets}, abs=1e-11
    )
