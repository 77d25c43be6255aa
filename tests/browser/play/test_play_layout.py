"""The playing screen's layout and accessibility."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    VIRTUAL_DICE_QUERY,
    enable_setting,
    enter_digits,
    expect_rolls,
    press_button,
    reload_page,
)
from tests.browser.play.database import wait_until_saved

EIGHT_SIDES = ",".join(f"Wilhelmina-Alexandrina Montgomery-Smyth{number}" for number in range(8))
TEAMS = ",".join("%2B".join(f"{letter}lexandra{number}" for number in range(7)) for letter in "ABCD")
# 683x384 is a laptop at 200% zoom, and 320x480 the smallest embed.
SIZES = [
    *((320, 480), (360, 640), (619, 600), (768, 1024)),
    *((640, 360), (683, 384), (844, 390), (620, 480), (1024, 768), (1366, 768), (1920, 1080)),
]
LAPTOP_VIEWPORT = {"width": 1366, "height": 768}
FIND_MISPLACED_ELEMENTS = """() => [
        ...document.querySelectorAll("#play-screen :is(button, .score, #face, .prompt, #chart)")]
    .filter((element) => element.checkVisibility({visibilityProperty: true}))
    .filter((element) => element.offsetParent && !element.closest("#sheet-box"))
    .filter((element) => {
        const box = element.getBoundingClientRect();
        const isTooSmall = element.localName == "button" && Math.min(box.width, box.height) < 43.9;
        return isTooSmall
            || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    })
    .map((element) => element.outerHTML.slice(0, 80))"""
MEASURE_OVERFLOW = (
    "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
)
FIND_CLIPPED_TEXT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 3)
    .map((element) => element.textContent)"""


@pytest.mark.parametrize(
    ("query", "digits"),
    [
        (REAL_DICE_QUERY + "start=30&best_of=3", "12 12"),
        (f"sides={EIGHT_SIDES}&start=1001&best_of=3&dice=real&double_in=1", "12"),
        (f"sides={EIGHT_SIDES}&game=clock&dice=real&pad=faces", "12"),
        (REAL_DICE_QUERY + "game=archery&sets=1&bonus=1", "66 66 66 66 12"),
        (REAL_DICE_QUERY + "work_it_out=1", "44"),
        (VIRTUAL_DICE_QUERY + "game=archery", ""),
    ],
)
def test_a_match_needs_no_scrolling_at_any_size(open_match, query, digits):
    page = open_match(query, reduced_motion="reduce")
    enter_digits(page, digits)
    failures = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if (result := (page.evaluate(FIND_MISPLACED_ELEMENTS), page.evaluate(MEASURE_OVERFLOW))) != (
            [],
            [0, 0],
        ):
            failures[width] = result
    assert failures == {}


def test_no_text_is_clipped_on_the_narrowest_phone(open_match):
    narrow_viewport = {"width": 320, "height": 568}
    page = open_match(
        "sides=Alexandra Smith,Bo&first=0&dice=real&game=clock&best_of=3", viewport=narrow_viewport
    )
    enter_digits(page, "11 12 34")
    assert (
        page.evaluate(FIND_CLIPPED_TEXT, ".title p, .name, .card, .call-text > *, #commentary, #tools") == []
    )
    expect(page.get_by_role("heading", level=1)).to_have_text("Double Six")


@pytest.mark.parametrize("query", ["double_in=1&double_out=1&best_of=3", "chart=6-6:25"])
def test_a_long_goal_is_not_clipped_on_the_narrowest_phone(open_match, query):
    page = open_match(VIRTUAL_DICE_QUERY + query, viewport={"width": 320, "height": 568})
    expect(page.get_by_test_id("goal")).to_have_attribute("data-long", re.compile(".*"))
    for part in page.locator("#goal .goal, #goal li").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate(FIND_CLIPPED_TEXT, "#commentary, #goal") == []


def test_the_canvas_resolution_matches_the_device_pixel_ratio(open_game):
    page = open_game(viewport=PHONE_VIEWPORT, device_scale_factor=3)
    page.wait_for_function(
        "() => Math.abs(background.width - 3 * background.getBoundingClientRect().width) < 1"
    )
    centre = page.evaluate(
        "[...background.getContext('2d').getImageData(background.width / 2, background.width / 2, 1, 1).data]"
    )
    assert centre == [0xD4, 0x2A, 0x2A, 255]


@pytest.mark.parametrize(("theme", "viewport"), [("light", PHONE_VIEWPORT), ("dark", LAPTOP_VIEWPORT)])
def test_play_has_no_axe_violations_in_every_sides_colour(open_match, run_axe, theme, viewport):
    page = open_match(
        "sides=A,B,C,D,E,F,G,H&first=0&dice=real&start=59&head_start=9,0,0,0,0,0,0,0",
        color_scheme=theme,
        viewport=viewport,
        reduced_motion="reduce",
    )
    violations = run_axe(page)
    for _ in range(8 if theme == "light" else 1):
        enter_digits(page, "12 12 12")
        violations += run_axe(page)
    enter_digits(page, "66")
    assert violations + run_axe(page) == []


