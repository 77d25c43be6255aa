"""The Python libraries that run in the page. They are pinned among the build's tools."""

import importlib.metadata
from pathlib import Path

from sitebuild.tools import BUILD_TOOLS, use_python_packages

MODULES = {
    "markupsafe": ("__init__", "_native"),
    "segno": ("__init__", "consts", "encoder", "utils"),
}
# segno imports its writers of image files, and they import gzip and XML. The page uses only the matrix.
EMPTY_STUBS = ("segno/writers.py",)


def get_distributions() -> dict[str, importlib.metadata.Distribution]:
    use_python_packages(BUILD_TOOLS)
    return {name: importlib.metadata.distribution(name) for name in MODULES}


def read_library_sources() -> dict[str, str]:
    """Return each library module's source, keyed by its path relative to `sys.path`."""
    sources_by_path = dict.fromkeys(EMPTY_STUBS, "")
    for name, distribution in get_distributions().items():
        for path in (f"{name}/{module}.py" for module in MODULES[name]):
            sources_by_path[path] = Path(str(distribution.locate_file(path))).read_text("utf-8")
    return sources_by_path
