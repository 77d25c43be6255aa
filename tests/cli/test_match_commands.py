import json
import os
import subprocess
import sys

import pytest

from game.cli.columns import measure_width
from game.cli.main import main, run_command
from game.record.format import read_record, write_record
from game.view.spreadsheet import format_sheet_csv
from sitebuild.steps import ROOT
from tests.rules.matches import build_match

CASES = json.loads((ROOT / "tests/data/cases.json").read_text(encoding="utf-8"))
SAVED_MATCH_PATH = "tests/data/format-1.json"


def run_game_command(*argv, stdin="", stdout=subprocess.PIPE, **environment):
    """Run with -S, which excludes installed packages, as on a fresh clone."""
    return subprocess.run(
        [sys.executable, "-S", "-m", "game", *argv],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        check=False,
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_replay_prints_each_recorded_position(case, tmp_path, capsys):
    path = tmp_path / "match.json"
    path.write_text(json.dumps(case["record"]))
    assert run_command(["replay", str(path), "--json"], "double-six") == 0
    output = json.loads(capsys.readouterr().out)
    for key, expected in case["expect"].items():
        assert output[key] == (pytest.approx(expected, rel=0, abs=1e-9) if key == "win_chance" else expected)


def test_score_prints_the_sheet_and_the_position():
    result = run_game_command("score", "darts", "--start", "20", "--sides", "Ann,Bo", stdin="3-6, 5, 2")
    assert result.stdout.decode().splitlines() == [
        "Darts from 20",
        "",
        "Turn  Side  Dice         Dart 1  Dart 2  Dart 3  Points  Left",
        "   1  Ann   3+6 | 5 | 2       9       5       2      16     4",
        "",
        "Side  Left  Win chance",
        "Ann      4         58%",
        "Bo      20         42%",
        "",
        "Bo to roll two dice.",
    ]


def test_score_takes_a_file_after_its_flags_and_its_json_opens_as_a_match(tmp_path):
    path = tmp_path / "rolls.csv"
    path.write_text("Die 1,Die 2\r\n6,6\r\n", encoding="utf-8-sig")
    output = run_game_command(
        "score", "darts", "--start", "50", "--first", "1", "--sides", "Ann,Bo", "--json", path
    ).stdout
    assert read_record(output.decode()) == build_match("66", start=50, first=1)
    assert run_game_command("replay", "-", stdin=output).stdout.decode().splitlines()[-1] == "Winner: Bo"


def test_score_reports_skipped_lines_and_reads_utf_16():
    stdin = "Friday\nAnn\tBo\n34\t12\n66\t44\n25\t51".encode("utf-16")
    result = run_game_command("score", "darts", "--sides", "Ann,Bo", "--json", stdin=stdin)
    assert json.loads(result.stdout)["scores"] == [237, 268]
    assert result.stderr.decode().splitlines() == ["double-six: Skipped line 1: 'Friday'"]


def test_the_csv_matches_the_page_export_in_any_terminal_encoding():
    expected = format_sheet_csv(read_record((ROOT / SAVED_MATCH_PATH).read_text(encoding="utf-8"))).encode()
    assert run_game_command("replay", SAVED_MATCH_PATH, "--csv", PYTHONIOENCODING="ascii").stdout == expected


def test_odds_takes_the_setup_flags():
    short, long = (run_game_command("odds", "archery", "--ends", ends, "--json") for ends in ("3", "12"))
    assert json.loads(short.stdout) != json.loads(long.stdout)


@pytest.mark.parametrize(
    ("argv", "stdin", "message"),
    [
        (["dance"], "", "replay, score or odds, not 'dance'"),
        (["replay"], "", "required: FILE"),
        (["replay", "no\nfile"], "", r"cannot read no\nfile"),
        (["replay", "tests"], "", "cannot read tests"),
        (["replay", "-", "--json", "--csv"], "", "not allowed with"),
        (["replay", "-"], "{", "line 1, column 2"),
        (["replay", "-"], b"{\xe9", "not UTF-8"),
        (["odds", "darts", "--sides", "3"], "", "--sides takes names"),
        (["score", "darts", "tests/data/format-1.json"], "", "use the replay command"),
        (["odds", "golf"], "", "game must be darts, clock or archery"),
        (["odds", "darts", "--wind"], "", "wind is not an option of darts"),
        (["odds", "darts", "--\x1b[2J"], "", r"unrecognized arguments: --\x1b[2J"),
        (["score", "darts", "--start", "lots"], "", "start must be a whole number"),
        (["score", "darts", "--start"], "", "--start: expected one argument"),
        (["score", "darts"], "34\n9", "roll 2 (line 2): '9' is not a face"),
        (["score", "darts"], "Ann 34\n66\n55", "'Ann 34' may be a roll or a title"),
        (
            ["score", "darts"],
            "34,12\n66,44\n25,51",
            "in throwing order, or in a column for each player or team",
        ),
        pytest.param(["score", "darts"], " " * 1_000_001, "limit of 1 MB", id="too large"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(argv, stdin, message):
    result = run_game_command(*argv, stdin=stdin)
    (line,) = result.stderr.decode().splitlines()
    assert (result.returncode, result.stdout) == (2, b"")
    assert message in line


def test_control_characters_in_names_are_escaped():
    record = write_record(build_match("34", sides=[["\x1b[2J\x9b\u202e\r\n", "Cy"]]))
    output = run_game_command("replay", "-", stdin=record).stdout.decode()
    assert r"\x1b[2J\x9b\u202e\r\n" in output
    assert all(line.isprintable() for line in output.split(os.linesep))


@pytest.mark.parametrize(
    ("name", "expected_width"),
    [("李明", 4), ("Zoe\u0308", 3), ("🎯", 2), ("👩🏽\u200d🚀", 2), ("❤\ufe0f", 2), ("שרה\u200e", 3)],
)
def test_the_display_width_of_a_name(name, expected_width):
    assert measure_width(name) == expected_width


def test_columns_line_up_beside_wide_names():
    lines = run_game_command("score", "archery", "--sides", "李明李明,Bo").stdout.decode().splitlines()
    assert lines[2:5] == [
        "Side      Total  Win chance",
        "李明李明      0         50%",
        "Bo            0         50%",
    ]


def test_a_terminal_without_utf_8_gets_question_marks():
    result = run_game_command("replay", SAVED_MATCH_PATH, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Ann & ??" in result.stdout


def test_a_closed_pipe_is_silent():
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    result = run_game_command("replay", SAVED_MATCH_PATH, stdout=write_descriptor)
    os.close(write_descriptor)
    assert (result.returncode, result.stderr) == (1, b"")


def test_no_command_prints_help():
    result = run_game_command()
    assert result.returncode == 0
    assert result.stdout.startswith(b"usage: python3 -m game COMMAND")


@pytest.mark.parametrize(
    ("argv", "serve_count"), [([], 1), (["--port", "8123"], 1), (["replay", str(ROOT / SAVED_MATCH_PATH)], 0)]
)
def test_the_installed_command_serves_unless_it_is_given_a_subcommand(argv, serve_count, monkeypatch):
    calls = []
    monkeypatch.setattr("game.cli.server.serve", lambda argv: calls.append(argv) or 0)
    monkeypatch.setattr("sys.argv", ["double-six", *argv])
    assert main() == 0
    assert calls == [argv] * serve_count


def test_score_reads_points_only_with_the_flag():
    refused = run_game_command("score", "darts", "--json", stdin="7 24 9")
    assert (refused.returncode, b"--points" in refused.stderr) == (2, True)
    output = json.loads(run_game_command("score", "darts", "--points", "--json", stdin="7 24 9").stdout)
    assert (output["format"], output["rolls"], output["scores"]) == (2, [7, [4, 4], 9], [261, 301])
