"""Times the odds against icepool, and the live chances by themselves: python -m tests.bench.odds

Each run of `game.odds` starts with cold caches, and each run of icepool with new dice. The runs are
interleaved, so that both see the same load, and their results must agree.
"""

import platform
import sys
from functools import partial
from itertools import zip_longest
from statistics import median
from time import process_time

import icepool

from game.app.forecast import Forecast
from game.odds.fair_start import fair_start
from game.odds.live import opening_chances, solve_chances, win_chances
from game.odds.race_odds import mean_turns, race_odds, turns_to_finish
from game.odds.shoot_odds import match_total
from game.odds.slices import run_to_completion
from game.record.history import History
from game.rules.match import create_opening_position
from game.rules.setup import Setup, make_setup
from game.screens.odds.sections import solve_setup
from tests.odds import reference
from tests.odds.caches import create_cache_clearer
from tests.rules.matches import play_random_match

REQUIRED_RATIO = 32
EIGHT_SIDES = tuple((name,) for name in "ABCDEFGH")
HEAVIEST_SETUP = {
    "sides": [[name] for name in "ABCDEFGH"],
    "start": 1001,
    "double_in": True,
    "double_out": True,
    "best_of": 5,
    "head_start": list(range(0, 80, 10)),
}
CUSTOM_CHART, REFERENCE_CHART = (("1-1", 0), ("6-6", 25)), {(1, 1): 0, (6, 6): 25}
AFTER_ONE_ARROW = History(Setup("archery")).extended([(4, 5)]).position


def compute_turn_chances(start, **rules):
    turns = turns_to_finish(Setup(start=start, **rules))
    return [ways / turns.denominator for ways in turns.ways]


def compute_total_chances():
    total = match_total(Setup("archery"))
    return [ways / total.denominator for ways in total.ways]


def compute_reference_total_chances():
    total = 18 @ reference.build_arrow_die()
    denominator = total.denominator()
    return [ways / denominator for ways in total.quantities()]


# (name, run count, game.odds function, icepool function); each function returns a list of chances.
TASKS = (
    (
        "turns to finish 301",
        5,
        lambda: compute_turn_chances(301),
        lambda: reference.compute_finishing_chances(reference.build_darts_transition(), 301),
    ),
    (
        "turns to finish 501",
        5,
        lambda: compute_turn_chances(501),
        lambda: reference.compute_finishing_chances(reference.build_darts_transition(), 501),
    ),
    (
        "the opener's chance in 301",
        5,
        lambda: win_chances(create_opening_position(Setup()))[:1],
        lambda: [reference.compute_opener_chance(reference.build_darts_transition(), 301)],
    ),
    ("the 18-arrow total", 41, compute_total_chances, compute_reference_total_chances),
    (
        "an archery win chance",
        41,
        lambda: win_chances(AFTER_ONE_ARROW)[:1],
        lambda: [float(reference.compute_archer_chance(7, 17, 18))],
    ),
    (
        "turns to finish 301, own chart, double in",
        5,
        lambda: compute_turn_chances(301, double_in=True, chart=CUSTOM_CHART),
        lambda: reference.compute_finishing_chances(
            reference.build_darts_transition(chart=REFERENCE_CHART), reference.NOT_IN_OFFSET + 301
        ),
    ),
    (
        "the chance of a head start of 100 in 301",
        5,
        lambda: win_chances(create_opening_position(Setup(head_start=(100, 0))))[:1],
        lambda: [reference.compute_unequal_start_chance(reference.build_darts_transition(), 201, 301)],
    ),
)
LIVE_SETUPS = {
    "301": Setup(),
    "501, double out, best of 9": Setup(start=501, double_out=True, best_of=9),
    "clock, best of 5": Setup("clock", best_of=5),
    "archery": Setup("archery"),
    "sets, wind, bonus": Setup("archery", sets=True, wind=True, bonus=True),
    "24 ends, wind, bonus": Setup("archery", ends=24, wind=True, bonus=True),
    "8 sides, 1001, double out, best of 5": Setup(sides=EIGHT_SIDES, start=1001, double_out=True, best_of=5),
    "8 sides, 24 ends, wind, bonus": Setup("archery", EIGHT_SIDES, ends=24, wind=True, bonus=True),
}


