"""A lesson in the page, from a pasted register to a champion."""

import re

from playwright.sync_api import expect

from tests.browser.play.actions import PHONE_VIEWPORT, enter_digits, press_button, reload_page, tap_control

REGISTER = "Oak Class\nSurname\tFirst name\tDOB\n" + "\n".join(
    f"{surname}\t{name}\t01/02/2015"
    for name, surname in [
        ("Ann", "Lee"),
        ("Bo", "Díaz"),
        ("Cy", "Featherstonehaugh"),
        ("Di", "Wu"),
        ("Ed", "Roy"),
    ]
)
NAMES = ["Ann Lee", "Bo Díaz", "Cy Featherstonehaugh", "Di Wu", "Ed Roy"]
CLASS_OF_28 = "#tournament=knockout&entrants=" + ",".join(f"Christopher {number}" for number in range(28))
SURNAMES, FIRST_NAMES = (
    ("Lee", "Díaz", "Patel", "Wu"),
    ("Ann", "Ben", "Chloe", "Dan", "Ella", "Finn", "Grace"),
)
MEASURE_FONT_SIZES = "elements => elements.map((element) => parseFloat(getComputedStyle(element).fontSize))"
MEASURE_OVERFLOW = "content => content.scrollWidth - content.clientWidth"


def test_a_pasted_register_leads_to_a_champion_on_a_phone(open_match, run_axe):
    page = open_match("view=class", viewport=PHONE_VIEWPORT | {"width": 320}, reduced_motion="reduce")

    def check_accessibility_and_overflow():
        assert (run_axe(page), page.locator("#dialog .content").evaluate(MEASURE_OVERFLOW)) == ([], 0)

    page.get_by_test_id("class-list").fill(REGISTER)
    expect(page.get_by_test_id("class-question")).to_be_visible()
    check_accessibility_and_overflow()
    press_button(page, "Keep these 5 names")
    expect(page.get_by_test_id("pupil")).to_have_text(NAMES)
    expect(page.get_by_test_id("class-list")).to_have_value("\n".join(NAMES))
    check_accessibility_and_overflow()
    tap_control(page.get_by_label("Knock-out"))
    press_button(page, "Make the draw")
    for tab in ("Bracket", "Players", "Matches"):
        tap_control(page.get_by_role("tab", name=tab))
        check_accessibility_and_overflow()
    for _ in range(4):
        winner = page.get_by_test_id("pick").first.text_content()
        tap_control(page.get_by_test_id("pick").first)
    expect(page.get_by_test_id("champion")).to_have_text(winner)
    check_accessibility_and_overflow()


def test_a_double_tap_picks_once_and_a_match_played_here_decides_the_final(open_game):
    page = open_game("#tournament=knockout&entrants=Ann,Bo,Cy&start=18&first=0&dice=real")
    page.get_by_test_id("pick").first.dblclick()
    expect(page.get_by_text("Played: 1 of 2")).to_be_attached()
    finalists = page.get_by_test_id("pick").all_text_contents()
    other_tab = open_game(page.url[page.url.index("#") :])
    expect(other_tab.get_by_test_id("pick")).to_have_text(finalists)
    press_button(page, "Play Match 2")
    enter_digits(page, "33")
    tap_control(page.locator("#to-tournament"))
    expect(page.get_by_test_id("champion")).to_have_text(finalists[0])
    expect(other_tab.get_by_test_id("champion")).to_have_text(finalists[0])
    reload_page(page)
    expect(page.get_by_test_id("champion")).to_have_text(finalists[0])


def test_a_class_fits_a_projector_and_its_bracket_prints_in_a_readable_font_size(open_match):
    page = open_match(CLASS_OF_28)
    expect(page.get_by_test_id("pick").last).to_be_in_viewport(ratio=1)
    press_button(page, "Hand out")
    expect(page.get_by_test_id("qr-code")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Other devices cannot open")).to_be_visible()
    page.keyboard.press("Escape")
    tap_control(page.get_by_role("tab", name="Bracket"))
    expect(page.locator("#dialog .bracket").first).to_be_in_viewport(ratio=1)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(page.locator("#paper .pair")).to_have_count(31)
    sizes = page.locator("#paper .bracket *").evaluate_all(
        "elements => elements.map((element) => getComputedStyle(element).fontSize)"
    )
    assert min(float(size.removesuffix("px")) for size in sizes) * 72 / 96 >= 8


def test_the_largest_bracket_prints_one_half_per_page(open_match):
    names = ["Alexander Konstantinopoulos", *(f"Christopher Robinson {number}" for number in range(63))]
    page = open_match("#tournament=knockout&entrants=" + ",".join(names))
    expect(page.get_by_test_id("fixture")).to_have_count(32)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2


def test_a_pasted_list_reaches_the_rounds_code_in_five_taps_with_names_readable_on_a_projector(open_match):
    page = open_match("view=class", viewport={"width": 1280, "height": 720})
    rows = (f"{surname}\t{name}\t01/02/2015" for surname in SURNAMES for name in FIRST_NAMES)
    page.get_by_test_id("class-list").fill("Surname\tFirst name\tDOB\n" + "\n".join(rows))
    press_button(page, "Keep these 28 names")
    tap_control(page.get_by_label("Find the score"))
    press_button(page, "Make the draw")
    expect(page.get_by_test_id("fixture")).to_have_count(14)
    expect(page.get_by_test_id("pick").last).to_be_in_viewport(ratio=1)
    assert min(page.locator(".fixture bdi").evaluate_all(MEASURE_FONT_SIZES)) >= 24
    tap_control(page.get_by_test_id("hand-out"))
    expect(page.get_by_test_id("qr-code")).to_be_in_viewport(ratio=1)


def test_the_report_of_32_pupils_prints_on_one_page_and_a_reload_closes_it(open_match):
    page = open_match(
        "#tournament=league&entrants=" + ",".join(f"Christopher {index}" for index in range(32))
    )
    tap_control(page.get_by_test_id("open-report"))
    expect(page.get_by_test_id("report-row")).to_have_count(32)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    reload_page(page)
    expect(page.get_by_test_id("open-report")).to_be_visible()
    expect(page.get_by_test_id("report-row")).to_have_count(0)
