import re

import pytest

from game.app.effects import copy_text
from game.app.messages import close_dialog
from game.match.state import HeadStartTarget, Mode
from game.odds.live import opening_chances
from game.rules.dice import TOTALS
from game.rules.errors import InputError
from game.screens.classroom.levels import set_class_level
from game.screens.classroom.plan import open_fixture_rules
from game.screens.play.opener import change_opener, start_rematch
from game.screens.play.throwing import throw_dice
from game.screens.setup import chart_editor as editor
from game.screens.setup import rules_form
from game.screens.setup.fair_start import change_first_side
from game.screens.setup.lineup import set_player_level, set_player_name, set_side_computer
from game.screens.setup.new_match import (
    apply_target,
    open_setup,
    remove_player,
    set_favoured_side,
    set_setup_dice,
    set_setup_opener,
    set_target_chance,
    start_match,
    toggle_target,
)
from game.screens.setup.options import select_game, set_option
from game.view.text.numbers import parse_chance
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import Controls, render_model


def open_form(page=None):
    return (page or create_real_dice_page()).dispatch(open_setup())


def start_and_get_setup(page):
    return page.dispatch(start_match()).match.history.setup


def get_displayed_chances(page):
    return re.findall(r'start-chance-\d">([^<]*)', render_model(page.model))


@pytest.mark.parametrize(
    "text", ["60%", "60", " 60 % ", "0.6", "0,6", ".6", "3/5", "3 in 5", "3 IN 5", "٦٠٪"]
)
def test_common_chance_notations_are_parsed(text):
    assert parse_chance(text) == pytest.approx(0.6)


@pytest.mark.parametrize("text", ["", "0", "100", "150%", "-5", "5/3", "3/3", "0/4", "1 to 3", "3:1", "half"])
def test_an_invalid_chance_is_rejected(text):
    with pytest.raises(InputError):
        parse_chance(text)


def test_the_form_shows_the_chance_for_the_toss_or_the_opener_chosen():
    page = open_form()
    assert get_displayed_chances(page) == ["50.0%", "50.0%"]
    assert get_displayed_chances(page.dispatch(set_setup_opener().with_value("1"))) == ["46.0%", "54.0%"]
    assert get_displayed_chances(page.dispatch(set_option("head_start", 0).with_value("x"))) == ["…", "…"]


@pytest.mark.parametrize(
    ("target_input", "target_chance"),
    [
        (toggle_target("ahead"), 0.55),
        (toggle_target("two in three"), 2 / 3),
        (set_target_chance().with_value("80"), 0.8),
    ],
)
def test_the_computed_head_start_is_nearer_the_target_chance_than_its_neighbours(target_input, target_chance):
    setup = start_and_get_setup(open_form().dispatch(set_favoured_side().with_value("1"), target_input))
    other_head_start, head_start = setup.head_start
    deviations = [
        abs(
            opening_chances(setup._replace(head_start=(0, head_start + offset)), toss=True)[1] - target_chance
        )
        for offset in (0, -1, 1)
    ]
    assert (other_head_start, min(deviations)) == (0, deviations[0])


def test_the_head_start_follows_the_target_input_until_one_is_typed():
    page = open_form().dispatch(toggle_target("two in three"), apply_target())
    head_start_at_301 = page.model.dialog.parsed_options.setup.head_start[0]
    page.dispatch(set_option("start").with_value("501"), apply_target())
    assert page.model.dialog.parsed_options.setup.head_start[0] > head_start_at_301
    assert start_and_get_setup(
        page.dispatch(set_option("head_start", 0).with_value("7"), apply_target())
    ).head_start == (
        7,
        0,
    )


def test_clearing_the_chance_clears_the_head_start():
    page = open_form()
    for text in ("60", "6", ""):
        page.dispatch(set_target_chance().with_value(text), apply_target())
    assert start_and_get_setup(page).head_start == ()


def test_an_unparsable_chance_gives_no_head_start_and_blocks_the_start():
    page = open_form().dispatch(
        set_target_chance().with_value("6"),
        apply_target(),
        set_target_chance().with_value("6o"),
        apply_target(),
    )
    assert get_displayed_chances(page) == ["50.0%", "50.0%"]
    assert page.dispatch(start_match()).model.transient_error == "Type a chance such as 60% or 2/3."


