"""The fast start is only an optimisation: the game's sources run on PyScript and Pyodide as published."""

from playwright.sync_api import expect

from sitebuild.stock import build_stock_site
from tests.browser.hosting import Host
from tests.browser.play.actions import choose_menu_item, enter_digits, get_scores
from tests.browser.site.support import READY_SELECTOR


def test_a_match_is_played_from_the_sources_on_the_unpatched_runtime(page):
    host = Host(build_stock_site())
    try:
        page.goto(f"{host.url}index.html?game=darts&start=101&first=0&dice=real")
        page.locator(READY_SELECTOR).wait_for(timeout=120_000)
    finally:
        host.stop()
    assert {"/pyscript.toml", "/pyodide/python_stdlib.zip", "/sources.zip"} <= set(host.requests)
    enter_digits(page, "66 12 12  66 66 1")
    expect(page.locator("#rematch")).to_be_visible()
    assert get_scores(page) == [45, 0]
    choose_menu_item(page, "Past matches")
    expect(page.locator("dialog[open]")).to_contain_text("101")
