import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from game.odds.live import win_chances
from game.record.history import History
from game.rules.dice import PAIRS, format_roll
from game.rules.games import get_landings
from game.rules.setup import Setup
from game.screens.odds import lab, state
from game.screens.odds.chart import open_chart
from game.screens.odds.tabs import get_pages_by_tab, select_odds_tab
from game.screens.setup.new_match import start_match
from game.screens.setup.options import set_option
from game.view.components.chart_card import render_chart_card
from game.view.games.odds_report import Plot
from game.view.odds_tables import compute_section_parts
from tests.rules.matches import histories, seeded
from tests.support.fake_page import FakePage, create_real_dice_page
from tests.support.markup import render_model


def parse_markup(markup):
    markup = re.sub(r" (checked|novalidate|hidden)(?=[ />])", "", str(markup))
    return ElementTree.fromstring(f"<div>{markup}</div>")


def get_text(element):
    return "".join(element.itertext())


def get_rows(page):
    return [[get_text(cell) for cell in row] for row in page.find("tbody")]


def render_page(page_key, *events, page=None):
    page = (page or create_real_dice_page()).dispatch(
        state.open_odds(), state.select_odds_page().with_value(page_key), *events
    )
    return parse_markup(render_model(page.model))


def get_text_by_test_id(root, test_id):
    return get_text(root.find(f".//*[@data-testid='{test_id}']"))


@settings(seeded, max_examples=15)
@given(histories())
def test_every_page_is_well_formed_and_leaves_the_match_unchanged(history):
    page = create_real_dice_page()
    match = page.match._replace(history=history.with_names(history.setup.without_names().sides))
    page.session.model = page.model._replace(match=match)
    pages_by_tab = get_pages_by_tab(page.dispatch(state.open_odds()).model.dialog)
    pages = [page_key for tab_pages in pages_by_tab.values() for page_key in tab_pages]
    assert len(pages) >= 5
    page_events = [state.select_odds_page().with_value(page_key) for page_key in pages]
    for event in [*page_events, select_odds_tab("lab"), lab.select_lab_source().with_value("match")]:
        root = parse_markup(render_model(page.dispatch(event).model))
        assert len(root.findall(".//*[@role='tab']")) == 4
        assert "…" not in get_text(root)
        assert all(0 <= float(bar.get("height")[:-1]) <= 100 for bar in root.iter("rect") if bar.get("class"))
    assert page.match.history == match.history


@pytest.mark.parametrize(
    "setup",
    [
        Setup(start=10),
        Setup(start=1001, double_out=True),
        Setup("clock"),
        Setup("archery", ends=1),
        Setup("archery", ends=24, wind=True),
        Setup("archery", ends=24, wind=True, bonus=True),
    ],
)
def test_the_rows_of_a_distribution_cover_all_of_it_once(setup):
    for plot in compute_section_parts(setup).values():
        if isinstance(plot, Plot):
            assert float(sum(row["chance"] for row in plot.table.rows)) == pytest.approx(1, abs=1e-11)
            assert [row[-1] for row in plot.table.cells].index("100%") == len(plot.table.rows) - 1


def test_a_figure_is_shown_once_and_exactly_only_on_request():
    assert ["A single", "5 in 6"] in get_rows(render_page("dart").find(".//table"))
    assert ["A single", "5/6"] in get_rows(
        render_page("dart", state.set_odds_precision().with_value(True)).find(".//table")
    )


def test_a_changed_option_is_compared_with_the_current_one_and_can_be_played():
    page = create_real_dice_page().enter_digits("12")
    comparison_rows = get_rows(
        render_page("compare", set_option("start").with_value("101"), page=page).find(".//table")
    )
    assert ["Mean turns to finish", "15.2", "8.3"] in comparison_rows
    assert (page.match.history.setup.start, page.rolls) == (301, "12")
    assert page.dispatch(state.open_setup_from_odds(), start_match()).match.history.setup.start == 101


def test_a_comparison_has_no_rows_that_only_the_earlier_setup_has():
    comparison_rows = get_rows(render_page("turns", set_option("start").with_value("101")).find(".//table"))
    assert [label for label, *_figures in comparison_rows if "or fewer" in label] == [
        "One player takes 7 or fewer"
    ]


@pytest.mark.parametrize("page_key", ["dart", "turns", "winning", "compare", "position", "ways"])
@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [("start", "5", "10 to 1001"), ("chart", ",".join(f"{format_roll(pair)}:0" for pair in PAIRS), "finish")],
)
def test_an_invalid_option_shows_an_error_and_no_figures(page_key, key, text, cause):
    root = render_page(page_key, set_option(key).with_value(text), page=create_real_dice_page("start=101"))
    assert cause in get_text(root.find(".//*[@role='alert']"))
    assert all(row[-1] == "…" for page in root.iter("table") for row in get_rows(page))


@pytest.mark.parametrize(
    ("comparison", "numbers", "chance", "shaded_count"),
    [
        ("at least", [24], "1/12", 3),
        ("at most", [3], "1/12", 2),
        ("between", [8, 6], "7/18", 3),
        ("at least", [51], "0", 0),
    ],
)
def test_a_question_is_answered_and_shaded(comparison, numbers, chance, shaded_count):
    taps = (state.select_plot_bar("dart", number) for number in numbers)
    root = render_page(
        "dart",
        state.set_odds_precision().with_value(True),
        state.set_query_comparison("dart").with_value(comparison),
        *taps,
    )
    assert get_text_by_test_id(root, "answer") == chance
    assert len(root.findall(".//rect[@class='chart-bar']")) == shaded_count


