"""Spellings of one name share a player's tally and a series."""

import json

from game.app.series import count_series_wins
from game.storage import repository
from tests.support.fake_page import FakePage
from tests.support.storage import delete_stored_match, get_player_records


def play_match(sides, storage=None):
    page = FakePage(f"game=archery&ends=1&dice=real&first=0&sides={sides}", storage)
    return page.enter_digits("34 34 34 11 11 11")


def count_played(page):
    return {name: record.played for name, record in get_player_records(page, "archery").items()}


def test_spellings_share_a_record_and_a_series():
    first = play_match("Ann Lee,Bo")
    second = play_match("ann  lee,bo", first.storage)
    assert (count_played(second), count_series_wins(second.model)) == ({"Ann Lee": 2, "Bo": 2}, (2, 0))
    assert count_played(delete_stored_match(second, first.match.id)) == {"ann  lee": 1, "bo": 1}


def test_tallies_by_exact_spelling_are_merged_at_start_up():
    storage = play_match("ann,Bo", play_match("Ann,Bo").storage).storage
    for key in [
        key for key in storage if key.startswith((repository.TALLY_PREFIX, repository.INDEX_VERSION_KEY))
    ]:
        del storage[key]
    for name, count in (("Ann", 1), ("ann", 1), ("Bo", 2)):
        storage[f"matches/tally/player/archery/{name}"] = json.dumps({"played": count})
    page = play_match("ANN,BO", storage)
    assert (count_played(page), count_series_wins(page.model)) == ({"ANN": 3, "Bo": 3}, (3, 0))
