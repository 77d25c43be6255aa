"""New match, the chart editor, the odds and the lab, in the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    enter_digits,
    expect_rolls,
    get_scores,
    press_button,
    tap_control,
)

MEASURE_OVERFLOW = "box => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"


def get_dialog_content(page):
    return page.locator("#dialog .content")


def choose_tab(page, name):
    tab = page.get_by_role("tab", name=name)
    tab.press("Enter")
    expect(tab).to_have_attribute("aria-selected", "true")
    expect(get_dialog_content(page)).not_to_contain_text("…")


def test_a_parent_sets_a_fair_start_and_a_small_bull_on_a_phone(open_match, run_axe):
    page = open_match(REAL_DICE_QUERY, viewport=PHONE_VIEWPORT)
    page.keyboard.press("n")
    expect(page.get_by_role("button", name="More")).to_be_in_viewport(ratio=1)
    assert get_dialog_content(page).evaluate(MEASURE_OVERFLOW) == [0, 0]
    press_button(page, "More")
    press_button(page, "Own chart")
    tap_control(page.get_by_test_id("chart-score-25"))
    expect(page.get_by_role("row", name="Mean dart")).to_have_text("Mean dart9.68.9")
    assert run_axe(page) == []
    press_button(page, "Done")
    page.get_by_label("Any chance").press_sequentially("2 in 3")
    expect(page.get_by_test_id("start-chance-0")).to_have_text("66.7%")
    expect(page.get_by_label("Any chance")).to_be_focused()
    assert run_axe(page) == []
    head_start = int(page.get_by_role("textbox", name="Ann", exact=True).input_value())
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    press_button(page, "Start match")
    expect(page.get_by_test_id("score-0")).to_have_text(str(301 - head_start))
    enter_digits(page, "66")
    expect_rolls(page, 1)
    assert sum(get_scores(page)) == 2 * 301 - head_start - 25


def test_the_focus_stays_on_set_match_while_the_ends_field_is_toggled(open_match):
    page = open_match(REAL_DICE_QUERY + "game=archery&sets=1")
    page.keyboard.press("n")
    press_button(page, "More")
    switch, ends = page.get_by_label("Set match"), page.get_by_role("textbox", name="Ends")
    for count in (1, 0):
        switch.press(" ")
        expect(ends).to_have_count(count)
        expect(switch).to_be_focused()


@pytest.mark.parametrize("game", ["darts", "archery"])
def test_each_tab_of_the_odds_fits_a_projector_and_is_accessible(open_match, run_axe, game):
    page = open_match(f"{REAL_DICE_QUERY}game={game}&view=odds")
    for name in get_dialog_content(page).get_by_role("tab").all_text_contents():
        choose_tab(page, name)
        for radio in page.locator(".tab-panel > fieldset input").all() or [None]:
            if radio:
                radio.press(" ")
                expect(page.locator(f"#page-{radio.input_value()}")).not_to_contain_text("…")
            for box in page.locator("#dialog .content, .odds-stage, .odds-sidebar").all():
                assert box.evaluate(MEASURE_OVERFLOW) == [0, 0], name
            assert run_axe(page) == [], name


def test_a_tap_on_a_bar_queries_its_chance_and_the_lab_keeps_real_rolls(open_match, run_axe):
    page = open_match(REAL_DICE_QUERY + "view=odds")
    tap_control(page.locator(".chart-target").nth(-3))
    expect(page.get_by_test_id("answer")).to_have_text("8.3%")
    page = open_match(REAL_DICE_QUERY + "view=lab")
    page.get_by_role("radio", name="Tallies").press(" ")
    page.get_by_label("7", exact=True).fill("12")
    page.keyboard.press("Enter")
    expect(get_dialog_content(page)).to_contain_text("12 rolls, mean 7.00")
    page.get_by_role("radio", name="Real dice").press(" ")
    press_button(page, "3-4")
    expect(get_dialog_content(page)).to_contain_text("13 rolls, mean 7.00")
    assert run_axe(page) == []
    expect_rolls(page, 0)
