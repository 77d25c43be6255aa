import json

from game.app.loading import accept_offer
from game.match.state import Mode
from game.record.format import read_record, write_record
from game.record.link import decode_link_record, encode_link_fragment
from game.screens.history.files import open_file
from game.screens.history.state import ALL_MATCHES, export_all_matches
from game.screens.play.opener import start_rematch
from game.storage.documents import serialize_document_file
from game.storage.sharing import build_match_fragment, serialize_match_file
from tests.rules.matches import build_match
from tests.support.fake_page import FakePage, FakeStorage, create_real_dice_page
from tests.support.storage import (
    DATA_DIRECTORY,
    SAMPLE_DOCUMENT_TYPE,
    SampleDocument,
    delete_stored_match,
    dump_storage,
    get_listed_scores,
    get_player_records,
    set_sample_document,
    start_another_match,
)


def create_open_event(text):
    return open_file(text.encode())


def export_backup(page):
    return page.dispatch(export_all_matches()).model.effects[0].text


def test_files_and_links_carry_the_dice_and_the_computer_and_are_still_format_1():
    match = create_real_dice_page("computers=1").enter_digits("12").match
    assert FakePage().dispatch(create_open_event(serialize_match_file(match))).match.mode == Mode(True, (1,))
    assert FakePage(fragment=build_match_fragment(match)).match.mode == Mode(True, (1,))
    assert read_record(serialize_match_file(match)) == match.history
    assert decode_link_record(build_match_fragment(match).removeprefix("match="))["format"] == 1


def test_a_format_1_file_and_link_open():
    record, link = (
        (DATA_DIRECTORY / name).read_text("utf-8") for name in ("format-1.json", "format-1-link.txt")
    )
    assert create_real_dice_page().dispatch(create_open_event(record)).match.history == read_record(record)
    assert FakePage(fragment=link.strip()[1:] + ").").match.history == read_record(record)


def test_a_linked_match_is_saved_without_replacing_the_current_one():
    storage = create_real_dice_page().enter_digits("12").storage
    shared = FakePage("", storage, fragment=encode_link_fragment(build_match("66 66")))
    assert (shared.rolls, FakePage("", storage).rolls) == ("66 66", "12")
    assert get_listed_scores(shared.dispatch(start_another_match())) == [(201, 301), (298, 301)]


def test_a_file_opens_beside_the_match_in_play_and_a_bad_one_changes_nothing():
    page = (
        create_real_dice_page()
        .enter_digits("12")
        .dispatch(create_open_event('{"format": 1, "setup": {}, "rolls": [[7, 1]]}'))
    )
    assert ("oll 1" in page.model.transient_error, page.rolls) == (True, "12")
    assert get_listed_scores(page.dispatch(create_open_event(write_record(build_match("66"))))) == [
        (251, 301),
        (298, 301),
    ]


def test_a_file_of_rolls_as_text_is_previewed():
    assert FakePage().dispatch(open_file("34 66".encode("utf-16"))).model.dialog.text == "34 66"


def test_one_match_counts_once_however_often_its_file_or_link_is_opened():
    page = create_real_dice_page("start=50").enter_digits("66")
    file, link = serialize_match_file(page.match), build_match_fragment(page.match)
    for storage in (page.storage, FakeStorage()):
        for _ in range(2):
            FakePage("", storage, fragment=link).dispatch(
                start_another_match(), create_open_event(file), start_another_match()
            )
        assert (
            get_listed_scores(FakePage("", storage)),
            get_player_records(FakePage("", storage))["Ann"].won,
        ) == ([(0, 50)], 1)


def test_a_file_of_a_continued_match_opens_as_saved_and_offers_the_continuation():
    file = create_open_event(write_record(build_match("12")))
    page = create_real_dice_page().dispatch(file).enter_digits("34").dispatch(file)
    assert (page.rolls, len(get_listed_scores(page))) == ("12", 1)
    assert (page.dispatch(accept_offer()).rolls, len(get_listed_scores(page))) == ("12 34", 1)


def test_a_backup_restores_everything_and_restoring_again_adds_nothing():
    page = create_real_dice_page("start=50").dispatch(set_sample_document("a", SampleDocument("kept")))
    for _ in range(45):
        page.enter_digits("66").dispatch(start_rematch())
    backup = create_open_event(export_backup(page.enter_digits("12")))
    other_device = FakePage().dispatch(backup)
    assert other_device.model.notice == "Added: Matches (46) and Settings."
    assert (other_device.list_past_matches(), other_device.model.documents) == (
        page.list_past_matches(),
        page.model.documents,
    )
    assert other_device.dispatch(backup).model.notice == "Already here, and kept: Matches (46) and Settings."
    assert (other_device.list_past_matches(), other_device.model.documents) == (
        page.list_past_matches(),
        page.model.documents,
    )


def test_a_backup_replaces_no_later_work_and_brings_a_match_up_to_date():
    page = (
        create_real_dice_page().enter_digits("12").dispatch(set_sample_document("a", SampleDocument("old")))
    )
    open_old_backup = create_open_event(export_backup(page))
    other_device = FakePage().dispatch(open_old_backup)
    page.enter_digits("34").dispatch(
        set_sample_document("a", SampleDocument("new")), open_old_backup, open_old_backup
    )
    assert (page.rolls, get_listed_scores(page)) == ("12 34", [(291, 301)])
    assert [document.title for document in page.model.documents.get_all(SAMPLE_DOCUMENT_TYPE).values()] == [
        "new",
        "old",
    ]
    assert get_listed_scores(other_device.dispatch(create_open_event(export_backup(page)))) == [(291, 301)]


def test_a_backup_does_not_duplicate_a_match_imported_from_a_file():
    page = create_real_dice_page("start=50").enter_digits("66")
    other_device = FakePage().dispatch(
        create_open_event(serialize_match_file(page.match)), create_open_event(export_backup(page))
    )
    assert get_player_records(other_device)["Ann"].played == 1


def test_a_backup_opens_after_an_editor_has_saved_it():
    text = "\ufeff" + export_backup(create_real_dice_page().enter_digits("12")).replace("\n", "\r\n")
    assert get_listed_scores(FakePage().dispatch(create_open_event(text))) == [(298, 301)]


def test_restoring_into_full_storage_reports_the_failure():
    page = FakePage()
    page.storage.full = True
    assert (
        "refused the change"
        in page.dispatch(
            create_open_event(export_backup(create_real_dice_page().enter_digits("12")))
        ).model.transient_error
    )


def test_deleting_everything_leaves_no_name():
    page = (
        FakePage("sides=Secret,Bo&dice=real&start=50")
        .enter_digits("66")
        .dispatch(start_rematch())
        .enter_digits("12")
    )
    delete_stored_match(page, ALL_MATCHES)
    assert (get_listed_scores(page), get_player_records(page), page.model.saved.recent_names) == (
        [],
        {},
        (),
    )
    assert "Secret" not in dump_storage(page.storage)


def test_a_document_round_trips_through_a_file():
    text = serialize_document_file(SAMPLE_DOCUMENT_TYPE, "a", SampleDocument("sent", {1: "x"}))
    page = FakePage().dispatch(create_open_event(text), create_open_event(text))
    assert page.reload().model.documents.get_all(SAMPLE_DOCUMENT_TYPE) == {
        "a": SampleDocument("sent", {1: "x"})
    }
    damaged = json.dumps(json.loads(text) | {"value": {"title": 5}})
    assert "damaged" in page.dispatch(create_open_event(damaged)).model.transient_error