def time_call(function, *args):
    start = process_time()
    result = function(*args)
    return (process_time() - start) * 1000, result


def benchmark_against_icepool(clear_caches):
    """Print a row for each of TASKS, and return the lowest speed ratio."""
    print(f"{'Caches cold, median ms':<44}{'ours':>10}{'icepool':>10}{'ratio':>10}")
    ratios = []
    for name, run_count, compute, compute_reference in TASKS:
        durations = []
        for _ in range(run_count):
            clear_caches()
            (duration, actual), (reference_duration, expected) = (
                time_call(compute),
                time_call(compute_reference),
            )
            if (
                max(
                    abs(chance - expected_chance)
                    for chance, expected_chance in zip_longest(actual, expected, fillvalue=0)
                )
                > 1e-9
            ):
                sys.exit(f"{name}: the answers differ")
            durations.append((duration, reference_duration))
        duration, reference_duration = map(median, zip(*durations, strict=True))
        ratios.append(reference_duration / duration)
        print(f"{name:<44}{duration:>10.2f}{reference_duration:>10.2f}{ratios[-1]:>9.0f}x")
    return min(ratios)


def benchmark_live_chances(clear_caches):
    print(f"\n{'Live chances, ms':<44}{'cold':>10}{'p99 slice':>10}{'warm mean':>10}")
    for name, setup in LIVE_SETUPS.items():
        clear_caches()
        positions = [throw.before for throw in play_random_match(setup, seed=1, max_rolls=5000).throws]
        task, slice_durations, is_done = solve_chances(positions[2]), [], False
        while not is_done:
            duration, is_done = time_call(next, task, True)
            slice_durations.append(duration)
        sample = positions[:: 1 + len(positions) // 100]
        for _ in range(2):
            warm_ms, _ = time_call(list, map(win_chances, sample))
        p99_ms = sorted(slice_durations)[len(slice_durations) * 99 // 100]
        print(f"{name:<44}{sum(slice_durations):>10.2f}{p99_ms:>10.2f}{warm_ms / len(sample):>10.2f}")


def compute_graph(history):
    forecast = Forecast()
    forecast.set_history(history)
    while not forecast.is_complete:
        forecast.run_slice()


def benchmark_queries(clear_caches):
    custom_chart = {"chart": {"6-6": 25}}
    queries = {
        "a chart checked, and its mean turns": lambda: mean_turns(make_setup(custom_chart)),
        "every figure for that chart": lambda: race_odds(make_setup(custom_chart)),
        "a head start's chance": lambda: opening_chances(Setup(head_start=(100, 0)), toss=True),
        "a fair start in 301": lambda: fair_start(Setup(), 0, 2 / 3, toss=True),
        "the same with double out": lambda: fair_start(Setup(double_out=True), 0, 2 / 3, toss=True),
        "the heaviest odds screen": lambda: run_to_completion(solve_setup(make_setup(HEAVIEST_SETUP))),
    }
    for name, setup in list(LIVE_SETUPS.items())[-2:]:
        queries[f"graph: {name}"] = partial(compute_graph, play_random_match(setup, seed=1, max_rolls=50_000))
    print(f"\n{'Questions, caches cold, median ms':<44}")
    for name, function in queries.items():
        durations = []
        for _ in range(3):
            clear_caches()
            durations.append(time_call(function)[0])
        print(f"{name:<44}{median(durations):>10.2f}")


def main():
    print(f"CPU time on Python {platform.python_version()}, icepool {icepool.__version__}\n")
    clear_caches = create_cache_clearer()
    min_ratio = benchmark_against_icepool(clear_caches)
    benchmark_live_chances(clear_caches)
    benchmark_queries(clear_caches)
    if min_ratio < REQUIRED_RATIO:
        sys.exit(f"A task is less than {REQUIRED_RATIO} times as fast as icepool.")


if __name__ == "__main__":
    main()
