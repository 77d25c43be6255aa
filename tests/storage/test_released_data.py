"""Data written by commit 5a38bca, in which every stored field has a value other than its default."""

import json

import pytest

from game.app.loading import reopen_match
from game.screens.history.files import open_file
from game.screens.play.undo import redo_match_step, undo_match_step
from game.storage.document_types import LAST_SETUP, PLAN, POOLS, REGISTER, SAVED_CHARTS, TOURNAMENTS
from game.storage.saves import Save, serialize_save
from game.storage.serialization import to_json
from tests.support.fake_page import FakePage, FakeStorage
from tests.support.storage import DATA_DIRECTORY, get_player_records

RELEASE = DATA_DIRECTORY / "release-1.1"
DATABASE = json.loads((RELEASE / "database.json").read_text("utf-8"))
MATCH_IDS = [key.removeprefix("matches/save/") for key in DATABASE if key.startswith("matches/save/")]
DOCUMENT_TYPES = {
    "chart": SAVED_CHARTS,
    "class": REGISTER,
    "class-plan": PLAN,
    "lab": POOLS,
    "last-setup": LAST_SETUP,
    "tournament": TOURNAMENTS,
}


def open_database(local_storage=()):
    storage = FakeStorage(local_storage)
    storage.update(DATABASE)
    return FakePage(storage=storage)


def restore_backup():
    return FakePage().dispatch(open_file((RELEASE / "backup.jsonl").read_bytes()))


def assert_contains(actual, expected):
    """`actual` may have keys that a later release added."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_contains(actual[key], value)
    elif isinstance(expected, list):
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_contains(actual_item, expected_item)
    else:
        assert actual == expected


@pytest.fixture(params=[open_database, restore_backup])
def page(request):
    return request.param()


def test_every_document_value_is_read(page):
    keys = [key for key in DATABASE if key.startswith("document/")]
    assert len(keys) == 7
    for key in keys:
        _, type_name, name = key.split("/")
        document = page.model.documents.get(DOCUMENT_TYPES[type_name], name)
        assert_contains(to_json(document), json.loads(DATABASE[key]))


@pytest.mark.parametrize("match_id", MATCH_IDS)
def test_every_match_value_is_read(page, match_id):
    page.dispatch(reopen_match(match_id))
    expected = json.loads(DATABASE[f"matches/save/{match_id}"])
    # Corrections are checked by applying them, and is_repeat by the tallies.
    del expected["match"]["corrections"], expected["match"]["undone_corrections"]
    del expected["summary"]["is_repeat"]
    assert_contains(json.loads(serialize_save(Save(page.match, page.model.entry))), expected)


def test_stored_corrections_can_be_undone_and_redone(page):
    page.dispatch(reopen_match("darts"))
    answers = page.match.answers
    assert page.dispatch(undo_match_step(), redo_match_step()).rolls == "44 56 25 22 13"
    assert page.dispatch(undo_match_step(), undo_match_step()).rolls == "44 34 25 22"
    assert page.match.answers[:8] == answers[:8]


def test_a_stored_undone_correction_can_be_redone():
    storage = open_database().storage
    save = json.loads(storage["matches/save/darts"])
    save["match"]["asking"] = None
    storage["matches/save/darts"] = json.dumps(save, separators=(",", ":"))
    assert FakePage(storage=storage).dispatch(redo_match_step()).rolls == "44 56 16 22 13"


def test_a_repeated_match_is_listed_but_counted_once(page):
    assert len(page.list_past_matches().saves) == 5
    assert get_player_records(page)["Ann"] == (1, 1, "average", 30, {"best_turn": 33, "best_checkout": 33})


def test_every_setting_is_read():
    assert open_database().model.preferences[:7] == (False, True, True, "dark", False, "faces", False)


def test_the_journal_is_applied():
    page = open_database({"journal": (RELEASE / "journal.json").read_text("utf-8")})
    assert page.rolls == "44 56 25 22 13 56"
    assert page.model.preferences.theme == "light"
    assert page.model.documents.get(REGISTER).names == ("Ann", "Bo", "Cy", "Di", "Émile", "Fay")


def test_every_value_of_a_tournament_file_is_read():
    data = (RELEASE / "tournament.json").read_bytes()
    tournament = FakePage().dispatch(open_file(data)).model.documents.get(TOURNAMENTS, "league")
    assert_contains(to_json(tournament), json.loads(data)["value"])


def test_a_match_file_and_link_open():
    from_file = FakePage().dispatch(open_file((RELEASE / "match.json").read_bytes()))
    from_link = FakePage(fragment=(RELEASE / "link.txt").read_text("utf-8").strip().removeprefix("#"))
    assert (from_file.rolls, from_link.rolls) == ("44 56 25 22 13", "44 56 25 22")
    for match in (from_file.match, from_link.match):
        assert (match.mode.real_dice, match.mode.computers) == (True, (2,))
        assert match.history.setup.team_names == ("Owls", "", "")
