"""Latency of throws and other actions in Chromium, in milliseconds."""

import json
import statistics
import sys
from itertools import product

from playwright.sync_api import sync_playwright

from game.record.link import encode_link_fragment
from game.rules.dice import format_roll
from game.rules.setup import make_setup
from game.screens.classroom.state import open_class
from game.screens.history.state import open_history
from game.screens.match.correction import open_correction
from game.screens.match.paste import apply_pasted_rolls, open_paste_dialog
from game.screens.match.sheet import open_sheet
from game.screens.match.statistics import open_statistics
from game.screens.odds import lab
from game.screens.odds.chart import open_chart
from game.screens.odds.state import open_odds
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.setup.new_match import open_setup
from game.screens.setup.players import open_players
from game.screens.share.state import export_csv, open_share, save_match_file
from sitebuild.site import build_site
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host
from tests.browser.play.memory import EXPOSE_PYTHON_MEMORY, measure_memory, play_rolls
from tests.rules.matches import play_random_match

EIGHT_SIDES = [[name] for name in "ABCDEFGH"]
LONGEST_SETUP = {"game": "clock", "best_of": 5, "sides": EIGHT_SIDES}
THROW_CASES = (
    ("darts 301", {}, 0),
    ("archery", {"game": "archery"}, 0),
    ("archery, sets, wind, bonus", {"game": "archery", "sets": True, "wind": True, "bonus": True}, 0),
    ("darts 501, best of 9", {"start": 501, "best_of": 9}, 5),
    ("darts 501, best of 9", {"start": 501, "best_of": 9}, 500),
    ("clock, best of 9", {"game": "clock", "best_of": 9}, 5),
    ("clock, best of 9", {"game": "clock", "best_of": 9}, 500),
    ("clock, 8 sides, best of 5", LONGEST_SETUP, 5000),
    (
        "darts 1001, 8 sides, double out, best of 5",
        {"start": 1001, "double_out": True, "best_of": 5, "sides": EIGHT_SIDES},
        0,
    ),
    (
        "archery, 8 sides, 24 ends, wind, bonus",
        {"game": "archery", "ends": 24, "wind": True, "bonus": True, "sides": EIGHT_SIDES},
        0,
    ),
)

# Each time runs from the event to the end of the layout that it causes.
TIMING_HELPERS = """
window.nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
window.waitUntil = async (predicate) => {
    while (!predicate()) await new Promise((resolve) => setTimeout(resolve, 1));
};
window.isWorking = () => scores.textContent.includes("…") || /the odds…/.test(dialog.textContent);
window.timeAction = async (action) => {
    await nextFrame();
    const start = performance.now();
    action();
    document.body.offsetHeight;
    const renderTime = performance.now() - start;
    if (isWorking()) await waitUntil(() => !isWorking());
    return [renderTime, performance.now() - start];
};
window.pressKey = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
window.sendEvent = ([name, values]) => {
    const button = Object.assign(document.createElement("button"), {hidden: true});
    Object.assign(button.dataset, {do: name, with: JSON.stringify(values)});
    game.append(button);
    button.click();
    button.remove();
};
window.pasteText = (text) => {
    const textArea = dialog.querySelector("textarea");
    textArea.value = text;
    textArea.dispatchEvent(new Event("input", {bubbles: true}));
};
new MutationObserver(() => window.readyAt ??= performance.now())
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]});
"""
THROW_COUNT = 150
EDITION_THROW_COUNT = 45
TIME_THROWS = """async (throwCount) => {
    const times = [];
    for (let count = 0; count < throwCount; count++) {
        // In the simple embed, the computer throws in between.
        await waitUntil(() => {
            document.querySelector("#rematch")?.click();
            return document.querySelector("#throw[aria-disabled=false]");
        });
        await new Promise((resolve) => setTimeout(resolve, 100));
        const rolls = game.dataset.rolls;
        times.push(await timeAction(() => pressKey(" ")));
        if (game.dataset.rolls == rolls) throw new Error(`throw ${count + 1} was not shown`);
    }
    return times;
}"""
# The gaps between frames during each throw's animation, and the gap in which it ends.
TIME_FRAMES = """async (throwCount) => {
    const samples = [];
    for (let count = 0; count < throwCount; count++) {
        document.querySelector("#rematch")?.click();
        await new Promise((resolve) => setTimeout(resolve, 300));
        await nextFrame();
        const rolls = game.dataset.rolls, start = performance.now(), stamps = [];
        pressKey(" ");
        const handled = performance.now() - start;
        const isMoving = document.getElementById("cube-0").getAnimations().length > 0;
        while (game.dataset.rolls == rolls) stamps.push(await new Promise(requestAnimationFrame));
        const gaps = stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
        samples.push({handled, isMoving, landing: gaps.pop(), gaps, all: stamps.at(-1) - start});
    }
    return samples;
}"""
SLOWDOWNS = (1, 4)


