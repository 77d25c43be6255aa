"""The same scenarios in Chromium, Firefox and WebKit."""

import base64
import json
import random
import re
from urllib.parse import quote

import pytest

from game.screens.classroom.state import open_class
from game.screens.history.state import open_history
from game.screens.match.correction import open_correction
from game.screens.match.paste import open_paste_dialog
from game.screens.match.sheet import open_sheet
from game.screens.match.statistics import open_statistics
from game.screens.odds.state import open_odds
from game.screens.play.menu import open_menu
from game.screens.share.state import open_share, print_paper
from game.screens.sums.practice import open_practice, start_practice
from game.screens.sums.state import check_answer
from tests.browser import engines
from tests.browser.browsers import has_webkitgtk
from tests.browser.hosting import send_content
from tests.browser.play.actions import build_event_selector
from tests.browser.printing import CLASS_SETUP, build_match_and_link, check_print_layout, count_pages
from tests.browser.site.support import GAME_SELECTOR, MATCH_PATH, READY_SELECTOR

REAL_MATCHES = {
    "game=darts&start=101": ("66 12 12  66 66 1", ["45", "0"]),
    "game=clock&sides=Ann": ("11 12 13 14 15 16 26 36 46 56 66", ["11"]),
    "game=archery&ends=1": ("66 56 11  34 34 34", ["19", "15"]),
    "game=darts&start=101&double_in=1&head_start=41,0&chart=6-6:60": ("12 66", ["0", "101"]),
}
THROW_IS_MOVING = """(
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: " ", bubbles: true})),
    document.getElementById("thrown-dice").getAnimations({subtree: true}).length > 0
)"""
ERROR_PATHS = """
import asyncio, json, js, math, random, sys, traceback, unicodedata

def recurse(depth):
    return sum(map(recurse, [depth + 1]))

async def raise_later():
    await asyncio.sleep(0)
    raise KeyError

def iter_error_names(*attempts):
    for attempt in attempts:
        try:
            yield attempt()
        except Exception as error:
            yield traceback.format_exception(error)[-1].partition(":")[0].strip()

sys.setrecursionlimit(200)
failures = list(iter_error_names(
    lambda: recurse(0), lambda: js.JSON.parse("{"), lambda: b"\\xff".decode(), lambda: __import__("_sqlite3"),
    lambda: "x".encode("shift_jis"), lambda: compile("(", "", "exec"), lambda: math.exp(1000),
))
failures += map(repr, await asyncio.gather(raise_later(), return_exceptions=True))
json.dumps([
    failures, 7**30_000 // 7**15_000 == 7**15_000, random.Random("seed").randrange(10**9),
    unicodedata.normalize("NFKC", "Ｚｏe\\u0308 ΣΊΣΥΦΟΣ \\u1100\\u1161 Straße").casefold(),
])
"""
# Served as a site script, because WebDriver's scripts do not see the page's import map.
PROBE = f"""import("double-six://interpreter").then((module) => module.loadPyodide())
    .then((pyodide) => pyodide.runPythonAsync({json.dumps(ERROR_PATHS)}))
    .catch(String).then((result) => (window.probeResult = result))"""


@pytest.fixture(scope="module")
def site_url(start_host):
    """One origin for the module, so that `open_setup` can keep the runtime loaded."""
    host = start_host()
    yield host.site_url
    host.stop()


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def tab(request, playwright, browser):
    if request.param == "firefox":
        yield request.getfixturevalue("firefox_tab")
    elif request.param == "webkit" and has_webkitgtk():
        with engines.launch_webkitgtk() as tab:
            yield tab
    else:
        with (
            browser if request.param == "chromium" else playwright.webkit.launch()
        ).new_context() as context:
            yield engines.PlaywrightTab(context.new_page())


def load_game(tab, url):
    tab.open(url)
    wait_until_ready(tab)


def wait_until_ready(tab):
    tab.wait_for(f"document.querySelector('{READY_SELECTOR}') !== null")


def get_roll_count(tab):
    return int(tab.evaluate(f"document.querySelector('{GAME_SELECTOR}').dataset.rolls"))


def get_scores(tab):
    return tab.evaluate(
        "[...document.querySelectorAll('[data-testid^=score-]')].map(node => node.textContent)"
    )


def is_over(tab):
    return tab.evaluate("document.querySelector('#rematch') !== null")


def click_control(tab, selector):
    """Click by script once the control exists. Pointer clicks in quick succession count as a double tap."""
    element = f"document.querySelector({json.dumps(selector)})"
    tab.wait_for(f"{element} !== null")
    tab.evaluate(f"{element}.click()")


def click_controls(tab, *events):
    for event in events:
        click_control(tab, build_event_selector(event))


