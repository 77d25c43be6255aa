"""A league driven only through its URL, its test IDs and the keyboard, as an external script drives it."""

import random

import pytest

from game.app.messages import close_dialog
from game.rules.dice import get_dice_count
from game.screens.classroom.fixture_matches import play_fixture, return_to_tournament
from game.screens.classroom.state import TournamentDialog
from tests.support.classroom import get_open_fixtures, get_texts_by_test_id
from tests.support.fake_page import FakePage
from tests.support.hand_in import (
    get_link,
    get_round_link,
    hand_in,
    open_link,
    play_handed_out_fixture,
    press_control,
)

DRAW = "tournament=league&rounds=2&entrants=Ann,Bo,Cy,Di&dice=real&first=0&"


def play_match(page, seed):
    """Answer about a third of the questions wrongly at first. Return each pupil's (right, asked) counts."""
    rng, tallies = random.Random(seed), {}
    while not page.match.is_over:
        dice_count = get_dice_count(page.match.history.position.due)
        page.enter_digits("".join(rng.choices("123456", k=dice_count)))
        while page.match.quiz_state:
            answer = int(page.match.questions[page.match.quiz_state.question_index].answer)
            (question_text,) = get_texts_by_test_id(page, "question")
            name = next(name for (name,) in page.match.history.setup.sides if f"{name}:" in question_text)
            is_right = rng.random() > 1 / 3
            if not is_right:
                assert get_texts_by_test_id(page.submit_answer(answer + 1), "hint")
            page.submit_answer(answer)
            right_count, asked_count = tallies.get(name, (0, 0))
            tallies[name] = right_count + is_right, asked_count + 1
    return tallies


def read_report(page, test_id):
    texts = get_texts_by_test_id(press_control(page, "open-report"), test_id)
    page.dispatch(close_dialog())
    return texts


@pytest.mark.parametrize("level", ["1", "add", "score"])
@pytest.mark.parametrize("setup", ["start=60", "start=40&double_out=1", "game=archery&ends=2&wind=1"])
def test_collected_results_give_the_same_report_as_matches_played_on_the_device(setup, level):
    fragment = f"{DRAW}{setup}&work_it_out={level}"
    teacher, single_device = (FakePage(fragment=fragment, seed=7) for _ in range(2))
    round_link, tallies = get_round_link(teacher), {}
    for index, fixture in enumerate(get_open_fixtures(single_device)[:2]):
        tablet = press_control(open_link(round_link), "choose-fixture", index)
        tallies |= play_match(tablet, index)
        result_link = get_link(tablet, "result-link")
        for storage, expected_text in [
            (teacher.storage, "Recorded"),
            (teacher.storage, "Already handed in"),
            (None, "This tournament is not on this device"),
        ]:
            (outcome,) = get_texts_by_test_id(open_link(result_link, storage), "collect-outcome")
            assert outcome.startswith(expected_text)
        play_match(single_device.dispatch(play_fixture(single_device.model.dialog.name, fixture.key)), index)
        single_device.dispatch(return_to_tournament())
    teacher = teacher.reload()
    assert read_report(teacher, "report-right") == [
        "{} of {}".format(*tallies[name]) for name in sorted(tallies)
    ]
    assert read_report(teacher, "report-row") == read_report(single_device, "report-row")


def test_picks_finish_a_league_whose_first_result_came_by_link():
    teacher = FakePage(fragment=f"{DRAW}start=20&work_it_out=1", seed=7)
    tablet = press_control(open_link(get_round_link(teacher)), "choose-fixture")
    play_match(tablet, 0)
    teacher = open_link(get_link(tablet, "result-link"), teacher.storage)
    assert len(get_texts_by_test_id(teacher, "fixture")) == 1
    while get_texts_by_test_id(teacher, "fixture"):
        press_control(teacher, "pick")
    assert get_texts_by_test_id(teacher, "champion")[0] in ("Ann", "Bo", "Cy", "Di")


def test_the_last_collected_result_shows_the_champion_and_offers_the_report():
    teacher = FakePage(fragment="tournament=knockout&entrants=Ann,Bo&start=20")
    tablet = play_handed_out_fixture(get_round_link(teacher))
    hand_in(press_control(teacher, "collect"), tablet)
    history = tablet.match.history
    assert get_texts_by_test_id(teacher, "champion") == list(history.setup.sides[history.position.winner])
    assert len(read_report(teacher, "report-row")) == 2
    assert isinstance(
        teacher.model.dialog, TournamentDialog
    )  # closing the report does not restart the camera
