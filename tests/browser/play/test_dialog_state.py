"""What the screen keeps or hides while a dialog or a sum is open."""

from playwright.sync_api import expect

from tests.browser.play.actions import PHONE_VIEWPORT, REAL_DICE_QUERY, enter_digits, press_button


def test_a_dialog_keeps_its_scroll_position_while_a_nested_one_is_open(open_match):
    page = open_match("view=class", viewport=PHONE_VIEWPORT)
    page.get_by_test_id("class-list").fill("\n".join(f"Pupil{letter}" for letter in "abcdefghijkl"))
    content = page.locator("dialog .content")
    levels_button = page.get_by_role("button", name="A level for each pupil")
    levels_button.evaluate("button => button.scrollIntoView({block: 'center'})")
    assert content.evaluate("content => content.scrollTop") > PHONE_VIEWPORT["height"] / 2
    press_button(page, "A level for each pupil")
    expect(page.get_by_role("dialog", name="A level for each pupil")).to_be_visible()
    page.keyboard.press("Escape")
    expect(levels_button).to_be_in_viewport()


def test_the_chart_beside_a_sum_hides_its_points_until_the_answer(open_match):
    page = open_match(REAL_DICE_QUERY + "work_it_out=1")
    points = page.locator("#chart .points").get_by_text("24", exact=True)
    enter_digits(page, "44")
    expect(page.locator("#chart").get_by_text("Treble 8")).to_be_visible()
    expect(points).to_be_hidden()
    for answer in ("24", "277"):
        enter_digits(page, answer)
        page.keyboard.press("Enter")
    expect(points).to_be_visible()
