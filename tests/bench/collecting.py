"""Latency from a result's code being decoded to its being stored and shown, in Chromium, in ms."""

import statistics
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from game.screens.share.qr_code import render_qr_picture
from sitebuild.site import build_site
from tests.browser.camera import launch_with_camera, write_video
from tests.browser.hosting import Host
from tests.support.hand_in import finish_match, get_link, open_link, press_control

FIXTURE_COUNT = 14
TARGET_MS = 300
ENTRANTS = ",".join(f"Pupil {number}" for number in range(2 * FIXTURE_COUNT))
# Timing starts when the decoder returns a new text, and stops when the tournament's change is committed.
TIME_SCANS = """async () => {
    const decoder = await doubleSix.loadQrDecoder();
    const seenTexts = new Set();
    const getPendingCount = () => document.querySelectorAll("[data-testid=still-to-come] li").length;
    const hasJournal = () => Object.keys(localStorage).join().includes("journal");
    window.latencies = [];
    async function timeScan(start, pendingCount) {
        while (getPendingCount() === pendingCount || hasJournal()) {
            await new Promise((resolve) => setTimeout(resolve));
        }
        latencies.push(performance.now() - start);
    }
    function decodeImage(image) {
        const text = decoder.decodeImage(image);
        if (text && !seenTexts.has(text)) timeScan(performance.now(), getPendingCount());
        seenTexts.add(text);
        return text;
    }
    doubleSix.loadQrDecoder = async () => ({decodeImage});
}"""


def build_result_link(round_link, index):
    """Play fixture `index`, with one first answer in five wrong."""
    rng = Random(index)

    def answer_question(page):
        question = page.match.questions[page.match.quiz_state.question_index]
        page.submit_answer(int(question.answer) + (rng.random() < 0.2))

    tablet = press_control(open_link(round_link, seed=index), "choose-fixture", index)
    return get_link(finish_match(tablet, answer_question), "result-link")


def main():
    host = Host(build_site())
    print(f"| {FIXTURE_COUNT} results | Longest link, characters | Median | Slowest (aim: {TARGET_MS}) |")
    print("|---|---|---|---|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as directory:
        video_path = Path(directory, "video.y4m")
        browser = launch_with_camera(playwright, video_path)
        for start in (101, 301):
            page = browser.new_page()
            page.goto(f"{host.url}#tournament=league&entrants={ENTRANTS}&start={start}&work_it_out=1")
            page.get_by_test_id("hand-out").click()
            round_link = page.get_by_test_id("round-link").get_attribute("href")
            links = [build_result_link(round_link, index) for index in range(FIXTURE_COUNT)]
            write_video(video_path, map(render_qr_picture, links))
            page.keyboard.press("Escape")
            page.evaluate(TIME_SCANS)
            page.get_by_test_id("collect").click()
            page.wait_for_function(f"() => latencies.length === {FIXTURE_COUNT}", timeout=120_000)
            latencies = page.evaluate("latencies")
            figures = (max(map(len, links)), statistics.median(latencies), max(latencies))
            print(f"| Darts {start} with sums |", " | ".join(f"{figure:.0f}" for figure in figures), "|")
            page.close()
    host.stop()
