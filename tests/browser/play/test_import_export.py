"""Files, links, and migration of the first release's storage."""

import json

from playwright.sync_api import expect

from game.record.format import read_record
from game.screens.share.state import open_share
from game.view.spreadsheet import format_sheet_csv
from sitebuild.steps import ROOT
from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    REAL_DICE_QUERY,
    build_event_selector,
    choose_menu_item,
    download_file,
    enter_digits,
    expect_rolls,
    get_roll_count,
    get_scores,
    open_file,
    open_paper_entry,
    press_button,
)
from tests.rules.matches import build_match

DATA_DIRECTORY = ROOT / "tests/data"
CLIPBOARD_OPTIONS = {"permissions": ["clipboard-read", "clipboard-write"]}


def copy_to_clipboard(page, name):
    press_button(page, f"Copy {name}")
    expect(page.locator("dialog .notice")).to_have_text("Copied.")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_match_exports_as_json_csv_and_a_link_and_back_restores_the_previous_match(open_game, open_match):
    sender = open_game(REAL_DICE_QUERY, **CLIPBOARD_OPTIONS)
    enter_digits(sender, "34 66")
    choose_menu_item(sender, "Save, share, print")
    assert read_record(download_file(sender, "Save as a file").decode()) == build_match("34 66")
    assert download_file(sender, "Export as CSV").decode() == format_sheet_csv(build_match("34 66"))
    link = copy_to_clipboard(sender, "match link")
    assert "?" not in link
    page = open_match()
    page.evaluate("link => location.hash = new URL(link).hash", link)
    expect_rolls(page, 2)
    enter_digits(page, "12")
    assert get_scores(page) == [241, 301]
    page.go_back()
    expect_rolls(page, 0)


def test_files_open_or_are_rejected_with_the_cause(open_match):
    page = open_match(REAL_DICE_QUERY)
    enter_digits(page, "66")
    for content, cause in (
        (b"", "empty"),
        (b"{", "not valid JSON"),
        (b'{"\xff', "UTF-8"),
        (b" " * 2_000_000, "1 MB"),
        (b'{"a":' + b"[" * 9999, "deep"),
    ):
        open_file(page, content)
        expect(page.locator("dialog .transient-error")).to_contain_text(cause)
        page.keyboard.press("Escape")
    assert get_scores(page) == [251, 301]
    record = (DATA_DIRECTORY / "format-1.json").read_bytes()
    open_file(page, record)
    expect(page.locator("dialog")).to_be_hidden()
    assert get_scores(page) == list(read_record(record.decode()).position.scores)


def test_the_first_releases_matches_are_migrated_then_saved_deleted_and_restored_together(
    open_game, page, site_url, run_axe
):
    page.set_viewport_size(PHONE_VIEWPORT)
    page.goto(f"{site_url}darts.html")
    stored = json.loads((DATA_DIRECTORY / "format-1-local-storage.json").read_text("utf-8"))
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    open_game("game=archery&ends=3&wind=1&sides=Zoë%2BCy,李明&first=1&dice=real", page=page)
    assert (get_roll_count(page), get_scores(page)) == (3, [0, 14])
    expect(page.get_by_role("button", name="Start afresh")).to_be_visible()
    assert run_axe(page) == []
    choose_menu_item(page, "Past matches")
    list_items = page.locator(".past-matches li")
    expect(list_items).to_have_count(6)
    assert run_axe(page) == []
    backup = download_file(page, "Save all")
    press_button(page, "Delete all")
    press_button(page, "Delete for good")
    expect(list_items).to_have_count(0)
    assert "Ann" not in page.evaluate("JSON.stringify(localStorage)")
    with page.expect_file_chooser() as chooser:
        press_button(page, "Restore")
    chooser.value.set_files({"name": "all.jsonl", "mimeType": "application/jsonl", "buffer": backup})
    expect(list_items).to_have_count(6)
    page.get_by_role("tab", name="Players").press("Enter")
    expect(page.get_by_role("row", name="Bo").get_by_role("cell").first).to_have_text("2")
    assert run_axe(page) == []


def test_the_csv_has_the_list_separator_of_the_browser_s_region(open_game):
    page = open_game(REAL_DICE_QUERY, locale="en-ZA")
    enter_digits(page, "34 66")
    choose_menu_item(page, "Save, share, print")
    assert download_file(page, "Export as CSV").decode() == format_sheet_csv(
        build_match("34 66"), delimiter=";"
    )


def test_the_csv_s_list_separator_follows_a_change_of_language(open_game):
    page = open_game(REAL_DICE_QUERY)
    enter_digits(page, "34 66")
    choose_menu_item(page, "Language")
    press_button(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.keyboard.press("Escape")
    page.evaluate("document.getElementById('open-menu').click()")
    page.locator(f"dialog {build_event_selector(open_share())}").press("Enter")
    assert download_file(page, "CSV").decode() == format_sheet_csv(build_match("34 66"), delimiter=";")


def test_a_typed_sheet_survives_a_reload(open_match):
    page = open_match(REAL_DICE_QUERY)
    open_paper_entry(page)
    page.get_by_role("textbox", name="Rolls").fill("34 25\n12 44 51")
    expect(page.get_by_text("Line 1 does not divide into whole turns")).to_be_visible()
    page.reload()
    expect(page.locator("[data-ready]")).to_be_attached(timeout=30_000)
    open_paper_entry(page)
    expect(page.get_by_role("textbox", name="Rolls")).to_have_value("34 25\n12 44 51")
