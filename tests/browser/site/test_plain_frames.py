"""A plain cross-site iframe, which has no slot parameter."""

from playwright.sync_api import expect

from tests.browser.browsers import build_chromium_options
from tests.browser.play.actions import REAL_DICE_QUERY


def test_a_plain_frame_on_another_site_offers_its_last_match(playwright, host, publish_article, tmp_path):
    url = f"{host.site_url}index.html?embed=1&amp;{REAL_DICE_QUERY}"
    frame = f'<iframe src="{url}" width="400" height="640" style="display: block !important"></iframe>'
    # With Playwright's own switches, a frame from another site gets no storage at all.
    options = build_chromium_options("--disable-features=None")
    options["ignore_default_args"] = ["--disable-features"]
    with playwright.chromium.launch_persistent_context(tmp_path / "profile", **options) as profile:
        page = profile.new_page()
        frame_locator = page.frame_locator("iframe")

        def play_and_expect_rolls(count):
            frame_locator.get_by_role("button", name="Play").click()
            expect(frame_locator.locator("[data-ready]")).to_have_attribute("data-rolls", str(count))

        page.goto(publish_article(frame, "one"))
        play_and_expect_rolls(0)
        frame_locator.get_by_test_id("roll-6-6").click()
        page.goto(publish_article(frame, "two"))
        play_and_expect_rolls(0)
        frame_locator.get_by_role("button", name="Carry on").click()
        expect(frame_locator.get_by_test_id("score-0")).to_have_text("251")
