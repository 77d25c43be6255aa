import pytest

from game.screens.play.keys import KeyPress, get_key_event, normalize_key
from game.screens.play.menu import open_menu
from game.screens.play.taps import FINGER_PIXELS, STEADY_TAP_MS, Tap, TapGuard
from game.screens.play.throwing import enter_face
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.settings import state
from tests.support.fake_page import create_real_dice_page


def run_tap_guard(*taps):
    guard = TapGuard()
    return [
        guard.accept_tap(Tap(time_ms, (x, 0), FINGER_PIXELS, control, frozenset(neighbours)))
        for time_ms, x, control, *neighbours in taps
    ]


def test_a_double_tap_does_not_act_on_what_appeared_under_it():
    assert run_tap_guard((0, 0, "roll"), (200, 9, "remove it")) == [True, False]


def test_one_control_can_be_tapped_at_any_rate():
    assert all(run_tap_guard(*((time_ms, 0, "six") for time_ms in range(0, 900, 90))))


def test_an_existing_neighbour_can_be_tapped_immediately():
    assert run_tap_guard((0, 0, "three", "four"), (100, 20, "four")) == [True, True]


@pytest.mark.parametrize("second_tap", [(600, 0, "remove it"), (100, 80, "remove it")])
def test_a_later_or_farther_tap_is_allowed(second_tap):
    assert run_tap_guard((0, 0, "roll"), second_tap) == [True, True]


def test_repeated_taps_block_a_new_control_only_until_the_timeout():
    results = run_tap_guard((0, 0, "roll"), *((time_ms, 0, "remove it") for time_ms in range(300, 1800, 300)))
    assert results == [True, False, False, False, False, True]


@pytest.mark.parametrize("interval_ms", [100, 600, STEADY_TAP_MS - 1])
@pytest.mark.parametrize(("pause_ms", "x"), [(STEADY_TAP_MS, 0), (100, 100)])
def test_steady_taps_never_reach_the_result_card_until_they_pause_or_move(interval_ms, pause_ms, x):
    guard = TapGuard()

    def tap_card(time_ms, x):
        return guard.accept_tap(Tap(time_ms, (x, 0), FINGER_PIXELS, "play again", is_after_match=True))

    assert guard.accept_tap(Tap(0, (0, 0), FINGER_PIXELS, "throw"))
    assert not any(tap_card(index * interval_ms, index % 3 * 15) for index in range(1, 51))
    assert tap_card(50 * interval_ms + pause_ms, x)


@pytest.mark.parametrize(
    ("key", "code", "modifiers", "expected"),
    [
        ("я", "KeyZ", {"command": True}, undo_match_step()),
        ("Я", "KeyZ", {"command": True, "shift": True}, redo_match_step()),
        ("ь", "KeyM", {}, open_menu()),
        ("z", "KeyY", {"command": True}, undo_match_step()),  # QWERTZ
        ("y", "KeyZ", {"command": True}, None),
        ('"', "Digit3", {}, enter_face(3)),  # AZERTY without Shift
        ("é", "Digit2", {}, enter_face(2)),
        ("m", "Semicolon", {}, open_menu()),
        ("۳", "Digit3", {}, enter_face(3)),
        ("٤", "", {}, enter_face(4)),
        ("5", "Numpad5", {}, enter_face(5)),
        ("²", "Backquote", {}, None),
    ],
)
def test_keys_work_on_any_layout(key, code, modifiers, expected):
    assert (
        get_key_event(create_real_dice_page().model, KeyPress(normalize_key(key, code), **modifiers))
        == expected
    )


def test_single_letter_keys_can_be_turned_off():
    model = create_real_dice_page().dispatch(state.set_letter_keys().with_value(False)).model
    assert [get_key_event(model, KeyPress(key)) for key in "tsnm?"] == [None] * 5
    assert get_key_event(model, KeyPress("z", command=True)) == undo_match_step()


def test_backspace_in_an_answer_never_undoes_the_dart():
    table = (
        create_real_dice_page("work_it_out=1")
        .enter_digits("34 7")
        .press_key("backspace")
        .press_key("backspace")
    )
    assert (table.rolls, table.model.entry) == ("34", "")
