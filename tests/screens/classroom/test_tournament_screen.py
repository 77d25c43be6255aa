import re

import pytest

from game.app.messages import close_dialog
from game.classroom.tournaments.tournament import COMPUTER
from game.screens.classroom.documents import get_register, get_tournament, get_tournaments, with_register
from game.screens.classroom.fixture_matches import play_fixture, return_to_tournament
from game.screens.classroom.plan import make_draw
from game.screens.classroom.state import ClassDialog, open_tournament
from game.screens.classroom.tournament import (
    add_latecomer,
    change_result,
    clear_results,
    open_result_change,
    pick_winner,
    repeat_draw,
    save_tournament,
    set_entrant_presence,
    show_tournament_page,
    toggle_withdrawing,
)
from game.screens.history.files import open_file
from game.screens.play.opener import change_opener
from game.screens.play.undo import redo_match_step, undo_match_step
from game.storage.document_types import TOURNAMENTS
from tests.support.classroom import (
    get_open_fixtures,
    get_open_tournament,
    get_screen_text,
    get_texts_by_test_id,
    open_drawn_tournament,
)
from tests.support.fake_page import FakePage

KNOCKOUT_OF_FOUR = "tournament=knockout&entrants=Ann,Bo,Cy,Di"
ONE_ROLL_GAME = "&start=18&first=0&dice=real"  # 3-3 wins for the first side


def open_url(fragment, **options):
    return FakePage(fragment=fragment, **options)


def play_to_end(page):
    while fixtures := get_open_fixtures(page):
        page.dispatch(pick_winner(fixtures[0].key, fixtures[0].sides[0]))
    return page


def test_a_class_of_28_reaches_a_champion_in_27_picks():
    page = play_to_end(open_drawn_tournament("\n".join(f"Pupil {number}" for number in range(28))))
    assert len(get_open_tournament(page).winners) == 27
    assert get_texts_by_test_id(page, "champion") == list(
        get_open_tournament(page).entrants[get_open_tournament(page).draw[0][0][0]]
    )


def test_a_url_draws_a_tournament_and_the_same_url_resumes_it():
    page = open_url("tournament=league&rounds=3&entrants=Ann,Bo,Zoë&game=archery&ends=2&lang=en")
    assert sorted(get_texts_by_test_id(page, "pick")) == ["Ann", "Bo", "Computer", "Zoë"]
    page.dispatch(pick_winner(get_open_fixtures(page)[0].key, get_open_fixtures(page)[0].sides[0]))
    reopened = open_url(
        "ends=2&game=archery&entrants=Ann,Bo,Zoë&rounds=3&tournament=league", storage=page.storage
    )
    assert (get_open_tournament(reopened), get_open_tournament(reopened).rules.setup.ends) == (
        get_open_tournament(page),
        2,
    )
    assert len(get_tournaments(open_url(KNOCKOUT_OF_FOUR, storage=page.storage).model)) == 2


def test_a_url_opens_the_class_screen():
    assert FakePage("view=class").model.dialog == ClassDialog()


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("tournament=swiss&entrants=Ann,Bo", "'swiss'"),
        ("tournament=knockout&entrants=Ann", "at least 2 names"),
        ("tournament=knockout&entrants=" + ",".join(map(str, range(65))), "64 players"),
        ("tournament=league&entrants=Ann,Bo,Cy,Di&rounds=4", "1 to 3 rounds"),
        ("tournament=league&entrants=Ann,Bo&rounds=x", "rounds"),
        (KNOCKOUT_OF_FOUR + "&rounds=2", "rounds"),
        (KNOCKOUT_OF_FOUR + "&sides=Ed,Flo", "sides"),
        (KNOCKOUT_OF_FOUR + "&start=5", "start"),
    ],
)
def test_an_invalid_url_reports_its_error_and_draws_nothing(fragment, cause):
    model = open_url(fragment).model
    assert (cause in model.persistent_error, get_tournaments(model)) == (True, {})


