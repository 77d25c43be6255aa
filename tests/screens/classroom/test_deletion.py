import pytest

from game.app.messages import close_dialog
from game.screens.classroom.class_list import edit_class_list
from game.screens.classroom.deletion import confirm_class_deletion, open_class_deletion
from game.screens.classroom.documents import get_tournaments
from game.screens.classroom.fixture_matches import play_fixture
from game.screens.classroom.plan import make_draw
from game.screens.classroom.renaming import edit_pupil_name, open_pupil_rename, rename_pupil
from game.screens.classroom.state import open_class
from game.screens.match.paste import open_paste_dialog, set_paste_text
from game.screens.play.first_screen import select_game_tab
from game.screens.setup.lineup import set_player_name
from game.screens.setup.new_match import open_setup, start_match
from game.screens.sums.practice import start_practice
from game.screens.sums.state import check_answer, type_answer_character
from game.storage import repository
from game.storage.document_types import PRACTICE_ROUNDS
from tests.support.classroom import get_open_fixtures, get_screen_text, open_class_page, open_drawn_tournament
from tests.support.fake_page import FakePage
from tests.support.storage import dump_storage, get_player_records

ARCHERY = "game=archery&ends=1&dice=real"
WINNING_ROLLS = "34 34 34 11 11 11"


def play_match(storage, sides, rolls=WINNING_ROLLS):
    return FakePage(f"{ARCHERY}&sides={sides}", storage=storage).enter_digits(rolls)


def play_first_fixture(page):
    return page.dispatch(play_fixture(page.model.dialog.name, get_open_fixtures(page)[0].key)).enter_digits(
        WINNING_ROLLS
    )


def delete_class(page):
    return page.dispatch(open_class(), open_class_deletion(None), confirm_class_deletion())


def get_listed_names(page):
    return sorted(sorted(sum(summary.setup.sides, ())) for _id, summary in page.list_past_matches().saves)


def test_no_trace_of_the_names_remains():
    page = play_first_fixture(open_drawn_tournament("Annika\nBoris\nCyrus", query=ARCHERY))
    play_match(page.storage, "ANNIKA,Xia")
    play_match(page.storage, "Boris,Cyrus", rolls="")
    play_match(page.storage, "Xia,Yan")
    page.dispatch(open_setup(), set_player_name(0, 0).with_value("Cyrus"), start_match()).enter_digits("34")
    page.dispatch(open_setup(), set_player_name(1, 0).with_value("Boris"), close_dialog())
    page.dispatch(open_class(), open_class_deletion(None))
    assert "It also erases 3 past matches that they played in." in get_screen_text(page)
    page.dispatch(confirm_class_deletion())
    remaining_text = (dump_storage(page.storage) + repr(page.model)).lower()
    assert [name for name in ("annika", "boris", "cyrus") if name in remaining_text] == []
    assert get_listed_names(page) == [["Xia", "Yan"]]
    assert {name: record.played for name, record in get_player_records(page, "archery").items()} == {
        "Xia": 1,
        "Yan": 1,
    }


@pytest.mark.parametrize(("text", "is_kept"), [("BO: 34 25", False), ("Bonnie: 34 25", True)])
def test_a_typed_sheet_is_erased_if_it_names_a_pupil(text, is_kept):
    page = open_class_page("Ann\nBo").dispatch(
        open_paste_dialog(), set_paste_text().with_value(text), close_dialog()
    )
    assert (text in dump_storage(delete_class(page).storage)) == is_kept


def test_only_the_pupils_practice_rounds_are_erased():
    page = open_class_page("Annika\nBoris")
    for name in ("ANNIKA", "Xia"):
        page.dispatch(start_practice("trebles", name), type_answer_character("1"), check_answer())
    rounds = delete_class(page).reload().model.documents.get_all(PRACTICE_ROUNDS)
    assert [dated.result.name for dated in rounds.values()] == ["Xia"]
    assert "annika" not in dump_storage(page.storage).lower()


def test_the_other_game_tabs_keep_no_names():
    page = open_class_page("Annika\nBoris").dispatch(
        open_setup(), set_player_name(0, 0).with_value("Annika"), start_match(), select_game_tab("archery")
    )
    assert "Annika" not in repr(delete_class(page).model)


def test_cancelling_erases_nothing():
    page = open_class_page("Ann\nBo")
    play_match(page.storage, "Ann,Bo")
    before = dump_storage(page.storage)
    assert "1 past match that" in get_screen_text(page.dispatch(open_class_deletion(None)))
    assert dump_storage(page.dispatch(close_dialog()).storage) == before


def test_another_class_keeps_its_tournament_and_the_matches_of_a_pupil_with_the_same_name():
    page = play_first_fixture(open_drawn_tournament("Ann\nXia", query=ARCHERY))
    page.dispatch(open_class(), edit_class_list().with_value("Di\nEd\nAnn\nFlo"), make_draw())
    delete_class(play_first_fixture(page))
    assert [tournament.names for tournament in get_tournaments(page.model).values()] == [["Ann", "Xia"]]
    assert get_listed_names(page) == [["Ann", "Xia"]]


def test_a_fixture_played_under_earlier_spellings_is_erased():
    page = play_first_fixture(open_drawn_tournament("Ann\nBo", query=ARCHERY))
    for old, new in (("Ann", "Anne"), ("Bo", "Bob")):
        page.dispatch(
            open_class(), open_pupil_rename(old, None), edit_pupil_name().with_value(new), rename_pupil()
        )
    assert get_listed_names(delete_class(page)) == []


def test_a_placeholder_name_is_not_a_pupil():
    page = open_class_page("Player 1\nPlayer 2")
    FakePage(ARCHERY, storage=page.storage).enter_digits(WINNING_ROLLS)
    assert get_listed_names(delete_class(page)) == [["Player 1", "Player 2"]]


def test_an_unreadable_match_is_erased_if_it_holds_a_name():
    page = open_class_page("Zoë\nBo")
    match_id = play_match(page.storage, "Zoë,Xia").match.id
    truncated = page.storage[repository.SAVE_PREFIX + match_id][:-5]
    page.storage.run_transaction(lambda transaction: repository.store_match(transaction, match_id, truncated))
    assert "Xia" not in dump_storage(delete_class(page).storage)


@pytest.mark.parametrize(("name", "is_erased"), [("ann", True), ("Zoe", False)])
def test_the_confirmation_mentions_practice_rounds_only_if_it_erases_some(name, is_erased):
    page = open_class_page("Ann\nBo").dispatch(
        start_practice("adding", name), type_answer_character("1"), check_answer()
    )
    page.dispatch(open_class(), open_class_deletion(None))
    assert ("Their practice rounds are erased too." in get_screen_text(page)) == is_erased
    assert bool(page.dispatch(confirm_class_deletion()).model.documents.get_all(PRACTICE_ROUNDS)) != is_erased
