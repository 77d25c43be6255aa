"""Times a real-dice roll, from key to layout, beside the site of an earlier commit, in Chromium."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from sitebuild.site import build_site
from tests.bench.page import create_page
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host

BASELINE_COMMIT = "98eb683"
ROUND_COUNT = 3
ROLL_COUNT = 45
ROLLS_PER_BATCH = 5
CASES = {
    "darts 501": "start=501",
    "archery": "game=archery&ends=12",
    "darts 501, 8 sides": "start=501&sides=A,B,C,D,E,F,G,H",
    "archery, 8 sides": "game=archery&sides=A,B,C,D,E,F,G,H",
}
# Only the second face completes a roll, so only its key is timed.
TIME_ROLLS = """async (rolls) => {
    const times = [], sleep = () => new Promise((resolve) => setTimeout(resolve, 30));
    for (const [first, second] of rolls) {
        const rollCount = Number(game.dataset.rolls);
        pressKey(first);
        await sleep();
        await nextFrame();
        const start = performance.now();
        pressKey(second);
        document.body.offsetHeight;
        times.push(performance.now() - start);
        if (game.dataset.rolls != rollCount + 1) throw new Error(`roll ${rollCount + 1} was not shown`);
        await sleep();
    }
    return times;
}"""


def build_baseline_site(directory):
    """Build BASELINE_COMMIT in `directory`. Return its site, or None if the repository lacks the commit."""
    archive = subprocess.run(["git", "archive", BASELINE_COMMIT], capture_output=True, check=False)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(directory, filter="data")
    subprocess.run([sys.executable, "serve.py", "--build", "site"], cwd=directory, check=True)
    return directory / "site"


def read_busy_milliseconds(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def time_rolls(browser, urls, seed):
    """Return the roll times and the main thread's total busy time for each of `urls`.

    The pages take turns, so that they see the same load.
    """
    pages, times, rng = [create_page(browser) for _ in urls], [[] for _ in urls], Random(seed)
    sessions = [page.context.new_cdp_session(page) for page in pages]
    for page, url, devtools in zip(pages, urls, sessions, strict=True):
        page.goto(url)
        page.wait_for_selector("[data-ready]")
        page.keyboard.press("Shift+A")  # user activation, without which there is no sound
        devtools.send("Performance.enable")
    for _ in range(ROLL_COUNT // ROLLS_PER_BATCH):
        rolls = [rng.choices("123456", k=2) for _ in range(ROLLS_PER_BATCH)]
        for page, page_times in zip(pages, times, strict=True):
            page_times += page.evaluate(TIME_ROLLS, rolls)
    results = list(zip(times, map(read_busy_milliseconds, sessions), strict=True))
    for page in pages:
        page.context.close()
    return results


def summarize_rounds(rounds):
    """Return the median, the 95th percentile and the mean busy time of a roll."""
    times = [time for round_times, _ in rounds for time in round_times]
    return median(times), quantiles(times, n=20)[-1], sum(busy_time for _, busy_time in rounds) / len(times)


def compare_sites(baseline_site, site):
    hosts = [Host(baseline_site), Host(site)]
    headings = (BASELINE_COMMIT, "95th", "busy", "now", "95th", "busy", "ratio")
    print(f"{'A real-dice roll, median ms':<30}" + "".join(f"{heading:>9}" for heading in headings))
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, optimizes_wasm=True)
        for name, query in CASES.items():
            urls = [f"{host.url}?dice=real&{query}" for host in hosts]
            rounds = [time_rolls(browser, urls, seed) for seed in range(ROUND_COUNT)]
            baseline, current = map(summarize_rounds, zip(*rounds, strict=True))
            cells = "".join(f"{figure:9.1f}" for figure in (*baseline, *current))
            print(f"{name:<30}{cells}{current[0] / baseline[0]:9.2f}", flush=True)
    for host in hosts:
        host.stop()


def main():
    with TemporaryDirectory() as directory:
        if baseline_site := build_baseline_site(Path(directory)):
            compare_sites(baseline_site, build_site())
        else:
            print(f"Skipped: this repository does not have commit {BASELINE_COMMIT}.")


if __name__ == "__main__":
    main()
