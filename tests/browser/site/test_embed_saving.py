"""Which saved match an embed resumes."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sitebuild.steps import ROOT
from tests.browser.browsers import build_chromium_options
from tests.browser.site.support import GAME_SELECTOR, activate_embed, expect_score, read_frame_parameters

ELEMENT = '<double-six game="darts" start="101" first="0" dice="real"></double-six>'


def test_on_another_site_each_embed_keeps_its_match_apart_from_the_games_own(
    playwright, host, publish_article, tmp_path
):
    # Playwright disables storage partitioning by default. The last --disable-features switch wins.
    options = build_chromium_options("--disable-features=")
    with playwright.chromium.launch_persistent_context(tmp_path / "profile", **options) as profile:
        page = profile.new_page()
        page.goto(publish_article(ELEMENT * 2, hostname="localhost"))
        for index, dice, remaining in [(0, "66", 51), (1, "12", 98)]:
            frame = activate_embed(page, index)
            page.keyboard.type(dice)
            expect_score(frame, remaining)
        frame_url = page.locator("iframe").first.get_attribute("src")
        page.goto(f"{page.url}?utm_source=x")
        expect_score(activate_embed(page, 1), 98)
        expect_score(activate_embed(page, 0), 51)
        page.goto(frame_url)
        page.get_by_role("button", name="Play").click()
        expect_score(page, 101)


def test_the_slot_identifies_the_article_and_ignores_tracking_parameters(page, publish_article):
    def read_slot(url, index=0):
        page.goto("about:blank")
        page.goto(url)
        return read_frame_parameters(page, index)["slot"]

    directory = publish_article(ELEMENT, "index").removesuffix("index.html")
    plain_slot = read_slot(directory)
    assert {read_slot(directory + suffix) for suffix in ("index.html", "?utm_source=a&fbclid=1")} == {
        plain_slot
    }
    other_slots = [
        read_slot(directory + suffix)
        for suffix in ("?p=1", "?p=2", "?name=one", "?name=two", "?one", "#/one")
    ]
    assert len({plain_slot, *other_slots, read_slot(publish_article(ELEMENT, "other"))}) == 8
    publish_article(f'<double-six view="chart"></double-six>{ELEMENT}', "index")
    assert read_slot(f"{directory}?utm_source=uncached", index=1) == plain_slot


@pytest.mark.parametrize("suffix", ["?name=", "#/"])
def test_a_match_that_may_be_another_articles_is_offered_and_not_resumed(page, publish_article, suffix):
    url = publish_article(ELEMENT, hostname="127.0.0.1") + suffix

    def open_article(name):
        page.goto("about:blank")
        page.goto(url + name)
        return activate_embed(page)

    frame = open_article("one")
    page.keyboard.type("66")
    expect_score(frame, 51)
    frame = open_article("two")
    expect(frame.get_by_role("button", name="Carry on")).to_be_visible()
    page.keyboard.type("12")
    expect_score(frame, 98)
    expect_score(open_article("one"), 51)


def test_the_slot_of_release_1_1_is_resumed_by_a_plain_url_and_offered_by_others(page, publish_article):
    url = publish_article(ELEMENT)
    released_slot = compute_version_1_slot(url.removesuffix(".html"))
    page.goto(url)
    assert read_frame_parameters(page)["slot"] == released_slot
    page.goto(f"{url}?name=one#/one")
    assert released_slot in read_frame_parameters(page)["former_slots"].split(",")


def compute_version_1_slot(url):
    parts, value = urlsplit(url), 0
    for character in f"{parts.netloc}{parts.path}?{parts.query.replace('=', ',')} 0":
        value = (value * 131 + ord(character)) % 68719476731
    digits = ""
    while value:
        value, digit = divmod(value, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return digits


def test_a_match_saved_by_version_1_is_found(page, host, publish_article):
    url = publish_article('<double-six game="darts"></double-six>', hostname="127.0.0.1") + "?lesson_no=4"
    saved = (ROOT / "tests/data/format-1-autosave.json").read_text("utf-8")
    stored = {
        "double-six:match:old": saved,
        f"double-six:latest:embed {compute_version_1_slot(url)} game=darts": "old",
    }
    page.goto(f"{host.site_url}darts.html")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.goto(url)
    frame = activate_embed(page)
    frame.get_by_role("button", name="Carry on").click()
    expect(frame.locator(GAME_SELECTOR)).to_have_attribute("data-rolls", str(len(json.loads(saved)["rolls"])))
