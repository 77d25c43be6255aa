"""The links that carry a round to the tablets (`handout`) and a result back (`handin`).

A code is `VERSION.DATA`, where DATA is compressed JSON in upper-case base 32, which a QR code stores
compactly. One part of a long code is `VERSION.NUMBER.COUNT.CHECKSUM.DATA`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import Any, Literal, NamedTuple
from zlib import crc32

from game.classroom.tournaments.tournament import MAX_ENTRANTS
from game.i18n import _, get_language
from game.match.state import Match, Mode
from game.record.decoding import check_size
from game.record.format import replay_record
from game.record.link import compress_json, create_damaged_link_error, decode_link_record, to_link_record
from game.rules.errors import InputError, SetupError
from game.rules.setup import make_setup
from game.screens.classroom.answer_codes import PackedAnswers, pack_answers, unpack_answers
from game.screens.classroom.fixture_matches import FixtureReference, parse_fixture_reference
from game.storage.database import hash_text
from game.storage.serialization import CorruptDataError, from_json, to_json

type LinkKey = Literal["handout", "handin"]

VERSION = "1"
# With the site's URL, a round's code is at most about 100 modules across, or 5.5 px each at 1280x720.
MAX_HANDOUT_LENGTH = 1050
MAX_LISTED_FIXTURES = 8  # beside each code of a split round
MAX_RESULT_LENGTH = 800  # about 90 modules, for a tablet held up to a webcam

_LINK = re.compile(r"\b(handout|handin)(?:=|%3D)([0-9a-z.]*)", re.IGNORECASE)
_PART = re.compile(r"([0-9]{1,3})\.([0-9]{1,3})\.([0-9A-F]{8})\.([A-Z2-7]+)")
_FIXTURE_KEY = re.compile(r"[0-9]{0,2}:-?[0-9]{1,3}(,-?[0-9]{1,3}){1,7}")


class HandoutFixture(NamedTuple):
    number: int
    reference: FixtureReference
    setup_values: Mapping[str, Any]  # has no "first" if a toss decides the opener
    mode: Mode


class CodePart(NamedTuple):
    number: int  # from 1
    part_count: int
    checksum: str  # of the whole code's data
    data: str


def build_link(base_url: str, key: LinkKey, code: str) -> str:
    """A round opens in the teacher's language, unless that is English only as the default."""
    language = get_language()
    has_language = key == "handout" and (language.is_chosen or language.code != "en")
    prefix = f"lang={language.code}&" if has_language else ""
    return f"{base_url}#{prefix}{key}={code}"


def find_codes(text: str) -> list[tuple[str, str]]:
    """Return the key and the code of each link in `text`."""
    check_size(text)
    return [(key.lower(), code) for key, code in _LINK.findall(text)]


def encode_handout(fixtures: Sequence[HandoutFixture]) -> str:
    """`fixtures` must belong to one tournament."""
    rows = [
        {
            "number": fixture.number,
            "key": fixture.reference.key,
            "withdrawn": sorted(set(_get_key_sides(fixture.reference.key)) - set(fixture.reference.sides)),
            "names": fixture.setup_values["sides"],
            "setup": {key: value for key, value in fixture.setup_values.items() if key != "sides"},
            "mode": _omit_defaults(fixture.mode, Mode()),
        }
        for fixture in fixtures
    ]
    return _encode([fixtures[0].reference.tournament, _to_columns(rows)])


def split_handout(fixtures: Sequence[HandoutFixture]) -> list[Sequence[HandoutFixture]]:
    """Return the fewest even groups whose codes fit MAX_HANDOUT_LENGTH, so that each pair scans only one."""
    for group_count in range(1, len(fixtures)):
        groups = _split_evenly(fixtures, group_count)
        if group_count > 1 and len(fixtures) > group_count * MAX_LISTED_FIXTURES:
            continue
        if all(len(encode_handout(group)) <= MAX_HANDOUT_LENGTH for group in groups):
            return groups
    return [[fixture] for fixture in fixtures]


@lru_cache(maxsize=4)
def decode_handout(code: str) -> tuple[HandoutFixture, ...]:
    data: Any = decode_link_record(_remove_version(code))
    try:
        tournament, columns = data
        rows = _to_rows(columns)
        if not 0 < len(rows) <= MAX_ENTRANTS:
            raise create_damaged_link_error()
        return tuple(_parse_handout_fixture(tournament, row) for row in rows)
    except SetupError:
        raise
    except CorruptDataError, LookupError, TypeError, ValueError:
        raise create_damaged_link_error() from None


