import json

import pytest

from game.app.messages import close_dialog
from game.screens.classroom.class_list import (
    confirm_class_names,
    edit_class_list,
    restore_class_list,
    select_name_row,
    set_pupil_presence,
    swap_name_columns,
)
from game.screens.classroom.documents import get_plan, get_register, get_tournaments
from game.screens.classroom.fixture_matches import play_fixture
from game.screens.classroom.plan import (
    lengthen_planned_matches,
    make_draw,
    set_draw_format,
    set_team_count,
    set_team_size,
)
from game.screens.classroom.renaming import edit_pupil_name, open_pupil_rename, remove_pupil, rename_pupil
from game.screens.classroom.state import open_class, open_tournament
from game.storage.migrations import convert_legacy_draw, convert_legacy_plan, convert_legacy_register
from sitebuild.steps import ROOT
from tests.support.classroom import (
    get_open_fixtures,
    get_open_tournament,
    get_screen_text,
    get_texts_by_test_id,
    open_class_page,
    open_drawn_tournament,
)
from tests.support.fake_page import FakePage, FakeStorage

PERSONAL_DATA = (
    "Name\tDOB\tParent email\tNotes\nAnn Lee\t01/02/2015\tlee@example.org\tAsthma\nBo Diaz\t03/04/2015\t\t"
)
FIRST_RELEASE = json.loads((ROOT / "tests/data/first-release-class.json").read_text())
SEVEN_NAMES = "Ann\nBo\nCy\nDi\nEd\nFlo\nGus"


def dump_storage(page):
    return str([page.storage, page.storage.local_storage])


def get_only_tournament(page):
    (tournament,) = get_tournaments(page.model).values()
    return tournament


def test_a_plain_list_is_stored_without_confirmation():
    page = open_class_page("Ann, Bo, Cy and Di").reload().dispatch(open_class())
    assert (get_texts_by_test_id(page, "pupil"), get_texts_by_test_id(page, "class-question")) == (
        ["Ann", "Bo", "Cy", "Di"],
        [],
    )


def test_a_table_is_stored_only_after_confirmation_and_only_its_names():
    page = open_class_page(PERSONAL_DATA)
    assert get_texts_by_test_id(page, "class-question")
    assert "Ann" not in dump_storage(page)
    page.dispatch(confirm_class_names())
    assert (get_texts_by_test_id(page, "pupil"), get_texts_by_test_id(page, "class-question")) == (
        ["Ann Lee", "Bo Diaz"],
        [],
    )
    assert "Ann Lee" in dump_storage(page)
    assert not any(secret in dump_storage(page) + get_screen_text(page) for secret in ("2015", "@", "Asthma"))


def test_an_unconfirmed_paste_survives_closing_but_not_a_reload():
    page = open_class_page(PERSONAL_DATA).dispatch(close_dialog(), open_class())
    assert get_texts_by_test_id(page, "class-question")
    assert "Ann" not in get_screen_text(page.reload().dispatch(open_class()))


def test_the_teacher_can_override_the_inferred_selection():
    page = open_class_page("Sukunimi\tEtunimi\nLee\tAnn\nDiaz\tBo")
    page.dispatch(select_name_row(0).with_value(False), swap_name_columns(), confirm_class_names())
    assert get_register(page.model).names == ("Ann Lee", "Bo Diaz")


def test_a_confirmed_list_is_not_asked_about_again_at_each_keystroke():
    page = open_class_page("Lee, Ann\nDiaz, Bo").dispatch(
        confirm_class_names(), edit_class_list().with_value("Lee, Anne\nDiaz, Bo")
    )
    assert get_register(page.model).names == ("Lee, Anne", "Diaz, Bo")
    assert get_texts_by_test_id(
        page.dispatch(edit_class_list().with_value("Lee, Anne\nDiaz, Bo\nWu, Cy\t01/02/2015")),
        "class-question",
    )


