import json

import pytest

from game.app.loading import reopen_match
from game.match.state import Answer
from game.record.decoding import MAX_BYTES
from game.screens.history.files import open_file
from game.screens.history.state import export_all_matches
from game.screens.match.correction import apply_correction, open_correction
from game.screens.play.opener import start_rematch
from game.screens.play.undo import redo_match_step, undo_match_step
from game.storage import backup, repository
from game.storage.documents import serialize_entry
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.storage import (
    SAMPLE_DOCUMENT_TYPE,
    SampleDocument,
    get_listed_scores,
    set_sample_document,
    start_another_match,
)

ROLL_COUNT, CORRECTION_COUNT = 450, 30


def create_backup(page):
    return page.dispatch(export_all_matches()).model.effects[0].text.encode()


def play_matches(count):
    page = create_real_dice_page("start=50")
    for _ in range(count):
        page.enter_digits("66").dispatch(start_rematch())
    return page


def restore(data):
    page = FakePage().dispatch(open_file(data))
    return page.model.persistent_error or page.model.notice, len(get_listed_scores(page))


def test_the_report_says_what_was_added_updated_and_kept():
    page = play_matches(2).enter_digits("12")
    other = FakePage().dispatch(open_file(create_backup(page)))
    assert other.model.notice == "Added: Matches (3)."
    page.enter_digits("66").dispatch(
        start_another_match(), set_sample_document("a", SampleDocument("new"))
    ).enter_digits("12")
    assert other.dispatch(open_file(create_backup(page))).model.notice == (
        "Added: Matches (1) and Settings. Updated: Matches (1). Already here, and kept: Matches (2)."
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line.replace(b"Bo", b"B\xf6"),
        lambda line: line.replace(b"[6,6]", b"[6,7]"),
        lambda line: line[:100],
        lambda _line: b"[]",
        lambda _line: serialize_entry("match", "a", None).encode(),
        lambda _line: serialize_entry("sample", "a", {"title": 5}).encode(),
    ],
)
def test_a_damaged_entry_is_reported_and_blocks_no_other(damage):
    lines = create_backup(play_matches(3)).split(b"\n")
    lines[2] = damage(lines[2])
    assert restore(b"\n".join(lines)) == (
        "Lines that cannot be read, and were skipped: 3. Added: Matches (2).",
        2,
    )


def test_an_entry_from_a_newer_version_is_reported_as_such():
    data = create_backup(play_matches(2)).replace(b'1,"kind":"match"', b'2,"kind":"match"', 1)
    report, match_count = restore(data)
    assert ("skipped: 2. This needs a newer version" in report, match_count) == (True, 1)


def test_a_file_cut_anywhere_says_so_and_restores_its_complete_entries():
    data = create_backup(play_matches(2))
    line_ends = [index for index, byte in enumerate(data) if byte == ord("\n")]
    for length in (*range(40, len(data) - 1, 97), line_ends[1], line_ends[1] + 1):
        report, match_count = restore(data[:length])
        assert (report.startswith("The file is cut short."), "skipped" in report) == (True, False)
        assert match_count == (length >= line_ends[1])
    assert restore(data.rstrip()) == ("Added: Matches (2).", 2)


def test_progress_shows_before_any_entry_is_parsed():
    page = FakePage()
    page.defers_transactions = True
    page.dispatch(open_file(create_backup(play_matches(1)) + b"not JSON\n" * 99))
    assert (page.model.notice, page.model.persistent_error) == ("Restoring: 0 of 100", "")
    assert "skipped: 3, 4, 5, 6, 7… (99)." in page.flush_transactions().model.persistent_error


def test_a_restore_replaces_the_report_of_the_previous_one():
    backup = create_backup(play_matches(1))
    page = FakePage().dispatch(*[open_file(backup + b"not JSON\n")] * 3)
    assert (page.model.notice, "skipped: 3." in page.model.persistent_error) == ("", True)
    page.dispatch(open_file(backup))
    assert (page.model.notice, page.model.persistent_error) == ("Already here, and kept: Matches (1).", "")


def test_a_restore_leaves_an_edited_copy_of_a_document():
    page = FakePage().dispatch(set_sample_document("a", SampleDocument("old")))
    event = open_file(create_backup(page))
    copy_name = list(
        page.dispatch(set_sample_document("a", SampleDocument("new")), event).model.documents.get_all(
            SAMPLE_DOCUMENT_TYPE
        )
    )[1]
    page.dispatch(set_sample_document(copy_name, SampleDocument("edited")), event)
    assert page.model.documents.get_all(SAMPLE_DOCUMENT_TYPE) == {
        "a": SampleDocument("new"),
        copy_name: SampleDocument("edited"),
    }


def test_a_backup_that_would_be_too_large_to_restore_is_split(monkeypatch):
    monkeypatch.setattr(backup, "MAX_BACKUP_BYTES", 3000)
    files = [effect.text.encode() for effect in play_matches(5).dispatch(export_all_matches()).model.effects]
    page = FakePage().dispatch(*map(open_file, files))
    assert (max(map(len, files)) <= 3000, len(files) > 1) == (True, True)
    assert (len(get_listed_scores(page)), page.model.persistent_error) == (5, "")


def play_long_match():
    page = FakePage("sides=A,B,C,D,E,F,G,H&first=0&dice=real&start=1001").enter_digits("12" * ROLL_COUNT)
    answers = tuple(Answer(roll, question, True) for roll in range(ROLL_COUNT) for question in range(2))
    page.session.model = page.model._replace(match=page.match._replace(answers=answers))
    return page


def correct_rolls(page, count):
    for index in range(count):
        page.dispatch(open_correction(index)).enter_digits("13").dispatch(apply_correction())
    return page


def test_a_correction_does_not_copy_the_answers():
    page = correct_rolls(play_long_match(), 1)
    key, answers = repository.SAVE_PREFIX + page.match.id, page.match.answers
    size = len(page.storage[key])
    correct_rolls(page, CORRECTION_COUNT).dispatch(*[undo_match_step()] * 10, *[redo_match_step()] * 5)
    assert len(page.storage[key]) - size < 300 * CORRECTION_COUNT
    assert page.reload().dispatch(*[undo_match_step()] * 10).match.answers == answers


@pytest.mark.parametrize("source", ["database", "backup"])
def test_an_oversized_save_from_release_1_1_opens(source):
    page = correct_rolls(play_long_match(), CORRECTION_COUNT)
    match, key = page.match, repository.SAVE_PREFIX + page.match.id
    save = json.loads(page.storage[key])
    del save["match"]["lineage"]
    save["match"]["corrections"] = [
        {"splice": correction["splice"], "answers": save["match"]["answers"]}
        for correction in save["match"]["corrections"]
    ]
    text = page.storage[key] = json.dumps(save)
    assert len(text) > MAX_BYTES
    if source == "database":
        page.storage.run_transaction(lambda transaction: repository.mark_unreadable(transaction, match.id))
        page = FakePage("", page.storage)
    else:
        lines = serialize_entry("backup", "", {"entries": 1}), serialize_entry("match", match.id, text)
        page = FakePage().dispatch(open_file("\n".join(lines).encode()))
    assert (page.list_past_matches().unreadable_ids, get_listed_scores(page)) == (
        (),
        [match.history.position.scores],
    )
    assert page.dispatch(reopen_match(match.id)).match.history == match.history
    assert page.dispatch(undo_match_step()).match.answers == match.answers
