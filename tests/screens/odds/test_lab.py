import re

import pytest

from game.app.messages import close_dialog
from game.rules.dice import TWO_DICE
from game.screens.history.files import open_file
from game.screens.history.state import export_all_matches
from game.screens.odds import lab
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model


def get_page_text(page):
    return re.sub("<[^>]+>", "", render_model(page.model))


def open_lab_with_source(source, setup=""):
    return create_real_dice_page(setup).dispatch(lab.open_lab(), lab.select_lab_source().with_value(source))


def submit_tally(page, counts):
    return page.dispatch(
        *(lab.set_lab_tally(total).with_value(text) for total, text in counts.items()), lab.add_lab_tally()
    )


def test_a_perfect_sample_has_the_exact_mean_and_no_gap():
    page = open_lab_with_source("real").dispatch(*(lab.add_lab_roll(roll) for roll in TWO_DICE))
    assert "36 rolls, mean 9.61 The exact mean is 9.61." in get_page_text(page)
    assert "2.8% of the rolls, for an exact 2.8%" in get_page_text(page)


def test_real_rolls_and_tallies_are_pooled_and_survive_a_reload():
    page = open_lab_with_source("real", "game=archery").dispatch(
        lab.add_lab_roll((6, 6)), lab.select_lab_source().with_value("tallies")
    )
    page = (
        submit_tally(submit_tally(page, {7: "2", 2: ""}), {7: " 1"})
        .dispatch(close_dialog())
        .reload()
        .dispatch(lab.open_lab())
    )
    assert "4 rolls, mean 6.25" in get_page_text(page)
    assert page.rolls == ""


def test_a_tally_of_totals_is_not_shown_as_dart_scores():
    assert "3 rolls, mean 8.00 The exact mean is 7.00." in get_page_text(
        submit_tally(open_lab_with_source("tallies"), {8: "3"})
    )


def test_virtual_and_real_rolls_have_separate_pools():
    page = open_lab_with_source("virtual").dispatch(lab.roll_lab_dice(100), lab.roll_lab_dice(10))
    assert "110 rolls" in get_page_text(page)
    assert "No rolls yet." in get_page_text(page.dispatch(lab.select_lab_source().with_value("real")))


def test_an_invalid_tally_adds_nothing_and_keeps_its_text():
    page = submit_tally(open_lab_with_source("tallies"), {7: "4", 9: "lll"})
    assert page.model.transient_error.startswith("Total 9")
    assert (page.model.dialog.tally[7], lab.get_pools(page.model)) == ("4", lab.Pools())


def test_clearing_can_be_undone_even_after_closing():
    page = open_lab_with_source("real").dispatch(lab.add_lab_roll((1, 2)), lab.clear_lab())
    assert "No rolls yet." in get_page_text(page)
    assert "1 roll, mean 3.00" in get_page_text(
        page.dispatch(close_dialog(), lab.open_lab(), lab.undo_lab_change())
    )


def test_undo_preserves_rolls_added_by_another_tab():
    page = open_lab_with_source("real").dispatch(lab.add_lab_roll((1, 2)))
    FakePage("", page.storage).dispatch(lab.open_lab(), lab.add_lab_roll((6, 6)))
    assert "1 roll, mean 50.00" in get_page_text(page.receive_broadcast().dispatch(lab.undo_lab_change()))


def count_rolls(page):
    return sum(lab.get_pools(page.model).virtual.pairs.values())


def open_two_tabs():
    first = open_lab_with_source("virtual").dispatch(lab.roll_lab_dice(100))
    return first, FakePage("", first.storage).dispatch(lab.open_lab())


def test_two_tabs_add_their_counts():
    first, second = open_two_tabs()
    first.dispatch(lab.roll_lab_dice(200))
    second.dispatch(lab.roll_lab_dice(300))
    assert (count_rolls(first.receive_broadcast()), count_rolls(second)) == (600, 600)


@pytest.mark.parametrize("replay_count", [1, 2])
def test_uncommitted_counts_of_two_tabs_are_added_once(replay_count):
    first, second = open_two_tabs()
    first.defers_transactions = second.defers_transactions = True
    first.dispatch(lab.roll_lab_dice(200))
    journal = dict(second.dispatch(lab.roll_lab_dice(300)).local_storage)
    for _ in range(replay_count):
        first.local_storage.update(journal)
        assert count_rolls(first.reload()) == 600
    assert count_rolls(first.dispatch(lab.roll_lab_dice(1)).flush_transactions()) == 601


def test_clearing_in_two_tabs_preserves_later_rolls():
    first, second = open_two_tabs()
    first.dispatch(lab.clear_lab(), lab.roll_lab_dice(10))
    assert count_rolls(second.dispatch(lab.clear_lab(), lab.roll_lab_dice(1))) == 11


def test_a_restore_adds_each_roll_once():
    source = open_lab_with_source("virtual").dispatch(lab.roll_lab_dice(100))
    restore = open_file(source.dispatch(export_all_matches()).model.effects[0].text.encode())
    assert (
        count_rolls(open_lab_with_source("virtual").dispatch(lab.roll_lab_dice(10), restore, restore)) == 110
    )
    assert count_rolls(source.dispatch(lab.roll_lab_dice(1), restore)) == 101