def test_title_chances_allow_for_byes_and_for_a_fixed_opener():
    assert get_screen_text(open_url("tournament=knockout&entrants=Ann,Bo,Cy")).count("25%") == 2
    assert "54%" in get_screen_text(open_url("tournament=knockout&entrants=Ann,Bo&first=0"))


def test_title_chances_are_hidden_while_they_are_all_equal():
    page = open_url(KNOCKOUT_OF_FOUR)
    assert "%" not in get_screen_text(page)
    first = get_open_fixtures(page)[0]
    assert "50%" in get_screen_text(page.dispatch(pick_winner(first.key, first.sides[0])))


def test_withdraw_buttons_appear_only_on_request():
    page = open_url(KNOCKOUT_OF_FOUR).dispatch(show_tournament_page("entrants"))
    assert "Withdraw Ann" not in get_screen_text(page)
    assert "Withdraw Ann" in get_screen_text(page.dispatch(toggle_withdrawing()))


def test_a_played_win_is_recorded_and_its_undo_clears_later_results():
    page = open_url(KNOCKOUT_OF_FOUR + ONE_ROLL_GAME)
    name, first = page.model.dialog.name, get_open_fixtures(page)[0]
    page.dispatch(play_fixture(name, first.key)).enter_digits("33").dispatch(return_to_tournament())
    assert get_open_tournament(page).winners == {first.key: first.sides[0]}
    champion = get_texts_by_test_id(play_to_end(page), "champion")
    assert "Match 3" in get_screen_text(page.dispatch(close_dialog(), undo_match_step()))
    assert (page.dispatch(close_dialog()).rolls, len(get_tournament(page.model, name).winners)) == ("33", 3)
    assert page.dispatch(undo_match_step(), clear_results()).rolls == ""
    assert [fixture.key for fixture in get_open_fixtures(page.dispatch(return_to_tournament()))] == [
        first.key
    ]
    assert (
        get_texts_by_test_id(
            page.dispatch(close_dialog(), redo_match_step(), return_to_tournament()), "champion"
        )
        == champion
    )


def test_a_winning_roll_applies_but_needs_confirmation_to_replace_a_tapped_result():
    page = open_url(KNOCKOUT_OF_FOUR + ONE_ROLL_GAME)
    name, first = page.model.dialog.name, get_open_fixtures(page)[0]
    page.dispatch(
        play_fixture(name, first.key), return_to_tournament(), pick_winner(first.key, first.sides[1])
    )
    play_to_end(page).dispatch(close_dialog()).enter_digits("33")
    assert (page.rolls, "Match 3" in get_screen_text(page)) == ("33", True)
    assert get_tournament(page.dispatch(clear_results()).model, name).winners[first.key] == first.sides[0]


def test_an_undo_leaves_a_result_that_the_teacher_has_since_changed():
    page = open_url(KNOCKOUT_OF_FOUR + ONE_ROLL_GAME)
    name, first = page.model.dialog.name, get_open_fixtures(page)[0]
    page.dispatch(play_fixture(name, first.key)).enter_digits("33").dispatch(return_to_tournament())
    page.dispatch(
        open_result_change(first.key), change_result(first.sides[1]), close_dialog(), undo_match_step()
    )
    assert get_tournament(page.model, name).winners == {first.key: first.sides[1]}


def test_an_unfinished_fixture_is_resumed_after_another_and_after_a_reload():
    page = open_url(KNOCKOUT_OF_FOUR + ONE_ROLL_GAME)
    name, (first, second) = page.model.dialog.name, get_open_fixtures(page)
    page.dispatch(play_fixture(name, first.key)).enter_digits("12").dispatch(
        play_fixture(name, second.key)
    ).enter_digits("13")
    page = open_url(KNOCKOUT_OF_FOUR + ONE_ROLL_GAME, storage=page.storage, tab_match=page.match.id)
    assert (page.model.dialog, page.rolls) == (None, "13")
    assert page.dispatch(play_fixture(name, first.key)).rolls == "12"


