"""The result card under steady tapping and steady key presses."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import REAL_DICE_QUERY, VIRTUAL_DICE_QUERY, enter_digits

ONE_END_QUERY = VIRTUAL_DICE_QUERY + "game=archery&ends=1"
# The clicks are made in one task, so that a busy machine cannot put a pause between them.
TAP_UNTIL_AFTER_THE_MATCH = """([clientX, clientY]) => {
    const tap = () => document.elementFromPoint(clientX, clientY).dispatchEvent(
        new MouseEvent("click", {clientX, clientY, detail: 1, bubbles: true, cancelable: true}));
    const getResult = () => document.querySelector("[data-testid=result]");
    for (let count = 0; count < 200 && !getResult(); count++) tap();
    return Array.from({length: 10}, () => (tap(), Boolean(getResult())));
}"""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (844, 390), (1366, 768)])
def test_steady_tapping_on_throw_or_the_board_leaves_the_result(open_match, width, height):
    page = open_match(ONE_END_QUERY, viewport={"width": width, "height": height}, reduced_motion="reduce")
    for selector in ("#throw", "#face"):
        box = page.locator(selector).bounding_box()
        point = [box["x"] + 0.6 * box["width"], box["y"] + 0.9 * box["height"]]
        assert all(page.evaluate(TAP_UNTIL_AFTER_THE_MATCH, point))
        expect(page.locator("dialog")).to_be_hidden()
        page.locator("#rematch").dispatch_event("click")
        expect(page.get_by_test_id("goal")).to_be_visible()


def test_steady_space_and_enter_on_throw_leave_the_result(open_match):
    page = open_match(ONE_END_QUERY, reduced_motion="reduce")
    page.locator("#throw").focus()
    while not page.get_by_test_id("result").count():
        page.keyboard.press("Enter")
    for key in ("Space", "Enter") * 3:
        page.keyboard.press(key)
        assert page.get_by_test_id("result").is_visible()
    expect(page.locator("dialog")).to_be_hidden()


def test_a_comeback_appears_on_the_card(open_match, run_axe):
    page = open_match(REAL_DICE_QUERY + "game=archery&ends=2")
    enter_digits(page, "66 66 56 11 11 11 66 66 66 11 11 11")
    expect(page.get_by_test_id("result")).to_contain_text("The chance for Bo was down to 1 in")
    assert run_axe(page) == []
