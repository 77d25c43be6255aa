"""The site on hosts that rewrite URLs."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import AddSlashHandler, CleanUrlHandler, Host, StripSlashHandler
from tests.browser.site.support import READY_SELECTOR


@pytest.mark.parametrize("handler", [CleanUrlHandler, AddSlashHandler, StripSlashHandler])
def test_the_article_its_embed_and_its_link_work_online_and_offline(create_context, site_directory, handler):
    host = Host(site_directory.parent.parent, handler)
    base_url = f"{host.url}games/double%20six/"
    page = create_context(service_workers="allow").new_page()
    try:
        page.goto(f"{base_url}darts.html")
        page.get_by_role("button", name="Can you beat the computer?").click()
        expect(page.frame_locator("iframe").locator(READY_SELECTOR)).to_have_attribute("data-rolls", "1")
        page.get_by_role("link", name="Play Double Six").click()
        page.locator(f"{READY_SELECTOR}[data-offline]").wait_for()
    finally:
        host.stop()
    for path in ("darts", "darts/", "darts.html"):
        page.goto(base_url + path)
        expect(page.get_by_role("button", name="Can you beat the computer?")).to_be_visible()
    page.goto(f"{base_url}#embed=1")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
