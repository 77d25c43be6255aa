"""Drives handing out and handing in between separate fake profiles."""

import re
from html import unescape
from urllib.parse import urlsplit

import zxingcpp

from game.screens.classroom.code_reading import read_scanned_text
from game.screens.play.throwing import throw_dice, throw_for_computer
from tests.support.fake_page import FakePage
from tests.support.markup import Controls, render_model


def rasterize_code(markup, scale=3):
    """Return the width and the grey pixels of the first QR code in `markup`."""
    size = int(re.search(r'viewBox="0 0 (\d+) \d+" shape', markup)[1]) * scale
    pixels = bytearray(b"\xff" * size * size)
    for x, y, length in re.findall(r"M(\d+) (\d+)\.5h(\d+)", markup):
        for row in range(int(y) * scale, (int(y) + 1) * scale):
            start = row * size + int(x) * scale
            pixels[start : start + int(length) * scale] = bytes(int(length) * scale)
    return size, pixels


def scan_code(markup):
    """Decode the QR code in `markup` with a library independent of both our encoder and our decoder."""
    size, pixels = rasterize_code(markup)
    return zxingcpp.read_barcode(memoryview(pixels).cast("B", (size, size))).text


def press_control(page, test_id, index=0):
    return page.dispatch(Controls(render_model(page.model)).by_test_id[test_id][index])


def get_link(page, test_id):
    return unescape(re.search(rf'href="([^"]*)"[^>]*data-testid="{test_id}"', render_model(page.model))[1])


def open_link(link, storage=None, **options):
    return FakePage(storage=storage, fragment=urlsplit(link).fragment, **options)


def get_round_link(teacher):
    dialog = teacher.model.dialog
    link = get_link(press_control(teacher, "hand-out"), "round-link")
    teacher.session.model = teacher.model._replace(dialog=dialog)
    return link


def finish_match(page, answer_question=None):
    """Throw virtual dice to the end. `answer_question(page)` answers one pending question."""
    while not page.match.is_over:
        if page.match.quiz_state:
            answer_question(page)
        else:
            page.dispatch(throw_for_computer() if page.match.is_computer_turn else throw_dice())
    return page


def play_handed_out_fixture(round_link, index=0, seed=1):
    return finish_match(press_control(open_link(round_link, seed=seed), "choose-fixture", index))


def hand_in(teacher, tablet):
    return teacher.dispatch(read_scanned_text(get_link(tablet, "result-link")))
