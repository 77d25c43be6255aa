"""An active element whose attributes or visibility change."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.support import GAME_SELECTOR, READY_SELECTOR, activate_embed, expect_score

ELEMENT = '<double-six start="101" first="0" dice="real"></double-six>'
HIDE_AFTER_THIRD_ROLL = """() => {
    let rollCount = 0;
    addEventListener("double-six:roll", ({target}) => (target.hidden = ++rollCount === 3));
}"""


def set_attributes(page, **attributes):
    """A value of None removes its attribute."""
    page.locator("double-six").evaluate(
        """(element, attributes) => Object.entries(attributes).forEach(([name, value]) =>
            value === null ? element.removeAttribute(name) : element.setAttribute(name, value))""",
        attributes,
    )


def test_a_new_setup_starts_its_match_and_the_old_setup_resumes(page, publish_article):
    page.goto(publish_article(ELEMENT))
    frame = activate_embed(page)
    page.keyboard.type("66")
    expect_score(frame, 51)
    history_length = page.evaluate("history.length")
    set_attributes(page, game="archery", start=None)
    expect_score(frame, 0)
    set_attributes(page, game=None, start="101")
    expect_score(frame, 51)
    set_attributes(page, start="170")
    expect_score(frame, 170)
    assert page.evaluate("history.length") == history_length
    page.evaluate("document.body.prepend(document.querySelector('double-six'))")
    expect(frame.locator(READY_SELECTOR)).to_be_visible()
    expect_score(frame, 170)


def test_appearance_attributes_keep_the_match_and_the_host_pages_focus(page, publish_article):
    page.goto(publish_article(f"<input aria-label='Search'>{ELEMENT}"))
    frame = activate_embed(page)
    page.keyboard.type("66")
    expect_score(frame, 51)
    page.get_by_label("Search").click()
    set_attributes(page, accent="#c0392b", pad="faces")
    expect(frame.locator("html[data-accent]")).to_have_count(1)
    expect(frame.get_by_test_id("roll-6-6")).to_have_count(0)
    set_attributes(page, accent=None)
    expect(frame.locator("html[data-accent]")).to_have_count(0)
    set_attributes(page, lang="es")
    expect(frame.locator(f"html[lang=es] {READY_SELECTOR}")).to_be_visible()
    expect_score(frame, 51)
    expect(frame.locator(".offer")).to_have_count(0)
    expect(page.get_by_label("Search")).to_be_focused()


def test_view_opens_its_screen_and_an_invalid_value_is_reported(page, publish_article):
    page.goto(publish_article(ELEMENT))
    frame = activate_embed(page)
    set_attributes(page, view="odds")
    expect(frame.get_by_role("dialog", name="Odds")).to_be_visible()
    set_attributes(page, view="chart")
    expect(page.get_by_role("table")).to_be_visible()
    set_attributes(page, view=None)
    activate_embed(page)
    set_attributes(page, game="chess")
    expect(page.get_by_text("not “chess”")).to_be_visible()


@pytest.mark.parametrize("hostname", ["localhost", "127.0.0.1"])
def test_the_computer_pauses_while_the_element_is_hidden(page, publish_article, hostname):
    page.goto(
        publish_article('<double-six first="0" dice="real" computers="1"></double-six>', hostname=hostname)
    )
    game = activate_embed(page).locator(GAME_SELECTOR)
    page.evaluate(HIDE_AFTER_THIRD_ROLL)
    page.keyboard.type("121213")
    expect(page.locator("double-six")).to_be_hidden()
    page.wait_for_timeout(3000)  # longer than any delay before the computer's roll
    expect(game).to_have_attribute("data-rolls", "3")
    set_attributes(page, hidden=None)
    expect(game).to_have_attribute("data-rolls", "6")
