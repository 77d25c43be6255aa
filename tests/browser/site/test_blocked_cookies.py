"""Firefox with its own preference for blocking cookies, which also blocks storage and BroadcastChannel."""

import pytest

from tests.browser.site.support import MATCH_PATH, READY_SELECTOR

BLOCK_THIRD_PARTY_COOKIES, BLOCK_ALL_COOKIES = 1, 2
ELEMENT = "document.querySelector('double-six')"
SCORE = "document.querySelector('[data-testid=score-0]').textContent"
RECORD_STORAGE_STACKS = """
const { get } = Object.getOwnPropertyDescriptor(window, "localStorage");
window.stacks = [];
Object.defineProperty(window, "localStorage", { get: () => stacks.push(Error().stack) && get.call(window) });
"""


def throw_and_check_warning(tab):
    tab.wait_for(f"document.querySelector('{READY_SELECTOR}') !== null")
    tab.type("66")
    assert tab.evaluate(SCORE) == "251"
    tab.wait_for("document.body.innerText.includes('cannot save')")
    assert tab.evaluate("document.getElementById('crash')") is None


def test_the_page_and_the_one_file_edition_play_with_all_cookies_blocked(firefox_tab, site_url):
    firefox_tab.set_cookie_behavior(BLOCK_ALL_COOKIES)
    for url in (site_url + MATCH_PATH, site_url + MATCH_PATH.replace("index", "double-six")):
        firefox_tab.open(url)
        throw_and_check_warning(firefox_tab)


def test_the_one_file_editions_stack_traces_hold_no_data_url_for_pyodide_to_parse(firefox_tab, site_url):
    firefox_tab.set_cookie_behavior(BLOCK_ALL_COOKIES)
    firefox_tab.open(f"{site_url}double-six.html#embed=1")
    firefox_tab.driver.execute_script(RECORD_STORAGE_STACKS)
    firefox_tab.click("[data-when=poster]")
    firefox_tab.wait_for(f"document.querySelector('{READY_SELECTOR}') !== null")
    assert {"@data:" in stack for stack in firefox_tab.evaluate("stacks")} == {False}


@pytest.mark.parametrize("behavior", [BLOCK_ALL_COOKIES, BLOCK_THIRD_PARTY_COOKIES])
def test_a_cross_site_embed_plays_and_keeps_its_match_when_the_accent_changes(
    firefox_tab, publish_article, behavior
):
    firefox_tab.set_cookie_behavior(behavior)
    firefox_tab.open(publish_article('<double-six game="darts" first="0" dice="real"></double-six>'))
    firefox_tab.wait_for(f"{ELEMENT}.shadowRoot !== null")
    firefox_tab.click("double-six")
    firefox_tab.enter_frame(f"{ELEMENT}.shadowRoot.querySelector('iframe')")
    throw_and_check_warning(firefox_tab)
    firefox_tab.driver.switch_to.default_content()
    firefox_tab.evaluate(f"{ELEMENT}.setAttribute('accent', '#c0392b')")
    firefox_tab.enter_frame(f"{ELEMENT}.shadowRoot.querySelector('iframe')")
    firefox_tab.wait_for("document.documentElement.hasAttribute('data-accent')")
    firefox_tab.type("66")
    assert firefox_tab.evaluate(SCORE) == "201"
