"""Playing a match."""

import json

import pytest
from playwright.sync_api import expect

from game.odds.live import win_chances
from game.record.format import replay_record
from game.view.text.chances import format_whole_percent
from sitebuild.steps import ROOT
from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    VIRTUAL_DICE_QUERY,
    choose_menu_item,
    enable_setting,
    enter_digits,
    expect_rolls,
    get_roll_count,
    get_scores,
    open_file,
    press_button,
    reload_page,
)
from tests.browser.play.database import read_saved_record

CASES = json.loads((ROOT / "tests/data/cases.json").read_text("utf-8"))


def test_a_first_visitor_throws_with_one_click_on_the_board_or_the_button_or_a_key(open_game):
    page = open_game()
    expect(page.locator(".card.up")).to_contain_text("won the toss")
    page.locator("#face").click()
    press_button(page, "Throw")
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect_rolls(page, 4)


@pytest.mark.parametrize(
    "setup", ["start=30&best_of=3", "game=clock&head_start=9,9", "game=archery&wind=1&bonus=1&sets=1"]
)
def test_a_whole_match_equals_the_replay_of_its_record(open_match, setup):
    page = open_match(VIRTUAL_DICE_QUERY + setup, reduced_motion="reduce")
    while not page.get_by_role("button", name="Play again").count():
        page.keyboard.type("t" * 8)
    history = replay_record(read_saved_record(page))
    assert (get_scores(page), get_roll_count(page)) == (list(history.position.scores), history.cursor)


def test_every_known_position_shows_its_scores_and_chances(open_match):
    page = open_match()
    for case in CASES[::3]:
        open_file(page, json.dumps(case["record"]).encode())
        expect(page.locator("dialog")).to_be_hidden()
        assert get_scores(page) == case["expect"]["scores"]
        chances = [format_whole_percent(chance) for chance in case["expect"]["win_chance"]]
        expect(page.locator("[data-testid^=chance-]")).to_have_text(chances)


def test_the_page_says_what_to_roll(open_match):
    page = open_match(REAL_DICE_QUERY + "start=13&double_out=1")
    for digits, expected in (("", "two dice"), ("45", "one die"), ("4", "the double-out die")):
        enter_digits(page, digits)
        expect(page.locator("#next-roll")).to_have_text(f"Ann to roll {expected}")
    expect(open_match(REAL_DICE_QUERY + "game=archery&wind=1").locator("#next-roll")).to_contain_text(
        "the wind die"
    )


def test_a_mistyped_winning_roll_is_undone(open_match):
    page = open_match(REAL_DICE_QUERY + "start=50")
    enter_digits(page, "66")
    expect(page.get_by_test_id("result").get_by_role("heading")).to_have_text("Ann wins")
    press_button(page, "Undo", exact=True)
    assert get_scores(page) == [50, 50]
    page.keyboard.press("Control+Shift+Z")
    assert get_scores(page) == [0, 50]
    page.keyboard.press("Meta+z")
    assert get_roll_count(page) == 0


def test_a_bust_shows_the_dart_and_the_restored_score(open_match):
    page = open_match(REAL_DICE_QUERY + "start=30")
    enter_digits(page, "12 66")
    expect(page.get_by_test_id("explanation")).to_contain_text("back to 30")
    expect(page.locator(".slots .bust")).to_have_text("50")


def test_quick_taps_enter_both_dice_and_a_held_key_throws_once(open_game):
    page = open_game(REAL_DICE_QUERY + "pad=faces", viewport=PHONE_VIEWPORT, has_touch=True, is_mobile=True)
    five = page.get_by_role("button", name="5", exact=True)
    five.tap()
    five.tap()
    assert get_scores(page) == [271, 301]
    assert five.evaluate("key => [getComputedStyle(key).touchAction, visualViewport.scale]") == [
        "manipulation",
        1,
    ]
    assert page.locator("input, textarea, [contenteditable]").count() == 0
    page.get_by_role("button", name="Roll on screen").tap()
    for _ in range(5):
        page.keyboard.down("Space")
    page.keyboard.up("Space")
    expect_rolls(page, 2)