@pytest.mark.parametrize("removed_side", [0, 1])
def test_removing_one_of_two_sides_clears_the_computed_head_start(removed_side):
    assert (
        start_and_get_setup(
            open_form().dispatch(
                set_target_chance().with_value("30"), apply_target(), remove_player(removed_side, 0)
            )
        ).head_start
        == ()
    )


def test_a_change_too_small_for_one_decimal_place_gets_two():
    page = open_form().dispatch(
        editor.open_chart_editor(), editor.select_chart_row("1-1"), editor.set_chart_score(3)
    )
    assert re.findall(r"<td[^>]*>([^<]+)", render_model(page.model))[:2] == ["9.61", "9.64"]


def test_the_computer_takes_a_new_name_but_not_the_last_opponents():
    assert start_and_get_setup(open_form().dispatch(set_side_computer(1).with_value(True))).sides == (
        ("Ann",),
        ("Computer",),
    )
    assert start_and_get_setup(
        open_form().dispatch(set_player_name(1, 0).with_value("Robo"), set_side_computer(1).with_value(True))
    ).sides[1] == ("Robo",)


def test_cancelling_the_openers_advantage_settles_the_toss_and_favours_the_other_side():
    setup = start_and_get_setup(open_form().dispatch(toggle_target("level")))
    assert setup.head_start[setup.first] == 0
    assert opening_chances(setup) == pytest.approx((0.5, 0.5), abs=0.003)


def test_the_editor_shows_a_change_beside_the_standard_and_closing_keeps_it():
    page = open_form().dispatch(editor.open_chart_editor(), editor.set_chart_score(25))
    assert "Mean dart</th><td>9.6</td><td>8.9</td>" in render_model(page.model)
    assert start_and_get_setup(page.dispatch(close_dialog())).chart == (("6-6", 25),)


def test_a_reset_can_be_undone():
    page = open_form(create_real_dice_page("chart=1-2:60")).dispatch(
        editor.open_chart_editor(), editor.reset_chart()
    )
    assert page.model.dialog.setup.chart == ()
    assert page.dispatch(editor.undo_chart_replacement()).model.dialog.setup.chart == (("1-2", 60),)


def test_a_non_terminating_chart_shows_an_error_and_cannot_be_played_or_saved():
    page = open_form().dispatch(select_game().with_value("archery"), editor.open_chart_editor())
    for total in TOTALS:
        page.dispatch(editor.select_chart_row(str(total)), editor.set_chart_score(5))
    assert "worth the same" in render_model(page.model)
    assert "worth the same" in page.dispatch(editor.save_chart()).model.transient_error
    assert "worth the same" in page.dispatch(close_dialog(), start_match()).model.transient_error


def test_a_saved_chart_survives_a_reload_and_is_never_overwritten():
    name_event = editor.set_chart_name().with_value("Small bull")
    page = open_form().dispatch(
        editor.open_chart_editor(), editor.set_chart_score(25), name_event, editor.save_chart()
    )
    page = open_form(FakePage("", page.storage)).dispatch(
        editor.open_chart_editor(), editor.set_chart_score(1), name_event
    )
    assert page.dispatch(editor.save_chart()).model.transient_error == "Another chart has that name."
    assert page.dispatch(editor.load_saved_chart("Small bull")).model.dialog.setup.chart == (("6-6", 25),)
    assert editor.get_saved_charts(page.model, "archery") == {}
    assert (
        editor.get_saved_charts(page.dispatch(editor.delete_saved_chart("Small bull")).model, "darts") == {}
    )


def get_chart_link(page):
    page.dispatch(editor.open_chart_editor(), editor.set_chart_score(25))
    (copy_event,) = [
        event for event in Controls(render_model(page.model)).buttons if event.name == copy_text("").name
    ]
    return copy_event.arguments[0]


def test_the_charts_link_opens_it_without_the_names():
    link = get_chart_link(open_form())
    assert "Ann" not in link
    assert FakePage(fragment=link.partition("#")[2]).match.history.setup.chart == (("6-6", 25),)


