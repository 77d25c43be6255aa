"""A seeded random walk over the controls: nothing raises, and the state equals a replay of its record."""

import random

import pytest

from game.app.forecast import Forecast
from game.odds.live import win_chances
from game.record.format import read_record, write_record
from game.record.sheet import group_turns
from game.screens.classroom.code_reading import read_scanned_text
from game.screens.classroom.scanner import ScannerDialog
from game.screens.match.sheet import RecentRowCache, build_sheet_rows
from game.screens.play import speech
from game.screens.play.throwing import throw_for_computer
from game.screens.sums.state import PracticeDialog, choose_answer
from game.view.components.graph import render_chance_graph
from tests.support.fake_page import FakePage
from tests.support.markup import Controls, render_model
from tests.support.sample_pages import PAGE_FACTORIES, build_result_part_links

RELOAD_INTERVAL = 47
MARKUP = "<x-evil onclick='\">"
TEXTS = [
    *("", "12", "20", "3", "-1", "0.5", "9" * 30, "{0}"),
    *("34 66 25", "12 13 14 15 5 4", "Ann,Bo\n34,12\n66,44", "7 24 9"),
    *("Ann\nBo\nCy\nDi\nEd", "Name\tClass\nAnn\t5B\nBo\t5B", MARKUP, f"{MARKUP}\nשרה\n🎯"),
]
STARTS = [
    "start=30&best_of=3&double_out=1",
    "game=clock&sides=A,B,C&head_start=8,9,10",
    "game=archery&sets=1&wind=1&bonus=1&computers=1&head_start=2,0",
    "game=archery&ends=1&sides=A%2BB,C,D&work_it_out=1&chart=2:10",
    "start=20&work_it_out=1&dice=real",
    "start=61&double_in=1&chart=6-6:25,1-2:60,1-3:0&head_start=20,0&dice=real",
    "start=83&work_it_out=add,score&dice=real",
    "tournament=league&rounds=2&entrants=Ann,Bo,Cy&start=10",
    "tournament=knockout&entrants=Ann,Bo,Cy,Di,Ed&game=archery&ends=1",
]


def choose_event(markup, rng):
    controls = Controls(markup)
    events = list(controls.buttons)
    for edit, attributes in controls.fields:
        values_by_type = {"checkbox": [False, True], "radio": [attributes.get("value")], "range": ["0", "3"]}
        events.append(
            edit.with_value(
                rng.choice(attributes.get("options") or values_by_type.get(attributes.get("type"), TEXTS))
            )
        )
    # Choose the event name first, so that a grid of sixty buttons is no likelier than a single button.
    name = rng.choice(sorted({event.name for event in events}))
    return rng.choice([event for event in events if event.name == name])


def send_random_event(page, forecast, rng):
    model, match = page.model, page.match
    questions, quiz_state = (
        (model.dialog.questions, model.dialog.quiz_state)
        if isinstance(model.dialog, PracticeDialog)
        else (match.questions, None if model.dialog else match.quiz_state)
    )
    if quiz_state and rng.random() < 0.6:
        # Random digits are almost never right, so they would not get past a question or a step.
        question = questions[quiz_state.question_index]
        answer = (quiz_state.get_step(question) or question).answer
        page.dispatch(choose_answer(rng.choice([str(answer), str(answer), "1"])))
    elif isinstance(model.dialog, ScannerDialog) and rng.random() < 0.6:
        page.dispatch(read_scanned_text(rng.choice([*build_result_part_links(), MARKUP])))
    elif model.dialog or rng.random() < 0.25:
        page.dispatch(choose_event(render_model(model, forecast), rng))
    elif match.is_computer_turn:
        page.dispatch(throw_for_computer())
    else:
        key = rng.choice([" ", " ", "t", *map(str, [rng.randint(1, 6), rng.randint(0, 9)])])
        page.press_key(key if model.preferences.letter_keys else key.replace("t", " "))


def check_match(match, forecast, row_cache):
    history = match.history
    assert read_record(write_record(history)).position == history.position
    forecast.set_history(history)
    while not forecast.is_complete:
        forecast.run_slice()
    assert forecast.current_chances == pytest.approx(win_chances(history.position))
    cached_rows = row_cache.update_rows(match.visible_history)
    first_index = cached_rows[0].first_roll_index if cached_rows else 0
    assert cached_rows == build_sheet_rows(history.setup, group_turns(match.visible_history, first_index))
    Controls(render_chance_graph(history, forecast))


def run_random_walk(page, seed, step_count):
    """Return the number of rolls made."""
    rng, forecast, row_cache = random.Random(seed), Forecast(), RecentRowCache()
    checked_match, roll_count = None, 0
    for step in range(1, step_count + 1):
        model = page.model
        roll_count += model.change_type == "roll"
        if model.match is not checked_match:
            check_match(checked_match := model.match, forecast, row_cache)
        speech.format_announcement(model, forecast.current_chances), speech.format_caller_speech(model)
        send_random_event(page, forecast, rng)
        # The simple view never resumes a finished match.
        if step % RELOAD_INTERVAL == 0 and not (model.url_overrides.is_simple_view and page.match.is_over):
            before, page = page.match, page.reload(seed=f"{seed} {step}")
            assert (page.match.history, page.match.answers) == (before.history, before.answers)
    return roll_count


@pytest.mark.parametrize(("seed", "fragment"), list(enumerate(STARTS)))
def test_a_long_walk_from_a_url(seed, fragment):
    assert run_random_walk(FakePage(fragment=fragment, seed=seed), seed, 200) > 2


@pytest.mark.parametrize("name", PAGE_FACTORIES)
def test_a_short_walk_from_a_sample_page(name):
    run_random_walk(PAGE_FACTORIES[name](), name, RELOAD_INTERVAL)
