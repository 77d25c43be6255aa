import itertools
import subprocess
import sys

import pytest
from hypothesis import given

from game.odds.live import solve_chances, win_chances
from game.record.format import replay_record
from game.rules.dice import get_possible_rolls
from game.rules.games import get_landings
from game.rules.match import create_opening_position, play_roll
from game.rules.setup import Setup
from sitebuild.steps import ROOT
from tests.odds.caches import create_cache_clearer
from tests.record.urls import build_setup_query
from tests.rules.matches import build_match, histories, play_random_match, seeded
from tests.rules.test_recorded_positions import CASES

CUSTOM_DARTS_CHART = (("1-1", 0), ("1-2", 60), ("3-4", 0), ("6-6", 25))
CUSTOM_ARCHERY_CHARTS = (
    tuple((str(total), 10 if total == 7 else 0) for total in range(2, 13)),  # gaps, and a bonus for a miss
    tuple((str(total), 1 if total == 12 else 6 + total % 2) for total in range(2, 13)),  # no arrow can miss
)


def create_sides(count):
    return tuple((f"Side {side}",) for side in range(count))


def iter_setup_variants():
    booleans = (False, True)
    for count, best_of in itertools.product((2, 3), (1, 3)):
        yield Setup("clock", create_sides(count), first=1, best_of=best_of)
        for double_out in booleans:
            yield Setup(
                "darts", create_sides(count), first=1, start=61, double_out=double_out, best_of=best_of
            )
    for wind, bonus, trailing in itertools.product(booleans, repeat=3):
        options = {"wind": wind, "bonus": bonus, "trailing_first": trailing}
        yield Setup("archery", sets=True, **options)
        for count in (2, 3):
            yield Setup("archery", create_sides(count), ends=2, **options)
    for double_in, double_out in itertools.product(booleans, repeat=2):
        options = {"double_in": double_in, "double_out": double_out, "best_of": 3}
        yield Setup(
            "darts", create_sides(3), start=80, head_start=(0, 70, 25), chart=CUSTOM_DARTS_CHART, **options
        )
    yield Setup("clock", head_start=(10, 4), best_of=3)
    for wind, bonus, chart in itertools.product(booleans, booleans, CUSTOM_ARCHERY_CHARTS):
        yield Setup("archery", sets=True, wind=wind, bonus=bonus, chart=chart, head_start=(0, 4))
        yield Setup(
            "archery", create_sides(3), ends=2, wind=wind, bonus=bonus, chart=chart, head_start=(5, 0, 9)
        )
    yield Setup(start=501, double_out=True, best_of=9)
    yield Setup("archery", ends=24, wind=True, bonus=True)


def format_setup_id(setup):
    return f"{len(setup.sides)} sides " + build_setup_query(
        setup._replace(sides=Setup().sides), include_names=False
    )


def check_against_next_roll(position):
    chances = win_chances(position)
    assert sum(chances) == pytest.approx(1, abs=1e-10)
    if position.winner is None:
        chances_by_roll = [
            win_chances(play_roll(position, roll).after) for roll in get_possible_rolls(position.due)
        ]
        for chance, next_chances in zip(chances, zip(*chances_by_roll, strict=True), strict=True):
            assert chance == pytest.approx(sum(next_chances) / len(chances_by_roll), abs=1e-10)
            assert (chance == 0) == (max(next_chances) == 0)
            assert (chance == 1) == (min(next_chances) == 1)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_recorded_chances(case):
    position = replay_record(case["record"]).position
    assert win_chances(position) == pytest.approx(case["expect"]["win_chance"], abs=1e-11)