@pytest.mark.parametrize(
    ("query", "events"),
    [
        (
            "",
            [
                open_setup(),
                set_setup_dice().with_value("real"),
                *(set_player_level(side, 0).with_value("1") for side in (0, 1)),
            ],
        ),
        (
            "view=class",
            [
                set_class_level().with_value("1"),
                open_fixture_rules(),
                rules_form.set_rules_dice().with_value("real"),
            ],
        ),
        ("view=odds&dice=real&work_it_out=1", []),
    ],
)
def test_the_charts_link_has_the_mode_of_the_dialog_that_opened_the_editor(query, events):
    link = get_chart_link(FakePage(query).dispatch(*events))
    assert FakePage(fragment=link.partition("#")[2]).match.mode == Mode(real_dice=True, work_it_out=True)


def test_a_link_names_the_opener_whose_advantage_its_head_start_cancels():
    link = get_chart_link(
        open_form().dispatch(set_setup_opener().with_value("1"), toggle_target("level"), apply_target())
    )
    assert "first=1" in link


def finish_match(page):
    while not page.match.is_over:
        page.dispatch(throw_dice())
    return page


def start_with_target_input(*events):
    return open_form(FakePage("sides=Ann,Bo", seed=1)).dispatch(*events, start_match())


@pytest.mark.parametrize(
    ("target_input", "expected"),
    [
        (toggle_target("level"), 0.5),
        (toggle_target("two in three"), 2 / 3),
        (set_target_chance().with_value("30"), 0.3),
    ],
)
def test_a_computed_head_start_is_recomputed_for_each_new_opener(target_input, expected):
    page = start_with_target_input(
        set_setup_opener().with_value("0"), set_favoured_side().with_value("1"), target_input
    )
    for expected_first in (1, 0):
        page = finish_match(page).reload().dispatch(start_rematch())
        setup = page.match.history.setup
        assert (setup.first, opening_chances(setup)[1]) == (
            expected_first,
            pytest.approx(expected, abs=0.003),
        )
    setup = page.dispatch(change_opener()).match.history.setup
    assert (setup.first, opening_chances(setup)[1]) == (1, pytest.approx(expected, abs=0.003))


def test_a_typed_head_start_survives_a_rematch():
    page = start_with_target_input(
        toggle_target("level"), apply_target(), set_option("head_start", 0).with_value("40")
    )
    expected = page.match.history.setup.head_start
    assert finish_match(page).dispatch(start_rematch()).match.history.setup.head_start == expected


@pytest.mark.parametrize("target", [HeadStartTarget(5, 0.5), HeadStartTarget(0, 7.0)])
def test_a_damaged_target_leaves_the_head_start_unchanged(target):
    setup = create_real_dice_page("head_start=40,0").match.history.setup
    assert change_first_side(setup, 1, target) == setup._replace(first=1)


@pytest.mark.parametrize(
    "target_input", [toggle_target("level"), toggle_target("ahead"), set_target_chance().with_value("62.5%")]
)
def test_the_next_form_keeps_the_target_input(target_input):
    page = open_form().dispatch(target_input)
    expected = page.model.dialog.target_input
    assert page.dispatch(start_match(), open_setup()).model.dialog.target_input == expected


def test_cancelling_the_openers_advantage_holds_whoever_wins_the_next_toss():
    page, openers = start_with_target_input(toggle_target("level")), set()
    for _ in range(8):
        setup = start_and_get_setup(page.dispatch(open_setup()))
        openers.add(setup.first)
        assert opening_chances(setup) == pytest.approx((0.5, 0.5), abs=0.003)
    assert openers == {0, 1}


@pytest.mark.parametrize(
    "cancel", [toggle_target("two in three"), set_option("head_start", 0).with_value("3")]
)
def test_a_cancelled_head_start_does_not_remain_in_another_game(cancel):
    page = open_form().dispatch(
        toggle_target("two in three"), apply_target(), select_game().with_value("archery"), apply_target()
    )
    assert page.model.dialog.parsed_options.setup.head_start[0] > 3
    assert start_and_get_setup(page.dispatch(cancel, select_game().with_value("darts"))).head_start == ()
