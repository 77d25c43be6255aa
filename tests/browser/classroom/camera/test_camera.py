"""Handing out and collecting through Chromium's fake camera. Each context is a separate profile."""

import pytest
from playwright.sync_api import expect

from tests.browser.camera import get_code_markup, open_url, write_video
from tests.browser.play.actions import enter_digits, expect_rolls, press_button, reload_page, tap_control
from tests.support.hand_in import scan_code

DRAW = "#tournament=league&rounds=2&entrants=Ann,Bo,Cy,Zoë&start=18&first=0&dice=real"


def finish_fixture(tablet, index):
    tap_control(tablet.get_by_test_id("choose-fixture").nth(index))
    expect(tablet.locator("dialog[open]")).to_have_count(0)
    expect_rolls(tablet, 0)
    enter_digits(tablet, "33")
    expect(tablet.get_by_test_id("qr-code")).to_be_in_viewport(ratio=1)
    return get_code_markup(tablet)


def test_a_whole_round_is_collected_offline_by_the_camera(create_context, host, video_path, errors):
    teacher = open_url(create_context(service_workers="allow"), host.site_url + DRAW)
    expect(teacher.get_by_test_id("game")).to_have_attribute("data-offline", "True")
    assert teacher.evaluate("performance.getEntries().filter(({name}) => name.includes('qr-decoder'))") == []
    tap_control(teacher.get_by_test_id("hand-out"))
    round_link = scan_code(get_code_markup(teacher))
    tablets = [open_url(create_context(viewport={"width": 360, "height": 640}), round_link) for _ in range(2)]
    write_video(video_path, [finish_fixture(tablet, index) for index, tablet in enumerate(tablets)])
    host.stop()
    reload_page(teacher)
    tap_control(teacher.get_by_test_id("collect"))
    press_button(teacher, "Hand out the next round")
    assert teacher.evaluate("track.readyState") == "ended"
    teacher.keyboard.press("Escape")
    expect(teacher.get_by_text("Played: 2 of 4")).to_be_attached()
    errors[:] = [error for error in errors if "ERR_CONNECTION" not in error]


def test_a_shared_tablet_resumes_on_reload_and_scans_the_next_round(create_context, site_url, video_path):
    teacher = open_url(create_context(), site_url + DRAW)
    tap_control(teacher.get_by_test_id("hand-out"))
    round_link = teacher.get_by_test_id("round-link").get_attribute("href")
    write_video(video_path, [get_code_markup(teacher)])
    tablet = open_url(create_context(), round_link)
    finish_fixture(tablet, 0)
    reload_page(tablet)
    result_link = tablet.get_by_test_id("result-link").get_attribute("href")
    tablet.goto(round_link)
    finish_fixture(tablet, 1)
    press_button(tablet, "Next match")
    press_button(tablet, "Scan a new code")
    tablet.wait_for_function("() => window.track?.readyState === 'ended'")
    expect(tablet.get_by_test_id("choose-fixture")).to_have_count(2)
    teacher.goto(result_link)
    expect(teacher.get_by_test_id("collect-outcome")).to_contain_text("Recorded")
    assert teacher.evaluate("window.track") is None


def test_the_one_file_edition_reads_a_code(create_context, site_directory, video_path):
    teacher = open_url(create_context(), (site_directory / "double-six.html").as_uri() + DRAW)
    tap_control(teacher.get_by_test_id("hand-out"))
    write_video(video_path, [get_code_markup(teacher)])
    teacher.keyboard.press("Escape")
    tap_control(teacher.get_by_test_id("collect"))
    expect(teacher.locator("#dialog .transient-error")).to_contain_text("not a finished match’s code")


@pytest.mark.parametrize(
    ("name", "expected"), [("NotAllowedError", "refused"), ("NotFoundError", "No camera")]
)
def test_a_camera_that_does_not_open_says_why(open_game, name, expected):
    page = open_game(DRAW)
    page.evaluate(
        "name => { navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', name)); }",
        name,
    )
    tap_control(page.get_by_test_id("collect"))
    expect(page.locator(".camera [role=alert]")).to_contain_text(expected)
