import pytest

from game.app.loading import reopen_match
from game.app.messages import close_dialog
from game.app.series import count_series_wins
from game.rules.setup import make_setup
from game.screens.history.state import (
    MATCHES_PER_PAGE,
    confirm_match_deletion,
    load_more_history,
    open_history,
    open_review,
    request_match_deletion,
    seek_review,
    select_history_tab,
)
from game.screens.play.opener import start_rematch
from game.screens.play.undo import undo_match_step
from game.storage.tallies import PlayerRecord
from game.view.series_text import format_current_series, format_new_bests, format_series_score
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model
from tests.support.storage import delete_stored_match, get_listed_scores, get_player_records


def play_matches(match_count):
    page = create_real_dice_page("start=50")
    for _ in range(match_count):
        page.enter_digits("66").dispatch(start_rematch())
    return page


def test_the_result_and_the_rematch_show_the_series_leader():
    page = create_real_dice_page("start=50")
    assert (format_current_series(page.model), format_current_series(page.enter_digits("66").model)) == (
        "",
        "Ann leads by 1 match to 0",
    )
    page.defers_transactions = True
    assert format_current_series(page.dispatch(start_rematch()).model) == "Ann leads by 1 match to 0"
    assert format_current_series(page.enter_digits("66").model) == "Ann and Bo have won 1 match each"
    assert (
        format_current_series(
            page.dispatch(start_rematch()).enter_digits("66").flush_transactions().reload().model
        )
        == "Ann leads by 2 matches to 1"
    )
    assert (
        format_current_series(page.dispatch(undo_match_step()).flush_transactions().model)
        == "Ann and Bo have won 1 match each"
    )


def test_a_series_ignores_the_order_of_sides_and_team_members():
    storage = FakePage("sides=Zoe%2BAmy,Bo&first=0&dice=real&start=50").enter_digits("66").storage
    page = FakePage("sides=Bo,Amy%2BZoe&dice=real", storage)
    assert (count_series_wins(page.model), format_current_series(page.model)) == (
        (0, 1),
        "Amy & Zoe lead by 1 match to 0",
    )


def test_two_sides_of_one_name_do_not_both_get_the_win():
    assert count_series_wins(
        FakePage("sides=Computer,Computer&first=1&dice=real&start=50").enter_digits("66").reload().model
    ) == (0, 1)


def test_a_series_of_three_sides_gives_every_count():
    assert (
        format_series_score(make_setup({"sides": [["A"], ["B"], ["C"]]}), (1, 0, 2))
        == "C leads by 2 matches to 1"
    )


def test_a_player_has_one_record_across_line_ups_and_the_computer_has_none():
    storage = create_real_dice_page("start=50").enter_digits("66").storage
    FakePage("sides=Ann,Computer&first=0&dice=real&start=100&computers=1", storage).enter_digits("66 66")
    assert get_player_records(FakePage("", storage)) == {
        "Ann": PlayerRecord(2, 2, "average", 150.0, {"best_turn": 100, "best_checkout": 100}),
        "Bo": PlayerRecord(1, 0, "average", None, {}),
    }


@pytest.mark.parametrize(
    ("setup", "digits", "expected_text"),
    [
        ("game=archery&ends=1", "66 66 66 11 11 11", "Mean arrow"),
        ("game=clock", "11 12 13 14 15 16 26 36 46 56 66", "100%"),
    ],
)
def test_each_game_has_its_own_figures(setup, digits, expected_text):
    page = FakePage(f"sides={'Ann,Bo' if 'ends' in setup else 'Ann'}&first=0&dice=real&{setup}").enter_digits(
        digits
    )
    assert expected_text in render_model(page.dispatch(open_history(), select_history_tab("players")).model)


def test_a_new_best_is_reported_at_the_end_and_deleted_with_its_match():
    first = create_real_dice_page("start=50").enter_digits("66")
    page = create_real_dice_page("start=100", storage=first.storage).enter_digits("66")
    assert format_new_bests(first.model) == format_new_bests(page.model) == []
    assert format_new_bests(page.enter_digits("66").model) == [
        "New record for Ann! Best turn: 100 · Best checkout: 100"
    ]
    assert (
        format_new_bests(
            create_real_dice_page("start=100", storage=first.storage).enter_digits("66 66").model
        )
        == []
    )
    for match_id, summary in page.list_past_matches().saves:
        if summary.setup.start == 100:
            delete_stored_match(page, match_id)
    assert get_player_records(page)["Ann"].bests["best_turn"] == 50


def test_a_custom_chart_sets_no_records():
    assert get_player_records(create_real_dice_page("start=60&chart=6-6:60").enter_digits("66"))[
        "Ann"
    ] == PlayerRecord(1, 1, "average", None, {})


def test_names_used_before_are_those_of_people_latest_first():
    storage = create_real_dice_page().enter_digits("12").storage
    FakePage("sides=Cy,Player 2,Robot,Ann&computers=2&first=0&dice=real", storage).enter_digits("12")
    assert FakePage("", storage).model.saved.recent_names == ("Cy", "Ann", "Bo")


def test_startup_and_listing_read_counts_are_independent_of_the_match_count():
    def count_reads(page):
        initial_count = page.storage.read_count
        page.reload().list_past_matches()
        return page.storage.read_count - initial_count

    assert count_reads(play_matches(35)) == count_reads(play_matches(90))


def test_the_list_is_paginated_latest_first():
    page = play_matches(MATCHES_PER_PAGE + 1).dispatch(open_history())
    assert (len(page.model.dialog.listing.saves), page.model.dialog.listing.has_more) == (
        MATCHES_PER_PAGE,
        True,
    )
    listing = page.dispatch(load_more_history()).model.dialog.listing
    dates = [summary.started for _, summary in listing.saves]
    assert (len(dates), listing.has_more, dates) == (MATCHES_PER_PAGE + 1, False, sorted(dates, reverse=True))


def test_stepping_through_shows_the_chances_and_changes_nothing():
    page = create_real_dice_page("start=50").enter_digits("12 12 12 66")
    finished = page.match
    page.dispatch(start_rematch(), open_history(), open_review(finished.id), seek_review(1))
    assert page.model.dialog.history.position.scores == (47, 50)
    markup = render_model(page.dispatch(seek_review(4)).model)
    assert ("<td>100%</td>" in markup, 'class="graph"' in markup) == (True, True)
    assert page.dispatch(close_dialog()).model.dialog.listing.saves[0][0] == finished.id
    assert page.dispatch(reopen_match(finished.id)).match == finished


def test_deleting_requires_confirmation():
    page = play_matches(1)
    finished = page.list_past_matches().saves[0][0]
    assert get_listed_scores(page.dispatch(open_history(), confirm_match_deletion(finished))) == [(0, 50)]
    assert (
        page.dispatch(
            open_history(), request_match_deletion(finished), confirm_match_deletion(finished)
        ).model.dialog.listing.saves
        == ()
    )
    assert (page.model.notice, format_current_series(page.model)) == ("Deleted.", "")