def get_text(tab, selector):
    return tab.wait_for(f"document.querySelector({json.dumps(selector)})?.textContent")


def submit_answer(tab, answer):
    tab.type(str(answer))
    click_control(tab, build_event_selector(check_answer()))


def open_fragment(tab, url):
    """Navigate to the fragment of `url`, which keeps the runtime loaded."""
    tab.evaluate(f"void (location.hash = {json.dumps(url.partition('#')[2])})")


def open_setup(tab, site_url, fragment):
    """Open `fragment`, which no other test may use. The runtime is loaded only if `tab` is elsewhere."""
    if tab.evaluate("location.href").partition("#")[0] == site_url:
        open_fragment(tab, f"#{fragment}")
        tab.wait_for("history.state")
    else:
        load_game(tab, f"{site_url}#{fragment}")


def wait_for_new_match(tab):
    tab.wait_for(f"document.querySelector('{GAME_SELECTOR}').dataset.rolls == 0")


def test_whole_matches_with_real_dice(tab, site_url):
    open_setup(tab, site_url, "game=archery&ends=1&sides=Ann&dice=real")
    for total in (12, 7, 2):
        click_control(tab, f"#total-{total}")
    assert (get_scores(tab), get_roll_count(tab), is_over(tab)) == (["15"], 3, True)
    for setup, (dice, expected_scores) in REAL_MATCHES.items():
        open_fragment(tab, f"#{setup}&first=0&dice=real")
        wait_for_new_match(tab)
        tab.type(dice.replace(" ", ""))
        assert (get_scores(tab), get_roll_count(tab)) == (expected_scores, len(dice.split()))
        assert is_over(tab)


def test_a_whole_match_with_virtual_dice_that_are_animated(tab, site_url):
    open_setup(tab, site_url, "game=archery&ends=1&sides=Ann")
    for roll_count in (1, 2, 3):
        assert tab.evaluate(THROW_IS_MOVING)
        tab.wait_for(f"document.querySelector('{GAME_SELECTOR}').dataset.rolls == {roll_count}")
    tab.wait_for("document.querySelector('#rematch') !== null")


def test_the_dialogs_work_from_the_form_to_the_lesson_plan(tab, site_url):
    open_setup(tab, site_url, "game=darts&start=170&first=0&dice=real")
    tab.type("n")
    tab.click("#name-0-0")
    tab.type("Zed 1")
    tab.click("dialog [type=submit]")
    tab.type("1234")
    routes = (
        [open_sheet(), open_statistics()],
        [open_menu(), open_history()],
        [open_menu(), open_odds()],
    )
    for route in routes:
        click_controls(tab, *route)
        tab.wait_for("!/Menu|Working out/.test(document.getElementById('dialog-body').textContent)")
        tab.evaluate("document.getElementById('close').click()")
    tab.click("#open-sheet")
    tab.click(f"dialog {build_event_selector(open_correction(0))}")
    tab.type("66")
    assert sorted(get_scores(tab)) == ["113", "170"]
    assert tab.evaluate(
        "[document.querySelector('.name').textContent, document.getElementById('crash')]"
    ) == ["Zed 1", None]

    click_controls(tab, open_menu(), open_share(), open_paste_dialog())
    click_control(tab, "dialog [value=points]")
    tab.click("dialog textarea")
    tab.type("7 24 9")
    assert get_text(tab, ".paste-status b").startswith("3 rolls")
    click_control(tab, "dialog [type=submit]")
    assert sorted(get_scores(tab)) == ["130", "170"]

    click_controls(tab, open_menu(), open_practice(), start_practice("adding"))
    submit_answer(tab, 0)
    assert get_text(tab, "dialog [data-testid=hint]")
    click_control(tab, "#close")

    click_controls(tab, open_menu(), open_class())
    tab.click("[data-testid=class-list]")
    tab.type("Ann, Bo")
    tab.wait_for("/minute/.test(document.querySelector('[data-testid=timetable]')?.textContent)")


def test_errors_huge_numbers_and_unicode_work_in_the_trimmed_runtime(tab, host):
    host.overrides["probe.js"] = lambda handler: send_content(handler, PROBE.encode(), "text/javascript")
    load_game(tab, host.site_url + MATCH_PATH)
    tab.evaluate(
        'void document.head.append(Object.assign(document.createElement("script"), {src: "probe.js"}))'
    )
    result = tab.wait_for("window.probeResult")
    assert result.startswith("["), result
    failures, *values = json.loads(result)
    assert failures == [
        *("RecursionError", "pyodide.ffi.JsException", "UnicodeDecodeError"),
        *("ModuleNotFoundError", "LookupError", "SyntaxError", "OverflowError", "KeyError()"),
    ]
    assert values == [True, random.Random("seed").randrange(10**9), "zoë σίσυφοσ 가 strasse"]


