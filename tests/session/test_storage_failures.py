import pytest

from game.app.messages import dismiss_persistent_error
from game.screens.history.state import open_history
from game.screens.odds import lab
from game.screens.play.menu import open_menu
from game.screens.settings import state
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model
from tests.support.storage import SAMPLE_DOCUMENT_TYPE, SampleDocument, get_listed_scores, set_sample_document


@pytest.mark.parametrize("open_dialog", [lab.open_lab, open_menu, open_history])
def test_a_failure_to_save_shows_in_a_dialog_until_saving_resumes(open_dialog):
    page = create_real_dice_page()
    page.storage.blocked = True
    page.enter_digits("12").dispatch(open_dialog())
    assert render_model(page.model).count("cannot save") == 1
    assert render_model(page.dispatch(dismiss_persistent_error()).model).count("cannot save") == 1
    page.storage.blocked = False
    assert "cannot save" not in render_model(page.dispatch(set_sample_document("a", SampleDocument())).model)


def test_a_lost_connection_is_named_and_a_reload_recovers_the_rolls():
    page = create_real_dice_page().enter_digits("12")
    page.storage.blocked = page.is_disconnected = True
    assert "lost the connection" in page.enter_digits("34").model.persistent_error
    page.storage.blocked = False
    assert (page.reload().rolls, page.reload().model.persistent_error) == ("12 34", "")


class SafariPage(FakePage):
    safari_context = "tab"


def test_in_safari_a_dismissed_warning_returns_with_the_next_unsaved_roll():
    page = SafariPage("dice=real")
    page.storage.blocked = True
    assert page.enter_digits("12").dispatch(dismiss_persistent_error()).model.persistent_error == ""
    assert page.enter_digits("34").model.persistent_error.count("cannot save") == 1


@pytest.mark.parametrize(
    "next_action",
    [
        lambda page: page.receive_broadcast(),
        lambda page: page.enter_digits("3"),
        lambda page: page.dispatch(set_sample_document("a", SampleDocument("kept", {1: "x"}))),
    ],
)
def test_a_deleted_database_is_repopulated_from_the_open_page(next_action):
    page = (
        create_real_dice_page()
        .enter_digits("12")
        .dispatch(
            set_sample_document("a", SampleDocument("kept")), set_sample_document("b", SampleDocument("kept"))
        )
    )
    page.dispatch(state.set_theme().with_value("dark")).storage.clear()
    assert "was cleared" in next_action(page).model.persistent_error
    for checked_page in (page, FakePage("", page.storage)):
        assert [
            document.title for document in checked_page.model.documents.get_all(SAMPLE_DOCUMENT_TYPE).values()
        ] == [
            "kept",
            "kept",
        ]
        assert (
            checked_page.rolls,
            checked_page.model.preferences.theme,
            len(get_listed_scores(checked_page)),
        ) == ("12", "dark", 1)


def test_the_edit_that_finds_the_database_deleted_is_kept():
    page = create_real_dice_page().dispatch(set_sample_document("a", SampleDocument("old")))
    page.storage.clear()
    assert (
        page.dispatch(set_sample_document("a", SampleDocument("new")))
        .reload()
        .model.documents.get(SAMPLE_DOCUMENT_TYPE, "a")
        .title
        == "new"
    )


def test_every_open_tab_writes_its_match_back():
    first = create_real_dice_page().enter_digits("12")
    second = create_real_dice_page("start=501", storage=first.storage).enter_digits("34")
    first.storage.clear()
    assert (
        first.receive_broadcast().rolls,
        second.receive_broadcast().rolls,
        len(get_listed_scores(first)),
    ) == ("12", "34", 2)


def test_the_journals_of_two_tabs_that_diverged_are_both_recovered():
    first = create_real_dice_page().enter_digits("12")
    second = create_real_dice_page(storage=first.storage)
    first.defers_transactions = second.defers_transactions = True
    first.enter_digits("34")
    assert get_listed_scores(second.enter_digits("66").reload()) == [(248, 301), (291, 301)]
