import json

from game.screens.history.state import (
    ALL_MATCHES,
    confirm_match_deletion,
    open_history,
    request_match_deletion,
    select_history_tab,
)
from game.screens.play.opener import change_opener, start_rematch
from game.screens.play.result import render_result_card
from game.screens.sums.practice import open_practice, retry_misses, start_practice
from game.screens.sums.state import check_answer, type_answer_character
from game.storage import repository
from game.storage.document_types import PRACTICE_ROUNDS
from game.storage.serialization import dump_json
from game.sums.progress import has_improved
from game.sums.skills import Tally
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import Controls, render_model


def play_match(page, is_right):
    """Ann finishes from 80, crossing a ten four times. She misses each of those once, unless `is_right`."""
    for digits in ("34", "45", "45", "12", "12", "12", "25", "55", "33"):
        page.enter_digits(digits)
        if page.match.quiz_state:
            (question,) = page.match.questions
            if question.crosses_ten and not is_right:
                page.submit_answer(int(question.answer) + 10)
            page.submit_answer(question.answer)
    return page


def create_finished_page():
    page = create_real_dice_page("work_it_out=score,0&start=80")
    return play_match(page, is_right=False)


def render_sums_tab(page):
    return render_model(page.dispatch(open_history(), select_history_tab("sums")).model)


def answer_in_dialog(page, text):
    return page.dispatch(*map(type_answer_character, text), check_answer())


def test_the_result_card_counts_first_answers_and_offers_the_misses_without_recording_them():
    page = create_finished_page()
    card, answers = render_result_card(page.model, None), page.match.answers
    assert "Ann: 2 of 6 sums right first time" in card
    assert "Try the 4 misses again" in card
    questions = page.dispatch(retry_misses(0, 0)).model.dialog.questions
    assert [question.operands for question in questions] == [(80, 7), (73, 9), (64, 9), (55, 7)]
    for question in questions:
        answer_in_dialog(page, question.answer)
    assert "4 of 4 right first time" in render_model(page.model)
    assert (page.match.answers, page.model.documents.get_all(PRACTICE_ROUNDS)) == (answers, {})


def test_the_result_card_praises_a_skill_that_has_improved():
    page = create_finished_page()
    assert "Better than before" not in render_result_card(page.model, None)
    play_match(page.dispatch(start_rematch(), change_opener()), is_right=True)
    assert "Better than before: Taking away across a ten" in render_result_card(page.model, None)
    assert "Improving" in render_sums_tab(page)


def test_a_few_lucky_answers_are_not_an_improvement():
    assert not has_improved([Tally(0, 8), Tally(3, 3)])
    assert not has_improved([Tally(8, 10), Tally(9, 10)])
    assert not has_improved([Tally(10, 10)])


def test_practice_leads_with_the_weakest_skill_of_an_earlier_match():
    page = create_finished_page().dispatch(start_rematch()).reload().dispatch(open_practice())
    buttons = Controls(render_model(page.model)).buttons
    assert next(event for event in buttons if event.name == "start_practice").arguments == (
        "crossing a ten",
        "Ann",
    )


def test_a_practice_round_is_recorded_and_is_deleted_with_everything_else():
    page = answer_in_dialog(create_real_dice_page().dispatch(start_practice("trebles", "Bo")), "1").reload()
    assert "0 of 1" in render_sums_tab(page)
    page.dispatch(request_match_deletion(ALL_MATCHES), confirm_match_deletion(ALL_MATCHES))
    assert page.reload().model.documents.get_all(PRACTICE_ROUNDS) == {}


def test_a_match_stored_with_only_right_or_wrong_still_counts():
    page = create_finished_page()
    values, match_id = page.storage, page.match.id
    save = json.loads(values[repository.SAVE_PREFIX + match_id])
    del save["summary"]["sums"]
    values.pop(repository.INDEX_VERSION_KEY, None)
    for answer in save["match"]["answers"]:
        del answer["skill"], answer["entry"], answer["missed"]
        answer["question"] = 1
    values[repository.SAVE_PREFIX + match_id] = dump_json(save)
    values[repository.SUMMARY_PREFIX + match_id] = dump_json(save["summary"])
    sums_tab = render_sums_tab(FakePage("game=clock", page.storage))
    assert "Taking away across a ten" in sums_tab
    assert "0 of 4" in sums_tab


def test_spellings_of_one_name_share_their_skills():
    page = create_real_dice_page()
    for name in ("bo", "Bo "):
        answer_in_dialog(page.dispatch(start_practice("trebles", name)), "1")
    sums_tab = render_sums_tab(page)
    assert (sums_tab.count('class="skills"'), "0 of 2" in sums_tab) == (1, True)