def test_the_last_three_darts_stay_and_columns_keep_their_order(open_match):
    page = open_match(REAL_DICE_QUERY + "start=100&best_of=3")
    enter_digits(page, "12 44 11")
    expect(page.locator(".slots li")).to_have_text(["3", "24", "2"])
    enter_digits(page, "66 66 34")
    expect(page.locator("#sheet-head th")).to_have_text(["Turn", "Ann", "Bo"])
    expect(page.locator("#sheet-rows tr").last.locator("td")).to_contain_text(["", "93"])
    expect(page.locator(".card .name")).to_have_text(["Ann", "Bo"])


def test_a_rematch_rotates_the_opener_and_the_clock_starts_again(open_match):
    round_the_clock = "11 12 13 {0} 14 15 16 {0} 26 36 46 {0} 56 66".format("34 34 34")
    page = open_match(REAL_DICE_QUERY + "game=clock&best_of=3")
    enter_digits(page, round_the_clock)
    expect(page.locator("#next-roll")).to_have_text("Bo to roll a total of 2")
    enter_digits(page, "34 34 34" + round_the_clock)
    press_button(page, "Play again")
    expect(page.locator("#header")).to_contain_text("Ann leads by 1 match to 0")
    expect(page.locator("#next-roll")).to_contain_text("Bo to roll")
    enter_digits(page, "34")
    expect(page.locator("#header")).to_contain_text("Game 1, best of 3")


def test_a_wake_lock_is_held_until_the_match_ends(open_game, page):
    page.add_init_script("""
        window.locks = [];
        navigator.wakeLock.request = async () => {
            locks.push({released: false, release() { this.released = true }});
            return locks.at(-1);
        }""")
    open_game(REAL_DICE_QUERY + "start=50", page=page)
    page.wait_for_function("() => locks.length == 1")
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => locks.length == 2 && !locks[1].released")
    enter_digits(page, "66")
    page.wait_for_function("() => locks[1].released")


def test_a_reload_keeps_undo_redo_and_the_marks(open_match):
    page = open_match(REAL_DICE_QUERY, reduced_motion="reduce")
    enter_digits(page, "12 44 66")
    page.keyboard.press("Backspace")
    read_saved_record(page)
    screenshot = page.locator("#face").screenshot()
    reload_page(page)
    assert page.locator("#face").screenshot() == screenshot
    press_button(page, "Redo")
    assert get_scores(page) == [224, 301]
    assert page.locator("#face").screenshot() != screenshot


def test_the_computer_rolls_by_itself_and_undo_goes_back_to_a_person(open_match):
    page = open_match(REAL_DICE_QUERY + "computers=1")
    enter_digits(page, "12 12 13")
    expect_rolls(page, 6)
    page.keyboard.press("Backspace")
    assert (get_roll_count(page), get_scores(page)) == (2, [295, 301])


def test_the_chances_can_be_hidden(open_match):
    page = open_match(REAL_DICE_QUERY + "start=30")
    expect(page.locator("#graph")).to_contain_text("Chance of winning")
    choose_menu_item(page, "Settings")
    page.get_by_label("Show the chances").uncheck()
    expect(page.locator("#play-screen")).not_to_contain_text("%")
    expect(page.locator("#graph, #hint")).to_have_text(["", ""])


def test_slow_chances_are_blank_until_they_are_current(open_game):
    page = open_game("start=1001&double_out=1&best_of=5&sides=A,B,C,D,E,F,G,H&first=0&dice=real")
    enter_digits(page, "66 66")
    history = replay_record(read_saved_record(page))
    current = format_whole_percent(win_chances(history.position)[0])
    assert page.get_by_test_id("chance-0").text_content() in ("…", current)
    expect(page.get_by_test_id("chance-0")).to_have_text(current)


def test_the_pad_of_totals_takes_one_tap_a_roll_and_switches_to_faces(open_match):
    page = open_match(REAL_DICE_QUERY + "start=20", viewport=PHONE_VIEWPORT)
    expect(page.locator("#controls button")).to_have_count(15)
    page.get_by_test_id("total-9").click()
    expect(page.locator("#controls button")).to_have_count(6)
    enter_digits(page, "1 1 ")
    enable_setting(page, "Enter each die")
    expect(page.locator("#controls button")).to_have_count(6)
    assert get_scores(page) == [9, 20]


def test_a_card_opens_its_players(open_match):
    page = open_match(REAL_DICE_QUERY)
    press_button(page, "Rename Bo")
    expect(page.locator("dialog input:focus")).to_have_value("Bo")
