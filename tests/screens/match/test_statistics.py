"""The figures and notes of the statistics dialog depend on the match's setup."""

from fractions import Fraction

import pytest

from game.odds.slices import run_to_completion
from game.rules.setup import make_setup
from game.screens.match.statistics import open_statistics
from game.sums.archery import build_match_questions
from game.view.odds_tables import solve_sections
from tests.rules.matches import build_match
from tests.support.fake_page import create_real_dice_page
from tests.support.markup import render_model


def render_summary(setup):
    return render_model(create_real_dice_page(setup).dispatch(open_statistics()).model)


@pytest.mark.parametrize(
    ("setup", "mean"),
    [("", "5"), ("bonus=1", "5"), ("wind=1", "4.84"), ("chart=2:9", "5.25"), ("chart=2:9&wind=1", "5.08")],
)
def test_the_expected_arrow_allows_for_wind_and_the_chart(setup, mean):
    assert f"Mean arrow (expect {mean})" in render_summary(f"game=archery&{setup}")


def test_pupils_compare_their_mean_with_the_expected_arrow_in_wind():
    ((_mean, comparison),) = build_match_questions(
        build_match("2 34 34 34", game="archery", wind=True)
    ).values()
    assert (comparison.operands, comparison.answer) == ((50, 48), ">")


@pytest.mark.parametrize("game", ["darts", "clock", "archery"])
def test_only_darts_mentions_busts(game):
    markup = render_summary(f"game={game}")
    assert "Luck ranks" in markup
    assert ("busts included" in markup) == (game == "darts")


@pytest.mark.parametrize(("chart", "ways"), [({"6-6": 25}, 1), ({"1-2": 25}, 3), ({"6-6": 36}, 0)])
def test_the_odds_count_an_outer_bull_as_a_bull(chart, ways):
    sections = run_to_completion(solve_sections(make_setup({"chart": chart})))
    figures = {figure.key: figure.value for section in sections for figure in section.figures}
    chance = Fraction(ways, 36)
    assert (figures["bull"], figures["bull_in_turn"]) == (chance, 1 - (1 - chance) ** 3)
