"""The rules articles, on the site and in the one-file edition."""

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import choose_menu_item
from tests.browser.site.support import load_game

FIGURES = {
    "darts": [
        "mean up to 9.6 points",
        "at least one bull is 8.1%",
        "Three bulls are 1 in 46,656",
        "15.2 turns on average to finish 301",
        "the opener wins 54%",
        "38.8 turns",
        "170.4 rolls",
        "Watch for 18, 24, 30 and 50",
    ],
    "archery": [
        "A perfect 30 is a chance of 1 in 46,656",
        "The mean total is 90, and 69% of totals",
        "A perfect 180 is 1 in about 10²⁸",
        "tie in 2.7%",
        "20% of set matches are won after 3 sets, 34% after 4 and 36% after 5",
    ],
}


@pytest.mark.parametrize(("game", "border_count"), [("darts", 2), ("archery", 3)])
def test_an_article_reads_and_prints_without_javascript(create_context, site_url, game, border_count):
    page = create_context(java_script_enabled=False, viewport={"width": 320, "height": 640}).new_page()
    page.goto(f"{site_url}{game}.html")
    text = page.inner_text("main")
    assert [figure for figure in FIGURES[game] if figure not in text] == []
    expect(page.locator(".ruling")).to_have_count(border_count)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.emulate_media(media="print")
    expect(page.get_by_role("table", name="Chart").first).to_be_visible()
    expect(page.locator(".article-head double-six")).to_be_hidden()


@pytest.mark.parametrize(("game", "scheme"), [("darts", "light"), ("archery", "dark")])
def test_an_article_is_accessible_and_leads_with_a_game(create_page, site_url, run_axe, game, scheme):
    page = create_page(color_scheme=scheme, viewport={"width": 320, "height": 568})
    page.goto(f"{site_url}{game}.html")
    play_button = page.get_by_role("button", name="Can you beat the computer?")
    expect(play_button).to_be_in_viewport(ratio=1)
    assert run_axe(page) == []
    play_button.click()
    expect(page.frame_locator("iframe").get_by_test_id("game")).to_have_attribute("data-rolls", "1")


def test_the_one_file_edition_needs_no_other_file_and_holds_the_rules(
    create_context, site_directory, tmp_path
):
    page = create_context().new_page()
    copy_path = tmp_path / "my game #1.html"
    copy_path.write_bytes((site_directory / "double-six.html").read_bytes())
    requested_urls = []
    page.context.on("request", lambda request: requested_urls.append(request.url))
    load_game(page, copy_path.as_uri())
    with page.context.expect_page() as new_page_event:
        choose_menu_item(page, "Rules")
    expect(new_page_event.value.get_by_role("heading", level=1)).to_have_text("Dice darts")
    expect(new_page_event.value.locator(".ruling").first).to_have_css("border-left-width", "5px")
    assert [url for url in requested_urls if not url.startswith(("data:", "blob:"))] == [copy_path.as_uri()]
