"""The score sheet, corrections and imported rolls."""

import pytest
from playwright.sync_api import expect

from game.record.link import encode_link_fragment
from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    enter_digits,
    get_scores,
    open_file,
    open_paper_entry,
    press_button,
    reload_page,
    tap_control,
)
from tests.rules.matches import build_match


@pytest.mark.parametrize("names", [["Ann", "Bo"], ["Ann", "Bo", "Cy"]])
def test_a_phone_s_sheet_opens_at_the_latest_turn_with_the_names_pinned(open_match, names):
    history = build_match("12 " * 91, start=1001, sides=[[name] for name in names])
    page = open_match("#" + encode_link_fragment(history), viewport=PHONE_VIEWPORT)
    press_button(page, "Sheet")
    scroller = page.locator("dialog .scroller")
    expect(scroller.locator(".roll").last).to_be_in_viewport(ratio=1)
    expect(scroller.locator(".roll").first).not_to_be_in_viewport()
    expect(scroller.get_by_role("columnheader", name="Bo")).to_be_in_viewport(ratio=0.9)
    assert scroller.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_a_side_has_its_column_before_it_throws(open_match):
    page = open_match("sides=Ann,Bo&first=1&dice=real")
    enter_digits(page, "34")
    ann, bo = (cell.bounding_box()["width"] for cell in page.locator("#sheet-rows td").all())
    assert ann == pytest.approx(bo, abs=1)


def test_a_correction_is_reviewed_made_and_undone_after_a_reload(open_match, run_axe):
    page = open_match(REAL_DICE_QUERY + "start=40")
    enter_digits(page, "12 13 14 23")
    tap_control(page.locator("#sheet .roll").first)
    enter_digits(page, "6")
    assert run_axe(page) == []
    enter_digits(page, "6")
    expect(page.locator(".changes")).to_contain_text("The turn is shorter.")
    assert run_axe(page) == []
    press_button(page, "Make the correction")
    assert get_scores(page) == [40, 35]
    reload_page(page)
    press_button(page, "Undo")
    expect(page.get_by_test_id("score-0")).to_have_text("28")


def test_a_file_of_rolls_opens_in_the_preview_and_survives_escape(open_match, run_axe):
    page = open_match(REAL_DICE_QUERY)
    open_file(page, "34\t12\r\n66\t44\r\n25\t51".encode("utf-16"))
    expect(page.get_by_text("How are the rolls laid out?")).to_be_visible()
    page.keyboard.press("Escape")
    open_paper_entry(page)
    press_button(page, "A column for each player or team")
    assert run_axe(page) == []
    press_button(page, "Apply rolls")
    assert get_scores(page) == [237, 268]
