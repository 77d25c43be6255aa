import re
import zlib
from base64 import b32encode

import pytest
from hypothesis import given

from game.record.format import NewerFormatError
from game.record.link import encode_link_fragment
from game.rules.errors import InputError
from game.rules.setup import Setup
from sitebuild.steps import ROOT
from tests.record.urls import parse_fragment
from tests.rules.matches import build_match, histories, play_random_match, seeded

DATA = ROOT / "tests/data"
HISTORY = build_match("34 66 25 11")
FRAGMENT = encode_link_fragment(HISTORY)


def encode_fragment(data):
    return "match=" + b32encode(zlib.compress(data)).decode()


@seeded
@given(histories())
def test_a_match_round_trips_through_a_link_of_letters_and_digits(history):
    fragment = encode_link_fragment(history)
    assert re.fullmatch("match=[a-z2-7]+", fragment)
    assert parse_fragment(fragment) == history


def test_a_format_1_link_still_opens():
    history = parse_fragment((DATA / "format-1-link.txt").read_text(encoding="utf-8"))
    assert history.setup.sides == (("Ann", "李明"), ("Bo, Jr", "Zoë"))
    assert (history.cursor, history.position.scores, history.position.match_points) == (10, (3, 20), (0, 1))


def test_a_whole_game_of_301_fits_a_short_message():
    assert len(encode_link_fragment(play_random_match(Setup(), 1, 1000))) < 300


@pytest.mark.parametrize("copied", [f"#{FRAGMENT}", f"{FRAGMENT}).", FRAGMENT.replace("=", "%3D")])
def test_a_link_survives_being_copied(copied):
    assert parse_fragment(copied) == HISTORY


@pytest.mark.parametrize("fragment", ["", "#", "#rules", "matches"])
def test_other_fragments_are_not_links(fragment):
    assert parse_fragment(fragment) is None


def test_a_link_cut_at_any_point_is_refused():
    for length in range(len("match="), len(FRAGMENT)):
        with pytest.raises(InputError, match="cut short"):
            parse_fragment(FRAGMENT[:length])


def test_a_changed_letter_never_gives_another_match():
    for index in range(len("match="), len(FRAGMENT)):
        try:
            opened = parse_fragment(FRAGMENT[:index] + "q" + FRAGMENT[index + 1 :])
        except InputError:
            continue
        assert opened == HISTORY


def test_a_small_link_cannot_decompress_past_the_limit():
    with pytest.raises(InputError, match="larger than the limit"):
        parse_fragment(encode_fragment(b" " * 5_000_000))


def test_a_link_from_a_newer_version_says_so():
    with pytest.raises(NewerFormatError):
        parse_fragment(encode_fragment(b'{"format": 3, "rolls": "??"}'))
