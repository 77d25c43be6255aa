"""A command's start-up time is mostly imports, so it must not load the page's packages."""

import subprocess
import sys

from sitebuild.steps import ROOT

PAGE_PACKAGES = {"game.app", "game.classroom", "game.match", "game.storage", "game.sums", "dataclasses"}


def test_the_commands_import_none_of_the_page_packages():
    code = "import sys, game.cli.main, game.cli.odds, game.cli.report; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=ROOT, text=True).split()
    assert PAGE_PACKAGES.isdisjoint(modules)
