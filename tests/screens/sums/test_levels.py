from random import Random
from statistics import mean

import pytest

from game.app.url_parameters import UrlParameters, serialize_mode
from game.match.state import Mode
from game.record.history import History
from game.rules.dice import get_possible_rolls
from game.rules.setup import Setup
from game.screens.play.opener import start_rematch
from game.screens.play.throwing import enter_total
from game.screens.setup.levels import choose_level, open_sums, set_short_game
from game.screens.setup.new_match import add_side, open_setup, start_match
from game.storage.serialization import from_json
from game.sums.registry import build_last_roll_questions
from game.sums.short_games import build_short_setup
from game.view.links import Site, build_setup_link
from tests.support.fake_page import FakePage, create_real_dice_page


@pytest.mark.parametrize(
    ("query", "digits", "expected_answers"),
    [
        ("work_it_out=add", "44", ["8"]),
        ("work_it_out=score", "44", ["277"]),
        ("work_it_out=1", "44", ["24", "277"]),
        ("work_it_out=0,1", "44", []),
        ("work_it_out=add&start=10", "4", []),
        ("work_it_out=add&start=20", "66", []),
        ("work_it_out=add&game=archery", "55", ["10"]),
        ("work_it_out=score&game=archery", "55 55 34", ["21", "21"]),
        ("work_it_out=score&game=clock", "34", ["7"]),
    ],
)
def test_each_level_asks_its_own_questions(query, digits, expected_answers):
    match = create_real_dice_page(query).enter_digits(digits).match
    assert [question.answer for question in match.questions] == expected_answers
    assert bool(match.quiz_state) == bool(expected_answers)


def test_a_bare_total_is_asked_only_for_the_new_score():
    match = create_real_dice_page("work_it_out=score").dispatch(enter_total(7)).match
    assert [question.answer for question in match.questions] == ["294"]


@pytest.mark.parametrize(
    ("text", "expected_text"),
    [
        ("TRUE", "1"),
        ("add,add", "add"),
        ("Add, 0", "add,0"),
        ("add+1,score", "add+1,score"),
        ("0,false", None),
    ],
)
def test_levels_round_trip_through_a_url(text, expected_text):
    assert serialize_mode(UrlParameters(f"work_it_out={text}").mode).get("work_it_out") == expected_text


@pytest.mark.parametrize("text", ["sums", "add,", "add,0,1", "add+1,0"])
def test_levels_that_are_unknown_or_do_not_fit_the_sides_are_refused(text):
    assert "work_it_out" in FakePage(f"game=darts&work_it_out={text}").model.persistent_error


def test_levels_survive_a_reload_and_a_rematch():
    page = create_real_dice_page("work_it_out=0,add&start=50").enter_digits("66").reload()
    assert page.dispatch(start_rematch()).match.mode.levels == ((False,), ("add",))


@pytest.mark.parametrize(("is_on", "expected_levels"), [(True, [True, False]), (False, [False, False])])
def test_a_stored_switch_and_exemption_keep_their_meaning(is_on, expected_levels):
    mode = from_json(Mode, {"work_it_out": is_on, "let_off": [[1, 0]]})
    assert [mode.get_level(side, 0) for side in (0, 1)] == expected_levels


def test_choosing_a_level_starts_a_short_game_unless_that_is_declined():
    match = FakePage("sides=Cy,Di&start=501").dispatch(open_sums(), choose_level("score")).match
    assert (match.history.setup.start, match.history.setup.sides[0], match.mode.work_it_out) == (
        151,
        ("Cy",),
        "score",
    )
    page = FakePage("start=501").dispatch(
        open_sums(), set_short_game().with_value(False), choose_level("add")
    )
    assert (page.match.history.setup.start, page.match.mode.work_it_out) == (501, "add")


def test_choosing_a_level_during_a_match_keeps_its_rolls():
    page = create_real_dice_page().enter_digits("34").dispatch(open_sums(), choose_level("add"))
    assert (page.rolls, page.match.mode.work_it_out) == ("34", "add")


@pytest.mark.parametrize("game", ["darts", "archery", "clock"])
@pytest.mark.parametrize("level", ["add", "score", True])
def test_a_short_game_asks_each_player_about_20_questions(game, level):
    rng, counts = Random(1), []
    for _match in range(40):
        history, question_count = History(build_short_setup(Setup(game), level)), 0
        while history.position.winner is None:
            history = history.extended([rng.choice(get_possible_rolls(history.position.due))])
            question_count += len(build_last_roll_questions(history, level))
        counts.append(question_count / 2)
    assert 17 <= mean(counts) <= 24


def test_a_player_added_in_new_match_has_the_others_level():
    mode = FakePage("work_it_out=add").dispatch(open_setup(), add_side(), start_match()).match.mode
    assert mode.get_level(2, 0) == "add"


def test_a_setup_link_without_names_carries_each_players_level():
    match = FakePage("sides=Ann%2BCy,Bo,Di&work_it_out=add%2B1,0,score").match
    link = build_setup_link(Site("https://example.org/"), match, with_names=False)
    assert FakePage(fragment=link.partition("#")[2]).match.mode.levels == (
        ("add", True),
        (False,),
        ("score",),
    )


def test_a_tournament_url_takes_one_level_and_refuses_a_list():
    fragment = "tournament=knockout&entrants=Ann,Bo,Cy&work_it_out="
    assert not FakePage(fragment=fragment + "add").model.persistent_error
    assert "work_it_out" in FakePage(fragment=fragment + "add,0").model.persistent_error
