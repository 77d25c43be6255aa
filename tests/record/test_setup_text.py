import pytest
from hypothesis import given

from game.record.setup_text import format_setup_attributes, parse_setup_values
from game.rules.errors import InputError
from game.rules.setup import Setup, make_setup
from tests.record.urls import build_setup_query, parse_query
from tests.rules.matches import seeded, setups


@seeded
@given(setups())
def test_a_setup_round_trips_through_a_query_and_attributes_except_for_first(setup):
    expected = setup._replace(first=0)
    assert make_setup(parse_query(build_setup_query(setup, include_names=True))) == expected
    assert make_setup(parse_setup_values(format_setup_attributes(setup, include_names=True))) == expected


def test_team_names_round_trip_through_a_query():
    setup = make_setup({"team_names": ["", "A+B, C"]})
    assert make_setup(parse_query(build_setup_query(setup, include_names=True))) == setup


def test_a_link_to_a_setup_keeps_the_teams_but_not_the_names():
    setup = make_setup(
        {
            "game": "archery",
            "wind": True,
            "first": 1,
            "sides": [["Ann", "Cy"], ["Bo"]],
            "team_names": ["Reds", ""],
        }
    )
    assert parse_query(build_setup_query(setup, include_names=False)) == {
        "game": "archery",
        "wind": True,
        "sides": [["Player 1", "Player 2"], ["Player 3"]],
    }
    assert build_setup_query(Setup(sides=(("Ann",), ("Bo",))), include_names=False) == "game=darts"


@pytest.mark.parametrize(
    ("query", "values"),
    [
        ("", {}),
        ("?utm_source=%ff&dice=real&fbclid", {}),
        ("?game=Darts&start=101&first=1", {"game": "darts", "start": 101, "first": 1}),
        ("double-out=TRUE&double_out=1", {"double_out": True}),
        ("head_start=100,+0&team_names=A\\,B,", {"head_start": [100, 0], "team_names": ["A,B", ""]}),
        ("chart=6-6:25,+2+-+1:60;", {"chart": {"6-6": 25, "1-2": 60}}),
        ("chart=&head_start=", {"chart": {}, "head_start": []}),
        ("wind=0&sets=false", {"wind": False, "sets": False}),
        ("sides=Ann%2BCy,+Mary+Jo", {"sides": [["Ann", "Cy"], ["Mary Jo"]]}),
        (r"sides=Patel\,+Ann,a\b", {"sides": [["Patel, Ann"], ["a\\b"]]}),
    ],
)
def test_a_query_gives_its_setup_values(query, values):
    assert parse_query(query) == values


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("double_out=maybe", "double_out must be 1 or true"),
        ("double_out", "double_out must be 1 or true"),
        ("start=101&start=301", "start is given twice"),
        ("start=1e2", "start must be a whole number"),
        pytest.param("start=" + "9" * 5000, "start must be a whole number", id="a huge number"),
        ("game=clock&wind=1", "wind is not an option of clock"),
        ("chart=6-6", "chart must give rows and scores, such as 6-6:25"),
        ("chart=1-2:5,2-1:6", "chart '1-2' is given twice"),
        ("chart=6-6:lots", "chart gives 6-6 a score of 'lots'"),
        ("head_start=100", "head_start must list one value for each side, such as 100,0"),
        ("head_start=-5,0", "head_start must be a whole number from 0 to 291"),
        ("sides=Ann,,Bo", "side 2 has an empty name"),
        ("sides=Zo%EB", "not valid Unicode"),
    ],
)
def test_a_bad_query_is_refused_by_key(query, message):
    with pytest.raises(InputError, match=message):
        make_setup(parse_query(query))
