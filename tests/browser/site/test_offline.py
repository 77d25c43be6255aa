"""Offline play and atomic updates."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from game.cli.server import SiteHandler
from sitebuild.offline import VERSION_MARKER, build_service_worker
from sitebuild.policy import compute_integrity
from tests.browser.hosting import Handler, Host, create_transforming_responder, send_truncated
from tests.browser.play.actions import choose_menu_item
from tests.browser.site.support import MATCH_PATH, expect_score, get_runtime_requests, load_game


@pytest.fixture
def context(create_context):
    return create_context(service_workers="allow")


def visit_and_store(page, url):
    load_game(page, url)
    page.locator("[data-offline]").wait_for()


def list_files(directory):
    return {
        path.relative_to(directory).as_posix(): path
        for path in sorted(directory.rglob("*"))
        if path.is_file()
    }


def test_one_visit_downloads_each_file_once_and_then_everything_works_offline(page, host, site_directory):
    visit_and_store(page, host.site_url + MATCH_PATH)
    requested = sorted(path.partition("six/")[2] for path in host.requests)
    expected = [
        name for name in list_files(site_directory) if not re.search(r"-(?!en)[a-z]{2}[.-]|^double-six", name)
    ]
    assert requested == sorted(expected)
    page.keyboard.type("66")
    host.stop()

    load_game(page, host.site_url + MATCH_PATH)
    expect_score(page, 251)
    choose_menu_item(page, "Settings")
    expect(page.get_by_text("Download the game as one file")).to_have_css("display", "none")
    page.goto(f"{host.site_url}archery.html")
    expect(page.get_by_role("link", name="Download the game")).to_be_hidden()
    page.get_by_role("button", name="Can you beat the computer?").click()
    expect(page.frame_locator("iframe").get_by_test_id("game")).to_have_attribute("data-rolls", "1")


def test_the_game_can_be_installed_as_an_app(page, host):
    visit_and_store(page, host.site_url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    error_ids = {
        error["errorId"] for error in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    }
    assert error_ids <= {"in-incognito"}


def test_an_emptied_cache_is_refilled(page, host):
    visit_and_store(page, host.site_url)
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    visit_and_store(page, host.site_url + MATCH_PATH)
    host.stop()
    load_game(page, host.site_url + MATCH_PATH)
    expect_score(page, 301)


def test_a_corrupt_cache_entry_is_evicted_and_a_retry_works_offline(page, host, errors):
    visit_and_store(page, host.site_url + MATCH_PATH)
    page.evaluate("""async () => {
        const store = await caches.open((await caches.keys())[0]);
        const key = (await store.keys()).find(({url}) => /snapshot.*unpacked/.test(url));
        await store.put(key, new Response("damaged"));
    }""")
    host.stop()
    page.reload()
    page.get_by_role("button", name="Try again").click()
    expect_score(page, 301)
    errors.clear()


def test_the_page_does_not_claim_to_work_offline_until_it_does(page, host, errors):
    host.overrides["darts.html"] = send_truncated
    load_game(page, host.site_url)
    while host.requests.count("/games/double%20six/darts.html") < 2:
        page.wait_for_timeout(50)
    page.wait_for_timeout(300)
    expect(page.locator("[data-offline]")).to_have_count(0)
    host.overrides.clear()
    visit_and_store(page, host.site_url)
    errors.clear()


class NoCacheHandler(Handler, SiteHandler):
    """Last-Modified has one-second resolution, so a plain host could answer 304 for a new version."""


@pytest.fixture
def deployment_host(site_directory, tmp_path):
    host = Host(shutil.copytree(site_directory, tmp_path / "site"), NoCacheHandler)
    yield host
    host.stop()


def deploy_version(directory, version):
    """Mark the page and the interpreter in `directory` with `version`, deleting the old interpreter."""
    (old,) = directory.glob("runtime/interpreter-*")
    new = old.with_name(f"interpreter-{version}.js")
    new.write_bytes(old.read_bytes() + f"window.runtimeVersion = {version};".encode())
    old.unlink()

    def extract_import_map(html):
        return html.partition(b'<script type="importmap">')[2].partition(b"</script>")[0]

    before = (directory / "index.html").read_bytes()
    after = before.replace(old.name.encode(), new.name.encode())
    after = after.replace(
        compute_integrity(extract_import_map(before)).encode(),
        compute_integrity(extract_import_map(after)).encode(),
    )
    after = re.sub(rf"{VERSION_MARKER}\w+".encode(), f"{VERSION_MARKER}{version}".encode(), after)
    (directory / "index.html").write_bytes(after.replace(b"<html", f'<html data-v="{version}"'.encode(), 1))
    stored = {
        name: path.read_bytes()
        for name, path in list_files(directory).items()
        if name not in ("double-six.html", "sw.js")
    }
    (directory / "sw.js").write_text(build_service_worker(stored, {}), "utf-8")


def update_service_worker(page):
    """Trigger an update check, and return the new service worker's final state."""
    return page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (!["activated", "redundant"].includes(installing.state)) {
            await new Promise((resolve) => (installing.onstatechange = resolve));
        }
        return installing.state;
    }""")


def get_versions(page):
    return page.evaluate("[+document.documentElement.dataset.v, window.runtimeVersion]")


def test_an_update_is_atomic_and_the_match_survives(page, deployment_host):
    url = deployment_host.url + MATCH_PATH
    deploy_version(deployment_host.directory, 1)
    visit_and_store(page, url)
    page.keyboard.type("66")

    deploy_version(deployment_host.directory, 2)
    deployment_host.overrides["interpreter-2"] = send_truncated
    assert update_service_worker(page) == "redundant"
    load_game(page, url)
    assert get_versions(page) == [1, 1]

    deployment_host.overrides.clear()
    deployment_host.requests.clear()
    assert update_service_worker(page) == "activated"
    assert get_runtime_requests(deployment_host) == ["/runtime/interpreter-2.js"]
    page.keyboard.type("66")
    expect_score(page, 201)
    assert get_versions(page) == [1, 1]

    deployment_host.stop()
    load_game(page, url)
    assert get_versions(page) == [2, 2]
    expect_score(page, 201)


def test_updates_arrive_through_a_host_that_adds_scripts_and_recompresses_images(page, deployment_host):
    deploy_version(deployment_host.directory, 1)
    visit_and_store(page, deployment_host.url + MATCH_PATH)
    tracker = b'<script type="application/json">{"visit": 7}</script></body>'
    deployment_host.overrides[".html"] = create_transforming_responder(
        lambda page: page.replace(b"</body>", tracker)
    )
    deployment_host.overrides[".svg"] = create_transforming_responder(lambda image: image + b"\n")
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    deploy_version(deployment_host.directory, 2)
    assert update_service_worker(page) == "activated"
    deployment_host.stop()
    load_game(page, deployment_host.url + MATCH_PATH)
    assert get_versions(page) == [2, 2]


def test_the_local_server_serves_a_new_build_on_the_first_reload_and_still_works_offline(
    page, site_directory, tmp_path
):
    host = Host(shutil.copytree(site_directory, tmp_path / "site"), SiteHandler)
    try:
        deploy_version(host.directory, 1)
        visit_and_store(page, host.url + MATCH_PATH)
        deploy_version(host.directory, 2)
        load_game(page, host.url + MATCH_PATH)
        assert get_versions(page) == [2, 2]
    finally:
        host.stop()
    load_game(page, host.url + MATCH_PATH)
    expect_score(page, 301)


def test_a_half_deployed_version_is_not_stored(page, deployment_host):
    visit_and_store(page, deployment_host.url)
    old_page = (deployment_host.directory / "index.html").read_bytes()
    deploy_version(deployment_host.directory, 1)
    (deployment_host.directory / "index.html").write_bytes(old_page)
    assert update_service_worker(page) == "redundant"


def test_the_last_version_is_kept_for_open_pages_and_older_ones_are_deleted(page, deployment_host, errors):
    deploy_version(deployment_host.directory, 1)
    visit_and_store(page, deployment_host.url)
    for version in (2, 3):
        deploy_version(deployment_host.directory, version)
        assert update_service_worker(page) == "activated"
    deployment_host.stop()
    is_stored = "version => fetch(`runtime/interpreter-${version}.js`).then(() => true, () => false)"
    assert [page.evaluate(is_stored, version) for version in (1, 2, 3)] == [False, True, True]
    errors.clear()
