"""The board after the browser has lost its canvases' contents."""

import pytest

from tests.browser.browsers import launch_chromium
from tests.browser.site.support import MATCH_PATH, load_game

COUNT_RESTORED_CONTEXTS = """() => {
    window.restoredCount = 0;
    addEventListener("contextrestored", () => setTimeout(() => restoredCount++), {capture: true});
}"""
# Reads a copy, because reading a canvas can move it off the GPU.
COUNT_PAINTED_PIXELS = """() => [...document.querySelectorAll("#face canvas")].map((canvas) => {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 3 && value > 0).length;
})"""


def test_the_board_is_repainted_after_the_gpu_process_crashes(playwright, site_url):
    # Only an accelerated canvas depends on the GPU process. SwiftShader provides one without hardware.
    switches = ["--use-angle=swiftshader", "--ignore-gpu-blocklist", "--enable-gpu-rasterization"]
    with launch_chromium(playwright, *switches) as browser:
        page = browser.new_page(reduced_motion="reduce")
        load_game(page, site_url + MATCH_PATH)
        page.keyboard.type("34")
        expected = page.evaluate(COUNT_PAINTED_PIXELS)
        assert min(expected) > 0
        page.evaluate(COUNT_RESTORED_CONTEXTS)
        browser.new_browser_cdp_session().send("Browser.crashGpuProcess")
        page.wait_for_function("() => restoredCount === 2")
        assert page.evaluate(COUNT_PAINTED_PIXELS) == pytest.approx(expected, rel=0.1)
