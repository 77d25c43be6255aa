import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.app.loading import reopen_match
from game.app.messages import dismiss_persistent_error
from game.screens.history.state import (
    ALL_MATCHES,
    confirm_match_deletion,
    export_saved_match,
    open_history,
    request_match_deletion,
)
from game.screens.play.opener import change_opener, get_alternative_opener
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.settings import state
from game.storage.repository import SAVE_PREFIX
from tests.rules.matches import seeded
from tests.support.fake_page import FakePage, FakeStorage, create_real_dice_page
from tests.support.storage import (
    SAMPLE_DOCUMENT_TYPE,
    SampleDocument,
    delete_stored_match,
    get_listed_scores,
    set_sample_document,
    start_another_match,
)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(),
    lambda values: st.lists(values) | st.dictionaries(st.text(), values),
    max_leaves=4,
)


def test_a_reload_keeps_the_whole_match_with_its_undo_and_redo():
    page = create_real_dice_page().enter_digits("12 34 56").dispatch(undo_match_step())
    assert page.reload().match == page.match
    assert page.reload().dispatch(redo_match_step()).rolls == "12 34 56"


def test_a_reload_keeps_half_a_roll():
    assert create_real_dice_page().enter_digits("12 3").reload().enter_digits("4").rolls == "12 34"


def test_rolls_that_the_database_has_yet_to_commit_survive_a_reload():
    page = create_real_dice_page().enter_digits("12")
    page.defers_transactions = True
    page.enter_digits("34 56").dispatch(set_sample_document("a", SampleDocument("kept")))
    reloaded = page.reload()
    assert (reloaded.rolls, reloaded.model.documents.get(SAMPLE_DOCUMENT_TYPE, "a").title) == (
        "12 34 56",
        "kept",
    )
    assert (reloaded.storage.local_storage, get_listed_scores(reloaded)) == ({}, [page.scores])


def test_a_journal_that_reached_the_disk_late_reverts_nothing():
    page = create_real_dice_page()
    page.defers_transactions = True
    old_journal = dict(page.enter_digits("12").local_storage)
    page.enter_digits("34").flush_transactions().local_storage.update(old_journal)
    assert (page.reload().rolls, len(get_listed_scores(page.reload()))) == ("12 34", 1)


def test_a_match_is_dated_from_its_first_roll():
    page = create_real_dice_page()
    created_at = page.match.started
    assert page.enter_digits("12").list_past_matches().saves[0][1].started > created_at


def test_persistent_storage_is_requested_once_there_is_a_roll():
    page = create_real_dice_page()
    assert (page.has_requested_persistence, page.enter_digits("12").has_requested_persistence) == (
        False,
        True,
    )


def test_a_match_with_no_rolls_is_deleted_when_another_starts():
    page = create_real_dice_page()
    key = SAVE_PREFIX + page.match.id
    assert (key in page.storage, key in page.dispatch(start_another_match()).storage) == (True, False)


def test_swap_returns_after_undoing_the_first_roll():
    page = create_real_dice_page().enter_digits("12")
    assert get_alternative_opener(page.match) is None
    page.dispatch(undo_match_step(), change_opener())
    assert (page.match.history.setup.first, page.match.history.throws) == (1, ())


def test_swap_after_undoing_a_whole_match_keeps_its_rolls():
    page = create_real_dice_page().enter_digits("12 34")
    undone = page.match.id
    assert (
        page.dispatch(
            undo_match_step(),
            undo_match_step(),
            change_opener(),
            reopen_match(undone),
            redo_match_step(),
            redo_match_step(),
        ).rolls
        == "12 34"
    )


@pytest.mark.parametrize(("corrupt_text", "cause"), [("{oops", "JSON"), ('{"format": 3}', "newer version")])
def test_a_save_that_cannot_be_read_is_kept_and_can_be_exported(corrupt_text, cause):
    first = create_real_dice_page().enter_digits("12")
    first.storage[SAVE_PREFIX + first.match.id] = corrupt_text
    page = first.reload()
    assert cause in page.model.persistent_error
    assert page.enter_digits("34").list_past_matches().unreadable_ids == (first.match.id,)
    assert page.dispatch(export_saved_match(first.match.id)).model.effects[0].text == corrupt_text
    assert delete_stored_match(page, first.match.id).list_past_matches().unreadable_ids == ()


