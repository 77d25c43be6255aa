"""Levels, totals, handing out, collecting and the report together, in Arabic and offline."""

from playwright.sync_api import expect

from game.screens.classroom.levels import open_pupil_levels
from game.screens.classroom.plan import make_draw
from game.screens.classroom.report import reveal_report_rows
from tests.browser.camera import get_code_markup, open_url, write_video
from tests.browser.play.actions import (
    PHONE_VIEWPORT,
    build_event_selector,
    enter_digits,
    expect_rolls,
    reload_page,
    tap_control,
)
from tests.support.hand_in import scan_code

LEVELS = {"ليلى": "score", "عمر": "add", "سارة": "1", "يوسف": "0"}
PUPIL_WITH_SLIPS = "ليلى"
SLIPS = {83: 84, 76: 71}  # by previous score: the smaller digit taken from the larger
# The pad's button, the faces, the points and the previous score. Each side scores 7, 7 and 7 from 83,
# and then the opener finishes.
TURN = [("total-7", "34", 7, score) for score in (83, 76, 69)]
ROLLS = [*TURN, *TURN, ("roll-2-2", "22", 12, 62), ("roll-6-6", "66", 50, 50)]
THROWERS = [0, 0, 0, 1, 1, 1, 0, 0]  # 0 is the opener
# By level: as the opener, and as the other player.
EXPECTED_TALLIES = {
    "score": ("3 من 5", "1 من 3"),
    "add": ("5 من 5", "3 من 3"),
    "1": ("10 من 10", "6 من 6"),
    "0": ("–", "–"),
}


def open_and_store(context, url):
    page = open_url(context, url)
    expect(page.get_by_test_id("game")).to_have_attribute("data-offline", "True", timeout=60_000)
    return page


def send_event(page, event):
    tap_control(page.locator(build_event_selector(event)))


def submit_answer(tablet, number):
    enter_digits(tablet, str(number))
    tablet.keyboard.press("Enter")


def play_fixture(tablet, index):
    """Return the pupils' names, the opener's first."""
    choice = tablet.get_by_test_id("choose-fixture").nth(index)
    label = choice.text_content()
    tap_control(choice)
    expect(tablet.locator("dialog[open]")).to_have_count(0)
    opener_card = tablet.locator(".card.up").text_content()  # a toss decides the opener
    names = sorted((name for name in LEVELS if name in label), key=lambda name: name not in opener_card)
    for thrower, (test_id, faces, points, score) in zip(THROWERS, ROLLS, strict=True):
        level = LEVELS[names[thrower]]
        if level in ("add", "1"):  # these levels ask about the faces
            enter_digits(tablet, faces)
        else:
            tap_control(tablet.get_by_test_id(test_id))
        if names[thrower] == PUPIL_WITH_SLIPS and score in SLIPS:
            submit_answer(tablet, SLIPS[score])
            expect(tablet.get_by_test_id("hint")).to_be_in_viewport(ratio=1)
        answers = {"add": [sum(map(int, faces))], "score": [score - points], "1": [points, score - points]}
        for answer in answers.get(level, ()):
            expect(tablet.get_by_test_id("question")).to_contain_text(names[thrower])
            submit_answer(tablet, answer)
        expect(tablet.get_by_test_id("question")).to_have_count(0)
    expect_rolls(tablet, len(ROLLS))
    expect(tablet.get_by_test_id("qr-code")).to_be_in_viewport(ratio=1)
    return names


def test_a_league_with_mixed_levels_reaches_the_report(create_context, host, video_path, errors):
    teacher_context, tablet_context = (
        create_context(service_workers="allow", reduced_motion="reduce", viewport=viewport)
        for viewport in ({"width": 1280, "height": 720}, PHONE_VIEWPORT)
    )
    teacher = open_and_store(teacher_context, f"{host.site_url}#view=class&lang=ar&start=83&dice=real")
    # This caches the catalogue without storing a preference, so the round's link must carry `lang`.
    open_and_store(tablet_context, f"{host.site_url}#lang=ar").close()
    host.stop()
    reload_page(teacher)

    teacher.get_by_test_id("class-list").fill("\n".join(LEVELS))
    send_event(teacher, open_pupil_levels())
    for name, level in LEVELS.items():
        tap_control(teacher.get_by_role("group", name=name).locator(f'[value="{level}"]'))
    teacher.keyboard.press("Escape")
    tap_control(teacher.locator(f'[data-submit="{make_draw().name}"] [type=submit]'))
    tap_control(teacher.get_by_test_id("hand-out"))
    round_link = scan_code(get_code_markup(teacher))
    teacher.keyboard.press("Escape")

    expected_tallies, codes = {}, []
    for index in range(2):
        tablet = open_and_store(tablet_context, round_link)
        expect(tablet.locator("html")).to_have_attribute("dir", "rtl")
        for thrower, name in enumerate(play_fixture(tablet, index)):
            expected_tallies[name] = EXPECTED_TALLIES[LEVELS[name]][thrower]
        codes.append(get_code_markup(tablet))
        tablet.close()

    write_video(video_path, codes)
    tap_control(teacher.get_by_test_id("collect"))
    expect(teacher.get_by_test_id("collect-outcome")).not_to_be_empty()
    expect(teacher.get_by_test_id("still-to-come")).to_have_count(0)
    tap_control(teacher.get_by_test_id("open-report"))
    rows = teacher.get_by_test_id("report-row")
    for name, tally in expected_tallies.items():
        expect(rows.filter(has_text=name).get_by_test_id("report-right")).to_have_text(tally)
    send_event(teacher, reveal_report_rows())
    expect(rows.filter(has_text=PUPIL_WITH_SLIPS)).to_contain_text("76 − 7 = 71")
    errors[:] = [error for error in errors if "ERR_CONNECTION" not in error]