def test_a_lesson_in_arabic_with_names_in_any_script(tab, site_url):
    names = ["ليلى", "李雷", "Zoë 🎯"]
    setup = f"start=57&dice=real&work_it_out=score&entrants={quote(','.join(names))}"
    load_game(tab, f"{site_url}?lang=ar#tournament=knockout&{setup}")
    assert tab.evaluate("document.documentElement.dir") == "rtl"
    tab.click("[data-testid=hand-out]")
    tab.wait_for("document.querySelector('[data-testid=qr-code]')?.getBoundingClientRect().width > 200")
    open_fragment(tab, tab.evaluate("document.querySelector('[data-testid=round-link]').href"))
    click_control(tab, "[data-testid=choose-fixture]")
    tab.wait_for("!document.getElementById('dialog').open")
    click_control(tab, "#total-7")
    submit_answer(tab, 51)
    assert get_text(tab, "[data-testid=hint]")
    submit_answer(tab, 50)
    tab.type("66")
    submit_answer(tab, 0)
    assert get_text(tab, "[data-testid=retry]")
    open_fragment(tab, tab.wait_for("document.querySelector('[data-testid=result-link]')?.href"))
    assert get_text(tab, "[data-testid=collect-outcome]")
    picked = get_text(tab, "[data-testid=pick]")
    click_control(tab, "[data-testid=pick]")
    assert get_text(tab, "[data-testid=champion]") == picked
    assert picked in names
    click_control(tab, "[data-testid=open-report]")
    assert get_text(tab, "[data-testid=report-row]")
    cells = tab.evaluate(
        "[...document.querySelectorAll('[data-testid=report-right]')].map(cell => cell.textContent).join()"
    )
    assert re.findall(r"\d+", cells) == ["1", "2"]


def test_the_game_resumes_after_a_reload_and_with_the_server_stopped(tab, host):
    load_game(tab, host.site_url + MATCH_PATH)
    tab.type("66")
    tab.wait_for("document.querySelector('[data-offline]') !== null")
    # Once the journal is deleted, the roll is in IndexedDB alone.
    tab.wait_for("!Object.keys(localStorage).some((key) => key.endsWith(' journal'))")
    load_game(tab, host.site_url + MATCH_PATH)
    assert get_scores(tab) == ["251", "301"]
    host.stop()
    load_game(tab, host.site_url + MATCH_PATH)
    tab.type("66")
    assert get_scores(tab) == ["201", "301"]
    tab.wait_for("/\\d+%/.test(document.querySelector('[data-testid=chance-0]').textContent)")


def test_the_simple_and_the_full_embed_play_from_another_origin(tab, publish_article):
    tab.open(publish_article('<double-six view="try"></double-six>'))
    tab.wait_for("document.querySelector('double-six').shadowRoot?.querySelector('button') != null")
    tab.click("double-six")
    tab.enter_frame("document.querySelector('double-six').shadowRoot.querySelector('iframe')")
    wait_until_ready(tab)
    tab.wait_for(f"document.querySelector('{GAME_SELECTOR}').dataset.rolls == 1")
    assert get_text(tab, "[data-testid=working]")
    open_fragment(tab, "#embed=1&game=darts&first=0&dice=real")
    wait_for_new_match(tab)
    tab.type("66")
    assert get_scores(tab) == ["251", "301"]


def test_the_one_file_edition_plays_from_disk(tab, site_directory):
    load_game(tab, f"{(site_directory / 'double-six.html').as_uri()}?game=darts&start=50&first=0&dice=real")
    tab.type("66")
    assert (get_scores(tab), is_over(tab)) == (["0", "50"], True)


def test_firefox_lays_the_papers_out_too(firefox_tab, host):
    tab, print_selector = firefox_tab, build_event_selector(print_paper("match"))
    load_game(tab, host.site_url)
    tab.evaluate("void (window.print = () => {})")
    for setup, fits_one_page in (({"game": "archery"}, True), (CLASS_SETUP, False)):
        open_setup(tab, host.site_url, build_match_and_link(setup)[1].removeprefix("#"))
        click_controls(tab, open_menu(), open_share())
        for index, selector in enumerate((".sheet", ".die-box")):
            tab.evaluate("document.getElementById('paper').replaceChildren()")
            tab.evaluate(f"document.querySelectorAll('{print_selector}')[{index}].click()")
            tab.wait_for(f"Boolean(document.querySelector('#paper {selector}'))")
            page_count = count_pages(base64.b64decode(tab.driver.print_page()))
            assert page_count == 1 if fits_one_page else page_count > 1
            check_print_layout(tab)
