"""Content-hashed paths and integrity metadata for the files that the service worker caches."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from sitebuild import runtime
from sitebuild.policy import compute_integrity
from sitebuild.steps import hash_inputs
from sitebuild.templates import build_script

MIME_TYPES = {
    ".html": "text/html",
    ".bin": "application/octet-stream",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".zst": "application/zstd",
}
# Hosts add scripts to pages, which changes their hashes. So each page ends with a version marker.
VERSION_MARKER = "double-six-version-"
_VERSION_MARKER_PATTERN = re.compile(rf"{VERSION_MARKER}\w*")


def add_version_marker(page: str) -> str:
    marker = VERSION_MARKER + hash_inputs([page])
    return page.replace("</body>", f'<template id="{marker}"></template>\n</body>')


def _get_runtime_contents() -> dict[str, bytes]:
    return runtime.build_compressed_files() | {
        name: module.encode() for name, module in runtime.build_js_modules().items()
    }


def get_hashed_path(name: str, content: bytes) -> str:
    """Return a path that includes the hash of `content`, so versions cannot be mixed."""
    stem, _, suffix = name.rpartition("/")[2].partition(".")
    return f"runtime/{stem}-{hash_inputs([content])}.{suffix or 'js'}"


def get_runtime_paths() -> dict[str, str]:
    return {name: get_hashed_path(name, content) for name, content in _get_runtime_contents().items()}


def get_runtime_files() -> dict[str, bytes]:
    paths = get_runtime_paths()
    return {paths[name]: content for name, content in _get_runtime_contents().items()}


def build_file_entry(path: str, content: bytes) -> dict[str, object]:
    mime_type = MIME_TYPES[PurePosixPath(path).suffix]
    entry = {"url": path, "size": len(content), "type": mime_type, "integrity": compute_integrity(content)}
    return (
        entry | {"versionMarker": _VERSION_MARKER_PATTERN.findall(content.decode())[-1]}
        if mime_type == "text/html"
        else entry
    )


def build_service_worker(files: Mapping[str, bytes], metadata: Mapping[str, Mapping[str, str]]) -> str:
    """Return sw.js for `files`. `metadata` has the `language` and `article` of language-specific paths."""
    entries = [
        {**build_file_entry(path, content), **metadata.get(path, {})} for path, content in files.items()
    ]
    return build_script("service-worker", FILES=entries)
