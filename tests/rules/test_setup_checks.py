import pytest
from hypothesis import given

from game.rules.errors import SetupError
from game.rules.setup import make_setup, serialize_setup
from tests.rules.matches import seeded, setups

THREE_SIDES = [["Ann"], ["Bo"], ["Cy"]]


@seeded
@given(setups())
def test_a_setup_round_trips_through_its_values(setup):
    assert make_setup(serialize_setup(setup)) == setup


def test_values_at_the_limits_are_accepted():
    setup = make_setup({"start": 1001, "best_of": 5, "first": 7, "sides": [["n" * 40] * 40] * 8})
    assert (setup.start, len(setup.sides), len(setup.sides[7])) == (1001, 8, 40)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"game": "golf"}, "game must be"),
        ({"game": []}, "game must be"),
        ({"colour": "red"}, "'colour' is not a setup key"),
        ({"wind": True}, "wind is not an option of darts"),
        ({"game": "clock", "start": 301}, "start is not an option of clock"),
        ({"start": 9}, "start must be a whole number from 10 to 1001"),
        ({"start": 1002}, "start must be"),
        ({"start": "301"}, "start must be"),
        ({"first": 2}, "first must be a whole number from 0 to 1"),
        ({"first": True}, "first must be"),
        ({"best_of": 2}, "best_of must be"),
        ({"best_of": 7, "sides": THREE_SIDES}, "best_of must be"),
        ({"double_out": 1}, "double_out must be true or false"),
        ({"game": "archery", "ends": 25}, "ends must be"),
        ({"game": "archery", "sets": True, "sides": THREE_SIDES}, "sets needs two sides"),
        ({"game": "archery", "sets": True, "ends": 3}, "sets does not use ends"),
        ({"sides": []}, "1 to 8 sides, not 0"),
        ({"sides": [["Ann"]] * 9}, "1 to 8 sides, not 9"),
        ({"sides": ["Ann", "Bo"]}, "side 1 must be a list"),
        ({"sides": [["Ann"] * 41]}, "1 to 40 names, not 41"),
        ({"sides": [["Ann"], [" "]]}, "side 2 has an empty name"),
        ({"sides": [["n" * 41]]}, "more than 40 characters"),
        ({"sides": [["\ud800"]]}, "not valid Unicode"),
    ],
)
def test_an_invalid_setup_is_rejected_with_the_key_named(values, message):
    with pytest.raises(SetupError, match=message):
        make_setup(values)
