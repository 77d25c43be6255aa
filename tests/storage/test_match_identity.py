"""A match is listed and counted once, whichever of its versions arrive, and in whatever order."""

import json
import random

import pytest

from game.app.loading import accept_offer, decline_offer, reopen_match
from game.app.messages import close_dialog
from game.app.series import count_series_wins
from game.screens.history.files import open_file
from game.screens.history.state import export_all_matches
from game.screens.match.correction import apply_correction, open_correction
from game.screens.play.opener import start_rematch
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.setup.lineup import set_player_name
from game.screens.setup.players import open_players
from game.storage.repository import SAVE_PREFIX
from game.storage.sharing import build_match_fragment, serialize_match_file
from tests.support.fake_page import FakePage, FakeStorage, create_real_dice_page
from tests.support.storage import get_listed_scores, get_player_records, start_another_match


def export_backup(page):
    data = page.dispatch(export_all_matches()).model.effects[0].text.encode()
    return lambda storage: FakePage("", storage).dispatch(open_file(data))


def export_file(page):
    data = serialize_match_file(page.match).encode()
    return lambda storage: FakePage("", storage).dispatch(open_file(data))


def export_link(page):
    fragment = build_match_fragment(page.match)
    return lambda storage: FakePage("", storage, fragment=fragment)


def correct_first_roll(page):
    return page.dispatch(open_correction(0)).enter_digits("21").dispatch(apply_correction())


def rename_player(page, name="Mia"):
    return page.dispatch(open_players(), set_player_name(0, 0).with_value(name), close_dialog())


def replace_last_rolls(page):
    return page.dispatch(undo_match_step(), undo_match_step()).enter_digits("21 66")


def correct_and_undo(page):
    return correct_first_roll(page).dispatch(undo_match_step())


def get_stored_history(storage, match_id):
    return FakePage("", storage).dispatch(reopen_match(match_id)).match.history


every_export = pytest.mark.parametrize("export", [export_backup, export_file, export_link])
every_change = pytest.mark.parametrize(
    "change", [correct_first_roll, rename_player, replace_last_rolls, correct_and_undo]
)


@every_export
@every_change
def test_an_earlier_version_is_not_counted_again_and_replaces_nothing(export, change):
    page = create_real_dice_page("start=56").enter_digits("12 12 66")
    open_earlier = export(page)
    expected = change(page).match
    opened = open_earlier(page.storage).dispatch(decline_offer())
    assert count_series_wins(opened.model) == (1, 0)
    assert get_listed_scores(opened.dispatch(start_another_match())) == [(0, 56)]
    assert get_stored_history(page.storage, expected.id) == expected.history


@every_export
@every_change
@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2, 1)])
def test_another_device_ends_with_the_newest_version(export, change, order):
    page, storage = create_real_dice_page("start=56").enter_digits("12 12"), FakeStorage()
    versions = [export(page), export(page.enter_digits("66")), export(change(page))]
    for index in order:
        versions[index](storage).dispatch(start_another_match())
    assert get_listed_scores(FakePage("", storage)) == [(0, 56)]
    assert get_stored_history(storage, page.match.id) == page.match.history


@every_export
def test_divergent_rolls_are_kept_as_one_copy_that_later_versions_update(export):
    page = create_real_dice_page().enter_digits("12")
    other = export_link(page)(FakeStorage())
    page.enter_digits("34")
    for digits in ("66", "66", ""):
        export(other.enter_digits(digits))(page.storage)
    assert get_listed_scores(page) == [(198, 301), (291, 301)]


@every_export
def test_a_rename_merges_with_rolls_made_elsewhere(export):
    page = create_real_dice_page().enter_digits("12")
    other = export_link(page)(FakeStorage()).enter_digits("34")
    export(other)(rename_player(page).storage)
    assert (page.receive_broadcast().rolls, page.match.history.setup.sides[0]) == ("12 34", ("Mia",))
    assert len(get_listed_scores(page)) == 1


