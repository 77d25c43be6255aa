import csv
import io

from game.screens.classroom.deletion import confirm_class_deletion, open_class_deletion
from game.screens.classroom.documents import get_tournaments
from game.screens.classroom.fixture_matches import play_fixture, return_to_tournament
from game.screens.classroom.levels import set_class_level
from game.screens.classroom.plan import make_draw, set_draw_format
from game.screens.classroom.renaming import edit_pupil_name, open_pupil_rename, rename_pupil
from game.screens.classroom.report import open_report, reveal_report_rows, set_report_scope
from game.screens.classroom.report_csv import export_report
from game.screens.classroom.state import open_class, open_tournament
from game.screens.classroom.tournament import pick_winner, save_tournament
from game.screens.history.files import open_file
from game.screens.history.state import export_all_matches, open_history
from game.storage import saves
from tests.support.classroom import get_open_fixtures, get_screen_text, get_texts_by_test_id, open_class_page
from tests.support.fake_page import FakePage
from tests.support.markup import render_model

# From 83, each side scores 7, 7 and 7, and then the opener finishes 62 with a treble 4 and a bull.
ROLLS = ["34", "34", "34", "34", "34", "34", "22", "66"]
SLIPS = {(83, 7): 84, (76, 7): 71}  # the smaller digit taken from the larger


def open_lesson(names="Ann\nBo\nCy\nDi"):
    page = open_class_page(names, "start=83&dice=real")
    return page.dispatch(
        set_class_level().with_value("score"), set_draw_format().with_value("round"), make_draw()
    )


def play_pupils_fixture(page, pupil):
    """Only `pupil` makes slips. Return the opponent's name."""
    name = page.model.dialog.name
    for fixture in get_open_fixtures(page):
        names = [side[0] for side in page.dispatch(play_fixture(name, fixture.key)).match.history.setup.sides]
        if pupil in names:
            break
    for roll in ROLLS:
        page.enter_digits(roll)
        while page.match.quiz_state:
            question = page.match.questions[page.match.quiz_state.question_index]
            if names[page.match.history.last_throw.before.side] == pupil and question.operands in SLIPS:
                page.submit_answer(SLIPS[question.operands])
            page.submit_answer(question.answer)
    page.dispatch(return_to_tournament())
    return next(other for other in names if other != pupil)


def get_rows(page):
    return {row.split()[0]: row.replace("\xa0", " ") for row in get_texts_by_test_id(page, "report-row")}


def show_report(page):
    return page.dispatch(open_report(page.model.dialog.name))


def test_the_report_has_the_teaching_point_the_usual_slip_and_who_is_missing():
    page = open_lesson()
    opponent = play_pupils_fixture(page, "Bo")
    (other,) = get_open_fixtures(page)
    rows = get_rows(show_report(page.dispatch(pick_winner(other.key, other.sides[0]))))
    assert get_texts_by_test_id(page, "teach-next") == [
        "Teach next: Taking away across a ten 1 pupil often missed it."
    ]
    assert "0 of 2Takes the smaller digit from the larger" in rows["Bo"]
    assert "76 − 7 = 71" in rows["Bo"]
    assert "2 of 2" in rows[opponent]
    assert {name for name, row in rows.items() if "Not handed in" not in row} == {"Bo", opponent}
    assert "Handed in: 2 of 4" in get_screen_text(page)


def test_lessons_add_up_across_a_rename_without_replaying_a_match(monkeypatch):
    page = open_lesson()
    play_pupils_fixture(page, "Bo")
    page.dispatch(
        open_class(), open_pupil_rename("Bo", None), edit_pupil_name().with_value("Rob"), rename_pupil()
    )
    play_pupils_fixture(page.dispatch(make_draw()), "Rob")
    monkeypatch.setattr(saves, "deserialize_save", None)
    assert "0 of 4" in get_rows(show_report(page))["Rob"]
    assert "0 of 2" in get_rows(page.dispatch(set_report_scope("lesson")))["Rob"]


def test_rows_are_concealed_at_every_opening_and_a_reload_closes_the_report():
    page = open_lesson()
    name = page.model.dialog.name
    assert "concealed" in render_model(show_report(page).model)
    assert "concealed" not in render_model(page.dispatch(reveal_report_rows()).model)
    assert get_rows(page.reload()) == {}
    assert "concealed" in render_model(show_report(page.dispatch(open_tournament(name))).model)


def test_the_csv_keeps_names_as_text_and_counts_as_numbers():
    page = open_lesson("Ann\nBo").dispatch(open_class(), open_pupil_rename("Ann", None))
    page.dispatch(edit_pupil_name().with_value("=Ann"), rename_pupil(), make_draw())
    play_pupils_fixture(page, "Bo")
    (download,) = show_report(page).dispatch(export_report(";")).model.effects
    rows = {row["Pupil"]: row for row in csv.DictReader(io.StringIO(download.text[1:]), delimiter=";")}
    assert rows.keys() == {"'=Ann", "Bo"}
    assert [rows["Bo"][f"Taking away across a ten: {count}"] for count in ("right", "asked")] == ["0", "2"]


def test_a_backup_restores_the_report_and_forgetting_the_class_erases_it():
    page = open_lesson()
    name = page.model.dialog.name
    play_pupils_fixture(page, "Bo")
    rows = get_rows(show_report(page))
    (backup,) = page.dispatch(open_history(), export_all_matches()).model.effects
    restored = FakePage().dispatch(open_file(backup.text.encode()), open_tournament(name))
    assert get_rows(show_report(restored)) == rows
    page.dispatch(open_class(), open_class_deletion(None), confirm_class_deletion())
    assert not any(text in str(page.storage) for text in ("Bo", "smaller from larger"))


def test_a_match_counts_once_if_its_tournament_has_a_copy():
    page = open_lesson()
    play_pupils_fixture(page, "Bo")
    (download,) = page.dispatch(save_tournament()).model.effects
    (other,) = get_open_fixtures(page)
    page.dispatch(pick_winner(other.key, other.sides[0]), open_file(download.text.encode()))
    assert len(get_tournaments(page.model)) == 2
    assert "0 of 2" in get_rows(show_report(page))["Bo"]


def test_an_empty_report_asks_for_a_level_only_if_none_is_set():
    assert get_texts_by_test_id(show_report(open_lesson()), "teach-next") == ["No sums yet. "]
    assert "Choose a level" in get_screen_text(show_report(open_class_page("Ann\nBo").dispatch(make_draw())))
