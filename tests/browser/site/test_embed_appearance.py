"""The embed's colours, and its layout in the host page."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from game.i18n import LANGUAGES
from game.rules.games import GAMES
from game.rules.setup import make_setup
from game.screens.share.embed_code import build_embed_code, compute_chart_height
from game.screens.share.state import ShareDialog
from game.view.links import Site
from tests.browser.site.support import (
    FIND_SMALL_TEXT,
    activate_embed,
    get_runtime_requests,
    read_frame_parameters,
)
from tests.support.fake_page import FakePage

ELEMENT = "<double-six></double-six>"


def compute_luminance(css_colour):
    channels = [int(number) / 255 for number in re.findall(r"\d+", css_colour)[:3]]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def compute_contrast(first, second):
    darker, lighter = sorted(map(compute_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def test_with_no_theme_the_embed_matches_the_host_pages_background(create_page, publish_article):
    theme_by_style = {
        "": "light",
        "background: #111": "dark",
        "background: oklch(0.2 0.05 250)": "dark",
        "background: #0002": "light",
        "background: linear-gradient(#000, #123); color: #fff !important": "dark",
    }
    content = "".join(f'<div style="{style}">{ELEMENT}</div>' for style in theme_by_style)
    page = create_page(color_scheme="dark")
    page.goto(publish_article(f'{content}<double-six theme="Dark"></double-six>'))
    assert [read_frame_parameters(page, index)["theme"] for index in range(len(theme_by_style) + 1)] == [
        *theme_by_style.values(),
        "dark",
    ]


def test_the_game_takes_the_accent_and_follows_a_page_that_turns_dark(create_page, publish_article, run_axe):
    page = create_page(color_scheme="dark")
    page.goto(publish_article('<double-six accent="#0000c8"></double-six>'))
    root = activate_embed(page).locator("html")
    accent = "root => getComputedStyle(root).getPropertyValue('--accent')"
    expect(root).to_have_css("color-scheme", "light")
    assert root.evaluate(accent) == "rgb(0,0,200)"
    page.evaluate("document.body.style.background = 'black'")
    expect(root).to_have_css("color-scheme", "dark")
    assert compute_contrast(root.evaluate(accent), "rgb(30,38,34)") >= 4.5
    assert [violation for violation in run_axe(page.frames[1]) if "contrast" in violation] == []


def test_text_stays_legible_with_any_accent(page, publish_article):
    accents = ["".join(digits) for digits in itertools.product("058bf", repeat=3)]
    pairs = itertools.product(accents, ("light", "dark"))
    page.goto(
        publish_article(
            "".join(f'<double-six accent="{accent}" theme="{theme}"></double-six>' for accent, theme in pairs)
        )
    )
    expect(page.locator("double-six span")).to_have_count(2 * len(accents))
    palettes = page.locator("double-six span").evaluate_all("""spans => spans.map((span) => {
        const read = (name) => (span.style.color = `var(--${name})`, getComputedStyle(span).color);
        const names = ["page", "panel", "tint", "accent", "on-accent", "muted"];
        return Object.fromEntries(names.map((name) => [name, read(name)]));
    })""")
    colour_pairs = [
        ("on-accent", "accent"),
        *itertools.product(("accent", "muted"), ("page", "panel", "tint")),
    ]
    assert (
        min(
            compute_contrast(palette[text], palette[background])
            for palette in palettes
            for text, background in colour_pairs
        )
        >= 4.5
    )
    assert len({palette["accent"] for palette in palettes}) > len(accents)


@pytest.mark.parametrize("width", [320, 619, 620])
def test_the_layout_does_not_shift_when_the_embed_script_loads(page, host, publish_article, tmp_path, width):
    views = [
        ("darts", "try"),
        ("darts", ""),
        ("darts", "chart"),
        ("archery", "chart"),
        ("clock", "chart"),
        ("darts", "lab"),
    ]
    codes = [
        build_embed_code(Site(host.site_url), ShareDialog(view=view), FakePage(f"game={game}").match)
        for game, view in views
    ]
    url = publish_article("")
    (tmp_path / "article.html").write_text(f'<!doctype html><body style="margin: 0">{"".join(codes)}')
    pending_routes = []
    page.route("**/embed.js", lambda route: pending_routes.append(route))
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(url, wait_until="domcontentloaded")
    get_bottom_edges = "elements => elements.map((element) => element.getBoundingClientRect().bottom)"
    before = page.locator("double-six").evaluate_all(get_bottom_edges)
    page.unroute("**/embed.js")
    expect(page.get_by_role("table")).to_have_count(3)
    assert page.locator("double-six").evaluate_all(get_bottom_edges) == before
    assert get_runtime_requests(host) == []


FIND_SPLIT_WORDS = """(table) => {
  const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  const split = [];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[\\p{sc=Latin}\\p{sc=Arabic}]+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({top}) => top)).size > 1) split.push(word[0]);
    }
  }
  return split;
}"""


def test_a_narrow_chart_fits_with_whole_words_in_every_language(page, publish_article):
    charts = [(game, code) for game in GAMES for code in LANGUAGES]
    elements = "".join(
        f'<double-six view="chart" game="{game}" lang="{code}"></double-six>' for game, code in charts
    )
    page.goto(publish_article(f'<div style="width: 320px !important">{elements}</div>'))
    cards = page.locator(".chart-card")
    expect(cards).to_have_count(len(charts))
    for (game, code), card in zip(charts, cards.all(), strict=True):
        size = card.evaluate("card => [card.scrollWidth, card.offsetHeight]")
        assert size == [320, compute_chart_height(make_setup({"game": game}))], (game, code)
        assert card.evaluate(FIND_SPLIT_WORDS) == [], (game, code)


def test_posters_charts_and_the_simple_view_have_text_of_at_least_14_px(page, publish_article):
    page.set_viewport_size({"width": 320, "height": 568})
    elements = [
        f'<double-six view="{view}" game="{game}"></double-six>'
        for view in ("try", "chart", "odds")
        for game in GAMES
    ]
    page.goto(publish_article("".join(elements)))
    contents = page.locator("double-six button, double-six .chart-card")
    expect(contents).to_have_count(len(elements))
    assert [finding for content in contents.all() for finding in content.evaluate(FIND_SMALL_TEXT)] == []
    assert activate_embed(page).locator("body").evaluate(FIND_SMALL_TEXT) == []
