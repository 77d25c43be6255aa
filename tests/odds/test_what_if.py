import gc
import random
import sys

import pytest
from hypothesis import given, settings

from game.odds.fair_start import even_start, fair_start
from game.odds.length import mean_rolls
from game.odds.live import opening_chances, solve_chances, win_chances
from game.odds.race_odds import mean_turns, race_odds, turns_to_finish
from game.odds.shoot_odds import shoot_odds
from game.odds.situation import position_at, situation_keys
from game.odds.standard_openings import is_standard_setup, precompute_standard_openings
from game.rules.chart import ROLLS_BY_PAIR
from game.rules.errors import InputError, SetupError
from game.rules.games import GAMES
from game.rules.match import create_opening_position, play_roll
from game.rules.options import OPTIONS
from game.rules.setup import Setup, changed, make_setup
from tests.odds.caches import create_cache_clearer
from tests.rules.matches import build_match, play_random_match, seeded, setups

THREE_SIDES = (("Ann",), ("Bo",), ("Cy",))
ALL_TWENTIES_CHART = dict.fromkeys(ROLLS_BY_PAIR, 20)


@pytest.mark.parametrize(("double_out", "turns"), [(False, 16.435326681), (True, 40.052045272)])
def test_the_mean_turns_with_double_in(double_out, turns):
    setup = Setup(double_in=True, double_out=double_out)
    assert mean_turns(setup) == pytest.approx(turns, abs=1e-9)
    assert turns_to_finish(setup)._replace(untruncated_mean=None).mean == pytest.approx(turns, abs=1e-8)


@settings(seeded, max_examples=40)
@given(setups())
def test_the_chances_before_the_toss_are_the_mean_over_the_openers(setup):
    by_opener = [
        win_chances(create_opening_position(setup._replace(first=first))) for first in range(len(setup.sides))
    ]
    assert opening_chances(setup) == pytest.approx(by_opener[setup.first], abs=1e-10)
    means = [sum(side_chances) / len(side_chances) for side_chances in zip(*by_opener, strict=True)]
    assert opening_chances(setup, toss=True) == pytest.approx(means, abs=1e-10)


@pytest.mark.parametrize("toss", [False, True])
@pytest.mark.parametrize(
    "setup",
    [
        Setup(),
        Setup(start=101, double_in=True),
        Setup(start=60, best_of=5),
        Setup(sides=THREE_SIDES, start=101, head_start=(0, 0, 20), chart=(("1-2", 60),)),
        Setup("clock"),
        Setup("archery", ends=2, wind=True),
        Setup("archery", sets=True),
    ],
    ids=["301", "double in", "best of 5", "three", "clock", "archery", "sets"],
)
def test_a_fair_start_is_the_nearest_of_all_head_starts(setup, toss):
    head_starts = list(map(setup.get_head_start, range(len(setup.sides))))
    chances = [
        opening_chances(setup._replace(head_start=(head_starts[0], points, *head_starts[2:])), toss)[1]
        for points in OPTIONS["head_start"].get_allowed_values(setup)
    ]
    for target_chance in (0.51, 0.55, 2 / 3, 0.9, 0.95, 1):
        result = fair_start(setup, 1, target_chance, toss)
        assert abs(result.chances[1] - target_chance) == pytest.approx(
            min(abs(chance - target_chance) for chance in chances), abs=1e-8
        )
        assert result.chances == opening_chances(changed(setup, head_start=result.head_start), toss)


def test_a_low_target_chance_gives_the_other_sides_a_head_start():
    result = fair_start(Setup(sides=THREE_SIDES), 0, 0.2)
    assert result.head_start[0] == 0 < result.head_start[1] == result.head_start[2]
    assert result.chances[0] == pytest.approx(0.2, abs=0.002)


def test_a_fair_start_can_always_be_finished():
    setup = make_setup({"start": 101, "chart": ALL_TWENTIES_CHART})
    for target_chance in (0.1, 0.5, 0.7, 0.9):
        assert changed(setup, head_start=fair_start(setup, 1, target_chance).head_start).chart


@pytest.mark.parametrize(
    "setup",
    [
        Setup(),
        Setup(sides=THREE_SIDES, first=1),
        Setup(sides=THREE_SIDES, best_of=3),
        Setup("archery", THREE_SIDES),
    ],
    ids=["two", "three", "best of 3", "archery"],
)
def test_an_even_start_levels_the_chances(setup):
    result = even_start(setup)
    assert max(result.chances) - min(result.chances) < 0.006
    assert min(result.head_start) == 0


