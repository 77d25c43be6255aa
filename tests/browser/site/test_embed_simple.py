"""The simple embed, `view="try"`, from its poster to its result."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.support import READY_SELECTOR, activate_embed, expect_score, get_runtime_requests

ELEMENT = '<double-six view="try"></double-six>'
DARTS_GOAL = "First to exactly 0 wins. Two dice are one dart."
HEIGHT = 420


def open_article(create_page, url, width=320, reduced_motion="reduce"):
    viewport = {"width": width, "height": 568}
    page = create_page(viewport=viewport, reduced_motion=reduced_motion)
    page.goto(url)
    return page


def get_scroll_size(frame):
    return frame.locator("html").evaluate("html => [html.scrollWidth, html.scrollHeight]")


@pytest.mark.parametrize("width", [320, 680])
def test_the_first_tap_is_the_first_roll(create_page, host, publish_article, run_axe, width):
    page = open_article(create_page, publish_article(ELEMENT), width)
    expect(page.get_by_role("button")).to_have_accessible_name(
        f"Can you beat the computer? {DARTS_GOAL} Throw"
    )
    box = {"x": 0, "y": 0, "width": width, "height": HEIGHT}
    assert page.locator("double-six").bounding_box() == box
    assert get_runtime_requests(host) == []

    frame = activate_embed(page)
    expect(frame.locator(READY_SELECTOR)).to_have_attribute("data-rolls", "1")
    for test_id in ("goal", "score-0", "score-1", "working"):
        expect(frame.get_by_test_id(test_id).first).to_be_in_viewport(ratio=1)
    expect(frame.get_by_test_id("score-1")).to_have_text("101")
    expect(frame.get_by_role("button")).to_have_text(["Player 1, throw"])
    assert page.locator("double-six").bounding_box() == box
    assert get_scroll_size(frame) == [width, HEIGHT]
    assert run_axe(page.frames[1]) == []


@pytest.mark.parametrize("reduced_motion", ["no-preference", "reduce"])
def test_dice_tumble_or_progress_shows_during_the_download(create_page, publish_article, reduced_motion):
    page = open_article(create_page, publish_article(ELEMENT), reduced_motion=reduced_motion)
    pending_routes = []
    page.route("**/runtime/**", lambda route: pending_routes.append(route))
    page.get_by_role("button").click()
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("button", name="Shaking the dice…")).to_be_visible()
    expect(frame.get_by_role("progressbar")).to_be_visible()
    die = frame.locator(".tumbling-dice .die").first
    has_motion = reduced_motion == "no-preference"
    expect(die).to_be_visible(visible=has_motion)
    assert die.evaluate("die => die.getAnimations().length") == int(has_motion)
    page.unroute("**/runtime/**")
    expect(frame.locator(READY_SELECTOR)).to_have_attribute("data-rolls", "1")


def test_the_result_offers_a_rematch_and_the_full_game(create_page, publish_article, run_axe):
    element = '<double-six view="try" start="50" dice="real"></double-six>'
    page = open_article(create_page, publish_article(element))
    frame = activate_embed(page)
    frame.get_by_test_id("roll-6-6").click()
    expect(frame.get_by_role("heading", name="Player 1 wins")).to_be_in_viewport(ratio=1)
    expect(frame.get_by_role("button")).to_have_text(["Play again"])
    assert run_axe(page.frames[1]) == []
    with page.context.expect_page() as new_page_event:
        frame.get_by_role("link", name="Full game").click()
    expect_score(new_page_event.value, 301)
    new_page_event.value.close()
    frame.get_by_role("button", name="Play again").click()
    expect_score(frame, 50)


def test_the_poster_describes_the_match_that_its_attributes_select(page, publish_article):
    expected_by_attributes = {
        'sides="Ann,Bo"': f"Can you beat the computer? {DARTS_GOAL} Throw",
        'sides="Ann"': f"Play dice darts {DARTS_GOAL} Throw",
        'computers="" dice="real"': f"Play dice darts {DARTS_GOAL} Play",
        'game="archery" sets': "Can you beat the computer? First to 6 set points wins."
        " The higher score in a set earns 2. Shoot",
    }
    elements = (f'<double-six view="try" {attributes}></double-six>' for attributes in expected_by_attributes)
    page.goto(publish_article("".join(elements)))
    for index, expected in enumerate(expected_by_attributes.values()):
        expect(page.locator("double-six").nth(index).get_by_role("button")).to_have_accessible_name(expected)


def test_a_plain_frame_shows_the_goal_and_its_click_is_the_first_roll(page, host):
    page.set_viewport_size({"width": 320, "height": HEIGHT})
    page.goto(f"{host.site_url}#embed=1&view=try&game=archery")
    expect(page.locator("#header")).to_have_text(
        "Highest total wins. Two dice are one arrow.", use_inner_text=True
    )
    assert get_runtime_requests(host) == []
    page.get_by_role("button", name="Shoot").click()
    expect(page.locator(READY_SELECTOR)).to_have_attribute("data-rolls", "1")
