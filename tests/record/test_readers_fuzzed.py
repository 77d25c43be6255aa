"""Whatever a reader is given, it returns a valid result or refuses in one short, printable line."""

import json
import zlib
from base64 import b32encode
from random import Random

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from game.app.model import Environment
from game.app.new_match import create_match
from game.app.url_parameters import UrlParameters
from game.record.decoding import MAX_BYTES, decode_json
from game.record.format import read_record, write_record
from game.record.history import History
from game.record.link import decode_link_record, encode_link_fragment, to_link_record
from game.record.roll_text import parse_rolls
from game.rules.errors import InputError
from game.rules.setup import Setup, make_setup
from game.screens.classroom.codes import (
    decode_handout,
    decode_result,
    encode_result,
    find_codes,
    join_parts,
    parse_part,
)
from game.view.spreadsheet import format_sheet_csv
from tests.classroom.parsing import parse_class_list
from tests.record.urls import parse_fragment
from tests.rules.matches import build_match, seeded
from tests.support.sample_pages import build_result_part_links, create_sums_tablet_page

SAMPLE = build_match("36 6 6 36 6 5 5", start=20, double_out=True, best_of=3)
TOTALS_SAMPLE = build_match(start=30).extended([7, 11, (5,), (2, 2), 3])
TABLET_MATCH = create_sums_tablet_page().match
HANDOUT_CODE, RESULT_CODE = TABLET_MATCH.handout, encode_result(TABLET_MATCH)
ENVIRONMENT = Environment(Random(0), 0)
fuzz_settings = settings(seeded, max_examples=300)


def read_class_list(text):
    names = parse_class_list(text)
    assert len(set(names)) == len(names)
    return History(make_setup({"sides": [names[:40] or ["Nobody"]]}))


def read_query(text):
    url = UrlParameters(text)
    url.validate()
    return create_match(url.setup_values, url.mode, ENVIRONMENT).history


def read_points(text, **values):
    return parse_rolls(text, build_match(**values), is_points=True).history


def read_handout(code):
    *_others, fixture = decode_handout(code)
    return create_match(fixture.setup_values, fixture.mode, ENVIRONMENT).history


def read_result_parts(text):
    codes = [code for _key, code in find_codes(text)]
    parts = list(filter(None, map(parse_part, codes)))
    return decode_result(join_parts(parts)).history


def compress_text(text):
    """Corrupt text that is compressed afterwards passes the checksum, and so reaches the validation."""
    return b32encode(zlib.compress(text.encode(errors="surrogatepass"))).decode()


def decompress_code(code):
    return json.dumps(decode_link_record(code.removeprefix("1.")), separators=(",", ":"))


READERS = {
    "record": (read_record, write_record(SAMPLE)),
    "link": (
        lambda text: parse_fragment("match=" + text),
        encode_link_fragment(SAMPLE).removeprefix("match="),
    ),
    "query": (read_query, "game=darts&start=20&sides=A%2BB,C&double_out=1"),
    "query with levels": (read_query, "view=try&sides=A%2BB,C&work_it_out=add%2Bscore,0&computers=1"),
    "record of totals": (read_record, write_record(TOTALS_SAMPLE)),
    "link of totals": (
        lambda text: parse_fragment("match=" + compress_text(text)),
        json.dumps(to_link_record(TOTALS_SAMPLE)),
    ),
    "CSV of totals": (
        lambda text: parse_rolls(text, build_match(start=30)).history,
        format_sheet_csv(TOTALS_SAMPLE),
    ),
    "points": (read_points, "Darts\n7 24 9\n5 50 11"),
    "points by name": (lambda text: read_points(text, game="archery"), "Ann: M 7 10\nBo: 0 9 1"),
    "points in columns": (read_points, "Turn\tAnn\tBo\n1\t7 24 9\t5 50 11\n2\t3 10 18\t"),
    "handout code": (read_handout, HANDOUT_CODE),
    "handout data": (lambda text: read_handout("1." + compress_text(text)), decompress_code(HANDOUT_CODE)),
    "result code": (lambda text: decode_result(text).history, RESULT_CODE),
    "result data": (
        lambda text: decode_result("1." + compress_text(text)).history,
        decompress_code(RESULT_CODE),
    ),
    "result parts": (read_result_parts, " ".join(build_result_part_links())),
    "rolls": (
        lambda text: parse_rolls(text, build_match(), ["order"]).history,
        "Darts\n(3,6) 1-2, 12\n⚀⚁;3 4 5 6",
    ),
    "rolls side by side": (
        lambda text: parse_rolls(text, build_match(game="archery", wind=True)).history,
        "End  Ann  Bo\n1  2  34 34 34  33 33 33\n2  1  66 66 66  11 11 11\nTotal 42 12",
    ),
    "rolls in blocks": (
        lambda text: parse_rolls(text, build_match()).history,
        "Ann\nTurn;Dart 1;Dart 2;Dart 3;Left\n1;34;66;25;237\nBo\n12 44",
    ),
    "rolls by name": (
        lambda text: parse_rolls(text, History(SAMPLE.setup)).history,
        format_sheet_csv(SAMPLE),
    ),
    "rolls in columns": (
        lambda text: parse_rolls(text, build_match()).history,
        'Turn,Die 1,Die 2\n1,"3",4\n2,6,6',
    ),
    "class list": (read_class_list, 'Class 4\nNo,First name,Surname\n1,Ann,"Lee, Jr"\n2,Bo,Diaz'),
}
fragments = st.text(max_size=3) | st.sampled_from(
    [*'1267²٣⚀,;-+|.()[]{}"\\%&= \t\r\n\0\x1b\ud800', "Name", "Ann", "Bo", "Dice", "  ", ":", "1. ", ""]
)
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 12)
    | st.floats()
    | st.sampled_from(["archery", "ag", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(Setup._fields), inner, max_size=3)
    ),
    max_leaves=8,
)


def assert_valid_or_refused(read, text):
    try:
        history = read(text)
    except InputError as error:
        assert str(error).isprintable()
        assert 10 < len(str(error)) < 250
    else:
        assert read_record(decode_json(write_record(history).encode())) == history


@fuzz_settings
@given(st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 3), fragments), min_size=1, max_size=4))
def test_a_corrupted_sample(edits):
    for name, (read, text) in READERS.items():
        for index, length, replacement in edits:
            index %= len(text) + 1
            text = text[:index] + replacement + text[index + length :]
        note(f"{name}: {text!r}")
        assert_valid_or_refused(read, text)


@fuzz_settings
@given(st.lists(fragments, max_size=25).map("".join))
def test_noise(text):
    for read, _ in READERS.values():
        assert_valid_or_refused(read, text)


@fuzz_settings
@given(st.sampled_from([1, 2]), st.sampled_from(["format", "setup", "rolls"]), json_values)
def test_any_json_in_a_record_or_a_link(version, key, value):
    text = json.dumps({"format": version, "setup": {}, "rolls": [], key: value})
    assert_valid_or_refused(read_record, text)
    assert_valid_or_refused(parse_fragment, "match=" + compress_text(text))


@pytest.mark.parametrize("reader", READERS)
def test_the_sample_is_read_unless_it_is_past_the_size_limit(reader):
    read, text = READERS[reader]
    assert isinstance(read(text), History)
    with pytest.raises(InputError, match=r"limit of 1 MB|too much"):
        read(text + " " * MAX_BYTES)
