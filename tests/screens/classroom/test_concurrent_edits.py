"""An open form never writes an older value over another tab's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.classroom.register import MAX_NAMES, Register, merge_registers
from game.screens.classroom.class_list import (
    confirm_class_names,
    edit_class_list,
    restore_class_list,
    set_pupil_presence,
)
from game.screens.classroom.documents import get_plan, get_register, get_tournaments
from game.screens.classroom.plan import make_draw, open_fixture_rules, set_draw_format
from game.screens.classroom.renaming import edit_pupil_name, open_pupil_rename, rename_pupil
from game.screens.classroom.state import open_class, open_tournament
from game.screens.classroom.tournament import add_latecomer
from game.screens.history.files import open_file
from game.screens.history.state import export_all_matches
from game.screens.setup import lineup, rules_form
from game.screens.setup.options import select_game, set_option
from game.screens.setup.players import open_players
from tests.rules.matches import seeded
from tests.support.classroom import open_class_page, open_drawn_tournament
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model


def get_box_text(page):
    return render_model(page.model).split("</textarea>")[0].rpartition(">")[2].removeprefix("\n")


def append_text(page, text):
    for character in text:
        page.dispatch(edit_class_list().with_value(str(get_box_text(page)) + character))
    return page


def open_second_tab(page):
    return FakePage(storage=page.storage).dispatch(open_class())


def get_stored_register(page):
    return get_register(page.reload().model)


def test_the_box_shows_names_added_in_another_tab():
    first = open_class_page("Ann\nBo\nCy")
    append_text(open_second_tab(first), "\nDi\nEd")
    assert get_box_text(first.receive_broadcast()) == "Ann\nBo\nCy\nDi\nEd"
    append_text(first, "\nFlo")
    assert get_stored_register(first).names == ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


def test_a_tab_that_missed_the_change_keeps_it_too():
    first = open_class_page("Ann\nBo\nCy")
    open_second_tab(first).dispatch(
        edit_class_list().with_value("Ann\nCy\nDi\nEd"), set_pupil_presence("Di").with_value(False)
    )
    append_text(first, "\nFlo")
    assert get_stored_register(first) == Register(("Ann", "Cy", "Di", "Ed", "Flo"), ("Di",))


def test_an_unconfirmed_paste_keeps_names_added_in_another_tab():
    first = open_class_page("Ann\nBo").dispatch(edit_class_list().with_value("Name\nAnn\nBo\nCy"))
    append_text(open_second_tab(first), "\nDi")
    first.receive_broadcast().dispatch(confirm_class_names())
    assert get_box_text(first) == "Ann\nBo\nDi\nCy"


def test_restoring_the_earlier_list_keeps_names_added_in_another_tab():
    first = open_second_tab(open_class_page("Ann\nBo\nCy")).dispatch(edit_class_list().with_value("Ann\nBo"))
    append_text(open_second_tab(first), "\nDi")
    first.receive_broadcast().dispatch(restore_class_list())
    assert sorted(get_stored_register(first).names) == ["Ann", "Bo", "Cy", "Di"]


def test_typing_keeps_attendance_marked_in_another_tab():
    first = open_class_page("Ann\nBo").dispatch(
        set_pupil_presence("Ann").with_value(False), edit_class_list().with_value("Ann\nBo\n")
    )
    open_second_tab(first).dispatch(
        set_pupil_presence("Ann").with_value(True), set_pupil_presence("Bo").with_value(False)
    )
    append_text(first.receive_broadcast(), "Cy")
    assert get_stored_register(first) == Register(("Ann", "Bo", "Cy"), ("Bo",))


def test_renaming_a_pupil_removed_in_another_tab_is_refused():
    first = open_class_page("Ann\nBo").dispatch(
        open_pupil_rename("Bo", None), edit_pupil_name().with_value("Rob")
    )
    open_second_tab(first).dispatch(edit_class_list().with_value("Ann"))
    assert "no longer on the list" in first.receive_broadcast().dispatch(rename_pupil()).model.transient_error


def test_the_rules_form_keeps_options_chosen_in_another_tab():
    first = open_class_page("Ann\nBo").dispatch(
        open_fixture_rules(), rules_form.set_rules_dice().with_value("real")
    )
    open_second_tab(first).dispatch(
        open_fixture_rules(), set_option("start", 0).with_value("501"), rules_form.submit_rules()
    )
    rules = get_plan(first.receive_broadcast().dispatch(rules_form.submit_rules()).reload().model).rules
    assert (rules.setup.start, rules.real_dice) == (501, True)


def test_options_of_two_games_are_never_mixed_in_the_plan():
    first = open_class_page("Ann\nBo").dispatch(
        open_fixture_rules(), rules_form.submit_rules(), open_fixture_rules()
    )
    open_second_tab(first).dispatch(
        open_fixture_rules(), set_option("start", 0).with_value("501"), rules_form.submit_rules()
    )
    first.dispatch(select_game().with_value("archery"), rules_form.submit_rules())
    assert get_plan(first.reload().model).rules.setup.game == "archery"


def test_the_players_dialog_keeps_changes_made_in_another_tab():
    first = (
        create_real_dice_page()
        .enter_digits("34")
        .dispatch(open_players(), lineup.set_player_name(0, 0).with_value("Ann "))
    )
    first.reload().dispatch(
        open_players(),
        lineup.set_player_name(1, 0).with_value("Rob"),
        lineup.set_side_computer(1).with_value(True),
    )
    assert [entrant.players[0].name for entrant in first.receive_broadcast().model.dialog.entrants] == [
        "Ann ",
        "Rob",
    ]
    match = first.dispatch(lineup.set_player_name(0, 0).with_value("Ann Lee")).reload().match
    assert (match.history.setup.sides, match.mode.computers) == ((("Ann Lee",), ("Rob",)), (1,))


def test_a_backups_list_adds_only_the_missing_pupils():
    device, backup = Register(("Ann", "Bo")), Register(("Cy", "BO", "Di"), ("BO", "Di"))
    assert merge_registers(None, device, backup) == Register(("Ann", "Bo", "Cy", "Di"), ("Di",))


def test_restoring_a_backup_merges_its_class_list_and_says_so():
    backup = open_class_page("Cy\nBo").dispatch(export_all_matches()).model.effects[0].text.encode()
    page = open_class_page("Ann\nBo").dispatch(open_file(backup))
    assert get_stored_register(page).names == ("Ann", "Bo", "Cy")
    assert "Updated" in page.model.notice


def create_list_text(prefix, name_count):
    return "\n".join(f"{prefix} {number}" for number in range(name_count))


@pytest.mark.parametrize("initial_text", ["", "Pupil 0"])
def test_lists_that_together_exceed_the_limit_keep_every_name(initial_text):
    first = open_class_page(initial_text)
    texts = create_list_text("Pupil", 300), "Pupil 0\n" + create_list_text("Anna", 200)
    for page, text in zip((open_second_tab(first), first), texts, strict=True):
        page.dispatch(edit_class_list().with_value(text))
        if page.model.dialog.table:
            page.dispatch(confirm_class_names())
    assert set(get_stored_register(first).names) == set("\n".join(texts).splitlines())
    assert "at most 320 names" in render_model(first.model)
    first.dispatch(set_draw_format().with_value("round"), make_draw())
    assert "at most 320 names" in first.model.transient_error
    first.dispatch(edit_class_list().with_value(texts[0]))
    assert len(get_stored_register(first).names) == 300
    assert "at most 320 names" not in render_model(first.model)


def test_a_latecomer_is_refused_by_a_full_list():
    page = open_class_page(create_list_text("Pupil", MAX_NAMES))
    page.dispatch(set_pupil_presence("Pupil 0").with_value(False), set_draw_format().with_value("round"))
    assert "at most 320 names" in page.dispatch(make_draw(), add_latecomer("Ann")).model.transient_error
    assert page.dispatch(add_latecomer("Pupil 0")).model.notice == "Pupil 0 has joined."


def test_conflicting_versions_of_a_tournament_are_both_kept():
    first = open_drawn_tournament("Ann\nBo\nCy")
    FakePage(storage=first.storage).dispatch(open_tournament(first.model.dialog.name), add_latecomer("Di"))
    first.dispatch(add_latecomer("Ed"))
    tournaments = get_tournaments(first.reload().model).values()
    assert sorted(tournament.names[-1] for tournament in tournaments) == ["Di", "Ed"]


registers = st.lists(st.sampled_from("ABCDEF"), unique=True).map(lambda names: Register(tuple(names)))


@seeded
@given(registers, registers, registers)
def test_a_merge_applies_both_changes_and_is_idempotent(base, ours, theirs):
    merged = merge_registers(base, ours, theirs)
    base_names, our_names, their_names = (set(register.names) for register in (base, ours, theirs))
    assert sorted(merged.names) == sorted(
        (our_names & their_names) | ((our_names | their_names) - base_names)
    )
    assert sorted(merge_registers(base, ours, merged).names) == sorted(merged.names)
