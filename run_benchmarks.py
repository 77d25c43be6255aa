"""Set up what the benchmarks need, in .build/, and run them one after another."""

import argparse
import sys

from run_tests import run_python
from sitebuild.steps import exit_on_build_error, find_sources
from sitebuild.tools import BUILD_TOOLS, TEST_TOOLS, use_python_packages


def main() -> int:
    benchmark_names = [
        path.stem for path in find_sources("tests/bench/*.py") if "\ndef main(" in path.read_text("utf-8")
    ]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"{', '.join(benchmark_names)} (default: all)"
    )
    names = parser.parse_args().names or benchmark_names
    if unknown := [name for name in names if name not in benchmark_names]:
        parser.error(f"there is no benchmark named {unknown[0]}; choose from {', '.join(benchmark_names)}")

    use_python_packages(BUILD_TOOLS)
    use_python_packages(TEST_TOOLS)
    status = run_python("-m", "tests.browser.install", "chromium")
    for name in names:
        print(f"\n== {name} ==", flush=True)
        status |= run_python("-c", f"from tests.bench.{name} import main; raise SystemExit(main())")
    return status


if __name__ == "__main__":
    with exit_on_build_error():
        sys.exit(main())
