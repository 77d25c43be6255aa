from random import Random
from statistics import fmean

import pytest

from game.classroom.plan import Plan
from game.classroom.timetable import CHANGEOVER_MINUTES, Lesson, solve_timetable
from game.classroom.tournaments.tournament import Rules
from game.odds.length import solve_longest_match_turns, solve_match_turns
from game.odds.slices import run_to_completion
from game.record.history import History
from game.record.sheet import group_turns
from game.rules.dice import get_dice_count
from game.rules.setup import Setup, make_setup
from game.screens.classroom.plan import edit_lesson_minutes, fit_game_length, make_draw, open_fixture_rules
from game.screens.setup.rules_form import submit_rules
from game.storage.serialization import from_json
from tests.support.classroom import get_open_tournament, get_texts_by_test_id, open_class_page
from tests.support.markup import Controls, render_model

CLASS_OF_28 = "\n".join(f"Pupil {number}" for number in range(28))


def simulate_turn_count(setup, rng):
    history = History(setup)
    while history.position.winner is None:
        history = history.extended(
            [tuple(rng.randint(1, 6) for _ in range(get_dice_count(history.position.due)))]
        )
    return sum(not turn.is_shoot_off for turn in group_turns(history))


@pytest.mark.parametrize(
    "values",
    [{"start": 30}, {"start": 20, "best_of": 3, "head_start": [10, 0]}, {"game": "archery", "sets": True}],
)
def test_the_length_distribution_agrees_with_played_matches(values):
    setup, rng = make_setup(values), Random(1)
    counts = [simulate_turn_count(setup, rng) for _ in range(600)]
    assert sum(run_to_completion(solve_match_turns(setup))) == pytest.approx(1)
    for match_count in (1, 3):
        longest = fmean(max(rng.choices(counts, k=match_count)) for _ in range(5000))
        assert run_to_completion(solve_longest_match_turns(setup, match_count)) == pytest.approx(
            longest, rel=0.07
        )


@pytest.mark.parametrize(("game", "expected"), [("darts", 20), ("archery", 15)])
def test_one_pair_with_real_dice_plays_at_the_published_pace(game, expected):
    lesson = Lesson(60, 2, 1, False, is_length_fixed=True)
    timetable = run_to_completion(solve_timetable(Rules(Setup(game), real_dice=True), lesson))
    assert timetable.minutes == expected + CHANGEOVER_MINUTES


def test_sums_and_more_pairs_lengthen_a_round():
    lessons = [Lesson(5, 2, 1, False, True), Lesson(5, 28, 1, False, True), Lesson(5, 28, 1, True, True)]
    one_pair, whole_class, with_sums = (run_to_completion(solve_timetable(Rules(), each)) for each in lessons)
    assert one_pair.minutes < whole_class.minutes < with_sums.minutes


@pytest.mark.parametrize("game", ["darts", "archery"])
@pytest.mark.parametrize("minutes", [15, 40, 60, 120])
def test_the_default_draw_is_the_proposed_league_and_fits_the_minutes(game, minutes):
    page = open_class_page(CLASS_OF_28, f"game={game}").dispatch(
        edit_lesson_minutes().with_value(str(minutes))
    )
    _players, rounds, *_game, estimate = get_texts_by_test_id(page, "timetable")[0].split(" · ")
    tournament = get_open_tournament(page.dispatch(make_draw()))
    assert minutes / 2 <= int(estimate.split()[1]) <= minutes
    assert (tournament.format, list(map(len, tournament.draw))) == ("league", [14] * int(rounds.split()[0]))


@pytest.mark.parametrize("text", ["", "4", "241", "1.5", "an hour"])
def test_invalid_minutes_prevent_the_draw(text):
    page = open_class_page(CLASS_OF_28).dispatch(edit_lesson_minutes().with_value(text), make_draw())
    assert "from 5 to 240" in page.model.transient_error


def test_a_length_in_the_url_is_kept_until_the_teacher_asks_to_fit_it():
    page = open_class_page(CLASS_OF_28, "view=class&start=501")
    assert "501" in get_texts_by_test_id(page, "timetable")[0]
    assert get_open_tournament(page.dispatch(fit_game_length(), make_draw())).rules.setup.start == 101


def test_a_stored_league_keeps_its_own_round_count():
    assert not from_json(Plan, {"format": "league", "league_rounds": 5}).is_timed_league


@pytest.mark.parametrize(("typed_start", "expected"), [("101", 501), ("201", 201)])
def test_only_an_edited_length_survives_a_change_of_minutes(typed_start, expected):
    page = open_class_page(CLASS_OF_28).dispatch(open_fixture_rules())
    fields = Controls(render_model(page.model)).fields
    start_edit = next(edit for edit, _attributes in fields if "start" in edit.event.arguments)
    page.dispatch(start_edit.with_value(typed_start), submit_rules(), edit_lesson_minutes().with_value("120"))
    assert get_open_tournament(page.dispatch(make_draw())).rules.setup.start == expected
