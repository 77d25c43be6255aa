"""Displayed rolls are durable, and every failure to save is reported."""

import contextlib
import json
import os
import random
import signal

import pytest
from playwright.sync_api import Error, expect

from tests.browser.browsers import build_chromium_options
from tests.browser.play.actions import (
    REAL_DICE_QUERY,
    choose_menu_item,
    download_file,
    enter_digits,
    expect_rolls,
    get_roll_count,
    get_scores,
    press_button,
    reload_page,
)
from tests.browser.play.database import read_saved_record, replace_save, wait_until_saved
from tests.browser.site.support import load_game

SIMULATE_FULL_STORAGE = """() => {
    const {put} = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function () { this.transaction.abort() };
    window.restoreStorage = () => { IDBObjectStore.prototype.put = put };
}"""
BLOCK_DATABASE = """() => new Promise((resolve) => {
    indexedDB.open(`double-six ${new URL(".", location.href).pathname}`).onsuccess = ({target}) => {
        const store = target.result.transaction("texts", "readwrite").objectStore("texts");
        const keepAlive = () => resolve((store.get("").onsuccess = keepAlive));
        keepAlive();
    };
}).then(() => {})"""
# Simulates WebKit after its storage process exits: open connections fail, and new ones may too.
LOSE_CONNECTION = """(canReopen) => {
    const error = new DOMException("Connection to Indexed Database server lost.", "UnknownError");
    const {transaction} = IDBDatabase.prototype, {open} = IDBFactory.prototype, reopened = new WeakSet();
    IDBDatabase.prototype.transaction = function (...options) {
        const result = transaction.apply(this, options);
        if (!reopened.has(this)) {
            Object.defineProperty(result, "error", {value: error});
            result.objectStore("texts").get("").onsuccess = () => result.abort();
        }
        return result;
    };
    IDBFactory.prototype.open = function (...options) {
        if (canReopen) {
            const request = open.apply(this, options);
            request.addEventListener("success", () => reopened.add(request.result));
            return request;
        }
        const request = {error};
        setTimeout(() => request.onerror({target: request}));
        return request;
    };
}"""
DELETE_DATABASE = """() => new Promise((resolve) => {
    const name = `double-six ${new URL(".", location.href).pathname}`;
    indexedDB.deleteDatabase(name).onsuccess = () => resolve();
})"""


@pytest.fixture
def context(create_context):
    """Each tab has its own process."""
    return create_context()


def test_a_roll_survives_a_kill_of_the_whole_browser_half_a_second_later(playwright, open_game, tmp_path):
    def launch_profile():
        return playwright.chromium.launch_persistent_context(
            tmp_path, service_workers="block", **build_chromium_options()
        )

    profile = launch_profile()
    page = open_game(REAL_DICE_QUERY, page=profile.new_page())
    processes = profile.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    enter_digits(page, "12 34 56 11 22 3")
    page.wait_for_timeout(500)
    with profile.expect_event("close"):
        for process in processes:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
    with launch_profile() as profile:
        page = open_game(REAL_DICE_QUERY, page=profile.new_page())
        enter_digits(page, "4")
        assert (get_roll_count(page), get_scores(page)) == (6, [280, 280])


def test_a_tab_killed_as_it_shows_a_roll_loses_none(open_game):
    rng, expected = random.Random(1), (0, [1001, 1001])
    for _ in range(2):
        page = open_game(REAL_DICE_QUERY + "start=1001")
        assert (get_roll_count(page), get_scores(page)) == expected
        page.keyboard.type("".join(rng.choices("123456", k=2 * rng.randint(1, 12))))
        expected = get_roll_count(page), get_scores(page)
        with page.expect_event("crash"), contextlib.suppress(Error):
            page.goto("chrome://crash")
        page.close()


def test_full_storage_is_reported_once_warns_on_leaving_and_recovers(open_game, page):
    page.add_init_script("navigator.storage.persist = async () => (window.persistRequested = true)")
    open_game(REAL_DICE_QUERY, page=page)
    enter_digits(page, "12")
    wait_until_saved(page)
    assert page.evaluate("window.persistRequested")
    page.evaluate(SIMULATE_FULL_STORAGE)
    enter_digits(page, "34")
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    press_button(page, "Dismiss")
    enter_digits(page, "56")
    expect(page.get_by_role("alert")).to_have_count(0)
    with page.expect_event("dialog") as dialog_event:
        page.close(run_before_unload=True)
    assert dialog_event.value.type == "beforeunload"
    dialog_event.value.dismiss()
    page.evaluate("restoreStorage()")
    enter_digits(page, "11")
    assert len(read_saved_record(page)["rolls"]) == 4
    reload_page(page)
    assert get_roll_count(page) == 4


def test_a_database_blocked_by_another_page_does_not_stop_the_game(open_game, page):
    blocking_page = open_game()
    blocking_page.evaluate(BLOCK_DATABASE)
    page.add_init_script(
        "{ const schedule = setTimeout; setTimeout = (callback, ms) => "
        "schedule(callback, Math.min(ms, 1000)) }"
    )
    enter_digits(open_game(REAL_DICE_QUERY, page=page), "12")
    expect(page.get_by_role("alert")).to_contain_text("cannot save")
    blocking_page.close()
    enter_digits(page, "34")
    assert len(read_saved_record(page)["rolls"]) == 2
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_save_from_a_newer_version_is_reported_kept_and_can_be_exported(open_game):
    page = open_game(REAL_DICE_QUERY)
    newer_save = json.dumps({"format": 3, "moves": []})
    replace_save(page, newer_save)
    reload_page(page)
    expect(page.get_by_role("alert")).to_contain_text("newer version")
    enter_digits(page, "34")
    choose_menu_item(page, "Past matches")
    assert download_file(page, "Save as a file").decode() == newer_save


def test_an_idle_tab_syncs_and_a_copy_of_the_site_in_another_directory_does_not(open_game, context, site_url):
    first = open_game(REAL_DICE_QUERY)
    enter_digits(first, "66 66")
    second = open_game(REAL_DICE_QUERY)
    enter_digits(second, "12")
    expect_rolls(first, 3)
    first.keyboard.press("Backspace")
    expect_rolls(second, 2)
    assert first.evaluate("history.state") == second.evaluate("history.state")
    context.route("**/copy/**", lambda route: route.continue_(url=route.request.url.replace("/copy/", "/")))
    load_game(second, f"{site_url}copy/index.html?{REAL_DICE_QUERY}")
    assert get_roll_count(second) == 0


def test_a_lost_connection_is_reopened_or_else_reported(open_game):
    page = open_game(REAL_DICE_QUERY)
    wait_until_saved(page)
    page.evaluate(LOSE_CONNECTION, True)
    enter_digits(page, "12")
    assert len(read_saved_record(page)["rolls"]) == 1
    expect(page.get_by_role("alert")).to_have_count(0)
    page.evaluate(LOSE_CONNECTION, False)
    enter_digits(page, "34")
    choose_menu_item(page, "Past matches")
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("lost the connection")
    page.once("dialog", lambda prompt: prompt.accept())
    reload_page(page)
    assert len(read_saved_record(page)["rolls"]) == 2


def test_a_database_deleted_while_the_page_is_open_is_reported_and_written_again(open_game):
    page = open_game(REAL_DICE_QUERY)
    enter_digits(page, "12")
    wait_until_saved(page)
    page.evaluate(DELETE_DATABASE)
    enter_digits(page, "34")
    expect(page.get_by_role("alert")).to_contain_text("was cleared")
    assert len(read_saved_record(page)["rolls"]) == 2