@pytest.mark.parametrize("is_biased", [False, True])
@pytest.mark.parametrize("setup", list(iter_setup_variants()), ids=format_setup_id)
def test_a_chance_is_the_mean_of_those_after_each_roll_throughout_a_match(setup, is_biased):
    throws = play_random_match(setup, seed=1, max_rolls=400, is_biased=is_biased).throws
    for throw in throws[:3] + throws[:: 1 + len(throws) // 10] + throws[-4:]:
        check_against_next_roll(throw.before)


@seeded
@given(histories())
def test_a_chance_is_the_mean_of_those_after_each_roll_in_any_setup(history):
    check_against_next_roll(history.with_cursor(history.cursor - 1).position)


@pytest.mark.parametrize(
    "setup",
    [
        Setup("darts", create_sides(8), start=1001, double_out=True, best_of=5),
        Setup("archery", create_sides(8), ends=24, wind=True, bonus=True),
    ],
    ids=format_setup_id,
)
def test_the_largest_setups(setup):
    check_against_next_roll(play_random_match(setup, seed=2, max_rolls=40).position)


def wins_with_best_case_rolls(position, side):
    chart = get_landings(position.setup)
    while position.winner is None and side in position.order:
        scores = position.end_scores if position.setup.sets or position.shoot_off else position.scores
        best_rival = max((score for rival, score in enumerate(scores) if rival != side), default=0)
        rolls = sorted(
            chart.keys() - {(6, 6)} if position.has_bonus else chart, key=lambda roll: chart[roll].points
        )
        if position.awaits_wind:
            roll = (6,)
        elif position.side != side:
            roll = rolls[0]
        elif position.has_bonus and play_roll(position, (6, 6)).points and scores[side] < best_rival + 120:
            roll = (6, 6)
        else:
            roll = rolls[-1]
        position = play_roll(position, roll).after
    return position.winner == side


@seeded
@given(histories(["archery"]))
def test_an_archer_has_a_chance_exactly_when_some_rolls_would_win(history):
    for throw in history.throws[-6:]:
        for side, chance in enumerate(win_chances(throw.before)):
            assert (chance > 0) == wins_with_best_case_rolls(throw.before, side)


def test_an_archery_win_can_be_certain_before_the_last_arrow():
    position = build_match("66 66 66 11", game="archery", ends=1).position
    assert position.winner is None
    assert win_chances(position) == (1.0, 0.0)


def test_the_bonus_keeps_a_trailing_archers_chance_above_zero():
    ends = "56 56 56 11 11 11 11 11 11 56 56 56 " * 11 + "56 56 56 11 11 11 11 11"
    leader, trailer = win_chances(build_match(ends, game="archery", ends=24, bonus=True).position)
    assert 0 < trailer < 1e-12
    assert leader < 1


def test_a_race_is_never_certain_until_it_is_won():
    far_behind = create_opening_position(Setup(start=1001, best_of=9))._replace(
        states=(1, 1001), state_before_turn=1, turn_index=2, match_points=(4, 0)
    )
    assert all(0 < chance < 1 for chance in win_chances(far_behind))


@pytest.mark.parametrize(
    "setup",
    [
        Setup("darts", create_sides(3), start=77, best_of=5),
        Setup("archery", create_sides(3), ends=7, wind=True, bonus=True),
    ],
    ids=format_setup_id,
)
def test_repeatedly_abandoned_generators_keep_their_progress(setup):
    clear_caches = create_cache_clearer()
    clear_caches()
    position = play_random_match(setup, seed=3, max_rolls=5).position
    cold_slice_count = sum(1 for _ in solve_chances(position))
    expected = win_chances(position)
    warm_slice_count = sum(1 for _ in solve_chances(position))
    clear_caches()
    for _ in range(cold_slice_count):
        task = solve_chances(position)
        list(itertools.islice(task, warm_slice_count + 1))
        task.close()
    assert sum(1 for _ in solve_chances(position)) == warm_slice_count < cold_slice_count
    assert win_chances(position) == expected


def test_live_odds_do_not_import_fractions_or_decimal():
    code = "import sys, game.odds.live, game.odds.outlook; print(*sys.modules)"
    root = ROOT
    modules = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=root, text=True).split()
    assert "game.odds.survival" in modules
    assert not {"fractions", "decimal"} & set(modules)
