"""Set up what the tests need, in .build/, and run them. Arguments go to pytest.

With --lint, run ruff, mypy and import-linter instead.
"""

import os
import subprocess
import sys

from sitebuild.steps import ROOT, exit_on_build_error
from sitebuild.tools import BUILD_TOOLS, TEST_TOOLS, use_python_packages

MAX_WORKERS = 4
LINTERS = (
    ["-m", "ruff", "check"],
    ["-m", "ruff", "format", "--check"],
    ["-m", "mypy"],
    ["-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
)


def run_python(*arguments: str) -> int:
    return subprocess.call([sys.executable, *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    use_python_packages(BUILD_TOOLS)
    use_python_packages(TEST_TOOLS)
    if arguments == ["--lint"]:
        return max(abs(run_python(*linter)) for linter in LINTERS)
    # Ignore pytest plugins that are installed globally.
    plugins = ["--disable-plugin-autoload", "-p", "xdist.plugin"]
    # One worker more than there are cores, because browser tests also wait. tests/conftest.py sets the order.
    worker_count = min((os.process_cpu_count() or 1) + 1, MAX_WORKERS)
    parallel_options = [f"--numprocesses={worker_count}", "--dist=loadscope", "--no-loadscope-reorder"]
    return run_python("-m", "tests.browser.install") or run_python(
        "-m", "pytest", *plugins, *parallel_options, *arguments
    )


if __name__ == "__main__":
    with exit_on_build_error():
        sys.exit(main(sys.argv[1:]))
