"""Error reporting, escaping of names, random clicks and memory leaks."""

import json
import random
from urllib.parse import quote

from playwright.sync_api import expect

from game.record.format import replay_record
from tests.browser.play.actions import (
    REAL_DICE_QUERY,
    VIRTUAL_DICE_QUERY,
    choose_menu_item,
    download_file,
    enter_digits,
    get_roll_count,
    get_scores,
    press_button,
)
from tests.browser.play.database import read_saved_record, wait_until_saved
from tests.browser.play.memory import EXPOSE_PYTHON_MEMORY, measure_idle_memory, play_rolls


def test_an_invalid_url_reports_the_cause_and_keeps_the_match(open_game):
    enter_digits(open_game(REAL_DICE_QUERY), "66")
    page = open_game("game=archery&start=101")
    expect(page.get_by_role("alert")).to_contain_text("start is not an option of archery")
    assert get_scores(page) == [251, 301]


def test_an_unexpected_error_shows_a_message_and_a_way_to_save(open_game, errors):
    page = open_game(REAL_DICE_QUERY)
    enter_digits(page, "12")
    page.evaluate("() => { CanvasRenderingContext2D.prototype.clearRect = () => { throw Error('broken') } }")
    enter_digits(page, "66")
    expect(page.get_by_role("alert")).to_contain_text("Something went wrong")
    assert json.loads(download_file(page, "Save the match"))["rolls"] == [[1, 2], [6, 6]]
    assert errors and all("Traceback" in error for error in errors)
    errors.clear()


def test_names_are_escaped(open_match):
    names = ["<img src=x onerror=alert(1)>", "שרה \u202e🎯", "\x1b[2J\"'&amp;"]
    page = open_match(f"sides={quote(','.join(names))}&first=0&dice=real&start=50")
    enter_digits(page, "66")
    displayed_names = [name.strip("\u2068\u2069") for name in page.locator(".card .name").all_text_contents()]
    assert displayed_names == [name.replace("\u202e", "") for name in names]
    press_button(page, "Sheet")
    page.get_by_role("tab", name="Statistics").press("Enter")
    expect(page.locator("#panel-statistics")).to_be_visible()
    assert page.locator("img[src=x]").count() == 0
    press_button(page, "Close")
    for dialog in ("Past matches", "Save, share, print"):
        choose_menu_item(page, dialog)
        assert page.locator("img[src=x]").count() == 0
        press_button(page, "Close")


def test_the_page_equals_the_replayed_record_after_each_random_click(open_game):
    page, rng = (
        open_game(VIRTUAL_DICE_QUERY + "start=40&best_of=3&double_out=1", reduced_motion="reduce"),
        random.Random(6),
    )
    button_selector = "button:visible:not([aria-disabled=true])"
    for _ in range(50):
        dialog = page.locator("dialog[open]")
        if not dialog.count():
            page.keyboard.type(rng.choice(["  ", "34", "5"]))
        buttons = (dialog if dialog.count() else page).locator(button_selector)
        buttons.nth(rng.randrange(buttons.count())).dispatch_event("click")
        history = replay_record(read_saved_record(page))
        assert (get_roll_count(page), get_scores(page)) == (history.cursor, list(history.position.scores))


def test_memory_does_not_grow_over_consecutive_matches(open_game, create_context):
    page = create_context(reduced_motion="reduce").new_page()
    page.add_init_script(EXPOSE_PYTHON_MEMORY)
    open_game("game=archery&ends=6", page=page)
    play_rolls(page, 200)
    wait_until_saved(page)
    before = measure_idle_memory(page)
    play_rolls(page, 800)
    wait_until_saved(page)
    after = measure_idle_memory(page)
    choose_menu_item(page, "Past matches")
    expect(page.get_by_role("button", name="Show more")).to_be_visible()
    assert (after["python"], after["listeners"]) == (before["python"], before["listeners"])
    assert after["javascript"] - before["javascript"] < 750_000
    assert after["nodes"] - before["nodes"] < 1000
