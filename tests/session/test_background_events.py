"""An event that the user did not cause keeps the current message, unless that message is outdated."""

from game.app.messages import close_dialog
from game.screens.history.state import open_history
from game.screens.match.paste import open_paste_dialog
from game.screens.settings.state import set_theme
from game.view.components.messages import render_transient_message
from tests.support.fake_page import create_real_dice_page, open_two_tabs
from tests.support.storage import delete_stored_match


def test_a_setting_from_another_tab_keeps_a_success_notice():
    first, second = open_two_tabs("work_it_out=add", "34")
    message = render_transient_message(first.submit_answer(7).model)
    second.dispatch(set_theme().with_value("dark"))
    assert first.receive_broadcast().model.preferences.theme == "dark"
    assert render_transient_message(first.model) == message
    assert "praise" in message


def test_a_setting_from_another_tab_keeps_an_error_until_the_next_input():
    first, second = open_two_tabs("work_it_out=add", "34")
    first.dispatch(open_paste_dialog())
    second.dispatch(set_theme().with_value("dark"))
    assert "Answer the question first" in first.receive_broadcast().model.transient_error
    assert first.press_key("7").model.transient_error == ""


def test_resumed_saving_keeps_a_success_notice():
    page = create_real_dice_page("work_it_out=add")
    page.storage.blocked = True
    assert "cannot save" in page.enter_digits("34 7").model.persistent_error
    page.storage.blocked = False
    assert page.press_key("enter").model.persistent_error == ""
    assert "praise" in render_transient_message(page.model)


def test_a_listing_that_arrives_after_its_dialog_has_closed_keeps_the_notice():
    page = create_real_dice_page()
    page.defers_transactions = True
    page.dispatch(open_history(), close_dialog()).press_key(" ")
    assert "real dice" in page.flush_transactions().model.notice


def test_an_answer_in_another_tab_clears_the_error_that_asks_for_it():
    first, second = open_two_tabs("work_it_out=add", "34")
    assert "Answer the question first" in first.dispatch(open_paste_dialog()).model.transient_error
    second.submit_answer(7)
    assert render_transient_message(first.receive_broadcast().model) == ""


def test_a_background_notice_replaces_a_success_notice():
    first, second = open_two_tabs("work_it_out=add", "34")
    delete_stored_match(second, first.submit_answer(7).match.id)
    message = render_transient_message(first.receive_broadcast().model)
    assert message == '<p class="notice">That match has been deleted.</p>'
