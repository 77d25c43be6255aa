import json
from typing import Annotated, NamedTuple

import pytest

from game.app.loading import reopen_match
from game.record.stored_keys import StoredKey
from game.screens.history.files import open_file
from game.screens.history.state import export_all_matches
from game.screens.play.throwing import enter_total
from game.screens.play.undo import redo_match_step, undo_match_step
from game.storage.repository import SAVE_PREFIX
from game.storage.saves import extract_summary
from game.storage.serialization import from_json, to_json
from game.storage.sharing import serialize_match_file
from tests.support.fake_page import create_real_dice_page

type Scores = tuple[int, ...]


class Renamed(NamedTuple):
    new_name: Annotated[Scores, StoredKey("old_name")] = ()


class Undeclared(NamedTuple):
    count: int = 0


def test_a_field_is_stored_under_its_key_and_not_its_name():
    assert to_json(Renamed((1, 2))) == {"old_name": [1, 2]}
    assert from_json(Renamed, {"old_name": [1, 2], "new_name": [3]}) == Renamed((1, 2))


def test_a_field_without_a_key_cannot_be_stored():
    with pytest.raises(NotImplementedError, match=r"Undeclared\.count has no StoredKey"):
        to_json(Undeclared())


def test_a_save_whose_only_total_is_undone_has_the_format_of_totals():
    page = create_real_dice_page().enter_digits("34")
    fingerprint = extract_summary(page.storage[SAVE_PREFIX + page.match.id]).fingerprint
    text = page.dispatch(enter_total(9), undo_match_step()).storage[SAVE_PREFIX + page.match.id]
    assert (json.loads(text)["format"], extract_summary(text).fingerprint) == (2, fingerprint)
    assert json.loads(serialize_match_file(page.match))["format"] == 1
    backup = page.dispatch(export_all_matches()).model.effects[0].text.encode()
    restored = create_real_dice_page().dispatch(open_file(backup), reopen_match(page.match.id))
    for reopened in (page.reload(), restored):
        assert reopened.dispatch(redo_match_step()).scores == (285, 301)
