"""Pages in states that take many events to reach. The exploration and the random walk start from them."""

from functools import cache

from game.screens.classroom.code_reading import read_scanned_text
from game.screens.classroom.codes import encode_result, split_result
from game.screens.classroom.fixture_matches import play_fixture
from game.screens.classroom.hand_out import show_result_code
from game.screens.classroom.report import open_report
from game.screens.classroom.scanner import set_camera_state
from game.screens.classroom.state import open_tournament
from game.screens.classroom.tournament import repeat_draw
from game.screens.history.state import open_history, select_history_tab
from game.screens.match.paste import open_paste_dialog, set_paste_notation, set_paste_text
from game.screens.play.opener import start_rematch
from game.screens.play.throwing import enter_total
from game.screens.share.manual_copy import open_manual_copy
from game.screens.sums.practice import start_practice
from game.screens.sums.state import choose_answer
from tests.rules.matches import play_random_match
from tests.support.classroom import get_open_fixtures, get_open_tournament, open_class_page
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.hand_in import get_round_link, hand_in, open_link, play_handed_out_fixture, press_control
from tests.support.markup import Controls, render_model


def create_rematch_page():
    page = create_real_dice_page("start=50&double_out=1", seed=1).enter_digits("12 12 12 66")
    return page.dispatch(start_rematch()).enter_digits("34").dispatch(enter_total(3))


def create_archery_lesson_page():
    page = create_real_dice_page("game=archery&ends=1&work_it_out=1", seed=2)
    page.enter_digits("34 34 66").submit_answer(20).submit_answer(20)
    return page.enter_digits("12 12 12").submit_answer(3).submit_answer(3)


def create_question_page(setup, digits, *entries):
    page = create_real_dice_page(setup, seed=6).enter_digits(digits)
    for entry in entries:
        page.submit_answer(entry)
    return page


def create_practice_result_page():
    """Return the result of a practice round in which the first question was missed."""
    page = create_real_dice_page(seed=7).dispatch(start_practice("adding", "Ann"), choose_answer("1"))
    return page.dispatch(*(choose_answer(question.answer) for question in page.model.dialog.questions))


def create_points_sheet_page(text):
    edits = set_paste_notation().with_value("points"), set_paste_text().with_value(text)
    return create_real_dice_page(seed=8).dispatch(open_paste_dialog(), *edits)


def create_tournament_page(result_count=0, setup="tournament=knockout&start=20"):
    page = FakePage(fragment=f"{setup}&entrants=Ann,Bo,Cy", seed=3)
    for _ in range(result_count):
        press_control(page, "pick")
    return page


def create_dependent_result_page():
    page = create_tournament_page()
    first, other = Controls(render_model(page.model)).by_test_id["pick"]
    return press_control(page.dispatch(first), "pick").dispatch(other)


def create_tablet_page():
    return play_handed_out_fixture(get_round_link(create_tournament_page()))


def create_sums_tablet_page():
    """Return a tablet whose finished match has a bare total and a missed question."""
    teacher = create_tournament_page(setup="tournament=knockout&start=57&dice=real&work_it_out=score")
    page = press_control(open_link(get_round_link(teacher), seed=1), "choose-fixture")
    page.dispatch(enter_total(7)).submit_answer(51).submit_answer(50)
    return page.enter_digits("66").submit_answer(0)


def create_collect_page(is_contradicted=False):
    teacher, tablet = create_tournament_page(), create_tablet_page()
    if is_contradicted:
        press_control(teacher, "pick", 1 - tablet.match.history.position.winner)
    return hand_in(press_control(teacher, "collect"), tablet)


def create_long_tournament_page():
    return create_tournament_page(setup="tournament=knockout&game=clock&best_of=7")


def create_long_result_page():
    """Return a tablet whose result needs several codes."""
    page = press_control(open_link(get_round_link(create_long_tournament_page()), seed=1), "choose-fixture")
    history = play_random_match(page.match.history.setup, seed=1, max_rolls=5000)
    page.session.model = page.model._replace(match=page.match._replace(history=history))
    return page


