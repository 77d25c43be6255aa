"""Everything that release 1.0 kept in localStorage is migrated. Never edit its fixtures."""

import json

from game.match.state import Answer, Mode
from game.screens.classroom.documents import get_tournaments
from game.screens.history.files import open_file
from game.screens.history.state import ALL_MATCHES, export_all_matches
from game.screens.play.undo import redo_match_step, undo_match_step
from game.storage.document_types import LAST_SETUP
from game.storage.migrations import LEGACY_MATCH_PREFIX, parse_legacy_save
from game.sums.quiz import QuizState
from tests.support.fake_page import FakePage, FakeStorage, create_real_dice_page
from tests.support.storage import (
    DATA_DIRECTORY,
    delete_stored_match,
    dump_storage,
    get_listed_scores,
    get_player_records,
    load_first_release_storage,
)

AUTOSAVE = (DATA_DIRECTORY / "format-1-autosave.json").read_text("utf-8")
ARCHERY = "game=archery&ends=3&wind=1&sides=Zoë%2BCy,李明&first=1&dice=real"


def test_an_autosave_opens_whole():
    match = parse_legacy_save("id", AUTOSAVE).match
    assert match.history.setup.sides == (("Zoë",), ("Bo", "Cy"))
    assert (match.history.position.scores, match.history.undone_roll) == ((27, 101), (1, 2))
    assert (match.mode, match.quiz_state, match.started) == (
        Mode(True, (1,), True),
        QuizState(0, 0),
        1_800_000_000,
    )
    assert (match.answers[:2], match.typed_rolls) == ((Answer(0, 0, True), Answer(0, 1, False)), 3)


def test_each_address_resumes_its_match_with_its_undone_rolls_and_answers():
    assert (
        FakePage(ARCHERY, load_first_release_storage()).dispatch(redo_match_step(), redo_match_step()).rolls
        == "3 34 56 66 12"
    )
    assert (
        FakePage("embed=1&slot=abc&game=clock&dice=real&first=0", load_first_release_storage()).rolls
        == "11 12"
    )
    assert FakePage("", load_first_release_storage()).match.history.setup.sides == (("Ann Lee",), ("Bo Ray",))
    pupil = create_real_dice_page(
        "start=101&work_it_out=1&computers=1", storage=load_first_release_storage()
    ).match
    assert (pupil.quiz_state, pupil.answers) == (QuizState(0, 0), (Answer(0, 0, True), Answer(0, 1, False)))


def test_the_settings_are_migrated():
    model = FakePage("", load_first_release_storage()).reload().model
    preferences = model.preferences
    assert (preferences.show_odds, preferences.caller, preferences.projector) == (False, True, True)
    assert (preferences.theme, model.documents.get(LAST_SETUP).setup.sides) == ("dark", (("Mia",), ("Dad",)))


def test_the_class_is_migrated_with_its_draw_and_without_its_other_columns():
    page = FakePage("", load_first_release_storage())
    stored_text = dump_storage(page.reload().storage)
    assert ("Ed Orr" in stored_text, "example.org" in stored_text, "/2017" in stored_text) == (
        True,
        False,
        False,
    )
    (tournament,) = get_tournaments(page.model).values()
    assert set(tournament.entrants) >= {("Ann Lee",), ("Bo Ray",), ("Di Day",), ("Cy Fox",)}


def test_every_match_is_listed_and_one_that_was_opened_twice_counts_once():
    page = FakePage("", load_first_release_storage())
    assert len(get_listed_scores(page)) == 6
    assert [(player.played, player.won) for player in get_player_records(page).values()] == [(2, 1), (2, 1)]
    backup = page.dispatch(export_all_matches()).model.effects[0].text
    assert get_player_records(FakePage().dispatch(open_file(backup.encode()))) == get_player_records(page)


def test_later_play_is_not_undone_by_a_later_start():
    page = FakePage(ARCHERY, load_first_release_storage()).dispatch(undo_match_step()).enter_digits("11")
    page.local_storage["another application"] = "1"
    assert (page.reload().rolls, len(get_listed_scores(page.reload()))) == ("3 34 11", 6)


def test_rolls_made_in_an_old_tab_after_the_update_are_migrated_too():
    storage = FakePage("", FakeStorage({LEGACY_MATCH_PREFIX + "id": AUTOSAVE})).storage
    extended_save = json.loads(AUTOSAVE)
    extended_save["rolls"] += [[1, 2], [1, 1]]
    extended_save["play"] |= {"undone": [], "asking": None}
    storage.local_storage[LEGACY_MATCH_PREFIX + "id"] = json.dumps(extended_save)
    assert FakePage("", storage, tab_match="id").rolls == "66 44 12 11"


def test_each_copy_of_the_site_gets_the_matches_that_they_shared():
    first_site = FakePage("", load_first_release_storage())
    assert get_listed_scores(FakePage("", FakeStorage(first_site.local_storage))) == get_listed_scores(
        first_site
    )


def test_a_damaged_save_is_migrated_unchanged():
    page = FakePage("", FakeStorage({LEGACY_MATCH_PREFIX + "id": "{oops"}))
    assert (page.list_past_matches().unreadable_ids, page.storage["matches/save/id"]) == (("id",), "{oops")


def test_deleted_matches_leave_no_names_and_do_not_return():
    page = FakePage("", load_first_release_storage())
    delete_stored_match(page, "2e4d3c0cf9c776d7")
    assert ("%27Cy%27" in dump_storage(page.storage), len(get_listed_scores(page.reload()))) == (False, 5)
    assert get_listed_scores(delete_stored_match(page, ALL_MATCHES).reload()) == []
    assert not any(key.startswith(LEGACY_MATCH_PREFIX) for key in page.local_storage)


def test_nothing_is_removed_from_local_storage_while_the_database_is_blocked():
    storage = load_first_release_storage()
    before = dict(storage.local_storage)
    storage.blocked = True
    assert FakePage(ARCHERY, storage).rolls == "3 34 56"
    assert before.items() <= storage.local_storage.items()