def test_a_list_that_is_refused_leaves_the_class_as_it_was():
    page = open_class_page("Ann\nBo").dispatch(edit_class_list().with_value("Ann\nBo\n" + "Cy\n" * 320))
    assert ("at most 320 names" in get_screen_text(page), get_texts_by_test_id(page, "pupil")) == (
        True,
        ["Ann", "Bo"],
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Maria Eduarda dos Santos Albuquerque de Oliveira", "Maria Eduarda dos Santos Oliveira"),
        ("n" * 41, "n" * 40),
    ],
)
@pytest.mark.parametrize("template", ["{}\nAnn Lee\nBo Fox", "No.;Name\n1;{}\n2;Ann Lee\n3;Bo Fox"])
def test_a_long_name_is_shortened_once_the_teacher_agrees(name, expected, template):
    page = open_class_page(template.format(name))
    assert f"{name} is too long, so it will be shortened to {expected}." in get_screen_text(page)
    assert get_register(page.model).names == ()
    assert get_register(page.dispatch(confirm_class_names()).model).names == (expected, "Ann Lee", "Bo Fox")


def test_a_name_can_change_its_case_but_not_become_a_variant_of_another():
    page = open_drawn_tournament("bo\nRen\u00e9").dispatch(open_class(), open_pupil_rename("bo", None))
    assert (
        "already on the list"
        in page.dispatch(edit_pupil_name().with_value("RENE\u0301"), rename_pupil()).model.transient_error
    )
    page.dispatch(edit_pupil_name().with_value("Bo"), rename_pupil())
    assert get_only_tournament(page).names == get_texts_by_test_id(page, "pupil") == ["Bo", "Ren\u00e9"]


def test_a_name_retyped_in_the_box_stays_in_the_draw_and_absent():
    page = open_drawn_tournament("Ann\nBo\nCy").dispatch(
        open_class(), set_pupil_presence("Bo").with_value(False)
    )
    before = get_only_tournament(page)
    for text in ("B", "", "B", "Bo", "Bob", "Bobby"):
        page.dispatch(edit_class_list().with_value(f"Ann\n{text}\nCy"))
    assert get_only_tournament(page) == before.rename_players({"Bo": "Bobby"})
    assert get_register(page.model).present == ["Ann", "Cy"]


def test_another_class_pasted_over_the_list_keeps_the_draw_and_can_be_reverted():
    page = open_drawn_tournament("Ann\nBo\nCy").dispatch(
        open_class(), set_pupil_presence("Bo").with_value(False)
    )
    before = get_only_tournament(page), get_register(page.model)
    page.dispatch(edit_class_list().with_value("Di\nEd\nFlo"), restore_class_list())
    assert (get_only_tournament(page), get_register(page.model)) == before


def test_one_name_is_edited_or_removed_without_losing_the_draw():
    page = open_drawn_tournament(SEVEN_NAMES).dispatch(
        open_class(), open_pupil_rename("Bo", None), edit_pupil_name().with_value("Cy"), rename_pupil()
    )
    assert "already on the list" in page.model.transient_error
    page.dispatch(
        edit_pupil_name().with_value(" Rob  Day"),
        rename_pupil(),
        open_pupil_rename("Cy", None),
        remove_pupil(),
    )
    assert get_texts_by_test_id(page, "pupil") == ["Ann", "Rob Day", "Di", "Ed", "Flo", "Gus"]
    assert get_only_tournament(page).names == ["Ann", "Rob Day", "Cy", "Di", "Ed", "Flo", "Gus"]
    assert "Cy" in get_texts_by_test_id(page.dispatch(restore_class_list()), "pupil")


def test_a_choice_in_an_older_tab_leaves_the_list_alone():
    older = FakePage().dispatch(open_class())
    FakePage(storage=older.storage).dispatch(open_class(), edit_class_list().with_value(SEVEN_NAMES))
    older.dispatch(set_team_size().with_value("2"))
    assert len(get_register(older.reload().model).names) == 7


def test_the_absent_are_not_drawn_and_are_marked_in_an_older_draw():
    page = open_class_page(SEVEN_NAMES).dispatch(
        set_pupil_presence("Di").with_value(False), set_team_size().with_value("3"), make_draw()
    )
    name, (fixture,) = page.model.dialog.name, get_open_fixtures(page)
    assert "Di" not in get_open_tournament(page).names
    page.dispatch(open_class(), set_pupil_presence("Ed").with_value(False), open_tournament(name))
    assert "Ed Away" in get_screen_text(page)
    sides = page.dispatch(play_fixture(name, fixture.key)).match.history.setup.sides
    assert sorted(sum(sides, ())) == ["Ann", "Bo", "Cy", "Flo", "Gus"]


