"""A static host for tests and benchmarks, with a request log and per-path response overrides."""

import re
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import urlsplit

from game.cli.server import SiteServer

_used_addresses = set()


class Handler(SimpleHTTPRequestHandler):
    """The standard handler, which sends no special headers."""

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.server.requests.append(urlsplit(self.path).path)
        self.server.request_log.append(f"{self.path} {self.headers['Referer']}")
        responder = next(
            (responder for substring, responder in self.server.overrides.items() if substring in self.path),
            None,
        )
        (responder or SimpleHTTPRequestHandler.do_GET)(self)

    def log_message(self, *args):
        pass


class CleanUrlHandler(Handler):
    """Like `npx serve`: redirects to drop .html, /index and the query, and ignores a trailing slash."""

    def get_canonical_path(self, path):
        return re.sub(r"(/index)?(\.html)?$", "", path, count=1) or "/"

    def send_head(self):
        path = urlsplit(self.path).path
        if path != self.get_canonical_path(path):
            self.send_response(301)
            self.send_header("Location", self.get_canonical_path(path))
            self.end_headers()
            return None
        candidates = (path, f"{path.rstrip('/')}/index.html", f"{path.rstrip('/')}.html")
        self.path = next(
            (candidate for candidate in candidates if Path(self.translate_path(candidate)).is_file()), path
        )
        return super().send_head()


class AddSlashHandler(CleanUrlHandler):
    """Like Vercel with cleanUrls and trailingSlash on."""

    def get_canonical_path(self, path):
        clean_path = super().get_canonical_path(path)
        return clean_path if Path(clean_path).suffix else f"{clean_path.rstrip('/')}/"


class StripSlashHandler(CleanUrlHandler):
    """Like Vercel with cleanUrls on and trailingSlash off."""

    def get_canonical_path(self, path):
        return super().get_canonical_path(path).rstrip("/") or "/"


def send_content(handler, content, content_type):
    handler.send_response(200)
    handler.send_header("Content-Type", content_type)
    handler.send_header("Content-Length", len(content))
    handler.end_headers()
    handler.wfile.write(content)


def create_transforming_responder(transform):
    """Return a responder that sends `transform(content)` for the requested file."""

    def send(handler):
        path = Path(handler.translate_path(handler.path))
        path = path / "index.html" if path.is_dir() else path
        send_content(handler, transform(path.read_bytes()), handler.guess_type(path))

    return send


def send_not_found(handler):
    handler.send_error(404)


def send_truncated(handler):
    with handler.send_head() as file:
        content = file.read()
    handler.wfile.write(content[: len(content) // 2])


def bind_unused_port(handler):
    """Return a server on a port that this process has not used, so that its origin has no stored data."""
    while (server := SiteServer(("127.0.0.1", 0), handler)).server_address in _used_addresses:
        server.server_close()
    _used_addresses.add(server.server_address)
    return server


class Host:
    """Serves `directory`. `overrides` maps a path substring to a responder, which replaces `do_GET`.

    `requests` lists the requested paths, and `request_log` each path with its query and referrer.
    """

    def __init__(self, directory, handler=Handler):
        self.directory = directory
        self.server = bind_unused_port(partial(handler, directory=str(directory)))
        self.requests = self.server.requests = []
        self.request_log = self.server.request_log = []
        self.overrides = self.server.overrides = {}
        self.url = f"http://127.0.0.1:{self.server.server_address[1]}/"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
