"""An embed's DOM events, and its chart, odds and lab views."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.support import (
    activate_embed,
    expect_score,
    get_runtime_requests,
    read_frame_parameters,
)

LISTENER = """<script>
window.received = [];
for (const name of ["roll", "end"]) {
  addEventListener(`double-six:${name}`, ({target, detail}) => received.push([name, target.id, detail]));
}
</script>"""
CHARTS = '<double-six view="chart"></double-six><double-six view="chart" game="archery"></double-six>'
HIGHLIGHTED_ROW = "tr[aria-current=true]"


def test_each_roll_and_the_end_dispatch_events_and_highlight_the_chart(page, host, publish_article):
    game = '<double-six id="g" start="53" sides="Ann,Bo" first="1" dice="real"></double-six>'
    page.goto(publish_article(LISTENER + game + CHARTS))
    expect(page.get_by_role("table")).to_have_count(2)
    assert get_runtime_requests(host) == []
    frame = activate_embed(page)
    page.keyboard.type("66")
    expect(page.locator(HIGHLIGHTED_ROW)).to_contain_text(["Bull"])
    page.keyboard.type("1")
    expect(page.locator(HIGHLIGHTED_ROW)).to_have_count(0)
    page.keyboard.press("Control+z")
    page.keyboard.type("3")
    expect(frame.get_by_test_id("score-1")).to_have_text("0")
    page.wait_for_function("received.length === 4")
    assert page.evaluate("received") == [
        ["roll", "g", {"dice": [6, 6], "total": 12, "side": 1, "scores": [53, 3]}],
        ["roll", "g", {"dice": [1], "total": 1, "side": 1, "scores": [53, 2]}],
        ["roll", "g", {"dice": [3], "total": 3, "side": 1, "scores": [53, 0]}],
        ["end", "g", {"winner": 1}],
    ]


def test_a_total_dispatches_an_event_without_dice_and_highlights_the_chart(page, publish_article):
    game = '<double-six id="g" game="archery" first="0" dice="real"></double-six>'
    page.goto(publish_article(LISTENER + game + CHARTS))
    activate_embed(page).get_by_test_id("total-12").click()
    expect(page.locator(HIGHLIGHTED_ROW)).to_contain_text(["Inner gold"])
    assert page.evaluate("received") == [
        ["roll", "g", {"dice": [], "total": 12, "side": 0, "scores": [10, 0]}]
    ]


def test_a_plain_frame_shows_the_chart_with_no_runtime(page, host):
    page.goto(f"{host.site_url}#embed=1&game=archery&view=chart")
    expect(page.get_by_role("row", name="Inner gold")).to_contain_text("1 in 36")
    assert get_runtime_requests(host) == []


def test_only_the_embeds_frame_can_cause_an_event(page, publish_article):
    page.goto(publish_article(f"{LISTENER}<double-six></double-six><iframe srcdoc></iframe>"))
    read_frame_parameters(page)
    post_roll = (
        "side => parent.postMessage({doubleSixRoll: {dice: [1, 2], side, scores: [], winner: null}}, '*')"
    )
    game_frame = page.locator("double-six iframe").element_handle().content_frame()
    game_frame.wait_for_url("**/index.html#*")
    for side, sender in enumerate([page.main_frame, page.frames[1], game_frame]):
        sender.evaluate(post_roll, side)
    page.wait_for_function("received.length")
    assert [detail["side"] for _, _, detail in page.evaluate("received")] == [2]


def test_a_custom_chart_opens_in_the_game_and_never_highlights_the_standard_one(page, publish_article):
    attributes = 'chart="6-6:25" first="0" dice="real"'
    page.goto(
        publish_article(
            f'{LISTENER}<double-six view="chart" {attributes}></double-six>'
            f"<double-six {attributes}></double-six>{CHARTS}"
        )
    )
    expect(activate_embed(page).get_by_role("dialog")).to_contain_text("25")
    frame = activate_embed(page, 1)
    page.keyboard.type("66")
    expect_score(frame, 276)
    page.wait_for_function("received.length")
    expect(page.locator(HIGHLIGHTED_ROW)).to_have_count(0)


@pytest.mark.parametrize(
    ("view", "poster", "title"),
    [("odds", "Explore the odds", "Odds"), ("lab", "Open the dice lab", "Dice lab")],
)
def test_the_odds_and_the_lab_load_on_a_click(page, host, publish_article, view, poster, title):
    page.goto(publish_article(f'<double-six view="{view}"></double-six>'))
    expect(page.get_by_role("button", name=poster)).to_be_visible()
    assert get_runtime_requests(host) == []
    dialog = activate_embed(page).get_by_role("dialog", name=title)
    expect(dialog).to_be_visible()
    expect(dialog).to_have_css("width", f"{page.viewport_size['width']}px")
