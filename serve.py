"""Build the site if it is stale, serve it and open it. With --build DIR, write it to DIR instead."""

import sys
from collections.abc import Sequence
from pathlib import Path

from game.cli.server import OptionParser, add_server_options, serve_directory
from sitebuild.site import build_site, copy_site
from sitebuild.steps import exit_on_build_error
from sitebuild.stock import build_stock_site


def main(argv: Sequence[str]) -> int:
    parser = OptionParser(description="Build Double Six, serve it and open it in a browser.")
    add_server_options(parser)
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--build", type=Path, metavar="DIR", help="write the static site to DIR and exit")
    modes.add_argument("--stock", action="store_true", help="serve the sources on the unpatched PyScript")
    options = parser.parse_args(argv)
    with exit_on_build_error():
        if options.build is None:
            return serve_directory(build_stock_site() if options.stock else build_site(), options)
        copy_site(options.build)
    print(f"Wrote the site to {options.build}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
