"""Player actions on a Playwright page, and queries of its state."""

import time
from math import dist

from playwright.sync_api import expect

from game.screens.play.taps import DOUBLE_TAP_MS, FINGER_PIXELS

REAL_DICE_QUERY = "sides=Ann,Bo&first=0&dice=real&"
VIRTUAL_DICE_QUERY = "sides=Ann,Bo&first=0&"
PHONE_VIEWPORT = {"width": 360, "height": 640}
TOP_LAYER_SELECTOR = "dialog[open], body:not(:has(dialog[open]))"


def wait_for_deferred_updates(page):
    """Wait for the tasks in which the sheet, the chart, the sound and the live region follow a roll."""
    page.evaluate("new Promise((resolve) => setTimeout(() => setTimeout(resolve)))")


def enter_digits(page, digits):
    page.keyboard.type(digits.replace(" ", ""))
    wait_for_deferred_updates(page)


def build_event_selector(event):
    """Return a CSS selector for the controls that send `event`, whatever their arguments."""
    return f'[data-do="{event.name}"]'


def press_button(page, name, **options):
    tap_control(page.locator(TOP_LAYER_SELECTOR).get_by_role("button", name=name, **options))


def tap_control(control):
    """Click `control`, waiting first if the click would otherwise count as the second of a double tap."""
    page, box = control.page, control.bounding_box()
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    previous_time, previous_centre = getattr(page, "last_tap", (0, centre))
    if dist(previous_centre, centre) <= FINGER_PIXELS:
        page.wait_for_timeout(max(0, DOUBLE_TAP_MS + 50 - 1000 * (time.monotonic() - previous_time)))
    control.click()
    page.last_tap = (time.monotonic(), centre)


def choose_menu_item(page, name):
    press_button(page, "Menu")
    press_button(page, name)


def open_paper_entry(page):
    choose_menu_item(page, "Save, share, print")
    press_button(page, "Enter rolls from paper")


def enable_setting(page, setting):
    choose_menu_item(page, "Settings")
    page.get_by_label(setting).check()
    press_button(page, "Close")


def get_roll_count(page):
    return int(page.get_by_test_id("game").get_attribute("data-rolls"))


def get_scores(page):
    return [int(score) for score in page.locator("[data-testid^=score-]").all_text_contents()]


def expect_rolls(page, count):
    expect(page.get_by_test_id("game")).to_have_attribute("data-rolls", str(count))


def reload_page(page):
    page.reload()
    page.locator("[data-ready]").wait_for()


def open_file(page, content):
    choose_menu_item(page, "Save, share, print")
    with page.expect_file_chooser() as chooser:
        press_button(page, "Open a file")
    chooser.value.set_files({"name": "match.json", "mimeType": "application/json", "buffer": content})


def download_file(page, name):
    with page.expect_download() as download_event:
        press_button(page, name)
    return download_event.value.path().read_bytes()