@pytest.mark.parametrize(
    ("history", "fields"),
    [
        (
            build_match("34 34", start=54, head_start=[0, 42]),
            {"scores": [40, 12], "in_hand": 1, "turn_start": 54},
        ),
        (build_match("66", start=50, best_of=3), {"scores": [50, 50], "side": 1, "match_points": [1, 0]}),
        (
            build_match("22 34 34 12", double_in=True),
            {"scores": [275, 301], "side": 1, "in_hand": 2, "not_in": [1]},
        ),
        (build_match("11 12", game="clock"), {"scores": [2, 0], "in_hand": 1}),
        (
            build_match("34 34 34 66", game="archery"),
            {"scores": [15, 10], "side": 1, "in_hand": 2, "ends_to_go": 6},
        ),
        (
            build_match("1 34", game="archery", ends=1, wind=True),
            {"scores": [4, 0], "in_hand": 2, "windy": True},
        ),
        (build_match(game="archery", ends=1, wind=True, head_start=[3, 0]), {"scores": [3, 0]}),
        (
            build_match("66 66 66 11 11 11 34", game="archery", sets=True, head_start=[0, 2]),
            {"scores": [0, 7], "side": 1, "in_hand": 2, "match_points": [2, 0]},
        ),
    ],
)
def test_a_typed_position_has_the_chances_of_one_that_was_played(history, fields):
    opener = history.position.order[0] if history.setup.sets else history.setup.first
    setup = history.setup._replace(first=opener)
    assert fields.keys() <= {"scores", "side", "in_hand", *situation_keys(setup)}
    assert win_chances(position_at(setup, **fields)) == pytest.approx(
        win_chances(history.position), abs=1e-11
    )


@pytest.mark.parametrize(
    ("setup", "fields", "message"),
    [
        (Setup(), {"scores": [0, 12]}, "from 1 to 301, not 0"),
        (Setup(), {"scores": [40]}, "one value for each side"),
        (Setup(), {"scores": [40, 12], "in_hand": 4}, "from 1 to 3, not 4"),
        (Setup(), {"scores": [40, 12], "in_hand": 1, "turn_start": 30}, "from 40 to 301, not 30"),
        (Setup(best_of=3), {"scores": [40, 12], "match_points": [2, 0]}, "from 0 to 1, not 2"),
        (Setup("clock"), {"scores": [11, 0]}, "from 0 to 10, not 11"),
        (Setup("archery"), {"scores": [0, 0], "ends_to_go": 7}, "from 1 to 6, not 7"),
        (Setup("archery", sets=True), {"scores": [0, 0], "match_points": [5, 5]}, "No set is played"),
        (Setup("archery", sets=True), {"scores": [0, 0], "match_points": [1, 0]}, "No set is played"),
        (
            make_setup({"start": 101, "chart": ALL_TWENTIES_CHART}),
            {"scores": [101, 13]},
            "on 13 could never finish",
        ),
    ],
)
def test_an_impossible_position_is_rejected(setup, fields, message):
    with pytest.raises(InputError, match=message):
        position_at(setup, **fields)


def test_the_odds_reject_an_unvalidated_chart_that_cannot_finish():
    with pytest.raises(SetupError, match="never finish"):
        race_odds(Setup(chart=tuple((pair, 0) for pair in ROLLS_BY_PAIR)))


def test_the_mean_rolls_match_closed_forms():
    assert mean_rolls(Setup("clock", sides=THREE_SIDES[:1], best_of=3)) == pytest.approx(2 * 170.4, abs=1e-8)
    assert mean_rolls(Setup("archery", wind=True, bonus=True)) == pytest.approx(6 + 36 * 36 / 35)
    sets = sum(ending.sets * ending.chance for ending in shoot_odds(Setup("archery", sets=True)).set_endings)
    assert mean_rolls(Setup("archery", sets=True)) == pytest.approx(6 * sets)


def test_the_mean_rolls_of_a_race_agree_with_simulation():
    setup = Setup(start=30, double_out=True, best_of=3, head_start=(0, 15))
    lengths = [play_random_match(setup, seed, 10_000).cursor for seed in range(1000)]
    assert mean_rolls(setup) == pytest.approx(sum(lengths) / len(lengths), rel=0.05)


def test_the_standard_openings_need_no_work_once_the_build_has_filled_the_tables():
    create_cache_clearer()()
    precompute_standard_openings()
    for setup in (Setup(), Setup(start=501, first=1), Setup("clock"), Setup("archery", ends=12)):
        assert is_standard_setup(setup)
        assert sum(1 for _ in solve_chances(create_opening_position(setup))) <= 1
    assert not is_standard_setup(Setup(start=1001)) and not is_standard_setup(Setup(double_out=True))


def test_the_caches_stop_growing_however_many_charts_are_tried():
    rng = random.Random(1)

    def count_blocks_after_charts(count):
        for index in range(count):
            game, length = (("darts", {"start": 14}), ("archery", {"ends": 1}))[index % 2]
            chart = GAMES[game].CHART
            changes = {key: rng.choice(chart.scores[:11]) for key in rng.sample(list(chart.keys), 3)}
            setup = make_setup({"game": game, "chart": changes, **length})
            win_chances(create_opening_position(setup))
            win_chances(play_roll(create_opening_position(setup), (1, 2)).after)
        gc.collect()
        return sys.getallocatedblocks()

    warm_block_count = count_blocks_after_charts(400)
    assert count_blocks_after_charts(600) - warm_block_count < 2000


def test_the_survival_table_and_forward_passes_agree_on_many_head_starts(monkeypatch):
    setup = Setup(sides=THREE_SIDES, start=101, double_in=True, best_of=3, head_start=(0, 10, 30))
    from_table = race_odds(setup).match_wins
    create_cache_clearer()()
    monkeypatch.setattr("game.odds.race_chances._MAX_FORWARD_PASSES", 3)
    assert race_odds(setup).match_wins == pytest.approx(from_table, abs=1e-11)