@pytest.mark.parametrize(
    ("setup", "plot", "at_most", "chance"),
    [("game=archery&sets=1", "sets", 4, "54.0%"), ("best_of=3", "games", 2, "49.7%")],
)
def test_the_match_length_can_be_queried(setup, plot, at_most, chance):
    query_events = (
        state.set_query_comparison(plot).with_value("at most"),
        state.select_plot_bar(plot, at_most),
    )
    assert (
        get_text_by_test_id(render_page("match", *query_events, page=create_real_dice_page(setup)), "answer")
        == chance
    )


def test_a_typed_position_has_the_chances_of_the_same_one_played():
    played = History(Setup(start=50, head_start=(0, 38))).extended([(2, 3), (2, 3)]).position
    fields = [("40", "scores", 0), ("12", "scores", 1), ("1", "in_hand"), ("50", "turn_start")]
    root = render_page(
        "position",
        state.set_odds_precision().with_value(True),
        *(state.set_position_field(*field_key).with_value(text) for text, *field_key in fields),
    )
    assert get_text_by_test_id(root, "odds-chance-0") == f"{win_chances(played)[0]:.9f}"


@pytest.mark.parametrize(
    ("score", "cause"), [("0", "1 to 301"), ("302", "1 to 301"), ("forty", "whole number")]
)
def test_an_invalid_position_shows_an_error(score, cause):
    root = render_page("position", state.set_position_field("scores", 0).with_value(score))
    assert cause in get_text(root.find(".//*[@role='alert']"))
    assert get_text_by_test_id(root, "odds-chance-0") == "…"


@pytest.mark.parametrize(
    ("game", "score", "highlight_count", "calculation"),
    [
        ("darts", 6, 4, "4/36 = 1/9 ≈ 11.1% 4 ways to score 6: 1-5, 2-4, 4-2, 5-1"),
        ("darts", 24, 1, "1/36 ≈ 2.8% 1 way to score 24: 4-4"),
        ("archery", 0, 1, "1/36 ≈ 2.8% 1 way to score 0: 1-1"),
        ("archery", 50, 0, "Choose a score to light up the ways to roll it."),
    ],
)
def test_selecting_a_score_highlights_its_rolls_and_simplifies_its_fraction(
    game, score, highlight_count, calculation
):
    root = render_page("ways", state.select_odds_score(score), page=create_real_dice_page(f"game={game}"))
    assert [mark.text for mark in root.iter("mark")] == [str(score)] * highlight_count
    assert get_text(root.find(".//p[@class='odds-working']")) == calculation


def test_played_rolls_are_counted_separately_for_one_die_and_two():
    two_dice, one_die = render_page(
        "",
        select_odds_tab("lab"),
        lab.select_lab_source().with_value("match"),
        page=create_real_dice_page("start=20").enter_digits("34 25 4"),
    ).iter("table")
    assert [row for row in get_rows(two_dice) if row[1] != "0"] == [["7", "2", "0.3"]]
    assert [row for row in get_rows(one_die) if row[1] != "0"] == [["4", "1", "0.2"]]


@pytest.mark.parametrize(
    "setup",
    [
        Setup(),
        Setup(chart=(("1-2", 60), ("1-3", 60), ("6-6", 25))),
        Setup(chart=tuple((format_roll(pair), points) for points, pair in enumerate(PAIRS))),
        Setup("archery", chart=(("2", 10),)),
        Setup("clock"),
    ],
)
def test_the_chart_has_each_pair_in_one_row_with_its_points_and_chance(setup):
    chart_rows = parse_markup(render_chart_card(setup, (2, 1))).findall(".//tbody/tr")
    assert sorted(pair for row in chart_rows for pair in row.get("data-rolls").split()) == list(
        map(format_roll, PAIRS)
    )
    assert sum(int(get_text(row[-1]).removesuffix(" in 36")) for row in chart_rows) == 36
    (highlighted_row,) = [row for row in chart_rows if row.get("class") == "highlighted"]
    assert "1-2" in highlighted_row.get("data-rolls")
    assert get_text(highlighted_row[-2]).split("–")[0] == str(get_landings(setup)[1, 2].points)


def test_the_chart_opens_during_a_question_without_highlighting_the_answer():
    assert 'class="highlighted"' in render_model(
        create_real_dice_page().enter_digits("44").dispatch(open_chart()).model
    )
    markup = render_model(
        create_real_dice_page("work_it_out=1").enter_digits("44").dispatch(open_chart()).model
    )
    assert ("Treble 8" in markup, 'class="highlighted"' in markup) == (True, False)


def test_what_if_has_a_row_for_each_of_two_sides_with_one_name():
    def get_winner_rows(sides):
        comparison_rows = get_rows(
            render_page("compare", page=FakePage(f"sides={sides}&first=0")).find(".//table")
        )
        return [row for row in comparison_rows if " win" in row[0]]

    (_ann, opener), (_bo, second) = get_winner_rows("Ann,Bo")
    assert get_winner_rows("Sam,Sam") == [["Sam wins", opener], ["Sam wins", second]]
    assert get_winner_rows("Ann%2BCy,Bo") == [["Ann & Cy win", opener], ["Bo wins", second]]


def test_switching_between_the_odds_and_the_lab_keeps_the_input_of_both():
    page = create_real_dice_page().dispatch(
        state.open_odds(),
        select_odds_tab("compare"),
        set_option("start").with_value("101"),
        select_odds_tab("lab"),
        lab.select_lab_source().with_value("tallies"),
        lab.set_lab_tally(7).with_value("4"),
        select_odds_tab("winning"),
    )
    assert (page.model.dialog.page, page.model.dialog.setups[-1].start) == ("winning", 101)
    assert page.dispatch(select_odds_tab("lab")).model.dialog.tally == {7: "4"}