def test_a_damaged_roll_shows_when_its_match_is_reopened():
    page = create_real_dice_page().enter_digits("44")
    key = SAVE_PREFIX + page.match.id
    page.dispatch(start_another_match()).storage[key] = page.storage[key].replace("[4,4]", "[4,9]")
    page.dispatch(open_history(), reopen_match(key.removeprefix(SAVE_PREFIX)))
    assert "cannot be opened" in page.model.transient_error
    assert page.model.dialog.listing.unreadable_ids == (key.removeprefix(SAVE_PREFIX),)


@seeded
@given(st.data(), json_values)
def test_corruption_outside_the_record_keeps_the_rolls(data, value):
    page = create_real_dice_page("work_it_out=1").enter_digits("66").submit_answer(50)
    save = json.loads(page.storage[SAVE_PREFIX + page.match.id])
    part = data.draw(st.sampled_from([save["match"], save["match"]["mode"], save["summary"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    page.storage[SAVE_PREFIX + page.match.id] = json.dumps(save)
    reloaded = page.reload()
    assert reloaded.match.history == page.match.history
    reloaded.submit_answer(251).list_past_matches()


@seeded
@given(st.sampled_from(["theme", "caller", "pad", "unknown"]), json_values)
def test_a_damaged_setting_leaves_the_others(name, value):
    page = FakePage().dispatch(state.set_show_odds().with_value(False))
    page.storage[f"setting/{name}"] = json.dumps(value)
    preferences = page.reload().model.preferences
    assert (preferences.show_odds, type(preferences.caller), type(preferences.theme)) == (False, bool, str)


@pytest.mark.parametrize("failure", ["full", "blocked"])
def test_without_storage_the_game_plays_and_never_says_that_a_match_is_kept(failure):
    storage = FakeStorage()
    setattr(storage, failure, True)
    page = create_real_dice_page(storage=storage)
    assert ("cannot save" in page.model.persistent_error, page.session.has_unsaved_work) == (True, False)
    first = page.dispatch(dismiss_persistent_error()).enter_digits("12 34").match.id
    page.dispatch(start_another_match())
    assert (page.model.persistent_error, page.session.has_unsaved_work) == ("", True)
    assert "is not saved" in page.model.notice
    assert get_listed_scores(page) == [(291, 301)]
    assert page.dispatch(reopen_match(first)).rolls == "12 34"


def test_saving_resumes_when_storage_has_space_again():
    page = create_real_dice_page().enter_digits("12")
    page.storage.full = True
    assert "cannot save" in page.enter_digits("34").model.persistent_error
    page.storage.full = False
    assert (page.enter_digits("56").model.persistent_error, page.session.has_unsaved_work) == ("", False)
    assert (page.local_storage, page.reload().rolls) == ({}, "12 34 56")


def test_the_match_that_replaces_all_deleted_matches_survives_a_reload():
    page = delete_stored_match(FakePage("sides=Ann,Bo&first=1&dice=real").enter_digits("12"), ALL_MATCHES)
    assert page.reload().match == page.match
    assert FakePage("", page.storage).match == page.match
    assert "Ann" not in str(page.storage)


def test_a_match_can_be_deleted_while_storage_is_full():
    old = FakePage("sides=Secret&dice=real").enter_digits("66")
    page = create_real_dice_page(storage=old.storage).enter_digits("12")
    page.storage.full = True
    delete_stored_match(page.enter_digits("34"), old.match.id)
    assert "Secret" not in str(page.storage)
    assert get_listed_scores(page) == [page.scores]


def test_a_deletion_that_storage_refuses_is_reported_as_refused():
    page = create_real_dice_page().enter_digits("12")
    match_id, storage_copy = page.match.id, copy.deepcopy(page.storage)
    page.dispatch(start_another_match(), open_history(), request_match_deletion(match_id))
    page.storage.run_transaction = lambda work: (storage_copy.run_transaction(work)[0], False)
    assert "refused" in page.dispatch(confirm_match_deletion(match_id)).model.transient_error
    assert (page.model.notice, page.model.dialog.listing.saves[0][0]) == ("", match_id)
