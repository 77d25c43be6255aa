import pytest

from game.classroom.register import Register, merge_registers
from game.screens.classroom.class_list import edit_class_list
from game.screens.classroom.documents import get_register
from game.screens.classroom.fixture_matches import play_fixture
from game.screens.classroom.levels import set_class_level, set_pupil_level
from game.screens.classroom.plan import make_draw, set_team_size
from game.screens.classroom.renaming import edit_pupil_name, open_pupil_rename, rename_pupil
from game.screens.classroom.state import open_class
from game.screens.classroom.tournament_view import render_printed_tournament
from tests.support.classroom import get_open_fixtures, get_screen_text, get_texts_by_test_id, open_class_page
from tests.support.fake_page import FakePage


def get_levels(page):
    return get_register(page.model).levels


def test_each_team_members_level_reaches_the_match():
    page = open_class_page("Ann\nBo\nCy\nDi").dispatch(
        set_class_level().with_value("score"),
        set_pupil_level("Bo").with_value("add"),
        set_pupil_level("Di").with_value("0"),
        set_team_size().with_value("2"),
        make_draw(),
    )
    match = page.dispatch(play_fixture(page.model.dialog.name, get_open_fixtures(page)[0].key)).match
    levels = {
        name: match.mode.get_level(side, member)
        for side, names in enumerate(match.history.setup.sides)
        for member, name in enumerate(names)
    }
    assert levels == {"Ann": "score", "Bo": "add", "Cy": "score", "Di": False}


def test_a_level_follows_a_rename_and_a_respelling():
    page = open_class_page("Ann\nBo\nCy").dispatch(set_pupil_level("Bo").with_value("add"))
    page.dispatch(open_pupil_rename("Bo", None), edit_pupil_name().with_value("Rob"), rename_pupil())
    assert get_levels(page) == {"Rob": "add"}
    for text in ("Ro", "", "R", "Robin"):
        page.dispatch(edit_class_list().with_value(f"Ann\n{text}\nCy"))
    assert get_levels(page.reload()) == {"Robin": "add"}


def test_levels_set_in_two_tabs_are_both_kept():
    first = open_class_page("Ann\nBo\nCy").dispatch(set_class_level().with_value("1"))
    second = FakePage(storage=first.storage).dispatch(open_class())
    first.dispatch(set_pupil_level("Ann").with_value("0"))
    second.dispatch(set_pupil_level("Bo").with_value("add"))
    assert get_levels(first.reload()) == {"Ann": False, "Bo": "add", "Cy": True}


def test_a_restore_adds_only_missing_levels():
    ours = Register(("Ann", "Bo"), (), {"Ann": "add"})
    theirs = Register(("Ann", "Bo", "Cy"), (), {"Ann": True, "Bo": True, "Cy": "score"})
    assert merge_registers(None, ours, theirs).levels == {"Ann": "add", "Bo": True, "Cy": "score"}


def test_one_pupils_sums_change_the_estimate():
    page = open_class_page("Ann\nBo")
    without_sums = get_texts_by_test_id(page, "timetable")
    assert (
        get_texts_by_test_id(page.dispatch(set_pupil_level("Bo").with_value("1")), "timetable")
        != without_sums
    )


@pytest.mark.parametrize(
    ("class_level", "pupil_level", "has_sums"), [("0", "add", True), ("add", "0", False)]
)
def test_the_summary_follows_the_pupils_levels(class_level, pupil_level, has_sums):
    page = open_class_page("Ann\nBo").dispatch(set_class_level().with_value(class_level))
    page.dispatch(set_pupil_level("Ann").with_value(pupil_level), set_pupil_level("Bo").with_value("0"))
    assert ("· Do the sums" in get_screen_text(page)) == has_sums
    model = page.dispatch(make_draw()).model
    assert ("· Do the sums" in render_printed_tournament(model, model.dialog)) == has_sums
