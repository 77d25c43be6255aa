"""The keypads for real dice, and a bare total on each screen."""

import pytest

from game.screens.match.correction import enter_correction_total, open_correction
from game.screens.match.paste import apply_pasted_rolls, open_paste_dialog, set_paste_notation, set_paste_text
from game.screens.play.commentary import render_last_dice
from game.screens.play.pads import get_pad_type, render_pad
from game.screens.play.throwing import enter_pair, enter_total
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.settings.state import set_face_pad
from game.view.match_text import format_working
from tests.support.fake_page import create_real_dice_page
from tests.support.markup import Controls, render_model


def get_rolls(page):
    return [throw.roll for throw in page.match.history.played]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", [*(f"total-{total}" for total in range(3, 12)), *(f"roll-{n}-{n}" for n in range(1, 7))]),
        ("game=archery", [f"total-{total}" for total in range(2, 13)]),
        ("game=clock", [f"total-{total}" for total in range(2, 13)]),
    ],
)
def test_the_one_tap_pad_has_the_totals_then_the_doubles(query, expected):
    assert list(Controls(render_pad(create_real_dice_page(query).model)).by_test_id) == expected


def test_a_double_shows_its_points_on_the_chart_in_play():
    text = render_pad(create_real_dice_page("chart=6-6:25").model).striptags()
    assert ("4-4: 24" in text, "6-6: 25" in text) == (True, True)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("start=12", "faces"),
        ("game=archery&wind=1", "faces"),
        ("work_it_out=1", "faces"),
        ("chart=1-4:20", "faces"),
        ("chart=1-2:60", "totals"),
        ("pad=faces", "faces"),
        ("pad=pairs", "pairs"),
        ("pad=pairs&start=12", "faces"),
    ],
)
def test_the_pad_type_follows_the_position_and_the_url(query, expected):
    assert get_pad_type(create_real_dice_page(query).model) == expected


def test_the_stored_preference_selects_totals_or_faces():
    page = create_real_dice_page().dispatch(set_face_pad().with_value(True)).reload()
    assert get_pad_type(page.model) == "faces"
    assert get_pad_type(page.dispatch(set_face_pad().with_value(False)).reload().model) == "totals"


@pytest.mark.parametrize("query", ["", "game=archery", "game=clock"])
def test_a_total_is_shown_without_faces(query):
    page = create_real_dice_page(query).dispatch(enter_total(7))
    icon = render_last_dice(page.model)
    assert (icon.striptags(), "<path" in icon) == ("7", False)
    working = format_working(page.match.history.last_throw)
    assert ("7" in working, "+" in working) == (True, False)


def test_a_total_survives_undo_reload_and_redo():
    page = create_real_dice_page().enter_digits("25 6").dispatch(enter_total(7), undo_match_step()).reload()
    assert get_rolls(page.dispatch(redo_match_step()).enter_digits("12")) == [(2, 5), 7, (1, 2)]


def test_a_total_corrects_a_roll_and_the_correction_survives_a_reload():
    page = create_real_dice_page().dispatch(enter_total(7), enter_pair(4, 4), open_correction(0))
    assert "This was a total of 7." in render_model(page.model).striptags()
    page = page.dispatch(enter_correction_total(9)).reload()
    assert get_rolls(page) == [9, (4, 4)]
    assert get_rolls(page.dispatch(undo_match_step())) == [7, (4, 4)]


def test_points_from_paper_need_the_explicit_choice():
    page = create_real_dice_page().dispatch(open_paste_dialog(), set_paste_text().with_value("7 24 9"))
    assert "choose Points" in page.dispatch(apply_pasted_rolls()).model.transient_error
    page.dispatch(set_paste_notation().with_value("points"), apply_pasted_rolls())
    assert get_rolls(page) == [7, (4, 4), 9]
