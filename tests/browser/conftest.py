"""Fixtures that serve the built site and open it in a browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sitebuild.tools import install_node_modules
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host
from tests.browser.shared_page import DEFAULT_CONTEXT_OPTIONS, DEFAULT_MEDIA, DEFAULT_VIEWPORT, SharedPage
from tests.browser.site.support import load_game

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Describing and transferring the passes would take longer than the checks.
RUN_AXE = """async (runOnly) =>
    (await axe.run({runOnly, resultTypes: ["violations"], preload: false, iframes: false})).violations"""

expect.set_options(timeout=15_000)


def read_modification_times(directory):
    return {path: path.stat().st_mtime_ns for path in directory.rglob("*")}


@pytest.fixture(scope="session")
def site_directory(built_site, tmp_path_factory):
    """The built site, in a subdirectory of the document root, as on a shared host.

    All tests of a worker share it, so a write would make their results depend on their order.
    """
    document_root = tmp_path_factory.mktemp("host")
    directory = document_root / "games" / "double six"
    shutil.copytree(built_site, directory)
    modification_times = read_modification_times(document_root)
    yield directory
    assert read_modification_times(document_root) == modification_times, "a test wrote to site_directory"


@pytest.fixture(scope="session")
def start_host(site_directory):
    """A factory for hosts, whose `site_url` ends in a slash."""

    def start():
        host = Host(site_directory.parent.parent)
        host.site_url = f"{host.url}games/double%20six/"
        return host

    return start


@pytest.fixture
def host(start_host):
    """A per-test host, which the test may stop, override or inspect. Its origin has no stored data.

    The context fixtures request it, so that it stops after their pages close.
    """
    host = start_host()
    yield host
    host.stop()


@pytest.fixture
def site_url(host):
    return host.site_url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch_chromium(playwright)


@pytest.fixture(scope="session")
def error_log():
    """Session-scoped, because the shared page also runs before and between tests."""
    return []


@pytest.fixture
def errors(error_log):
    """Uncaught errors, console errors (including CSP violations) and requests to other hosts.

    Entries that remain at teardown fail the test, so a test that expects errors must clear them.
    """
    yield error_log
    messages = error_log.copy()
    error_log.clear()
    assert messages == []


def add_error_listeners(context, errors):
    def check_host(request):
        if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "blob:", "data:", "file:")):
            errors.append(f"request to {request.url}")

    context.on("weberror", lambda event: errors.append(str(event.error)))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    context.on("request", check_host)


@pytest.fixture
def create_context(browser, host, errors):
    """A factory for isolated contexts, which takes Playwright's context options.

    Each page has its own renderer process, as in a user's browser.
    """
    contexts = []

    def create(**options):
        contexts.append(browser.new_context(**DEFAULT_CONTEXT_OPTIONS | options))
        add_error_listeners(contexts[-1], errors)
        return contexts[-1]

    yield create
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def shared_page(playwright, start_host, error_log):
    host = start_host()
    shared_page = SharedPage(playwright, host.site_url)
    add_error_listeners(shared_page.context, error_log)
    shared_page.load()
    yield shared_page
    host.stop()


@pytest.fixture
def context(shared_page, host, errors):
    """The worker's shared context, in which a page loads faster.

    Use `create_context` for `file:` URLs, whose storage is shared, and where processes matter.
    """
    yield shared_page.context
    shared_page.close_other_pages()


@pytest.fixture
def create_page(request, create_context):
    """A factory for pages. They share `context`, like tabs, unless an option needs a new context."""

    def create(viewport=DEFAULT_VIEWPORT, **options):
        if options.keys() - DEFAULT_MEDIA.keys():
            return create_context(viewport=viewport, **options).new_page()
        page = request.getfixturevalue("context").new_page()
        if viewport != DEFAULT_VIEWPORT:
            page.set_viewport_size(viewport)
        page.emulate_media(**options)
        return page

    return create


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def open_game(site_url, create_page):
    """`open_game("game=darts&dice=real")` returns a page that is ready for a throw.

    It loads the game in `page`, or else in a new page with the `options` of `create_page`.
    """

    def open_page(query="", *, page=None, **options):
        page = page or create_page(**options)
        load_game(page, f"{site_url}index.html{query if query.startswith('#') or not query else '?' + query}")
        return page

    return open_page


@pytest.fixture
def open_match(request, shared_page, context, errors):
    """Like `open_game`, but every call resets and returns the worker's one page, without loading it again.

    It takes `viewport` and the options of `emulate_media`. Use `open_game` to test start-up, to change the
    language, or to patch the page's JavaScript or DOM.
    """
    failure_count = request.session.testsfailed
    yield shared_page.open_match
    if errors or request.session.testsfailed > failure_count:
        shared_page.load()


@pytest.fixture(scope="session")
def run_axe():
    """`run_axe(page)` lists violations of WCAG 2.2 AA and of axe-core's best practices."""
    source = (install_node_modules() / "axe-core/axe.min.js").read_text("utf-8")

    def find_violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        violations = page.evaluate(RUN_AXE, WCAG_22_AA)
        return [
            f"{violation['id']} at {node['html'][:200]}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
        ]

    return find_violations
