"""Real double taps, and keys on other layouts."""

from playwright.sync_api import expect

from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    choose_menu_item,
    enter_digits,
    expect_rolls,
    press_button,
)

# Both taps are made in one task, so that a busy machine cannot exceed the double-tap interval.
DOUBLE_TAP = """control => {
    const box = control.getBoundingClientRect();
    const point = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2};
    const click = {...point, detail: 1, bubbles: true, cancelable: true};
    const taps = [1, 2].map(() => new MouseEvent("click", click));
    for (const tap of taps) document.elementFromPoint(point.clientX, point.clientY).dispatchEvent(tap);
}"""


def test_two_quick_taps_on_one_die_enter_a_double(open_match):
    page = open_match(REAL_DICE_QUERY + "pad=faces", viewport=PHONE_VIEWPORT)
    page.get_by_role("button", name="6", exact=True).dblclick()
    expect(page.get_by_test_id("score-0")).to_have_text("251")


def test_the_second_tap_does_not_activate_a_control_that_the_first_displayed(open_match):
    page = open_match(REAL_DICE_QUERY + "start=50&pad=faces", viewport=PHONE_VIEWPORT)
    page.get_by_role("button", name="Menu").evaluate(DOUBLE_TAP)
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    page.keyboard.press("Escape")
    enter_digits(page, "66")
    page.locator("#rematch").evaluate(DOUBLE_TAP)
    enter_digits(page, "3")
    expect_rolls(page, 0)


def test_a_double_tap_on_check_leaves_the_first_step_visible(open_match):
    page = open_match(REAL_DICE_QUERY + "work_it_out=1", viewport=PHONE_VIEWPORT)
    page.keyboard.type("341\n2")
    page.get_by_role("button", name="Check").evaluate(DOUBLE_TAP)
    expect(page.get_by_test_id("hint")).to_have_text("One step at a time. Count the dots.")


def test_a_practice_round_is_answered_from_the_keyboard(open_match, run_axe):
    page = open_match("game=darts", viewport=PHONE_VIEWPORT)
    choose_menu_item(page, "Practice")
    press_button(page, "The trebles")
    assert run_axe(page) == []
    for _ in range(4):
        pips = page.locator("#dialog .sum-equation .die path").first.get_attribute("d").count("M")
        page.keyboard.type(f"{6 * pips}\n")
    expect(page.locator(".practice-result")).to_have_text("4 of 4 right first time")
    expect_rolls(page, 0)
