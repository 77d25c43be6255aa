"""The licences of everything that the site ships."""

import json
from collections.abc import Iterator

from sitebuild.libraries import get_distributions
from sitebuild.steps import ROOT
from sitebuild.tools import install_node_modules


def _iter_npm_licences() -> Iterator[tuple[str, str]]:
    for path, package in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if path and not package.get("dev"):
            directory, licence = install_node_modules().parent / path, package["license"]
            text = "".join(file.read_text("utf-8") for file in directory.glob("LICENSE*"))
            if not text:
                author = json.loads((directory / "package.json").read_bytes()).get("author", "its authors")
                text = f"By {author}. It has no licence file: see https://spdx.org/licenses/{licence}.html."
            yield f"{path.rpartition('node_modules/')[2]} {package['version']} ({licence})", text


def _iter_python_licences() -> Iterator[tuple[str, str]]:
    for package in get_distributions().values():
        files = (file for file in package.files or () if file.name.startswith("LICENSE"))
        yield f"{package.name} {package.version}", "".join(file.read_text("utf-8") for file in files)


def build_notices() -> str:
    project_licences = {"Double Six": ROOT / "LICENSE", "The runtime": ROOT / "NOTICE"}
    texts = {title: path.read_text("utf-8") for title, path in project_licences.items()}
    texts |= dict([*_iter_python_licences(), *_iter_npm_licences()])
    return "\n".join(f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in texts.items())
