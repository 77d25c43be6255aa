"""The site's build, the order of the test modules, and the garbage collector's threshold."""

import gc

import pytest
from filelock import FileLock

from sitebuild.site import build_site
from sitebuild.steps import BUILD_DIRECTORY

# Workers take modules in this order, with any others at "tests/". One builds the site while the rest
# run the tests that need none, and the run ends on short modules, so that no core is left idle.
PATH_ORDER = (
    "tests/sitebuild/test_commands.py",
    "tests/",
    "tests/browser/site/test_engines.py",
    "tests/browser/",
    "tests/sitebuild/",
)


@pytest.fixture(scope="session")
def built_site():
    """The site's directory. One worker builds it, and the others wait."""
    with FileLock(BUILD_DIRECTORY / "site.lock"):
        return build_site()


def get_priority(item):
    return PATH_ORDER.index(max(filter(item.nodeid.startswith, PATH_ORDER), key=len))


def pytest_collection_modifyitems(items):
    items.sort(key=get_priority)


def pytest_collection_finish():
    """The property tests allocate many short-lived objects, which trigger needless collections."""
    gc.set_threshold(50_000)
