"""Time and memory of every reader and command: on a short match, a long one, and ten times the long one.

Run with `python3 -m tests.bench.readers`. Times are processor time, the best of several runs.
"""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from game.cli.columns import format_table
from game.record.changes import find_changes
from game.record.correction import create_correction_draft
from game.record.decoding import MAX_BYTES
from game.record.format import read_record, write_record
from game.record.history import History
from game.record.link import encode_link_fragment
from game.record.roll_text import parse_rolls
from game.record.sheet import group_turns
from game.record.statistics import compute_member_statistics
from game.rules.dice import TWO_DICE, format_roll
from game.rules.errors import InputError
from game.rules.setup import make_setup
from game.view.spreadsheet import format_sheet_csv
from sitebuild.steps import ROOT
from tests.classroom.parsing import parse_class_list
from tests.record.urls import parse_fragment, parse_query

# A game of 301; round the clock for eight sides, best of 5; and ten times that, which is the limit.
SIZES = (80, 5_000, 50_000)
SIDES = [[f"Player {side}{member}" for member in "abc"] for side in range(8)]
EMPTY_HISTORY = History(make_setup({"game": "clock", "sides": SIDES}))
TEXT_READERS = {
    "record": read_record,
    "link": lambda text: parse_fragment("match=" + text),
    "query": lambda text: make_setup(parse_query("sides=" + text)),
    "rolls": partial(parse_rolls, history=EMPTY_HISTORY),
    "class list": parse_class_list,
}
FILLERS = (
    "a",
    "1",
    "1 ",
    "3-4\n",
    "a ",
    "a\n",
    ",",
    " ",
    "\n",
    "(",
    '"',
    "\\",
    "a1,",
    "⚀",
    "٣",
    "die,",
    "-",
    "%41",
)


def build_long_match(roll_count):
    """No 6-6, so that nobody finishes."""
    return EMPTY_HISTORY.extended(Random(roll_count).choices(TWO_DICE[:-1], k=roll_count))


def format_rolls(history):
    return "\n".join(format_roll(throw.roll) for throw in history.throws)


def measure_milliseconds(callback, run_count=3):
    def run_once():
        start = time.process_time()
        with suppress(InputError):
            callback()
        return time.process_time() - start

    return 1000 * min(run_once() for _ in range(run_count))


def measure_peak_megabytes(callback):
    tracemalloc.start()
    callback()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def build_jobs(history):
    return {
        "read a record": partial(read_record, write_record(history)),
        "write a record": partial(write_record, history),
        "read a link": partial(parse_fragment, encode_link_fragment(history)),
        "write a link": partial(encode_link_fragment, history),
        "read typed rolls": partial(parse_rolls, format_rolls(history), EMPTY_HISTORY),
        "correct the first roll": lambda: find_changes(
            create_correction_draft(history, 0).replace_roll((1, 3))
        ),
        "the last rounds": partial(group_turns, history, history.cursor - 30),
        "statistics by member": partial(compute_member_statistics, history),
        "export CSV": partial(format_sheet_csv, history),
    }


def build_growth_table(matches):
    rows = [["", *(f"{size:,} rolls, ms" for size in SIZES), "Time grows", "Peak, MB", "Memory grows"]]
    by_size = [build_jobs(history) for history in matches]
    for name in by_size[0]:
        times = [measure_milliseconds(size[name]) for size in by_size]
        long, longer = (measure_peak_megabytes(size[name]) for size in by_size[1:])
        growth = [f"{times[2] / times[1]:.1f}x", f"{longer:.1f}", f"{longer / long:.1f}x"]
        rows.append([name, *(f"{duration:.2f}" for duration in times), *growth])
    return rows


def build_worst_case_table():
    """Time each reader on its slowest input among texts that repeat one of FILLERS."""
    rows = [["", "Slowest filler", "100 KB, ms", "1 MB, ms", "Past the limit, ms"]]
    for name, read in TEXT_READERS.items():

        def time_reader(filler, size, read=read):
            return measure_milliseconds(partial(read, filler * (size // len(filler.encode()))), run_count=1)

        full, filler = max((time_reader(filler, MAX_BYTES - 10), filler) for filler in FILLERS)
        times = (time_reader(filler, MAX_BYTES // 10), full, time_reader(filler, 10 * MAX_BYTES))
        rows.append([name, repr(filler), *(f"{duration:.2f}" for duration in times)])
    return rows


def time_command(*argv):
    def run_once():
        process = subprocess.Popen([sys.executable, *argv], cwd=ROOT, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0, argv
        return usage.ru_utime + usage.ru_stime

    return f"{1000 * min(run_once() for _ in range(3)):.0f}"


def build_command_table(matches):
    rows = [["Command", "ms"], ["python3 doing nothing", time_command("-c", "")]]
    sides = ",".join(map("+".join, SIDES))
    with tempfile.TemporaryDirectory() as directory:
        record_path, rolls_path = Path(directory, "match.json"), Path(directory, "rolls.txt")
        for history in matches:
            record_path.write_text(write_record(history))
            rolls_path.write_text(format_rolls(history))
            for name, argv in {
                "replay": ["replay", record_path],
                "replay --json": ["replay", record_path, "--json"],
                "replay --csv": ["replay", record_path, "--csv"],
                "score": ["score", "clock", "--sides", sides, rolls_path],
            }.items():
                rows.append([f"{name}, {history.cursor:,} rolls", time_command("-m", "game", *argv)])
    for setup in (
        "darts",
        "clock",
        "archery",
        "darts --start 1001 --double-out",
        "archery --ends 24 --wind --bonus",
    ):
        rows.append([f"odds {setup}", time_command("-m", "game", "odds", *setup.split())])
    return rows


def main():
    matches = [build_long_match(size) for size in SIZES]
    for build_table in (
        partial(build_growth_table, matches),
        build_worst_case_table,
        partial(build_command_table, matches),
    ):
        print(format_table(build_table()), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