def test_a_fixture_begun_again_with_the_other_opener_is_the_one_resumed():
    page = open_url(KNOCKOUT_OF_FOUR + ONE_ROLL_GAME)
    name, (first, second) = page.model.dialog.name, get_open_fixtures(page)
    page.dispatch(play_fixture(name, first.key)).enter_digits("12 12").dispatch(
        undo_match_step(), undo_match_step(), change_opener()
    ).enter_digits("13")
    assert page.dispatch(play_fixture(name, second.key), play_fixture(name, first.key)).rolls == "13"


def test_the_computer_plays_its_own_side():
    page = open_url("tournament=league&entrants=Ann,Bo,Cy")
    fixture = next(fixture for fixture in get_open_fixtures(page) if COMPUTER in fixture.sides)
    assert page.dispatch(play_fixture(page.model.dialog.name, fixture.key)).match.mode.computers == (1,)


def test_a_change_names_the_results_that_it_clears_before_clearing_them():
    page = open_url(KNOCKOUT_OF_FOUR)
    first, second = get_open_fixtures(page)
    finished = get_open_tournament(play_to_end(page))
    page.dispatch(open_result_change(first.key), change_result(first.sides[1]))
    finalists = [finished.entrants[fixture.sides[0]][0] for fixture in (first, second)]
    assert "Match 3 {} against {}".format(*finalists) in get_screen_text(page)
    assert get_open_tournament(page.dispatch(close_dialog())) == finished
    page.dispatch(open_result_change(first.key), change_result(first.sides[1]), clear_results())
    assert get_open_tournament(page).winners == {first.key: first.sides[1], second.key: second.sides[0]}


def test_a_withdrawn_entrant_forfeits_and_can_be_reinstated():
    page = open_url(KNOCKOUT_OF_FOUR)
    first, second = get_open_fixtures(page)
    assert get_open_fixtures(page.dispatch(set_entrant_presence(first.sides[0], False))) == [second]
    assert get_open_fixtures(page.dispatch(set_entrant_presence(first.sides[0], True))) == [first, second]


def test_each_pupil_finds_their_next_opponent_and_a_latecomer_gets_one():
    page = open_drawn_tournament("Ann\nBo\nCy").dispatch(show_tournament_page("entrants"))
    bye_holder = get_open_tournament(page).entrants[get_open_tournament(page).draw[0][0][0]][0]
    assert "Match 2: Winner of match 1" in get_screen_text(page)
    assert f"Match 3: {bye_holder}" in get_screen_text(page.dispatch(add_latecomer("Di")))


def test_drawing_again_keeps_the_earlier_tournament():
    page = play_to_end(open_url(KNOCKOUT_OF_FOUR))
    name, earlier = page.model.dialog.name, get_open_tournament(page)
    assert get_open_tournament(send_draw_again(page)).winners == {}
    assert get_open_tournament(page.reload().dispatch(open_tournament(name))) == earlier


def send_draw_again(page):
    return page.dispatch(repeat_draw(get_open_tournament(page).seed))


def set_absent(page, name):
    page.session.model = with_register(page.model, get_register(page.model).with_presence(name, False))
    return page


def test_drawing_again_uses_the_pupils_who_are_present_now():
    page = open_drawn_tournament("Ann\nBo\nCy\nDi\nEd\nFlo", "league")
    set_absent(page, "Bo").dispatch(
        set_entrant_presence(get_open_tournament(page).names.index("Cy"), False), add_latecomer("Gus")
    )
    for _ in range(2):
        assert sorted(get_open_tournament(send_draw_again(page)).names) == ["Ann", "Di", "Ed", "Flo", "Gus"]


