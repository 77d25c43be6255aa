"""Page counts and font sizes of printed output."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import choose_menu_item, press_button
from tests.browser.printing import CLASS_SETUP, build_match_and_link, check_print_layout, count_pages

HOUSE_RULES = {"double_out": True, "double_in": True, "head_start": [50, 0], "chart": {"6-6": 25}}


@pytest.mark.parametrize(
    ("setup", "fits_one_page"),
    [
        ({"game": "darts"}, True),
        ({"game": "archery"}, True),
        (HOUSE_RULES | {"best_of": 3}, False),
        (CLASS_SETUP, False),
    ],
)
def test_each_paper_takes_more_pages_rather_than_a_small_font(open_match, setup, fits_one_page):
    history, link = build_match_and_link(setup)
    page = open_match(link)
    choose_menu_item(page, "Save, share, print")
    for paper, selector in (
        ("Score sheet", ".sheet"),
        ("A blank sheet", ".die-box"),
        ("The chart", ".chart-card"),
    ):
        press_button(page, paper)
        expect(page.locator(f"#paper {selector}").first).to_be_attached()
        is_one_page = fits_one_page or paper == "The chart"
        assert [count_pages(page.pdf(format=size)) == 1 for size in ("A4", "Letter")] == [is_one_page] * 2
        check_print_layout(page)
        if paper == "Score sheet":
            assert page.locator("#paper .roll").count() == history.cursor


def test_adjacent_rolls_do_not_touch_on_paper(open_match):
    page = open_match("sides=Ann,Bo&first=0&dice=real")
    page.keyboard.type("665566")
    page.pdf()
    page.emulate_media(media="print")
    first, second, third = page.locator("#paper .roll").evaluate_all(
        """rolls => rolls.map(roll => {
            const range = new Range();
            range.selectNodeContents(roll);
            return range.getBoundingClientRect().toJSON();
        })"""
    )
    assert min(second["left"] - first["right"], third["left"] - second["right"]) >= 4


def test_the_browser_print_command_prints_an_open_printable_dialog(open_match):
    page = open_match("view=odds")
    expect(page.locator("dialog[open] table").first).to_be_visible()
    page.pdf()
    expect(page.locator("#paper h2")).to_contain_text("Odds")
    page.emulate_media(media="print")
    check_print_layout(page)
