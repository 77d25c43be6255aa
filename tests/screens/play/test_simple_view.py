import pytest

from game.screens.play.throwing import throw_dice
from game.screens.share.embed_code import render_embed_element
from game.screens.share.state import ShareDialog
from tests.support.fake_page import FakePage


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ("", {"game": "darts", "start": 101}),
        ("start=61&double_out=1", {"start": 61, "double_out": True}),
        ("game=archery", {"ends": 3}),
        ("game=archery&ends=5", {"ends": 5}),
        ("game=archery&sets=1", {"sets": True}),
        ("game=clock", {"game": "clock"}),
    ],
)
def test_the_reader_opens_a_short_game_against_the_computer(attributes, expected):
    page = FakePage(f"embed=1&view=try&{attributes}")
    setup = page.match.history.setup
    assert (page.model.persistent_error, page.model.dialog) == ("", None)
    assert {key: getattr(setup, key) for key in expected} == expected
    assert (setup.sides, setup.first, page.match.mode.computers) == ((("Player 1",), ("Computer",)), 0, (1,))


@pytest.mark.parametrize(("sides", "expected"), [("Ann", ()), ("Ann,Bo,Cy", (1, 2))])
def test_every_other_named_side_is_a_computer(sides, expected):
    assert FakePage(f"embed=1&view=try&sides={sides}").match.mode.computers == expected


@pytest.mark.parametrize(("computers", "expected"), [("0", 1), ("1", 0), ("", 0)])
def test_a_human_always_opens(computers, expected):
    page = FakePage(f"embed=1&view=try&computers={computers}")
    assert (page.model.persistent_error, page.match.history.setup.first) == ("", expected)


def test_the_shared_snippet_selects_a_short_game_whatever_the_current_match():
    match = FakePage("start=501&best_of=3&double_out=1&head_start=200,0,0&sides=A,B,C&dice=real").match
    assert render_embed_element(ShareDialog(), match) == '<double-six game="darts" view="try"></double-six>'


def test_an_unfinished_match_resumes_without_an_offer():
    page = FakePage("embed=1&view=try&slot=a").dispatch(throw_dice())
    revisit = FakePage("embed=1&view=try&slot=a", page.storage)
    assert (revisit.rolls, revisit.model.saved.offer) == (page.rolls, None)
    assert page.rolls


def test_a_finished_match_gives_way_to_a_new_one():
    page = FakePage("embed=1&view=try&start=50&dice=real").enter_digits("66")
    assert page.match.is_over
    assert page.reload().match.history.throws == ()