def test_only_a_fixture_of_three_disables_sets():
    page = open_drawn_tournament(SEVEN_NAMES, "round", "game=archery&sets=1")
    name, fixtures = page.model.dialog.name, get_open_fixtures(page)
    setups = [
        page.dispatch(play_fixture(name, fixture.key)).match.history.setup for fixture in reversed(fixtures)
    ]
    assert [(len(setup.sides), setup.sets) for setup in setups] == [(3, False), (2, True), (2, True)]
    page.dispatch(play_fixture(name, fixtures[-1].key), open_class(), make_draw())
    assert get_open_tournament(page).rules.setup.sets


def test_a_game_in_the_url_replaces_the_last_draws():
    page = FakePage(
        "view=class&game=clock", storage=open_drawn_tournament(SEVEN_NAMES, query="game=archery").storage
    )
    assert get_open_tournament(page.dispatch(make_draw())).rules.setup.game == "clock"


def test_the_rounds_and_rolls_are_displayed_before_the_draw():
    page = open_class_page("\n".join(f"Pupil {number}" for number in range(28)), "game=archery&ends=3")
    page.dispatch(set_draw_format().with_value("knockout"))
    # 18 arrows, and two more for each round of a shoot-off.
    assert "28 players · 5 rounds · About 18 rolls a match" in get_screen_text(page)


def test_a_match_too_short_for_everyone_to_shoot_is_offered_more_ends():
    page = open_class_page("\n".join(f"Pupil {number}" for number in range(28)), "game=archery&ends=3")
    page.dispatch(set_draw_format().with_value("match"), set_team_count().with_value("2"))
    assert "too short for everyone" in get_screen_text(page)
    assert "too short" not in get_screen_text(page.dispatch(lengthen_planned_matches()))
    assert get_open_tournament(page.dispatch(make_draw())).rules.setup.ends == 5


def test_the_first_releases_class_and_draw_migrate_as_names_only():
    page = FakePage(storage=FakeStorage(local=dict(FIRST_RELEASE))).reload().dispatch(open_class())
    assert get_texts_by_test_id(page, "pupil") == [
        "Ann Lee",
        "Bo Diaz",
        "Cy Day",
        "Di Fox",
        "Ed Roy",
        "Zoë Wu",
    ]
    assert (get_register(page.model).absent, get_plan(page.model).format) == (("Di Fox",), "round")
    assert not any(secret in dump_storage(page) for secret in ("2015", "@", "Asthma"))
    page.dispatch(open_tournament(*get_tournaments(page.model)))
    old_matches = json.loads(json.loads(*FIRST_RELEASE.values()))[3]
    assert get_texts_by_test_id(page, "pick") == [name for sides in old_matches for (name,) in sides]
    assert ["Play again" in card for card in get_texts_by_test_id(page, "fixture")] == [False, True]


@pytest.mark.parametrize("setting", ["", "7", "{}", "[1,2,3,4,5,6]", '["",[],"size x",[[[1]]],[9],true]'])
def test_a_damaged_setting_of_the_first_release_is_no_class(setting):
    assert (convert_legacy_register(setting), convert_legacy_plan(setting), convert_legacy_draw(setting)) == (
        None,
        None,
        None,
    )


@pytest.mark.parametrize("first", [0, 1])
def test_an_opener_and_a_head_start_in_the_url_apply_to_every_match(first):
    page = open_class_page("Ann\nBo\nCy\nDi\nEd\nFlo", f"view=class&first={first}&head_start=20,0")
    assert "No coin toss" in get_screen_text(page)
    name = page.dispatch(make_draw()).model.dialog.name
    for fixture in get_open_fixtures(page):
        match = page.dispatch(play_fixture(name, fixture.key)).match
        setup = match.history.setup
        assert (setup.first, setup.head_start, match.toss_winner) == (first, (20, 0), None)


def test_entrants_in_the_url_are_refused_without_a_tournament():
    assert "knockout" in FakePage("view=class&entrants=Ann,Bo").model.persistent_error
