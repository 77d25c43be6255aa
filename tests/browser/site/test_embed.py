"""The game embedded in a cross-origin page."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.support import (
    GAME_SELECTOR,
    READY_SELECTOR,
    activate_embed,
    expect_score,
    get_runtime_requests,
    read_frame_parameters,
)

ELEMENT = '<double-six game="darts" start="101" first="0" dice="real"></double-six>'
FRAME_STYLE = 'style="display: block !important; width: 600px; height: 560px"'


def test_the_embed_does_nothing_until_activated_and_then_space_throws(page, host, publish_article):
    page.goto(publish_article('<double-six game="darts" start="101"></double-six>'))
    expect(page.get_by_role("button", name="Play dice darts")).to_be_visible()
    assert page.evaluate("[document.activeElement.localName, scrollY]") == ["body", 0]
    page.keyboard.press("Space")
    page.wait_for_function("scrollY > 500")
    page.wait_for_timeout(300)
    assert get_runtime_requests(host) == []

    page.evaluate("scrollTo(0, 0)")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    game = page.frame_locator("iframe").locator(READY_SELECTOR)
    game.wait_for()
    page.keyboard.press("Space")
    expect(game).to_have_attribute("data-rolls", "1")
    page.wait_for_timeout(300)
    assert page.evaluate("scrollY") == 0


def test_a_plain_iframe_waits_too_and_requests_no_denied_permission(page, host, publish_article):
    frame_url = f"{host.site_url}index.html?embed=1&game=darts"
    page.goto(publish_article(f'<iframe src="{frame_url}" {FRAME_STYLE}></iframe>'))
    frame = page.frame_locator("iframe")
    play_button = frame.get_by_role("button", name="Play")
    expect(play_button).to_be_visible()
    assert page.evaluate("document.activeElement.localName") == "body"
    assert get_runtime_requests(host) == []
    play_button.click()
    frame.locator(READY_SELECTOR).wait_for()
    page.keyboard.press("Space")
    expect(frame.locator(GAME_SELECTOR)).to_have_attribute("data-rolls", "1")


def test_a_frame_without_storage_still_plays(page, host, publish_article):
    # A sandboxed frame has an opaque origin: it has no storage, and its fetches need CORS.
    def allow_any_origin(handler):
        end_headers = handler.end_headers
        handler.end_headers = lambda: (handler.send_header("Access-Control-Allow-Origin", "*"), end_headers())
        with handler.send_head() as file:
            handler.wfile.write(file.read())

    host.overrides["/"] = allow_any_origin
    frame_url = f"{host.site_url}index.html?embed=1&game=darts&first=0&dice=real"
    page.goto(publish_article(f'<iframe sandbox="allow-scripts" src="{frame_url}" {FRAME_STYLE}></iframe>'))
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Play").click()
    frame.locator(READY_SELECTOR).wait_for()
    page.keyboard.type("66")
    expect_score(frame, 251)
    expect(frame.get_by_text("cannot save").first).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(320, 600), (620, 480), (1100, 480)])
def test_the_embed_fits_its_column_whatever_the_hosts_styles(page, publish_article, width, height):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(publish_article(ELEMENT))
    expect(page.locator("double-six img")).to_be_visible()
    expect(page.get_by_text("Play dice darts")).to_have_css("font-size", "20px")
    box = {"x": 0, "y": 0, "width": width, "height": height}
    assert page.locator("double-six").bounding_box() == box
    frame = activate_embed(page)
    assert page.locator("iframe").bounding_box() == box
    assert frame.locator("html").evaluate("html => [html.scrollWidth, html.scrollHeight]") == [width, height]


def test_the_embed_has_an_intrinsic_width_in_a_float(page, publish_article):
    page.goto(publish_article(f'<div style="float: left">{ELEMENT}</div>'))
    expect(page.locator("double-six img")).to_be_visible()
    assert page.locator("double-six").bounding_box()["width"] == 320


def test_attributes_reach_the_game_and_no_server_sees_a_name(page, host, publish_article):
    framework_attributes = 'id="a" class="b" data-c="d" v-cloak x-data _ngcontent-c1 wire:key="1"'
    setup_attributes = 'double-in head_start="100,0" sides="Ann+Cy,Bo &amp; Co"'
    page.goto(publish_article(f"<double-six {framework_attributes} {setup_attributes}></double-six>"))
    frame = activate_embed(page)
    expect(frame.get_by_text("Bo & Co").first).to_be_visible()
    expect_score(frame, 201)
    expect(frame.get_by_text("double in").first).to_be_attached()
    assert [entry for entry in host.request_log if "Ann" in entry] == []


def test_an_invalid_attribute_is_reported_instead_of_the_poster(page, publish_article):
    messages = {
        'strat="101"': "“strat” is not a setup key.",
        'best-off="3"': "“best-off” is not a setup key.",
        'game="chess" view="chart"': "game must be one of darts, clock, archery, not “chess”.",
        'view="class"': "view must be one of try, chart, odds, lab, not “class”.",
        'theme="night"': "theme must be one of light, dark, system, not “night”.",
        'accent="red;x:&lt;b>"': "accent must be a hex colour such as #c0392b, not “red;x:<b>”.",
    }
    page.goto(publish_article("".join(f"<double-six {attributes}></double-six>" for attributes in messages)))
    expect(page.locator("double-six p")).to_have_text(
        [f"Double Six: {message}" for message in messages.values()]
    )


def test_src_names_the_site_when_a_cache_plugin_has_moved_the_script(
    page, host, site_directory, publish_article, tmp_path
):
    url = publish_article(f'<double-six src="{host.site_url.rstrip("/")}" game="archery"></double-six>')
    article = tmp_path / "article.html"
    article.write_text(article.read_text().replace(f"{host.site_url}embed.js", "cached.js"))
    (tmp_path / "cached.js").write_bytes((site_directory / "embed.js").read_bytes())
    page.goto(url)
    assert read_frame_parameters(page)["game"] == "archery"
    assert page.get_attribute("iframe", "src").startswith(f"{host.site_url}index.html#")


def test_open_in_a_new_tab_carries_the_match(page, publish_article):
    page.goto(publish_article(ELEMENT))
    frame = activate_embed(page)
    page.keyboard.type("66")
    with page.context.expect_page() as new_page_event:
        frame.get_by_role("button", name="Open in a new tab").click()
    expect_score(new_page_event.value, 51)
