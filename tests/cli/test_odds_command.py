import json

import pytest

from game.cli.odds import print_odds
from game.odds.live import win_chances
from game.rules.match import create_opening_position
from game.rules.setup import Setup
from game.view.odds_tables import compute_section_parts, to_table

SETUPS = [
    Setup(best_of=3),
    Setup("clock"),
    Setup(double_in=True, head_start=(50, 0), chart=(("1-2", 60),)),
    Setup("archery", sets=True, head_start=(0, 3), chart=(("2", 10),)),
    Setup("archery", wind=True, bonus=True),
    Setup("archery", sets=True),
]


def capture_odds_output(capsys, setup, as_json):
    print_odds(setup, as_json)
    return capsys.readouterr().out


def test_json_holds_the_figures_as_plain_numbers(capsys):
    data = json.loads(capture_odds_output(capsys, Setup(), as_json=True))
    assert data["figures"]["bull"] == 1 / 36
    assert data["figures"]["median_turns"] == 14
    assert data["distributions"]["dart"]["50"] == 1 / 36
    assert data["tables"]["chart"][-1] == {
        "dice": "6-6",
        "lands_in": "Bull",
        "points": [50],
        "chance": 1 / 36,
    }


@pytest.mark.parametrize("setup", SETUPS)
def test_json_distributions_sum_to_one(capsys, setup):
    distributions = json.loads(capture_odds_output(capsys, setup, as_json=True))["distributions"].values()
    assert [sum(chances.values()) for chances in distributions] == pytest.approx(
        [1] * len(distributions), abs=1e-11
    )


@pytest.mark.parametrize("setup", SETUPS)
def test_text_holds_every_row_that_the_page_shows(capsys, setup):
    lines = [line.split() for line in capture_odds_output(capsys, setup, as_json=False).splitlines()]
    for table in map(to_table, compute_section_parts(setup).values()):
        for row in [[table.caption], table.headings, *table.cells]:
            assert " ".join(row).split() in lines


def test_json_reflects_a_custom_chart_and_head_starts(capsys):
    setup = Setup(head_start=(0, 100), chart=(("6-6", 25),))
    data = json.loads(capture_odds_output(capsys, setup, as_json=True))
    assert data["figures"]["mean_dart"] == (346 - 25) / 36
    assert [row["match"] for row in data["tables"]["head_starts"]] == pytest.approx(
        win_chances(create_opening_position(setup))
    )
