"""Bare totals in records, links, saves and CSV, and sheets of points as text."""

import json

import pytest
from hypothesis import given

from game.record.format import RecordError, read_record, to_record, write_record
from game.record.link import encode_link_fragment
from game.record.parser.source import AmbiguousInputError
from game.record.roll_text import parse_rolls
from game.rules.errors import InputError
from game.storage.saves import parse_save
from game.view.spreadsheet import format_sheet_csv
from sitebuild.steps import ROOT
from tests.record.urls import parse_fragment
from tests.rules.matches import build_match, histories, replace_with_totals, seeded

DATA_DIRECTORY = ROOT / "tests/data"
FIXTURE_ROLLS = [7, (4, 4), 11, 3, (2, 5), 10]


def get_rolls(history):
    return [throw.roll for throw in history.played]


def parse_points(text, **values):
    return get_rolls(parse_rolls(text, build_match(**values), is_points=True).history)


def test_only_a_record_with_a_played_total_is_format_2():
    history = build_match("34").extended([7])
    assert (to_record(history)["format"], to_record(history.with_cursor(1))["format"]) == (2, 1)
    assert json.loads(write_record(history))["rolls"] == [[3, 4], 7]


@pytest.mark.parametrize(("version", "roll"), [(1, 7), (2, True), (2, 7.0), (2, "7")])
def test_a_bare_value_must_be_an_integer_in_format_2(version, roll):
    with pytest.raises(RecordError, match="roll 1 must be"):
        read_record(json.dumps({"format": version, "setup": {"game": "darts"}, "rolls": [roll]}))


def test_the_format_2_fixtures_open():
    assert get_rolls(read_record((DATA_DIRECTORY / "format-2.json").read_text())) == FIXTURE_ROLLS
    link = parse_fragment((DATA_DIRECTORY / "format-2-link.txt").read_text().strip())
    assert [throw.roll for throw in link.played] == [*range(2, 13)]
    match = parse_save("id", (DATA_DIRECTORY / "format-2-autosave.json").read_text()).match
    assert (get_rolls(match.history), match.history.undone_roll) == (FIXTURE_ROLLS, 9)
    assert match.corrections[0].splice.rolls == (5,)


@seeded
@given(histories().map(replace_with_totals))
def test_totals_survive_a_record_and_a_link(history):
    assert read_record(write_record(history)) == history
    assert parse_fragment(encode_link_fragment(history)) == history


@seeded
@given(histories().filter(lambda history: history.cursor).map(replace_with_totals))
def test_totals_survive_the_exported_sheet(history):
    assert parse_rolls(format_sheet_csv(history), history.with_cursor(0)).history == history


def test_the_exported_sheet_tells_a_total_from_one_die():
    history = build_match(start=15).extended([5, (5,)])
    assert format_sheet_csv(history).splitlines()[1] == "1,Ann,total 5 | 5,5,5,,10,5,"


@pytest.mark.parametrize(
    "text", ["7", "34 7", "3 4 total 7", "34\ntotal 7\n25", "Dice,Left\n3+4 total 7,294"]
)
def test_ordinary_text_has_no_bare_totals(text):
    with pytest.raises(InputError):
        parse_rolls(text, build_match())


@pytest.mark.parametrize(
    "text",
    [
        "7 24 9 5 50 11 3 10 18",
        "7, 24, 9\r\n5, 50, 11\r\n\r\n3, 10, 18.",
        "\ufeffFriday darts\n7\n24\n9\n5\n50\n11\n3\n10\n18",
        "٧ ٢٤ ٩\n5.0 50.0 11.0\n(3 10 18)",
        "Ann: 7 24 9\nBo: 5 50 11\nAnn: 3 10 18",
        "Ann 7 24 9\nBo 5 50 11\nAnn 3 10 18",
        "Ann\n7 24 9\n3 10 18\nBo\n5 50 11",
        "Ann,Bo\n7,5\n24,50\n9,11\n3,\n10,\n18,",
        "Bo | Ann\n5 50 11 | 7 24 9\n- | 3 10 18",
        "Turn\tAnn\tBo\n1\t7 24 9\t5 50 11\n2\t3 10 18\t",
        "1. 7 24 9\n2. 5 50 11\n3. 3 10 18",
        "1 7 24 9\n2 5 50 11\n3 3 10 18",
        "Side,Dart 1,Dart 2,Dart 3,Points,Left\nAnn,7,24,9,40,261\nBo,5,50,11,66,235\nAnn,3,10,18,31,230",
    ],
)
def test_each_layout_of_points_gives_the_same_rolls(text):
    assert parse_points(text) == [7, (4, 4), 9, 5, (6, 6), 11, 3, 10, (3, 3)]


@pytest.mark.parametrize("text", ["M 7 10\n0 m 1", "Ann M 7 10\nBo 0 M 1"])
def test_a_miss_is_0_or_m(text):
    assert parse_points(text, game="archery") == [2, 9, 12, 2, 2, 3]


def test_points_are_faces_where_one_die_is_due():
    assert parse_points("9 5 2", start=20) == [9, (5,), (2,)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 24\n13", r"roll 3 \(line 2\): no roll of two dice scores 13"),
        ("3-4 6-6", "'3-4' is not a number of points"),
        ("7 -5", "'-5' is not a number of points"),
        ("7 " + "9" * 5000, "is not a number of points"),
        ("Ann: 7 24\nBo: 5 50 11", "Ann is next"),
        ("Friday darts", "no points here"),
        ("7 " * 50_001, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_points_are_refused_with_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_points(text)


@pytest.mark.parametrize("text", ["1 7 5 9\n2 3 3 3\n3 6 6 6", "7 5\n3 3 3\n6 6 6", "7 5\n3 4\n6 6"])
def test_ambiguous_points_are_never_guessed(text):
    with pytest.raises(AmbiguousInputError):
        parse_points(text, game="archery")