def build_send_script(*events):
    return "".join(f"sendEvent({json.dumps(event)});" for event in events)


ACTIONS = (
    ("undo", build_send_script(undo_match_step())),
    ("redo", build_send_script(redo_match_step())),
    ("open a correction of roll 1", build_send_script(open_correction(0)) + "pressKey(text[0])"),
    ("correct it and replay", "pressKey(text[2])"),
    ("chart", build_send_script(open_chart())),
    ("players", build_send_script(open_players())),
    ("new match", build_send_script(open_setup())),
    ("whole sheet", build_send_script(open_sheet())),
    ("statistics", build_send_script(open_statistics())),
    ("odds, cold", build_send_script(open_odds())),
    ("dice lab", build_send_script(lab.open_lab())),
    ("10,000 lab rolls", build_send_script(lab.roll_lab_dice(10_000))),
    ("class screen", build_send_script(open_class())),
    ("past matches", build_send_script(open_history())),
    ("share links", build_send_script(open_share())),
    ("save a file", build_send_script(save_match_file())),
    ("export CSV", build_send_script(export_csv(","))),
    ("lay out for print", "dispatchEvent(new Event('beforeprint'))"),
    ("preview pasted rolls", build_send_script(open_paste_dialog()) + "pasteText(text)"),
    ("apply them", build_send_script(apply_pasted_rolls())),
)


def build_match_at_roll(values, roll_count, spare_rolls=1):
    matches = (play_random_match(make_setup(values), seed, roll_count + spare_rolls) for seed in range(1000))
    return next(
        history for history in matches if not roll_count or history.cursor == roll_count + spare_rolls
    ).with_cursor(roll_count)


def create_page(browser, **options):
    """Motion is reduced by default, so a throw's time is the time to render its result."""
    defaults = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
    page = browser.new_context(service_workers="block", **defaults | options).new_page()
    page.add_init_script(TIMING_HELPERS + EXPOSE_PYTHON_MEMORY)
    return page


def open_match(browser, url, history, **options):
    page = create_page(browser, **options)
    page.goto(f"{url}#{encode_link_fragment(history)}")
    page.wait_for_selector("[data-ready]")
    return page


def time_throws(browser, url):
    print(
        f"{'A throw':46}{'at roll':>8}{'median':>8}{'95th':>7}{'worst':>7}{'chances: first':>16}{'95th':>7}"
    )
    for name, values, roll_count in THROW_CASES:
        page = open_match(browser, url, build_match_at_roll(values, roll_count, spare_rolls=THROW_COUNT))
        first = page.evaluate("waitUntil(() => !isWorking()).then(() => performance.now() - readyAt)")
        render_times, total_times = zip(*page.evaluate(TIME_THROWS, THROW_COUNT), strict=True)
        render_p95, total_p95 = (
            statistics.quantiles(times, n=20)[-1] for times in (render_times, total_times)
        )
        print(
            f"{name:46}{roll_count:8}{statistics.median(render_times):8.1f}{render_p95:7.1f}{max(render_times):7.0f}"
            f"{first:16.0f}{total_p95:7.1f}"
        )
        page.context.close()


