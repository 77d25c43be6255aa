import random
from collections import Counter

import pytest

from game.app.messages import close_dialog
from game.screens.match.paste import open_paste_dialog
from game.screens.play.opener import start_rematch
from game.screens.play.undo import undo_match_step
from game.screens.settings import state
from game.storage.repository import SAVE_PREFIX
from game.storage.saves import parse_save
from tests.support.fake_page import create_real_dice_page, open_two_tabs
from tests.support.storage import (
    SAMPLE_DOCUMENT_TYPE,
    SampleDocument,
    delete_stored_match,
    get_listed_scores,
    get_player_records,
    set_sample_document,
    start_another_match,
)


def test_an_idle_tab_follows_its_match_and_makes_no_copy():
    first, second = open_two_tabs()
    first.enter_digits("34 56").dispatch(undo_match_step()).enter_digits("1")
    assert (
        second.receive_broadcast().rolls,
        second.model.entry,
        second.model.saved.synced_match is second.match,
    ) == (
        "12 34",
        "1",
        True,
    )
    assert (
        second.enter_digits("1").model.saved.synced_match is second.match,
        first.receive_broadcast().rolls,
    ) == (False, "12 34 11")
    assert (len(get_listed_scores(first)), first.model.persistent_error, second.model.persistent_error) == (
        1,
        "",
        "",
    )


def test_tabs_that_diverge_both_keep_their_rolls_and_the_copy_says_so():
    first, second = open_two_tabs()
    second.enter_digits("66")
    first.defers_transactions = True
    first.enter_digits("34 55").flush_transactions()
    assert "now a copy" in first.model.persistent_error
    assert (first.reload().rolls, second.receive_broadcast().reload().rolls) == ("12 34 55", "12 66")
    assert (len(get_listed_scores(first.reload())), second.model.persistent_error) == (2, "")


def test_a_tab_that_missed_a_notification_synchronizes_instead_of_overwriting():
    first, second = open_two_tabs()
    second.enter_digits("66 55")
    assert (first.enter_digits("3").rolls, first.model.persistent_error, len(get_listed_scores(first))) == (
        "12 66 55",
        "",
        1,
    )


def test_a_tab_defers_synchronization_while_a_dialog_edits_its_rolls():
    first, second = open_two_tabs()
    first.dispatch(open_paste_dialog())
    second.enter_digits("66")
    assert (first.receive_broadcast().rolls, first.dispatch(close_dialog()).rolls) == ("12", "12 66")


def test_a_roll_retried_after_full_storage_does_not_overwrite_another_tab():
    first, second = open_two_tabs()
    first.defers_transactions = True
    first.enter_digits("34")
    first.storage.full = True
    first.flush_transactions().storage.full = False
    second.enter_digits("66 66")
    first.enter_digits("56").flush_transactions()
    assert (first.reload().rolls, second.reload().rolls) == ("12 34 56", "12 66 66")


def test_a_deleted_match_does_not_return_from_an_idle_tab():
    first, second = open_two_tabs()
    delete_stored_match(first, first.match.id)
    assert (second.receive_broadcast().rolls, second.model.notice) == ("", "That match has been deleted.")
    assert get_listed_scores(second.dispatch(start_another_match())) == []


def test_tabs_keep_each_others_settings():
    first, second = open_two_tabs()
    first.dispatch(state.set_caller().with_value(True))
    second.dispatch(state.set_theme().with_value("dark"))
    preferences = first.receive_broadcast().model.preferences
    assert (preferences.caller, preferences.theme) == (True, "dark")


def test_an_older_tab_adds_to_a_document_without_erasing_newer_work():
    first = create_real_dice_page().dispatch(
        set_sample_document("a", SampleDocument("old", {1: "x", 2: "y"}))
    )
    second = create_real_dice_page(storage=first.storage)
    first.dispatch(
        set_sample_document("a", SampleDocument("new", {1: "x", 3: "z"})),
        set_sample_document("b", SampleDocument("other")),
    )
    second.dispatch(set_sample_document("a", SampleDocument("old", {1: "changed", 2: "y"})))
    merged = {"a": SampleDocument("new", {1: "changed", 3: "z"}), "b": SampleDocument("other")}
    assert (
        second.model.documents.get_all(SAMPLE_DOCUMENT_TYPE)
        == first.receive_broadcast().model.documents.get_all(SAMPLE_DOCUMENT_TYPE)
        == merged
    )


def test_a_tab_that_missed_a_deletion_does_not_recreate_the_document():
    first = create_real_dice_page().dispatch(set_sample_document("a", SampleDocument("Secret")))
    second = create_real_dice_page(storage=first.storage)
    first.dispatch(set_sample_document("a", None))
    assert (
        second.dispatch(set_sample_document("a", SampleDocument("Secret", {1: "x"}))).model.documents.get_all(
            SAMPLE_DOCUMENT_TYPE
        )
        == {}
    )
    assert "Secret" not in str(first.storage)


def test_a_removed_document_is_erased():
    page = create_real_dice_page().dispatch(
        set_sample_document("a", SampleDocument("Secret")), set_sample_document("a", None)
    )
    assert "Secret" not in str(page.storage)


@pytest.mark.parametrize("seed", range(25))
def test_racing_tabs_lose_no_roll_and_the_tallies_equal_a_recount(seed):
    rng = random.Random(seed)
    tabs = open_two_tabs("start=40")
    displayed_rolls = set()
    for _ in range(40):
        tab = rng.choice(tabs)
        tab.defers_transactions = rng.random() < 0.5
        if rng.random() < 0.3:
            tab.receive_broadcast()
        elif tab.match.is_over:
            tab.dispatch(start_rematch())
        else:
            tab.defers_transactions, was_deferring = True, tab.defers_transactions
            tab.enter_digits(rng.choice("123456"))
            displayed_rolls.add((tab.match.history.setup, tab.match.history.played))
            if not was_deferring:
                tab.flush_transactions()
    tabs[1].flush_transactions()
    page = tabs[0].flush_transactions().reload()
    saves = (parse_save(key, text) for key, text in page.storage.items() if key.startswith(SAVE_PREFIX))
    histories = [save.match.history for save in saves]
    for setup, played in displayed_rolls:
        assert not played or any(
            history.setup == setup and history.played[: len(played)] == played for history in histories
        )
    wins = Counter(history.position.winner for history in histories)
    assert [
        get_player_records(page)[name].won if get_player_records(page) else 0 for name in ("Ann", "Bo")
    ] == [wins[0], wins[1]]
