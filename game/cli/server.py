"""An HTTP server for the built site, bound to the loopback interface."""

import argparse
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import BinaryIO, NoReturn

# Browser storage is per origin, so saved matches need a stable port.
DEFAULT_PORT = 8066
PACKAGED_SITE = Path(__file__).parent.parent / "site"


class SiteHandler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where .js is often text/plain and so will not run as a module.
    extensions_map = {".js": "text/javascript", ".html": "text/html", ".svg": "image/svg+xml"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        """Flags the service worker as local, so that it prefers this server's files to its offline copy."""
        worker_path = Path(self.directory, "sw.js")
        if self.path != "/sw.js" or not worker_path.is_file():
            return super().do_GET()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.guess_type(worker_path))
        self.end_headers()
        self.wfile.write(b"self.IS_LOCAL_SERVER=true;" + worker_path.read_bytes())

    def send_head(self) -> BinaryIO | None:
        # A downgrade gives the files older timestamps, which would produce a stale 304.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class SiteServer(ThreadingTCPServer):
    """Not HTTPServer, whose reverse DNS lookup of the host can take many seconds on macOS."""

    daemon_threads = True
    # On Windows, reuse would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64


class OptionParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def _parse_port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def add_server_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_parse_port,
        default=DEFAULT_PORT,
        metavar="N",
        help=f"the port to serve on; 0 takes any free one (default: {DEFAULT_PORT})",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the game in a browser")


def serve_directory(site_directory: Path, options: argparse.Namespace) -> int:
    try:
        server = SiteServer(("127.0.0.1", options.port), partial(SiteHandler, directory=str(site_directory)))
    except OSError as error:
        print(
            f"cannot serve on port {options.port}: {error.strerror}. If Double Six is already running, open "
            f"http://127.0.0.1:{options.port}/. --port N uses another port, but the browser keeps saved "
            "matches by port, so they will not appear there",
            file=sys.stderr,
        )
        return 2
    url = f"http://127.0.0.1:{server.server_address[1]}/"
    with server, suppress(KeyboardInterrupt):
        print(f"Double Six is at {url} (Ctrl+C stops it)", flush=True)
        if not options.no_browser:
            # `webbrowser.open` blocks on a terminal browser, which would deadlock with the server.
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()
    return 0


def serve(argv: Sequence[str]) -> int:
    """Serve the site that is packaged in the wheel."""
    parser = OptionParser(prog="double-six", description="Serve the game and open it in a browser.")
    add_server_options(parser)
    options = parser.parse_args(argv)
    if not PACKAGED_SITE.is_dir():
        print("this copy has no built site; in a checkout, run python3 serve.py", file=sys.stderr)
        return 2
    return serve_directory(PACKAGED_SITE, options)
