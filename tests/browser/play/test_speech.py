"""The screen reader's announcements, and the caller."""

import re

from playwright.sync_api import expect

from tests.browser.play.actions import (
    REAL_DICE_QUERY,
    enable_setting,
    enter_digits,
    get_roll_count,
    press_button,
    reload_page,
    wait_for_deferred_updates,
)

MOCK_SPEECH = """
    window.speechLog = [];
    window.voices = [
        {name: "remote", voiceURI: "remote", lang: "en-US", localService: false, default: true},
        {name: "local", voiceURI: "local", lang: "en-GB", localService: true, default: false},
    ];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = (utterance) => speechLog.push(`${utterance.voice.name}: ${utterance.text}`);
    speechSynthesis.cancel = () => speechLog.push("cancel");
"""
IS_BLANK = """(canvas) =>
    !canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""
RECORD_ANNOUNCEMENTS = """() => {
    window.announced = [];
    new MutationObserver((records) => {
        for (const {addedNodes} of records) addedNodes.forEach((node) => announced.push(node.textContent));
    }).observe(announcer, {childList: true});
}"""


def test_each_throw_is_announced_once_and_focus_stays(open_game):
    page = open_game(REAL_DICE_QUERY + "game=clock&pad=faces")
    page.evaluate(RECORD_ANNOUNCEMENTS)
    for _ in range(2):
        page.keyboard.press("Tab")
    three = page.get_by_role("button", name="3", exact=True)
    three.focus()
    for _ in range(4):
        page.keyboard.press("Enter")
    expect(page.locator("#announcer p").filter(has_text="Rolled")).to_have_count(2)
    announcements = [text for text in page.evaluate("announced") if "Rolled" in text]
    assert announcements == ["Rolled 6. Ann needs 2."] * 2
    expect(three).to_be_focused()


def test_a_key_reads_the_scores_and_another_lists_the_keys(open_match):
    page = open_match(REAL_DICE_QUERY)
    expect(page.get_by_test_id("chance-0")).to_have_text("54%")
    page.keyboard.press("s")
    expect(page.locator("#announcer")).to_contain_text("Ann 301 left, 54% to win. Bo 301 left, 46% to win.")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Backspace")
    enter_digits(page, "34")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("game")).to_be_focused()
    assert get_roll_count(page) == 0


def test_undo_stops_the_caller_who_uses_only_a_voice_on_the_device(open_game, page):
    page.add_init_script(MOCK_SPEECH)
    open_game(REAL_DICE_QUERY, page=page)
    enter_digits(page, "12")
    assert page.evaluate("speechLog") == []
    enable_setting(page, "Caller")
    enter_digits(page, "44")
    page.keyboard.press("Backspace")
    wait_for_deferred_updates(page)
    assert page.evaluate("speechLog") == ["local: Treble 8: 24. Ann has 274 left.", "cancel"]


def test_the_caller_reports_when_it_has_no_voice(open_game, page):
    page.add_init_script(MOCK_SPEECH + "voices.pop()")
    open_game(REAL_DICE_QUERY, page=page)
    enable_setting(page, "Caller")
    enter_digits(page, "44")
    expect(page.locator("#messages")).to_contain_text("no voice for this language")
    assert page.evaluate("speechLog") == []


def test_work_it_out_does_not_reveal_the_answer(open_game, page):
    page.add_init_script(MOCK_SPEECH)
    open_game(REAL_DICE_QUERY + "work_it_out=1", page=page)
    enable_setting(page, "Caller")
    enter_digits(page, "44")

    def get_exposed_text():
        """Return all displayed and spoken text except the chart, in which pupils look up the answer."""
        text = page.get_by_test_id("game").text_content()
        for chart in page.locator(".chart-card").all_text_contents():
            text = text.replace(chart, "")
        return text + " ".join(page.evaluate("speechLog"))

    assert not any(answer in get_exposed_text() for answer in ("24", "277", "Treble", "T8", "%"))
    assert page.locator("#marks").evaluate(IS_BLANK)
    expect(page.locator(".chart-card .highlighted")).to_have_count(0)
    page.keyboard.type("24\n")
    wait_for_deferred_updates(page)
    assert "277" not in get_exposed_text()
    assert not page.locator("#marks").evaluate(IS_BLANK)
    page.keyboard.type("277\n")
    expect(page.get_by_test_id("score-0")).to_have_text("277")


def test_announcements_are_appended_in_order_and_none_is_replaced(open_game):
    page = open_game(REAL_DICE_QUERY)
    enter_digits(page, "34")
    press_button(page, "New match")
    page.locator("dialog [type=submit]").click()
    enter_digits(page, "44")
    expect(page.locator("#announcer p")).to_have_text(
        [
            re.compile(r"The match you were playing is kept under Past matches\. Darts 301\..* two dice\."),
            "4, and the other die?",
            re.compile(r"Treble 8: 24\."),
        ]
    )
    expect(page.locator("#announcer")).to_have_attribute("aria-atomic", "false")


def test_a_half_entered_roll_is_announced_after_a_reload(open_match):
    page = open_match(REAL_DICE_QUERY)
    enter_digits(page, "34 5")
    reload_page(page)
    expect(page.locator("#announcer")).to_contain_text("First die: 5. And the other die?")


def test_a_correction_is_announced_in_the_dialog(open_match):
    page = open_match(REAL_DICE_QUERY + "start=50")
    enter_digits(page, "34 34 34 66")
    press_button(page, "Sheet")
    page.get_by_role("button", name="correct roll 1").click()
    enter_digits(page, "66")
    expect(page.locator("#dialog-announcer")).to_contain_text("Now won by Ann, not Bo.")
