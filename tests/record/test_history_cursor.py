import pytest

from game.rules.errors import RollError
from tests.rules.matches import build_match, parse_rolls


def test_undo_goes_back_across_the_end_of_the_match():
    undone = build_match("66", start=50).with_cursor(0)
    assert (undone.position.winner, undone.undone_roll, undone.played) == (None, (6, 6), ())


def test_the_cursor_stays_within_the_rolls():
    history = build_match("34 66")
    assert (history.with_cursor(-1).cursor, history.with_cursor(9).cursor) == (0, 2)


def test_a_new_roll_replaces_the_undone_rolls():
    undone = build_match("34 66 25").with_cursor(1)
    assert undone.extended([(1, 2)]) == build_match("34 12")


def test_a_roll_that_does_not_fit_is_named():
    with pytest.raises(RollError, match=r"roll 2: .*want one die"):
        build_match(start=20).extended(parse_rolls("36 25 1"))


def test_renaming_keeps_the_played_and_the_undone_rolls():
    renamed = build_match("34 66 25").with_cursor(2).with_names([["Mia", "Cy"], ["Bo"]], ["Reds", ""])
    assert (renamed.position.scores, renamed.undone_roll) == ((244, 301), (2, 5))
    assert (renamed.position.setup.sides[0], renamed.setup.team_names) == (("Mia", "Cy"), ("Reds", ""))
