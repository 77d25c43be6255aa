import json

import pytest
from hypothesis import given

from game.record.decoding import MAX_BYTES, decode_json
from game.record.format import NewerFormatError, read_record, write_record
from game.rules.errors import InputError
from sitebuild.steps import ROOT
from tests.rules.matches import build_match, histories, seeded

DATA = ROOT / "tests/data"


def build_record_json(**overrides):
    return json.dumps({"format": 1, "setup": {}, "rolls": [], **overrides})


@seeded
@given(histories())
def test_a_match_round_trips_through_a_file(history):
    assert read_record(decode_json(write_record(history).encode())) == history


def test_a_format_1_file_still_opens():
    history = read_record(decode_json((DATA / "format-1.json").read_bytes()))
    assert history.setup.sides == (("Ann", "李明"), ("Bo, Jr", "Zoë"))
    assert (history.cursor, history.position.scores, history.position.match_points) == (10, (3, 20), (0, 1))


def test_a_record_leaves_out_defaults_and_undone_rolls():
    assert json.loads(write_record(build_match("36 5 2", start=20).with_cursor(2))) == {
        "format": 1,
        "setup": {"game": "darts", "start": 20, "sides": [["Ann"], ["Bo"]], "first": 0},
        "rolls": [[3, 6], [5]],
    }


def test_a_byte_order_mark_other_keys_and_brackets_in_names_change_nothing():
    name = '\\"' + "[" * 38
    history = read_record(
        "\ufeff" + build_record_json(setup={"sides": [[name]]}, rolls=[[3, 4]], note={"by": "Ann"})
    )
    assert history == build_match("34", sides=[[name]])


def test_a_newer_format_is_detected_before_anything_else_is_checked():
    with pytest.raises(NewerFormatError, match="format 3"):
        read_record('{"format": 3, "moves": []}')


REFUSALS = {
    "is empty": " \n",
    "line 2, column 1: the record is not valid JSON": '{"format": 1,\n',
    "a record is an object": "[]",
    'no "format"': "{}",
    'no "rolls"': '{"format": 1, "setup": {}}',
    "format must be 1 or 2, not True": build_record_json(format=True),
    "format must be 1 or 2, not 0": build_record_json(format=0),
    "setup must be an object": build_record_json(setup=[]),
    "start must be .* not nan": build_record_json(setup={"start": float("nan")}),
    "rolls must be a list": build_record_json(rolls="34"),
    "roll 2 must be a list": build_record_json(rolls=[[3, 4], 7]),
    "roll 2: 7 is not a face": build_record_json(rolls=[[3, 4], [7, 1]]),
    r"roll 1: 3\.0 is not a face": build_record_json(rolls=[[3.0, 4]]),
    "gives 'rolls' twice": '{"format": 1, "setup": {}, "rolls": [[3, 4]], "rolls": []}',
    "more than 32 deep": "[" * 100_000,
    "number that is too long": '{"format": ' + "9" * 100_000 + "}",
    "at most 50,000 rolls": build_record_json(rolls=[[7]] * 50_001),
    "larger than the limit of 1 MB": '"' + "é" * (MAX_BYTES // 2) + '"',
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_bad_record_is_refused_with_its_cause(message):
    with pytest.raises(InputError, match=message):
        read_record(REFUSALS[message])
