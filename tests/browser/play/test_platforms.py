"""Platform behaviour: forced colours, narrow phones, interrupted audio on iOS, and no clipboard."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.play.actions import REAL_DICE_QUERY, choose_menu_item, enter_digits, press_button

# As on iOS after a call: resume() rejects, currentTime stops, and only a new context makes sound.
INTERRUPTIBLE_AUDIO = """
    window.contexts = [];
    window.AudioContext = class extends AudioContext {
        noteCount = 0;
        constructor() { super(); contexts.push(this); }
        get state() { return this.stuckState ?? "running"; }
        get currentTime() { return this.stuckTime ?? performance.now() / 1000; }
        interrupt(state) { this.stuckTime = this.currentTime; this.stuckState = state; }
        resume() { return Promise.reject(new DOMException("Interrupted", "InvalidStateError")); }
        createGain() { this.noteCount++; return super.createGain(); }
        close() { this.wasClosed = true; return super.close(); }
    };
    const now = performance.now.bind(performance);
    window.skippedMs = 0;
    performance.now = () => now() + skippedMs;
"""
COUNT_CONTEXTS_AT_FIRST_FRAME = """async () => {
    for (const key of "34") document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    await new Promise(requestAnimationFrame);
    return contexts.length;
}"""


def test_the_first_roll_is_painted_before_the_audio_context_is_created(open_game, page):
    page.add_init_script(INTERRUPTIBLE_AUDIO)
    open_game(REAL_DICE_QUERY, page=page)
    assert page.evaluate(COUNT_CONTEXTS_AT_FIRST_FRAME) == 0
    page.wait_for_function("() => contexts[0]?.noteCount > 0")


def test_a_stalled_audio_context_is_replaced(open_game, page):
    page.add_init_script(INTERRUPTIBLE_AUDIO)
    open_game(REAL_DICE_QUERY, page=page)
    enter_digits(page, "34")
    page.wait_for_function("() => contexts.length")
    page.evaluate("skippedMs += 5000")
    enter_digits(page, "34")
    assert page.evaluate("contexts.length") == 1
    for closed_count, state in enumerate(("interrupted", "suspended", "running"), 1):
        page.evaluate("state => contexts.at(-1).interrupt(state)", state)
        enter_digits(page, "34")
        page.evaluate("skippedMs += 5000")
        enter_digits(page, "34")
        contexts = page.evaluate("contexts.map((audio) => [audio.noteCount > 0, !!audio.wasClosed])")
        assert contexts == [[True, True]] * closed_count + [[True, False]], state


@pytest.mark.parametrize(
    "clipboard", ["undefined", "{writeText: () => Promise.reject(new DOMException('', 'NotAllowedError'))}"]
)
def test_without_a_clipboard_a_long_link_is_displayed_in_full_and_selected(
    open_game, page, run_axe, clipboard
):
    page.add_init_script(f"Object.defineProperty(navigator, 'clipboard', {{value: {clipboard}}})")
    rng = Random(1)
    names = [rng.randbytes(20).hex() for _ in range(80)]
    open_game(f"#sides={'%2B'.join(names[:40])},{'%2B'.join(names[40:])}", page=page)
    choose_menu_item(page, "Save, share, print")
    press_button(page, "Copy match link")
    text_area = page.get_by_label("Copy this text:")
    expect(text_area).to_be_focused()
    link = text_area.input_value()
    assert len(link) > 2000
    assert text_area.evaluate("(area) => [area.selectionStart, area.selectionEnd]") == [0, len(link)]
    assert run_axe(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Save, share, print")).to_be_visible()


@pytest.mark.parametrize("query", ["", "game=archery&sets=1", "game=clock"])
def test_in_forced_colours_a_score_does_not_cover_its_name(open_match, query):
    # The backplate reaches only the descenders in this font, and only where the score is large.
    page = open_match(f"sides=Peggy,Jiggy&{query}", forced_colors="active", reduced_motion="reduce")
    name = page.locator(".card .name").last
    with_score = name.screenshot()
    score = page.locator(".card .score").last
    score.evaluate("(score) => score.style.visibility = 'hidden'")
    without_score = name.screenshot()
    score.evaluate("(score) => score.removeAttribute('style')")
    assert without_score == with_score


@pytest.mark.parametrize("code", ["de", "es"])
def test_long_labels_fit_the_toolbar_at_320_px(open_game, code):
    page = open_game(f"{REAL_DICE_QUERY}lang={code}", viewport={"width": 320, "height": 640})
    page.keyboard.type("34")
    assert page.locator("#undo .icon").bounding_box()["x"] >= page.locator("#undo").bounding_box()["x"]
    assert page.locator("#tools").evaluate("(tools) => tools.scrollWidth <= tools.clientWidth")
