import pytest

from game.screens.play.opener import start_rematch
from game.screens.play.result import rank_sides, render_result_card
from game.screens.play.undo import undo_match_step
from tests.rules.matches import build_match
from tests.support.classroom import strip_markup
from tests.support.fake_page import create_real_dice_page
from tests.support.markup import Controls

FOUR_SIDES = [["Ann"], ["Bo"], ["Cy"], ["Di"]]


@pytest.mark.parametrize(
    ("rolls", "options", "expected"),
    [
        (
            "12 12 12 34 34 34 34 34 34 66",
            {"start": 50},
            [(1, 3, "Finished in 1 turn"), (2, 1, "29 left"), (2, 2, "29 left"), (4, 0, "41 left")],
        ),
        (
            "66 66 12 12 12 12 12 12 66",
            {"start": 50, "best_of": 3},
            [(1, 0, "2 games"), (2, 1, "1 game"), (3, 2, "0 games"), (3, 3, "0 games")],
        ),
        (
            "34 " * 9 + "12 12 12 12 56 66",
            {"game": "archery", "ends": 1},
            [(1, 0, "15 points"), (2, 1, "15 points"), (2, 2, "15 points"), (4, 3, "3 points")],
        ),
    ],
)
def test_the_winner_ranks_first_and_tied_sides_share_a_rank(rolls, options, expected):
    assert rank_sides(build_match(rolls, sides=FOUR_SIDES, **options).position) == expected


def test_the_card_has_the_winner_the_series_and_play_again():
    page = create_real_dice_page("start=50").enter_digits("66")
    card = render_result_card(page.model, None)
    assert "Ann wins" in card
    assert "Ann leads by 1 match to 0" in card
    assert "6-6 hits the bull: 50" in card
    assert "comeback" not in card
    assert start_rematch() in Controls(card).buttons
    assert render_result_card(page.dispatch(undo_match_step()).model, None) == ""


@pytest.mark.parametrize(("chance", "expected"), [(0.0912, "9%"), (1 / 1296, "1 in 1,296")])
def test_a_comeback_states_its_chance(chance, expected):
    page = create_real_dice_page("start=50").enter_digits("66")
    assert f"The chance for Ann was down to {expected}" in strip_markup(
        render_result_card(page.model, chance)
    )


def test_space_and_enter_do_not_leave_the_result():
    page = create_real_dice_page("start=50").enter_digits("66")
    finished = page.match
    assert page.press_key(" ").press_key("enter").match is finished
