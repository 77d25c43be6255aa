"""Latency of start-up, a throw and Past matches by number of saved matches, in Chromium, in ms."""

import json
import statistics
import time

from playwright.sync_api import expect, sync_playwright

from game.match.state import Match
from game.rules.setup import make_setup
from game.screens.history.state import open_history
from game.storage.saves import Save, serialize_save
from sitebuild.site import build_site
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host
from tests.browser.play.actions import (
    REAL_DICE_QUERY,
    build_event_selector,
    open_file,
    press_button,
    reload_page,
)
from tests.rules.matches import play_random_match

RUNS = 7
RECORD_READY_TIME = """new MutationObserver(() => (window.readyAt ??= performance.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})"""
TIME_ACTION = """async ([action, selector]) => {
    const start = performance.now();
    const {key, click} = action;
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    else document.querySelector(click).click();
    const isSaved = () => !Object.keys(localStorage).join().includes("journal");
    const isDone = () => (selector ? document.querySelector(selector) : isSaved());
    while (!isDone()) await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
}"""


def build_backup(match_count):
    """Return a backup file of `match_count` finished games of 301 among 30 players."""
    lines = [{"kind": "backup", "value": {"entries": match_count}}]
    for number in range(match_count):
        setup = make_setup({"sides": [[f"A{number % 15}"], [f"B{number // 15 % 15}"]]})
        text = serialize_save(Save(Match("", play_random_match(setup, number, 999), 1.7e9 + number)))
        lines.append({"kind": "match", "name": str(number), "value": json.loads(text)})
    return "\n".join(json.dumps({"format": 1} | line, separators=(",", ":")) for line in lines).encode()


def measure_latencies(page, match_count):
    file, start = build_backup(match_count), time.perf_counter()
    open_file(page, file)
    expect(page.locator("dialog .notice")).to_contain_text("Added:", timeout=300_000)
    restore_ms, runs = 1000 * (time.perf_counter() - start), []
    for _ in range(RUNS):
        reload_page(page)
        page.keyboard.press("1")
        page.wait_for_timeout(300)
        commit_ms = page.evaluate(TIME_ACTION, [{"key": "2"}, ""])
        press_button(page, "Menu")
        list_ms = page.evaluate(
            TIME_ACTION, [{"click": build_event_selector(open_history())}, ".past-matches"]
        )
        runs.append((page.evaluate("readyAt"), commit_ms, list_ms))
    return [*map(statistics.median, zip(*runs, strict=True)), restore_ms]


def main():
    host = Host(build_site())
    print("| Matches | Reload, to ready | A roll, to its commit | Past matches | Restore them all |")
    print("|---|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, optimizes_wasm=True)
        for match_count in (30, 3000):
            page = browser.new_page()
            page.add_init_script(RECORD_READY_TIME)
            page.goto(f"{host.url}index.html?{REAL_DICE_QUERY}")
            page.wait_for_selector("[data-offline]")
            print(
                f"| {match_count} |",
                " | ".join(f"{figure:.0f}" for figure in measure_latencies(page, match_count)),
                "|",
            )
    host.stop()