def time_motion(browser, url):
    headings = ("to motion", "frames/s", "late", "landing", "in all")
    print(f"\n{'A throw in the air, on a phone':46}" + "".join(f"{heading:>10}" for heading in headings))
    for game, slowdown in product(("darts", "archery"), SLOWDOWNS):
        phone = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "no-preference"}
        page = open_match(browser, url, build_match_at_roll({"game": game}, 0), **phone)
        page.keyboard.press("Space")  # a real key, without which there is no sound
        page.wait_for_selector("[data-rolls='1']")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        throws = page.evaluate(TIME_FRAMES, 12)
        assert all(throw["isMoving"] for throw in throws)
        gaps = [gap for throw in throws for gap in throw["gaps"]]
        handled, landing, total = (
            statistics.median(throw[name] for throw in throws) for name in ("handled", "landing", "all")
        )
        late_fraction = sum(gap > 25 for gap in gaps) / len(gaps)
        print(
            f"{f'{game}, CPU slowed {slowdown}x':46}{handled:10.1f}{1000 / statistics.mean(gaps):10.1f}"
            f"{late_fraction:10.1%}{landing:10.0f}{total:10.0f}"
        )
        page.context.close()


def time_features(browser, url):
    sizes = (({}, 40), ({"start": 501, "best_of": 9}, 500), (LONGEST_SETUP, 5000))
    columns = []
    for values, roll_count in sizes:
        history = build_match_at_roll(values, roll_count)
        text = " ".join(format_roll(throw.roll) for throw in history.played)
        page = open_match(browser, url, history)
        column = {}
        for name, action in ACTIONS:
            column[name] = page.evaluate(f"text => timeAction(() => {{ {action} }})", text)["cold" in name]
        page.reload()
        page.wait_for_selector("[data-ready]")
        column["reload, to ready"] = page.evaluate("readyAt")
        columns.append(column)
        page.context.close()
    print(f"\n{'Rolls in the match':46}" + "".join(f"{roll_count:8}" for _, roll_count in sizes))
    for name in columns[0]:
        print(f"{name:46}" + "".join(f"{column[name]:8.0f}" for column in columns))


def time_editions(browser, url):
    print(f"\n{'Darts 101, median of 5 first visits':46}{'ready':>8}{'throw':>8}{'95th':>7}")
    urls = {
        "page": f"{url}?start=101",
        "embed in the article, from its click": f"{url}darts.html",
        "one file, from disk": f"{(build_site() / 'double-six.html').as_uri()}?start=101",
    }
    for name, edition_url in urls.items():
        ready = []
        for visit_index in range(5):
            page = create_page(browser)
            page.goto(edition_url)
            game = page
            if "embed" in name:
                page.get_by_role("button", name="Can you beat the computer?").click()
                game = page.wait_for_selector("double-six iframe").content_frame()
            game.wait_for_selector("[data-ready]")
            ready.append(game.evaluate("readyAt"))
            if visit_index == 0:
                render_times = [times[0] for times in game.evaluate(TIME_THROWS, EDITION_THROW_COUNT)]
            page.context.close()
        median, p95 = statistics.median(render_times), statistics.quantiles(render_times, n=20)[-1]
        print(f"{name:46}{statistics.median(ready):8.0f}{median:8.1f}{p95:7.1f}")


def watch_memory(browser, url):
    page = open_match(browser, url, build_match_at_roll({}, 0))
    print(f"\n{'Memory over match after match':46}{'Python MB':>10}{'JS MB':>8}{'nodes':>8}")
    for played, additional_rolls in ((500, 500), (5500, 5000)):
        play_rolls(page, additional_rolls)
        usage = measure_memory(page)
        python, javascript = usage["python"] / 1e6, usage["javascript"] / 1e6
        print(f"{f'after {played} rolls':46}{python:10.1f}{javascript:8.1f}{usage['nodes']:8}")


def main(*names):
    """Run the benchmarks in `names`, or all if it is empty."""
    host = Host(build_site())
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, optimizes_wasm=True)
        for benchmark in (time_throws, time_motion, time_features, time_editions, watch_memory):
            if not names or benchmark.__name__ in names:
                benchmark(browser, host.url)
    host.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