def test_the_chart_is_beside_the_board_on_wide_screens_and_otherwise_in_a_dialog(open_match):
    page = open_match(REAL_DICE_QUERY)
    enter_digits(page, "44")
    for width, height in ((1366, 768), (619, 600)):
        page.set_viewport_size({"width": width, "height": height})
        if width < 1000:
            press_button(page, "Roll on screen")
        expect(page.locator("#chart .highlighted")).to_contain_text("Treble 8", use_inner_text=True)
        expect(page.locator("#chart")).to_be_visible()
    page.set_viewport_size(PHONE_VIEWPORT)
    press_button(page, "Chart")
    expect(page.locator("dialog .highlighted")).to_contain_text("Treble 8")


def measure_font_size(locator):
    return locator.evaluate("text => parseFloat(getComputedStyle(text).fontSize)")


def test_neither_the_board_nor_throw_moves_at_the_first_roll(open_match):
    for width, height in ((320, 568), (360, 640), (844, 390), (1366, 768)):
        page = open_match(f"first=0&start={width // 2}", viewport={"width": width, "height": height})
        boxes = [page.locator(selector).bounding_box() for selector in ("#face", "#throw")]
        page.keyboard.press("Space")
        expect_rolls(page, 1)
        assert [page.locator(selector).bounding_box() for selector in ("#face", "#throw")] == boxes


@pytest.mark.parametrize(
    ("query", "minimum_size"),
    [
        ("sides=A,B,C&start=1001", 56),
        ("sides=A,B,C,D&best_of=3&head_start=9,0,0,0", 56),
        ("sides=A,B,C,D&game=clock", 56),
        ("sides=A,B,C,D,E,F,G,H", 30),
    ],
)
def test_with_real_dice_scores_are_large_on_a_phone_and_the_board_on_a_tablet(
    open_match, query, minimum_size
):
    page = open_match(f"{query}&first=0&dice=real", viewport=PHONE_VIEWPORT)
    enter_digits(page, "34")
    assert min(map(measure_font_size, page.locator(".score").all())) >= minimum_size
    assert page.evaluate(FIND_CLIPPED_TEXT, ".card") == []
    page.set_viewport_size({"width": 768, "height": 1024})
    assert page.locator("#face").bounding_box()["width"] >= 360


def test_each_of_eight_names_stays_on_one_line(open_match):
    names = "Christopher,Alexandra,Maximiliana,Bo,Wilhelmina,Bartholomew,Gwendolyn,Hal"
    page = open_match(f"sides={names}&dice=real", viewport={"width": 390, "height": 700})
    for name in page.locator(".card .name").all():
        assert name.bounding_box()["height"] < 2 * measure_font_size(name)


def test_the_focus_stays_in_the_game_when_its_control_moves_or_goes(open_match):
    page = open_match(REAL_DICE_QUERY)
    page.get_by_role("button", name="Bo: Go first").press("Enter")
    expect(page.get_by_role("button", name="Ann: Go first")).to_be_focused()
    enter_digits(page, "34")
    page.keyboard.press("Backspace")
    page.get_by_role("button", name="Redo").press("Enter")
    expect(page.get_by_role("button", name="Redo")).to_have_count(0)
    expect(page.get_by_test_id("game")).to_be_focused()


def test_the_projector_view_is_light_shows_whole_teams_and_puts_a_sum_first(open_match):
    page = open_match(f"sides={TEAMS}&first=0&game=archery&dice=real&work_it_out=1", color_scheme="dark")
    enable_setting(page, "Projector view")
    wait_until_saved(page)
    reload_page(page)
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
    expect(page.locator(".roster").nth(1)).to_contain_text("Next: Blexandra0", use_inner_text=True)
    assert page.evaluate(FIND_CLIPPED_TEXT, ".card, .name") == []
    enter_digits(page, "34")
    question, score = (
        page.locator(name).first.evaluate("text => parseFloat(getComputedStyle(text).fontSize)")
        for name in (".sum-equation", ".score")
    )
    assert page.locator(".sum-equation .die").first.bounding_box()["height"] > question > score
    assert (page.evaluate(FIND_MISPLACED_ELEMENTS), page.evaluate(MEASURE_OVERFLOW)) == ([], [0, 0])


@pytest.mark.parametrize("viewport", [{"width": 320, "height": 568}, {"width": 844, "height": 390}])
def test_the_notice_of_a_right_answer_covers_only_the_header(open_match, viewport):
    page = open_match(REAL_DICE_QUERY + "work_it_out=add", viewport=viewport, reduced_motion="reduce")
    enter_digits(page, "34")
    header_box = page.locator("#header").bounding_box()
    page.keyboard.type("7\n")
    expect(page.locator("#commentary")).to_contain_text("3 + 4 = 7")
    assert page.locator("#messages").bounding_box() == pytest.approx(header_box, abs=1)
