"""Times navigation to `data-ready`, beside an empty stock PyScript page on the same runtime and host.

For a quicker run, set STARTUP_ROUNDS to the numbers of fast and of slow rounds, such as `3,1`.
"""

import gzip
import os
import platform
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from sitebuild.site import copy_site
from sitebuild.stock import copy_runtime
from tests.browser.browsers import build_chromium_options
from tests.browser.hosting import Handler, Host

PAGES = {"stock": "stock/index.html", "game": "game/index.html?game=darts"}
ROUNDS, SLOW_ROUNDS = map(int, os.environ.get("STARTUP_ROUNDS", "7,2").split(","))
SLOW_LINK = {"offline": False, "latency": 20, "downloadThroughput": 1_250_000, "uploadThroughput": 1_250_000}

STOCK_PAGE = """<!doctype html><meta charset="utf-8"><title>Stock</title>
<link rel="stylesheet" href="pyscript/core.css"><script type="module" src="pyscript/core.js"></script>
<body>Loading<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.document.body.setAttribute("data-ready", "")
</script>"""

RECORD_READY_TIME = """window.ready = new Promise((resolve) =>
  new MutationObserver(() => resolve(performance.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]}))"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? NaN"


@cache
def read_gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class GzipHandler(Handler):
    """Compresses and allows caching for ten minutes, as GitHub Pages does."""

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return self.send_error(404)
        body = read_gzipped(path)
        self.server.requests.append((path, len(body)))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", len(body))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)


def prepare_sites(directory):
    copy_site(directory / "game")
    copy_runtime(directory / "stock")
    (directory / PAGES["stock"]).write_text(STOCK_PAGE)
    for path in directory.rglob("*"):
        if path.is_file():
            read_gzipped(path)


def measure_resident_megabytes(page, session):
    """Return the resident size of the largest renderer process after garbage collection."""
    session.send("HeapProfiler.collectGarbage")
    page.wait_for_timeout(300)
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    renderers = ",".join(str(process["id"]) for process in processes if process["type"] == "renderer")
    return max(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", renderers]).split())) / 1000


def measure_visit(context, host, name, is_slow):
    page = context.new_page()
    session = context.new_cdp_session(page)
    if is_slow:
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_LINK)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(host.url + PAGES[name], wait_until="commit")
    ready = page.evaluate("ready")
    bytes_before_ready = sum(size for _, size in host.requests)
    page.evaluate("window.doubleSix?.offlineReady")
    memory = measure_resident_megabytes(page, session) if shutil.which("ps") else float("nan")
    paint = page.evaluate(FIRST_PAINT)
    page.close()
    return ready, paint, memory, bytes_before_ready


def measure_two_visits(playwright, host, name, is_slow):
    """Measure a first visit in a new profile, then a return visit in a new tab."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, **build_chromium_options(optimizes_wasm=True)
        )
        context.add_init_script(RECORD_READY_TIME)
        context.pages[0].wait_for_timeout(1000)  # for the browser's own start-up to end
        host.requests.clear()
        first, paint, _, bytes_before_ready = measure_visit(context, host, name, is_slow)
        downloads = list(host.requests)
        second, _, memory, _ = measure_visit(context, host, name, is_slow)
        context.close()
    if is_slow:
        return {"slow first visit, ms": first, "slow return visit, ms": second, "slow first paint, ms": paint}
    return {
        "first visit, ms": first,
        "return visit, ms": second,
        "first paint, ms": paint,
        "sent before ready, kB": bytes_before_ready / 1000,
        "transferred, kB": sum(size for _, size in downloads) / 1000,
        "files sent twice": sum(count > 1 for count in Counter(downloads).values()),
        "renderer memory, MB": memory,
    }


def main(rounds=ROUNDS, slow_rounds=SLOW_ROUNDS):
    results = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        prepare_sites(Path(directory))
        host = Host(directory, GzipHandler)
        for is_slow in [False] * rounds + [True] * slow_rounds:
            for name in PAGES:
                for metric, value in measure_two_visits(playwright, host, name, is_slow).items():
                    results[metric][name].append(value)
        host.stop()

    print(f"Medians of {rounds} interleaved rounds on {platform.platform()}.")
    print(f'"Slow" is 10 Mbit/s with the CPU slowed 4x, over {slow_rounds} rounds.\n')
    print(f"{'':24}{'empty stock page':>18}{'Double Six':>12}{'ratio':>8}")
    for metric, values in results.items():
        stock, game = median(values["stock"]), median(values["game"])
        print(f"{metric:24}{stock:18,.0f}{game:12,.0f}" + (f"{stock / game:7.2f}x" if game else ""))


if __name__ == "__main__":
    main()
