"""The class screen in two tabs of one browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import enter_digits, press_button, reload_page

LONG_NAME = "Maria Eduarda dos Santos Albuquerque de Oliveira"


@pytest.fixture
def context(create_context):
    """Each tab has its own process."""
    return create_context()


def test_the_focused_text_area_syncs_with_another_tab(open_game):
    first, second = open_game("view=class"), open_game("view=class")
    text_area = first.get_by_test_id("class-list")
    text_area.press_sequentially("Ann\nBo\nCy")
    expect(second.get_by_test_id("class-list")).to_have_value("Ann\nBo\nCy")
    second.get_by_test_id("class-list").fill(f"Ann\nBo\nCy\n{LONG_NAME}")
    expect(second.get_by_text("will be shortened")).to_be_visible()
    press_button(second, "Keep these 4 names")
    expected = ["Ann", "Bo", "Cy", "Maria Eduarda dos Santos Oliveira"]
    expect(text_area).to_have_value("\n".join(expected))
    text_area.press_sequentially("\nFlo")
    expect(second.get_by_test_id("pupil")).to_have_text([*expected, "Flo"])


def test_forgetting_a_class_erases_a_match_that_is_open_in_another_tab(open_game, run_axe):
    match_page = open_game("#sides=Annika,Boris&dice=real")
    enter_digits(match_page, "34")
    page = open_game("view=class")
    page.get_by_test_id("class-list").fill("Annika\nBoris")
    press_button(page, "Forget this class")
    expect(page.get_by_text("It also erases 1 past match")).to_be_visible()
    assert run_axe(page) == []
    press_button(page, "Forget this class")
    expect(match_page.get_by_test_id("game")).not_to_contain_text("Annika")
    reload_page(page)
    expect(page.get_by_test_id("class-list")).to_have_value("")
