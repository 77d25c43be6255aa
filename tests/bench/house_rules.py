"""Times house-rule edits in Chromium: the latency of their figures and the longest input delay, in ms."""

import statistics

from playwright.sync_api import sync_playwright

from sitebuild.site import build_site
from tests.bench.page import create_page
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host

# Each time runs from the event to the end of the layout that shows the figures.
TIMING_SCRIPT = """async ([selector, text]) => {
    const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
    await sleep(100);
    const control = document.querySelector(selector), start = performance.now();
    let last = start, longest = 0;
    if (text === null) control.click();
    else (control.value = text), control.dispatchEvent(new Event("input", {bubbles: true}));
    while (true) {
        document.body.offsetHeight;
        const now = performance.now();
        [longest, last] = [Math.max(longest, now - last), now];
        if (!dialog.textContent.includes("…")) return [now - start, longest];
        await sleep(0);
    }
}"""
SCORES = (25, 60, 40, 1, 20, 33, 0)
NUMBERS = ("100", "37", "150", "5", "212", "64", "18")
CHANCES = ("55", "60", "2/3", "75", "90", "40", "99")
EDIT_CHART = ("#edit-chart", None)

# (name, target in ms, `view` URL parameter or "" for New match, setup steps, timed changes)
SCENARIOS = (
    ("a changed chart", 150, "", [EDIT_CHART], [(f"[data-testid=chart-score-{n}]", None) for n in SCORES]),
    ("a head start", 150, "", [], [(".fair-start .side-row input", number) for number in NUMBERS]),
    ("a fair start", 300, "", [], [(".any-chance", chance) for chance in CHANCES]),
    (
        "what if: a head start",
        150,
        "odds",
        [("#tab-compare", None)],
        [("#option-head_start input", n) for n in NUMBERS],
    ),
    (
        "a typed position",
        150,
        "odds",
        [("#tab-winning", None), ("[value=position]", None)],
        [("#position-scores-0 input", n) for n in NUMBERS],
    ),
    ("a question", 150, "odds", [("[value=turn]", None)], [("#query-bound", number) for number in NUMBERS]),
)
HEAVIEST_SETUP = (
    "sides=A,B,C,D,E,F,G,H&start=1001&double_in=1&double_out=1&best_of=5&head_start=0,10,20,30,40,50,60,70"
)
HEAVIEST_TARGET_MS = 3000
HEAVIEST_RUN_COUNT = 3


def time_heaviest_odds(browser, url):
    """Return the time from `data-ready` to the figures of HEAVIEST_SETUP's odds screen, in a new page."""
    page = create_page(browser)
    page.goto(f"{url}index.html?view=odds&{HEAVIEST_SETUP}")
    page.wait_for_selector("[data-ready] dialog[open]")
    latency = page.evaluate("waitUntil(() => !isWorking()).then(() => performance.now() - readyAt)")
    assert "1001" in page.inner_text("#dialog-title")
    page.context.close()
    return latency


def main():
    host, is_target_missed = Host(build_site()), False
    print(f"{'darts 301':24}{'median':>8}{'worst':>8}{'aim':>8}{'longest wait':>14}")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, optimizes_wasm=True)
        for name, target_ms, view, steps, changes in SCENARIOS:
            page = browser.new_page(viewport={"width": 1366, "height": 768}, service_workers="block")
            page.goto(f"{host.url}index.html?game=darts{f'&view={view}' * bool(view)}")
            page.wait_for_selector("[data-ready]")
            if not view:
                page.keyboard.press("n")
                page.click("#toggle-more")
            for step in steps:
                page.evaluate(TIMING_SCRIPT, step)
            latencies, input_delays = zip(
                *(page.evaluate(TIMING_SCRIPT, change) for change in changes), strict=True
            )
            print(
                f"{name:24}{statistics.median(latencies):8.0f}{max(latencies):8.0f}{target_ms:8}{max(input_delays):14.0f}"
            )
            is_target_missed |= statistics.median(latencies) > target_ms
            page.close()
        latencies = [time_heaviest_odds(browser, host.url) for _ in range(HEAVIEST_RUN_COUNT)]
        median = statistics.median(latencies)
        print(f"{'the heaviest odds, cold':24}{median:8.0f}{max(latencies):8.0f}{HEAVIEST_TARGET_MS:8}")
        is_target_missed |= median > HEAVIEST_TARGET_MS
    host.stop()
    return int(is_target_missed)
