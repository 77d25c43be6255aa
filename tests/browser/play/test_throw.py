"""A virtual throw: its animation, sound and vibration."""

import re

import pytest
from playwright.sync_api import expect

from game.record.format import replay_record
from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    VIRTUAL_DICE_QUERY,
    choose_menu_item,
    enter_digits,
    expect_rolls,
    get_roll_count,
    get_scores,
    press_button,
    reload_page,
    wait_for_deferred_updates,
)
from tests.browser.play.database import read_saved_record

# The keys and the snapshots share one task, so no animation can finish between them.
DISPATCH_KEYS = """(keys) => {
    const takeSnapshot = () =>
        [game.dataset.rolls, game.textContent, document.getElementById("tools").innerHTML];
    const before = takeSnapshot();
    for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    return {
        unchanged: takeSnapshot().every((value, index) => value == before[index]),
        rolls: Number(game.dataset.rolls),
        moving: document.getElementById("thrown-dice").getAnimations({subtree: true}).length > 0,
    };
}"""
RECORD_SCORES = """() => {
    window.snapshots = [];
    const getScore = () => Number(document.querySelector("[data-testid=score-0]").textContent);
    new MutationObserver(() => {
        const current = [Number(game.dataset.rolls), getScore()];
        if (String(current) != String(snapshots.at(-1))) snapshots.push(current);
    }).observe(game, {subtree: true, attributes: true, childList: true, characterData: true});
}"""
THROW_AND_READ_FACES = """() => {
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: " ", bubbles: true}));
    return [...document.querySelectorAll(".cube")].map((cube) => {
        cube.getAnimations()[0].finish();
        const getMatrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
        const depths = [...cube.children].map((face) => getMatrix(cube).multiply(getMatrix(face)).m43);
        return depths.indexOf(Math.max(...depths)) + 1;
    });
}"""
COUNT_NOTES_AND_VIBRATIONS = """
    window.noteCount = window.vibrationCount = 0;
    const {start} = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...when) { noteCount++; start.apply(this, when) };
    navigator.vibrate = () => vibrationCount++;
"""


def test_the_result_is_hidden_until_the_animation_ends(open_match):
    page = open_match(VIRTUAL_DICE_QUERY)
    expect(page.locator("#graph")).to_contain_text("Chance of winning")
    assert page.evaluate(DISPATCH_KEYS, [" "]) == {"unchanged": True, "rolls": 0, "moving": True}
    expect_rolls(page, 1)
    assert page.evaluate(DISPATCH_KEYS, [])["moving"] is False


def test_a_pending_roll_survives_a_reload(open_match):
    page = open_match(VIRTUAL_DICE_QUERY)
    with page.expect_navigation():
        page.evaluate(f"({DISPATCH_KEYS})([' ']); location.reload()")
    expect_rolls(page, 1)


def test_another_throw_completes_the_pending_one_and_the_dice_settle_on_the_roll(open_match):
    page = open_match(VIRTUAL_DICE_QUERY + "start=1001")
    assert page.evaluate(DISPATCH_KEYS, [" "] * 5)["rolls"] == 4
    displayed_rolls = [page.evaluate(THROW_AND_READ_FACES) for _ in range(8)]
    expect_rolls(page, 13)
    assert read_saved_record(page)["rolls"][5:] == displayed_rolls
    assert page.evaluate(DISPATCH_KEYS, [" ", "Backspace"])["rolls"] == 13


def test_a_whole_turn_is_animated_dart_by_dart(open_match):
    page = open_match(VIRTUAL_DICE_QUERY)
    page.evaluate(RECORD_SCORES)
    press_button(page, "Whole turn")
    expect_rolls(page, 3)
    history = replay_record(read_saved_record(page))
    assert page.evaluate("snapshots") == [
        [count, history.with_cursor(count).position.scores[0]] for count in range(4)
    ]
    expect(page.locator(".hand-over")).to_contain_text("Bo to roll")
    expect(page.locator(".turn-total b")).to_have_text(str(301 - get_scores(page)[0]))


@pytest.mark.parametrize(
    ("query", "motion", "keys", "count"),
    [(VIRTUAL_DICE_QUERY, "reduce", "t", 3), (REAL_DICE_QUERY, "no-preference", "34", 1)],
)
def test_real_dice_and_reduced_motion_show_the_result_at_once(open_match, query, motion, keys, count):
    page = open_match(query, reduced_motion=motion)
    assert page.evaluate(DISPATCH_KEYS, list(keys)) == {"unchanged": False, "rolls": count, "moving": False}
    expect(page.locator("#announcer p").last).to_contain_text(re.compile(r"has \d+ left"))
    assert page.locator("#announcer p").last.text_content().count(" left.") == count


def test_muting_stops_sound_and_vibration_and_is_remembered(open_game, page):
    page.add_init_script(COUNT_NOTES_AND_VIBRATIONS)
    open_game(REAL_DICE_QUERY, page=page)
    page.get_by_test_id("roll-6-6").click()
    page.wait_for_function("() => noteCount > 1 && vibrationCount > 0")
    choose_menu_item(page, "Settings")
    page.get_by_role("checkbox", name="Sound").uncheck()
    read_saved_record(page)
    reload_page(page)
    page.get_by_test_id("roll-6-6").click()
    page.evaluate("new Promise(requestAnimationFrame)")  # the first sound would follow this frame
    wait_for_deferred_updates(page)
    assert (get_roll_count(page), page.evaluate("[noteCount, vibrationCount]")) == (2, [0, 0])


def test_a_win_hides_neither_the_dart_nor_undo(open_match):
    page = open_match(REAL_DICE_QUERY + "start=50", viewport=PHONE_VIEWPORT)
    enter_digits(page, "66")
    expect(page.locator(".confetti").first).to_be_attached()
    expect(page.get_by_test_id("working")).to_have_text("6-6 hits the bull: 50")
    assert "%" not in page.locator("#scores").inner_text()
    press_button(page, "Undo", exact=True)
    expect(page.locator(".confetti")).to_have_count(0)
