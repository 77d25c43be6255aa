import json

import pytest

from game.record.format import replay_record
from game.rules.dice import get_dice_count
from sitebuild.steps import ROOT

DATA_DIRECTORY = ROOT / "tests/data"
CASES = [
    case
    for name in ("cases", "house-cases")
    for case in json.loads((DATA_DIRECTORY / f"{name}.json").read_bytes())
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_record_replays_to_the_expected_position(case):
    position, expected = replay_record(case["record"]).position, case["expect"]
    assert list(position.scores) == expected["scores"]
    assert list(position.match_points) == expected["match_points"]
    assert position.winner == expected["winner"]
    if position.winner is None:
        assert (position.side, get_dice_count(position.due)) == (expected["to_throw"], expected["dice"])
