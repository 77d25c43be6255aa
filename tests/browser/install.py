"""Installs whichever browsers are missing: `python -m tests.browser.install [ENGINE ...]`."""

import os
import shutil
import subprocess
import sys

from tests.browser.browsers import DOWNLOAD_DIRECTORY, find_executable, has_webkitgtk

DEBIAN_PACKAGES = {
    "chromium": ["chromium-headless-shell"],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver", "xvfb"],
}


def is_installed(engine):
    return has_webkitgtk() if engine == "webkit" else find_executable(engine.upper())


def install_from_debian(engines):
    if shutil.which("apt-get") and os.geteuid() == 0:
        packages = [package for engine in engines for package in DEBIAN_PACKAGES[engine]]
        print(f"Installing {', '.join(packages)} with apt-get...", flush=True)
        apt_options = {
            "env": os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
            "stdout": subprocess.DEVNULL,
        }
        subprocess.call(["apt-get", "update"], **apt_options)
        subprocess.call(["apt-get", "install", "--yes", *packages], **apt_options)


def install_geckodriver():
    """If this fails, Selenium downloads geckodriver, and Firefox if necessary, when the tests start."""
    if conda := shutil.which("micromamba") or shutil.which("conda"):
        options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        subprocess.call(
            [conda, "create", *options, "--prefix", DOWNLOAD_DIRECTORY / "geckodriver", "geckodriver"]
        )


def main(engines):
    if missing := [engine for engine in engines if not is_installed(engine)]:
        install_from_debian(missing)
    if "firefox" in engines and not find_executable("GECKODRIVER"):
        install_geckodriver()
    for engine in engines:
        if engine == "firefox" or is_installed(engine):
            continue
        if subprocess.call([sys.executable, "-m", "playwright", "install", engine]):
            packages = " ".join(DEBIAN_PACKAGES[engine])
            sys.exit(
                f"The tests need {engine}, which could not be installed. On Debian: apt install {packages}"
            )


if __name__ == "__main__":
    main(sys.argv[1:] or list(DEBIAN_PACKAGES))
