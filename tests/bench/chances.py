"""Times the first display of a loaded match's chances and graph, in Chromium."""

from statistics import median

from playwright.sync_api import sync_playwright

from game.record.link import encode_link_fragment
from game.rules.setup import Setup
from sitebuild.site import build_site
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host
from tests.rules.matches import play_random_match

RUN_COUNT = 3
EIGHT_SIDES = tuple((name,) for name in "ABCDEFGH")
# (name, setup, roll count); a roll count of None stops one roll before the end of the match.
MATCHES = (
    ("darts 301, new", Setup(), 0),
    ("darts 501, resumed", Setup(start=501), 20),
    ("archery, resumed", Setup("archery"), 20),
    (
        "darts 1001, 8 sides, double out, best of 5",
        Setup(sides=EIGHT_SIDES, start=1001, double_out=True, best_of=5),
        None,
    ),
    ("clock, 8 sides, best of 5", Setup("clock", EIGHT_SIDES, best_of=5), None),
    (
        "archery, 8 sides, 24 ends, wind, bonus",
        Setup("archery", EIGHT_SIDES, ends=24, wind=True, bonus=True),
        None,
    ),
)
TIMING_SCRIPT = """
window.marks = {};
new MutationObserver(() => {
    if (!document.querySelector("[data-ready]")) return;
    const now = performance.now();
    marks.ready ??= now;
    if (/\\d/.test(document.querySelector("[data-testid=chance-0]")?.textContent)) marks.chances ??= now;
    if (document.querySelector(".graph figcaption")?.textContent.startsWith("Chance")) marks.graph ??= now;
}).observe(document, {subtree: true, childList: true, characterData: true, attributes: true});
"""


def measure_latencies(browser, url):
    with browser.new_context(viewport={"width": 1920, "height": 1080}, service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(TIMING_SCRIPT)
        page.goto(url)
        while not (marks := page.evaluate("marks")).keys() >= {"chances", "graph"}:
            page.wait_for_timeout(100)
            assert page.evaluate("performance.now()") < 60_000, f"only {marks} appeared"
        return marks["chances"] - marks["ready"], marks["graph"] - marks["ready"]


def main():
    host = Host(build_site())
    print(f"{'Median ms after data-ready':<44}{'rolls':>8}{'chances':>10}{'graph':>10}")
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, optimizes_wasm=True)
        for name, setup, roll_count in MATCHES:
            full_history = play_random_match(setup, seed=1, max_rolls=50_000)
            history = full_history.with_cursor(full_history.cursor - 1 if roll_count is None else roll_count)
            url = f"{host.url}index.html#{encode_link_fragment(history)}"
            chances_latency, graph_latency = map(
                median, zip(*(measure_latencies(browser, url) for _ in range(RUN_COUNT)), strict=True)
            )
            print(f"{name:<44}{history.cursor:>8}{chances_latency:>10.0f}{graph_latency:>10.0f}")
    host.stop()


if __name__ == "__main__":
    main()
