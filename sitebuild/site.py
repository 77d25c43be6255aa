"""Builds the site when its inputs have changed, and copies it to an output directory."""

import shutil
from pathlib import Path

from sitebuild.steps import BuildError, find_sources, run_cached_step
from sitebuild.tools import BUILD_TOOLS, use_python_packages

INPUTS = (
    "index.html",
    "*.toml",
    "package-lock.json",
    "LICENSE",
    "NOTICE",
    "assets/**/*",
    "game/**/*.py",
    "locales/*.po",
)
BUILD_SOURCES = ("sitebuild/**/*.py", "sitebuild/node/*")


def _write_site(directory: Path) -> None:
    use_python_packages(BUILD_TOOLS)
    from sitebuild.contents import build_site_files  # needs the packages above

    print("Building the site...", flush=True)
    for name, content in build_site_files().items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_bytes(content)


def build_site() -> Path:
    return run_cached_step("site", find_sources(*INPUTS, *BUILD_SOURCES), _write_site)


def _is_build_output(path: Path, site_directory: Path) -> bool:
    """Return whether a build wrote `path`. Its service worker lists the hash of every file but two."""
    use_python_packages(BUILD_TOOLS)
    from sitebuild.policy import compute_integrity  # needs the packages above

    content, service_worker = path.read_bytes(), site_directory / "sw.js"
    if path.name in ("sw.js", "double-six.html"):
        return b".snapshot." in content
    return service_worker.is_file() and compute_integrity(content).encode() in service_worker.read_bytes()


def copy_site(output_directory: Path) -> None:
    """Copy the site to `output_directory`, overwriting only files from an earlier build."""
    site = build_site()
    if output_directory.is_file():
        raise BuildError(f"{output_directory} is a file; the site needs a directory")
    for path in sorted(site.rglob("*")):
        existing = output_directory / path.relative_to(site)
        if (
            existing.is_file()
            and existing.read_bytes() != path.read_bytes()
            and not _is_build_output(existing, output_directory)
        ):
            raise BuildError(f"{existing} is not from an earlier build; choose another directory")
    output_directory.mkdir(parents=True, exist_ok=True)
    shutil.copytree(site, output_directory, dirs_exist_ok=True, copy_function=shutil.copyfile)