def _parse_handout_fixture(tournament: object, row: Mapping[str, Any]) -> HandoutFixture:
    key, withdrawn = from_json(str, row["key"]), from_json(list[int], row["withdrawn"])
    sides = tuple(side for side in _get_key_sides(key) if side not in withdrawn)
    reference = FixtureReference(from_json(str, tournament), key, sides)
    values, mode = {**row["setup"], "sides": row["names"]}, from_json(Mode, row["mode"])
    _check_fixture(reference, len(make_setup(values).sides), mode)
    return HandoutFixture(from_json(int, row["number"]), reference, values, mode)


def encode_result(match: Match) -> str:
    """Encode the fixture, setup, rolls and first answers of `match`. The winner is found by replaying."""
    extra = {"fixture": match.fixture, "mode": _omit_defaults(match.mode, Mode())}
    extra |= _omit_defaults(pack_answers(match), PackedAnswers([], []))
    return _encode(to_link_record(match.history) | extra)


def decode_result(code: str) -> Match:
    """Return the finished match in `code`. Its ID is a hash of its fixture, rules and rolls."""
    record: Any = decode_link_record(_remove_version(code))
    history = replay_record(record)
    try:
        match = Match("", history, 0, from_json(Mode, record.get("mode")))
        match = match._replace(fixture=from_json(str, record.get("fixture")))
        packed_answers = from_json(PackedAnswers, to_json(PackedAnswers([], [])) | record)
    except CorruptDataError:
        raise create_damaged_link_error() from None
    reference = parse_fixture_reference(match)
    if reference is None or not match.is_over:
        raise create_damaged_link_error()
    _check_fixture(reference, len(history.setup.sides), match.mode)
    match = match._replace(answers=unpack_answers(packed_answers, match))
    rolls = to_link_record(match.history)["rolls"]
    return match._replace(id=hash_text(f"{match.fixture} {match.history.setup.without_names()} {rolls}"))


def split_result(code: str) -> list[str]:
    """Return `code` alone if it fits MAX_RESULT_LENGTH, and otherwise its parts."""
    if len(code) <= MAX_RESULT_LENGTH:
        return [code]
    data = _remove_version(code)
    chunks = _split_evenly(data, ceil(len(data) / MAX_RESULT_LENGTH))
    checksum = f"{crc32(data.encode()):08X}"
    return [f"{VERSION}.{number}.{len(chunks)}.{checksum}.{chunk}" for number, chunk in enumerate(chunks, 1)]


def parse_part(code: str) -> CodePart | None:
    """Return None if `code` is a whole code."""
    data = _remove_version(code)
    if "." not in data:
        return None
    found = _PART.fullmatch(data)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise create_damaged_link_error()
    return CodePart(int(found[1]), int(found[2]), found[3], found[4])


def join_parts(parts: Iterable[CodePart]) -> str:
    return f"{VERSION}.{''.join(part.data for part in sorted(parts))}"


def _encode(data: object) -> str:
    return f"{VERSION}.{compress_json(data)}"


def _remove_version(code: str) -> str:
    version, _separator, data = code.upper().partition(".")
    if version == VERSION:
        return data.rstrip(".")
    if version.isdecimal() and data:
        raise InputError(_("This code needs a newer version of Double Six. Reload the page."))
    raise create_damaged_link_error()


def _check_fixture(reference: FixtureReference, side_count: int, mode: Mode) -> None:
    if not (
        0 < len(reference.tournament) <= 64
        and reference.tournament.isprintable()
        and len(set(reference.sides)) == len(reference.sides) == side_count > 1
        and set(reference.sides) <= set(_get_key_sides(reference.key))
        and set(mode.computers) <= set(range(side_count))
    ):
        raise create_damaged_link_error()


def _get_key_sides(key: str) -> list[int]:
    if not _FIXTURE_KEY.fullmatch(key):
        raise create_damaged_link_error()
    return list(map(int, key.partition(":")[2].split(",")))


def _omit_defaults[T](record: T, default_record: T) -> dict[str, Any]:
    defaults = to_json(default_record)
    return {key: value for key, value in to_json(record).items() if value != defaults[key]}


def _split_evenly[T](items: Sequence[T], group_count: int) -> list[Sequence[T]]:
    bounds = (len(items) * index // group_count for index in range(group_count + 1))
    return [items[start:stop] for start, stop in pairwise(bounds)]


def _to_columns(rows: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Transpose `rows`, because similar values compress better when they are adjacent."""
    return {key: [row[key] for row in rows] for key in rows[0]}


def _to_rows(data: object) -> list[dict[str, Any]]:
    columns = from_json(dict[str, list[Any]], data)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
