"""Loading progress and start-up errors."""

import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sitebuild.steps import ROOT
from tests.browser.browsers import launch_chromium
from tests.browser.hosting import Host, create_transforming_responder, send_not_found, send_truncated
from tests.browser.site.support import MATCH_PATH, READY_SELECTOR, expect_score, load_game


@pytest.fixture
def resume_download(host):
    """A threading.Event. The host sends half of the WebAssembly, and the rest once the event is set."""
    release = threading.Event()

    def send_in_halves(handler):
        with handler.send_head() as file:
            content = file.read()
        handler.wfile.write(content[: len(content) // 2])
        release.wait(60)
        handler.wfile.write(content[len(content) // 2 :])

    host.overrides[".wasm"] = send_in_halves
    yield release
    release.set()


def expect_half_progress(page, site_directory):
    wasm, snapshot = (
        next(site_directory.glob(f"*/*.{extension}.zst")).stat().st_size for extension in ("wasm", "snapshot")
    )
    amount = f"{(wasm // 2 + snapshot) / 1e6:.1f} of {(wasm + snapshot) / 1e6:.1f} MB"
    expect(page.get_by_text(amount)).to_be_visible()


def send_corrupted(handler):
    with handler.send_head() as file:
        content = bytearray(file.read())
    content[len(content) // 2] ^= 0xFF
    handler.wfile.write(content)


def test_the_board_and_real_progress_show_before_python(page, host, resume_download, site_directory, run_axe):
    page.goto(f"{host.site_url}?game=archery")
    expect(page.locator(".loading-archery svg")).to_be_visible()
    expect(page.locator(".loading-darts svg")).to_be_hidden()
    expect_half_progress(page, site_directory)
    assert run_axe(page) == []
    resume_download.set()
    page.locator(READY_SELECTOR).wait_for()


def test_a_stalled_download_offers_a_retry_and_continues(page, host, resume_download, site_directory):
    page.clock.install()
    page.goto(host.site_url)
    expect_half_progress(page, site_directory)
    page.wait_for_timeout(200)
    page.clock.fast_forward(21_000)
    expect(page.get_by_text("taking much longer")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    resume_download.set()
    page.locator(READY_SELECTOR).wait_for()


def create_header_responder(name, value):
    """Return a responder that sends the file with the header `name` set to `value`."""

    def send(handler):
        content = Path(handler.translate_path(handler.path)).read_bytes()
        handler.send_response(200)
        for header in (
            {"Content-Type": handler.guess_type(handler.path.partition("?")[0])} | {name: value}
        ).items():
            handler.send_header(*header)
        handler.end_headers()
        handler.wfile.write(content)

    return send


@pytest.mark.parametrize(
    ("path_substring", "responder", "message"),
    [
        (".wasm", send_truncated, "Check your connection"),
        ("interpreter-", send_truncated, "Check your connection"),
        (".wasm", send_not_found, "did not send all"),
        (".snapshot", send_corrupted, "did not send all"),
        ("interpreter-", send_not_found, "did not send all"),
        ("pyscript-error-", send_not_found, "did not send all"),
        (".js", create_header_responder("Content-Type", "text/plain"), "serve them as text/javascript"),
        (
            "pyscript-core-",
            create_transforming_responder(lambda _source: b"throw new Error('broken')"),
            "could not start",
        ),
        (
            "index.html",
            create_header_responder("Content-Security-Policy", "script-src 'self' 'unsafe-inline'"),
            "Content-Security-Policy blocks the game",
        ),
    ],
)
def test_a_failed_start_reports_its_cause_and_a_retry_works(
    page, host, errors, path_substring, responder, message
):
    host.overrides[path_substring] = responder
    page.goto(host.site_url + MATCH_PATH)
    expect(page.get_by_role("alert").get_by_text(message).filter(visible=True)).to_have_count(1)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    host.overrides.clear()
    page.get_by_role("button", name="Try again").click()
    expect_score(page, 301)
    errors.clear()


def test_a_sandbox_without_allow_same_origin_is_reported(page, host, publish_article, errors):
    frame_style = "display: block !important; width: 600px; height: 560px"
    url = f"{host.site_url}index.html#embed=1"
    page.goto(publish_article(f'<iframe sandbox="allow-scripts" src="{url}" style="{frame_style}"></iframe>'))
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Play").click()
    expect(frame.get_by_text("must add allow-same-origin")).to_be_visible()
    errors.clear()


@pytest.mark.parametrize("init_script", ["delete window.WebAssembly", "delete HTMLScriptElement.supports"])
def test_an_unsupported_browser_gets_a_message(page, host, run_axe, init_script):
    page.add_init_script(init_script)
    page.goto(host.site_url)
    expect(page.get_by_text("too old")).to_be_visible()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert run_axe(page) == []


def test_without_javascript_the_page_says_that_it_is_needed(create_context, site_url):
    page = create_context(java_script_enabled=False).new_page()
    page.goto(site_url)
    expect(page.get_by_text("needs JavaScript")).to_be_visible()


def test_a_python_error_while_starting_is_displayed(page, site_url, errors):
    page.add_init_script("window.ResizeObserver = class { constructor() { throw new Error('no observer') } }")
    page.goto(site_url)
    expect(page.get_by_text("could not start")).to_be_visible()
    assert any("Traceback" in error and "no observer" in error for error in errors)
    errors.clear()


def test_index_opened_from_disk_says_what_to_run_or_open(create_context, site_directory):
    page = create_context().new_page()
    page.goto((ROOT / "index.html").as_uri())
    expect(page.get_by_text("python3 serve.py", exact=True)).to_be_visible()
    assert "too old" not in page.inner_text("body")

    page.goto((site_directory / "index.html").as_uri())
    page.get_by_role("link", name="double-six.html").click()
    page.locator(READY_SELECTOR).wait_for()


def test_the_game_starts_with_all_storage_blocked(page, site_url):
    page.add_init_script("""
        const descriptor = {
            get() { throw new DOMException("blocked", "SecurityError") },
            configurable: true,
        };
        for (const name of ["indexedDB", "caches", "localStorage", "sessionStorage"]) {
            Object.defineProperty(window, name, descriptor);
        }
        Object.defineProperty(navigator, "serviceWorker", descriptor);""")
    load_game(page, site_url + MATCH_PATH)
    page.keyboard.type("66")
    expect_score(page, 251)


def test_the_game_plays_on_plain_http_where_no_service_worker_is_allowed(playwright, site_url):
    switches = ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"]
    with launch_chromium(playwright, *switches) as browser:
        page = browser.new_page()
        load_game(page, site_url.replace("127.0.0.1", "school.test") + MATCH_PATH)
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        page.keyboard.type("66")
        expect_score(page, 251)


def test_the_snapshot_runs_in_a_browser_without_wasm_gc(page, site_url):
    # Safari before 18.2 cannot compile CPython's trampoline, the one module that has a GC type test in it.
    page.add_init_script("""
        const Module = WebAssembly.Module;
        WebAssembly.Module = new Proxy(Module, { construct(_, [bytes]) {
            if (!new TextDecoder().decode(bytes).includes("trampoline_call")) return new Module(bytes);
            window.wasRejected = true;
            throw new WebAssembly.CompileError("no WasmGC");
        }});""")
    load_game(page, site_url + MATCH_PATH)
    page.keyboard.type("66")
    expect_score(page, 251)
    assert page.evaluate("window.wasRejected")


def test_the_policy_stops_injected_scripts_and_other_hosts(open_game, tmp_path, errors):
    page, other_host = open_game(), Host(tmp_path)
    page.evaluate("""document.body.innerHTML = '<img src="x:" onerror="window.ran = 1">'""")
    send = "url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')"
    assert page.evaluate(send, other_host.url) == "refused"
    other_host.stop()
    assert other_host.requests == []
    assert page.evaluate("window.ran") is None
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    assert "'unsafe-" not in policy
    errors.clear()


@pytest.mark.parametrize(
    "request_throw",
    [lambda page: page.get_by_role("button", name="Throw").click(), lambda page: page.keyboard.type("  ")],
)
def test_a_throw_pressed_while_loading_is_made_once(page, host, resume_download, request_throw):
    page.goto(f"{host.site_url}?game=darts")
    request_throw(page)
    expect(page.get_by_role("button", name="Shaking the dice")).to_be_visible()
    resume_download.set()
    expect(page.locator(READY_SELECTOR)).to_have_attribute("data-rolls", "1")


def test_the_skeletons_throw_button_is_where_the_games_will_be(page, host, resume_download):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(host.site_url)
    throw_button = page.get_by_role("button", name="Throw")
    skeleton_box = throw_button.bounding_box()
    resume_download.set()
    page.locator(READY_SELECTOR).wait_for()
    assert throw_button.bounding_box() == pytest.approx(skeleton_box, abs=1)


def test_no_throw_is_offered_while_real_dice_load(page, host, resume_download, site_directory):
    page.goto(f"{host.site_url}#game=darts&amp;Dice=real")
    expect_half_progress(page, site_directory)
    expect(page.get_by_role("button", name="Throw")).to_be_hidden()