@pytest.mark.parametrize("has_class_list", [True, False])
def test_drawing_again_includes_the_latecomers_who_were_refused(has_class_list):
    page = (
        open_drawn_tournament("Ann\nBo")
        if has_class_list
        else open_url("tournament=knockout&entrants=Ann,Bo")
    )
    name = page.model.dialog.name
    page.dispatch(play_fixture(name, get_open_fixtures(page)[0].key), return_to_tournament())
    for latecomer in ("Cy", "Di", "cy"):
        assert "Draw again" in page.dispatch(add_latecomer(latecomer)).model.transient_error
    page = page.reload().dispatch(open_tournament(name), show_tournament_page("entrants"))
    assert "Add CyAdd Di" in get_screen_text(page)
    assert sorted(get_open_tournament(send_draw_again(page)).names) == ["Ann", "Bo", "Cy", "Di"]


def test_a_repeated_event_makes_no_second_draw():
    page = open_drawn_tournament("Ann\nBo\nCy").dispatch(make_draw())
    event = repeat_draw(get_open_tournament(page).seed)
    assert len(get_tournaments(page.dispatch(event, event).model)) == 2


def test_a_latecomer_is_identified_regardless_of_case():
    page = send_draw_again(set_absent(open_drawn_tournament("Ann\nBo\nCy\nDi"), "Di"))
    assert "already" in page.dispatch(add_latecomer("bo")).model.transient_error
    page.dispatch(add_latecomer("di"))
    assert (
        sorted(get_open_tournament(page).names)
        == get_register(page.model).present
        == ["Ann", "Bo", "Cy", "Di"]
    )


def test_players_are_listed_in_natural_name_order():
    text = get_screen_text(
        open_url("tournament=round&entrants=Zoe,Pupil 10,Émile,Pupil 2").dispatch(
            show_tournament_page("entrants"), toggle_withdrawing()
        )
    )
    assert re.findall(r"Withdraw (Zoe|Émile|Pupil \d+)", text) == ["Émile", "Pupil 2", "Pupil 10", "Zoe"]


def test_an_extra_fixture_is_displayed_stored_and_played():
    page = open_url(KNOCKOUT_OF_FOUR)
    name = page.model.dialog.name
    for fixture in get_open_fixtures(page):
        page.dispatch(pick_winner(fixture.key, fixture.sides[0]))
    page = page.dispatch(add_latecomer("Ed")).reload().dispatch(open_tournament(name))
    (extra,) = get_open_fixtures(page)
    assert (extra.number, get_texts_by_test_id(page, "pick")[1]) == (4, "Ed")
    for page_name in ("standings", "fixtures"):
        text = get_screen_text(page.dispatch(show_tournament_page(page_name)))
        assert ("Extra matches" in text, "Winner of match 4" in text) == (True, True)
    assert get_texts_by_test_id(play_to_end(page.dispatch(pick_winner(extra.key, 4))), "champion") == ["Ed"]


@pytest.mark.parametrize(
    ("format_name", "expected"), [("knockout", "By forfeit"), ("league", "Won by forfeit: 1")]
)
def test_a_forfeit_is_marked(format_name, expected):
    page = open_url(f"tournament={format_name}&entrants=Ann,Bo,Cy,Di").dispatch(
        set_entrant_presence(0, False)
    )
    assert get_screen_text(page).count("By forfeit") == 1
    text = get_screen_text(page.dispatch(show_tournament_page("standings")))
    assert (text.count(expected), text.count("Withdrawn")) == (1, 1)


def test_a_file_takes_a_tournament_to_another_device():
    page = play_to_end(open_url("tournament=league&entrants=Ann%2BBo,Cy%2BDi,Ed%2BFlo&game=archery&wind=1"))
    (save_effect,) = page.dispatch(save_tournament()).model.effects
    other_device = FakePage().dispatch(open_file(save_effect.text.encode()))
    assert other_device.model.documents.get_all(TOURNAMENTS) == page.model.documents.get_all(TOURNAMENTS)
    assert get_texts_by_test_id(other_device, "champion") == get_texts_by_test_id(page, "champion")