def test_a_stale_tab_keeps_another_tabs_rename():
    first = create_real_dice_page().enter_digits("12")
    second = create_real_dice_page(storage=first.storage)
    rename_player(first)
    assert (second.enter_digits("34").rolls, second.match.history.setup.sides[0]) == ("12 34", ("Mia",))
    assert len(get_listed_scores(second)) == 1


def test_a_replayed_journal_does_not_copy_a_match_that_was_corrected_since():
    page = create_real_dice_page()
    page.defers_transactions = True
    journal = dict(page.enter_digits("12 34").local_storage)
    page.flush_transactions().defers_transactions = False
    correct_first_roll(page).local_storage.update(journal)
    assert (page.reload().rolls, len(get_listed_scores(page))) == ("21 34", 1)


def test_a_correction_stored_without_a_lineage_supersedes_the_backup_before_it():
    page = create_real_dice_page().enter_digits("12 34")
    restore, key = export_backup(page), SAVE_PREFIX + page.match.id
    save = json.loads(correct_first_roll(page).storage[key])
    del save["match"]["lineage"]
    page.storage[key] = json.dumps(save)
    assert get_listed_scores(restore(page.storage)) == [page.scores]


def test_a_restore_does_not_redo_a_win_that_was_undone():
    page = create_real_dice_page("start=50").enter_digits("66")
    restore = export_backup(page)
    assert get_player_records(restore(page.dispatch(undo_match_step()).storage)) == {}


def test_an_earlier_file_is_a_preview_until_it_gets_a_roll_of_its_own():
    page = create_real_dice_page().enter_digits("12 34")
    open_earlier = export_file(page)
    page.enter_digits("56")
    assert open_earlier(page.storage).dispatch(accept_offer()).match == page.match
    preview = open_earlier(page.storage).dispatch(undo_match_step(), redo_match_step())
    assert (preview.rolls, len(get_listed_scores(preview))) == ("12 34", 1)
    assert len(get_listed_scores(export_link(preview)(page.storage))) == 1
    assert (len(get_listed_scores(preview.enter_digits("11"))), page.reload().rolls) == (2, "12 34 56")


@pytest.mark.parametrize(
    ("old", "new"), [('"Ann"', '"Zoe"'), ('"start": 101', '"start": 501'), ("[1, 2]", "[1, 3]")]
)
def test_a_file_that_was_edited_opens_as_written_beside_the_original(old, new):
    page = create_real_dice_page("start=101").enter_digits("12")
    original = page.match
    page.dispatch(open_file(serialize_match_file(original).replace(old, new).encode()))
    assert (new in serialize_match_file(page.match), len(get_listed_scores(page))) == (True, 2)
    assert get_stored_history(page.storage, original.id) == original.history


def test_a_finished_match_from_a_link_is_in_the_series_the_list_and_the_backup():
    page = export_link(create_real_dice_page("start=50").enter_digits("66"))(FakeStorage())
    assert (count_series_wins(page.model), get_listed_scores(page)) == ((1, 0), [(0, 50)])
    assert get_listed_scores(export_backup(page)(FakeStorage())) == [(0, 50)]
    assert count_series_wins(page.dispatch(start_rematch()).reload().model) == (1, 0)


@pytest.mark.parametrize("seed", range(10))
def test_any_sequence_of_exports_merges_into_the_last(seed):
    rng, page, storage = (
        random.Random(seed),
        create_real_dice_page("start=1001").enter_digits("12 34"),
        FakeStorage(),
    )
    changes = [
        lambda: page.enter_digits(str(rng.choice([11, 23, 45, 66]))),
        lambda: page.dispatch(undo_match_step()).enter_digits(str(rng.choice([14, 25, 36]))),
        lambda: correct_first_roll(page),
        lambda: rename_player(page, f"Name {rng.randrange(100)}"),
    ]
    versions = []
    for _ in range(12):
        rng.choice(changes)()
        versions.append(rng.choice([export_backup, export_file])(page))
    for open_version in rng.sample(versions, len(versions)):
        open_version(storage)
        open_version(page.storage)
    for device in (storage, page.storage):
        assert get_listed_scores(FakePage("", device)) == [page.scores]
        assert get_stored_history(device, page.match.id).setup == page.match.history.setup
