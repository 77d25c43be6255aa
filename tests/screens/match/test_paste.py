from game.app.messages import close_dialog
from game.screens.history import state
from game.screens.match import paste
from game.screens.match.paste import (
    apply_pasted_rolls,
    clear_paste_answers,
    open_paste_dialog,
    set_paste_notation,
    set_paste_opener,
    set_paste_target,
    set_paste_text,
)
from game.view.spreadsheet import format_sheet_csv
from tests.rules.matches import build_match
from tests.support.fake_page import create_real_dice_page
from tests.support.markup import Controls, render_model


def enter_text(page, text):
    return page.dispatch(open_paste_dialog(), set_paste_text().with_value(text))


def get_page_text(page):
    return render_model(page.model).striptags()


def test_pasted_rolls_are_previewed_before_they_apply():
    page = enter_text(create_real_dice_page(), "Friday darts\n3-4, 6-6")
    assert "2 rolls · Ann is nextSkipped line 1: 'Friday darts'" in get_page_text(page)
    assert ("244 left" in get_page_text(page), page.rolls) == (True, "")
    assert page.dispatch(apply_pasted_rolls()).rolls == "34 66"


def test_pasted_rolls_start_a_new_match_or_continue_the_current_one():
    page = enter_text(create_real_dice_page().enter_digits("12"), "34").dispatch(
        set_paste_target().with_value("on"), apply_pasted_rolls()
    )
    assert page.rolls == "12 34"
    previous_id = page.match.id
    assert enter_text(page, "66").dispatch(apply_pasted_rolls()).rolls == "66"
    assert page.match.id != previous_id


def test_bad_pasted_rolls_apply_nothing():
    page = enter_text(create_real_dice_page(), "34 66 29").dispatch(apply_pasted_rolls())
    assert ("roll 3" in page.model.transient_error, page.rolls) == (True, "")


def test_typed_rolls_survive_closing_until_they_are_applied():
    page = enter_text(create_real_dice_page(), "34 66").dispatch(
        close_dialog(), open_paste_dialog(), apply_pasted_rolls()
    )
    assert page.rolls == "34 66"
    assert page.dispatch(open_paste_dialog()).model.dialog.text == ""


def test_the_opener_can_be_changed_in_the_dialog():
    assert enter_text(create_real_dice_page(), "34").dispatch(
        set_paste_opener().with_value("1"), apply_pasted_rolls()
    ).scores == (301, 294)


def test_the_page_asks_where_two_readings_are_possible():
    page = enter_text(
        create_real_dice_page("game=archery&ends=3"),
        "34 34 34  33 33 33\n66 66 66  11 11 11\n34 34 34  33 33 33",
    )
    assert page.dispatch(apply_pasted_rolls()).rolls == ""
    columns, in_order = (
        event
        for event in Controls(render_model(page.model)).buttons
        if event.name.endswith("answer_paste_question")
    )
    assert "Bo wins 54–30" in get_page_text(page.dispatch(in_order))
    assert page.dispatch(clear_paste_answers(), columns, apply_pasted_rolls()).scores == (60, 24)


def test_an_opened_csv_is_previewed_with_its_own_opener():
    page = create_real_dice_page("start=50")
    page.session.model = paste.open_paste_with_text(
        page.model, format_sheet_csv(build_match("66", start=50, first=1))
    )
    assert "Bo wins" in get_page_text(page)
    assert page.dispatch(apply_pasted_rolls()).match.history.position.winner == 1


def test_a_preview_of_part_of_the_rolls_says_so():
    assert "The preview shows the last 122 of 200 rolls." in get_page_text(
        enter_text(create_real_dice_page("game=clock"), "13 " * 200)
    )


def test_an_answer_does_not_apply_to_a_replacement_text():
    page = enter_text(create_real_dice_page(), "34 25\n12 44 51").dispatch(
        paste.answer_paste_question("order"), set_paste_text().with_value("34 25\n12 44 51\n11")
    )
    assert page.model.dialog.result.history.cursor == 6
    assert page.dispatch(set_paste_text().with_value("12 25\n12 44 51")).model.dialog.choices


def test_typed_rolls_survive_a_reload_until_they_are_applied():
    page = (
        enter_text(create_real_dice_page(), "34 66")
        .reload()
        .dispatch(open_paste_dialog(), apply_pasted_rolls())
    )
    assert page.rolls == "34 66"
    assert page.reload().dispatch(open_paste_dialog()).model.dialog.text == ""


def test_clearing_the_text_deletes_it_from_storage():
    page = enter_text(create_real_dice_page(), "Zelda: 34")
    assert "Zelda" in str(page.storage)
    assert "Zelda" not in str(page.dispatch(set_paste_text().with_value("")).storage)


def test_deleting_all_matches_deletes_the_typed_text():
    page = enter_text(create_real_dice_page().enter_digits("12"), "Zelda: 34").dispatch(
        close_dialog(), state.open_history()
    )
    page.dispatch(
        state.request_match_deletion(state.ALL_MATCHES),
        state.confirm_match_deletion(state.ALL_MATCHES),
        close_dialog(),
    )
    assert "Zelda" not in str(page.storage)
    assert page.dispatch(open_paste_dialog()).model.dialog.text == ""


def test_an_open_dialog_follows_the_text_typed_in_another_tab():
    first = enter_text(create_real_dice_page(), "34")
    enter_text(first.reload(), "34 66")
    assert first.receive_broadcast().model.dialog.text == "34 66"


def test_an_opened_file_survives_closing_and_does_not_replace_the_stored_text():
    page = enter_text(create_real_dice_page(), "34").dispatch(close_dialog())
    page.session.model = paste.open_paste_with_text(page.model, "66")
    assert page.dispatch(close_dialog(), open_paste_dialog()).model.dialog.text == "66"
    assert page.reload().dispatch(open_paste_dialog()).model.dialog.text == "34"


def test_a_sheet_of_points_is_still_points_after_a_reload():
    page = create_real_dice_page().dispatch(open_paste_dialog(), set_paste_text().with_value("3 4 5 6"))
    page.dispatch(set_paste_notation().with_value("points"))
    assert page.reload().dispatch(open_paste_dialog(), apply_pasted_rolls()).scores == (289, 295)