@cache
def build_result_part_links():
    codes = split_result(encode_result(create_long_result_page().match))
    assert len(codes) > 1
    return [f"#handin={code}" for code in codes]


def create_partial_result_page():
    teacher = press_control(create_long_tournament_page(), "collect")
    return teacher.dispatch(read_scanned_text(build_result_part_links()[0]))


def create_report_page():
    """Return the report of two lessons, the later of which has a match with repeated slips."""
    page = FakePage(fragment="tournament=round&entrants=Ann,Bo&start=83&dice=real&work_it_out=score", seed=6)
    page.dispatch(repeat_draw(get_open_tournament(page).seed))
    name = page.model.dialog.name
    page.dispatch(play_fixture(name, get_open_fixtures(page)[0].key))
    for first_answer, answer in ((84, 76), (71, 69)):
        page.enter_digits("34").submit_answer(first_answer).submit_answer(answer)
    return page.dispatch(open_tournament(name), open_report(name))


PAGE_FACTORIES = {
    "rematch": create_rematch_page,
    "first screen": lambda: FakePage(seed=1),
    "archery means": create_archery_lesson_page,
    "question": lambda: create_question_page("work_it_out=1&head_start=50,0&double_in=1", "44"),
    "hint": lambda: create_question_page("work_it_out=score&start=83", "34", 84),
    "adding hint": lambda: create_question_page("work_it_out=add", "34", 6),
    "adding steps": lambda: create_question_page("work_it_out=add", "34", 6, 5, 1),
    "steps": lambda: create_question_page("work_it_out=score&start=50", "66", 1, 2),
    "missed step": lambda: create_question_page("work_it_out=score&start=83", "34", 84, 1, 1),
    "result with a miss": lambda: create_question_page("work_it_out=score&start=50", "66", 1, 0),
    "teams": lambda: FakePage("game=archery&sides=Ann%2BBo,Cy&first=0&dice=real", seed=1).enter_digits("34"),
    "computer": lambda: create_real_dice_page("computers=1", seed=1).enter_digits("34 34 34"),
    "players": lambda: create_rematch_page().dispatch(open_history(), select_history_tab("players")),
    "practice result": create_practice_result_page,
    "skills": lambda: create_practice_result_page().dispatch(open_history(), select_history_tab("sums")),
    "points sheet": lambda: create_points_sheet_page("7 24 9\n5 50 11"),
    "ambiguous points": lambda: create_points_sheet_page("7 5\n3 4\n6 6"),
    "manual copy": lambda: create_real_dice_page(seed=5).dispatch(open_manual_copy("https://example.org/")),
    "lesson plan": lambda: open_class_page("Ann\nBo\nCy", seed=1),
    "knockout": create_tournament_page,
    "champion": lambda: create_tournament_page(2),
    "league": lambda: create_tournament_page(1, "tournament=league&rounds=2&start=20"),
    "dependent result": create_dependent_result_page,
    "report": create_report_page,
    "handout link": lambda: open_link(get_round_link(create_tournament_page()), seed=1),
    "tablet result": create_sums_tablet_page,
    "result code": lambda: create_tablet_page().dispatch(show_result_code(0)),
    "long result": create_long_result_page,
    "long result codes": lambda: create_long_result_page().dispatch(show_result_code(0)),
    "collected result": lambda: create_collect_page().dispatch(set_camera_state("refused")),
    "contradicted result": lambda: create_collect_page(is_contradicted=True),
    "partial result": create_partial_result_page,
    "simple view": lambda: FakePage("embed=1&view=try&sides=Ann,Bo", seed=1).press_key(" "),
    "simple result": lambda: create_real_dice_page("embed=1&view=try&start=50", seed=1).enter_digits("66"),
}
