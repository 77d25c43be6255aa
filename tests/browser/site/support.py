"""Selectors and helpers shared by the site tests."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

GAME_SELECTOR = "[data-testid=game]"
READY_SELECTOR = f"{GAME_SELECTOR}[data-ready]"
# A match for real dice, whose first side is on 251 after "66".
MATCH_PATH = "index.html?game=darts&first=0&dice=real"
# Text in an SVG with a viewBox is part of a picture, and scales with it.
FIND_SMALL_TEXT = """(root) => [...root.querySelectorAll("*")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .filter((element) => element.checkVisibility() && !element.closest("svg[viewBox]"))
    .filter((element) => parseFloat(getComputedStyle(element).fontSize) < 14)
    .map((element) => `${element.localName}.${element.className}: ${element.textContent.slice(0, 30)}`)"""


def load_game(page, url):
    page.goto(url)
    page.locator(READY_SELECTOR).wait_for()


def expect_score(page, score):
    expect(page.get_by_test_id("score-0")).to_have_text(str(score))


def get_runtime_requests(host):
    return [path for path in host.requests if "/runtime/" in path]


def activate_embed(page, index=0):
    element = page.locator("double-six").nth(index)
    element.get_by_role("button").click()
    frame = element.frame_locator("iframe")
    frame.locator(READY_SELECTOR).wait_for()
    return frame


def read_frame_parameters(page, index=0):
    """Activate the embed at `index` with a stub page, and return its iframe's URL parameters."""
    page.route("**/games/*/index.html", lambda route: route.fulfill(content_type="text/html"))
    element = page.locator("double-six").nth(index)
    element.get_by_role("button").click()
    return dict(parse_qsl(urlsplit(element.locator("iframe").get_attribute("src")).fragment))
