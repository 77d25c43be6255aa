"""Locates browser executables, by environment variable or else on PATH."""

import os
import shutil

from sitebuild.steps import BUILD_DIRECTORY

DOWNLOAD_DIRECTORY = BUILD_DIRECTORY / "browsers"

EXECUTABLES = {
    # The headless shell has no browser UI, and runs the tests in a third less time.
    "CHROMIUM": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "FIREFOX": ("firefox-esr", "firefox"),
    "GECKODRIVER": ("geckodriver", str(DOWNLOAD_DIRECTORY / "geckodriver/bin/geckodriver")),
    "WEBKIT_DRIVER": ("WebKitWebDriver",),
    "XVFB": ("Xvfb",),
}

# Keep Playwright's and Selenium's downloads inside the project directory.
os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(DOWNLOAD_DIRECTORY / "playwright"))
os.environ.setdefault("SE_CACHE_PATH", str(DOWNLOAD_DIRECTORY / "selenium"))
os.environ.setdefault("SE_AVOID_STATS", "true")


def find_executable(variable_name):
    return os.environ.get(variable_name) or next(
        filter(None, map(shutil.which, EXECUTABLES[variable_name])), None
    )


def has_webkitgtk():
    return bool(find_executable("WEBKIT_DRIVER") and find_executable("XVFB"))


def build_chromium_options(*switches, optimizes_wasm=False):
    """Return launch options. If `executable_path` is None, Playwright uses its own Chromium.

    Optimizing the WebAssembly, as users' browsers do, nearly doubles the processor time of a new process.
    """
    flags = [] if optimizes_wasm else ["--js-flags=--liftoff-only"]
    return {"executable_path": find_executable("CHROMIUM"), "args": ["--disable-quic", *flags, *switches]}


def launch_chromium(playwright, *switches, optimizes_wasm=False):
    return playwright.chromium.launch(**build_chromium_options(*switches, optimizes_wasm=optimizes_wasm))
