"""The scoreboard, hints, moments and graph."""

import re
from typing import get_args

import pytest
from markupsafe import Markup

from game.app.forecast import Forecast
from game.app.sounds import MomentType, Sound
from game.rules.games import GAMES
from game.screens.play import commentary, motion
from game.screens.play.moments import RANKS, get_last_moment, render_moment_regions
from game.screens.play.scoreboard import render_chance_bar, render_scoreboard
from game.screens.play.sounds import NOTES
from game.view.components.graph import render_chance_graph
from game.view.games import PRESENTATIONS
from game.view.html.tags import render_unbroken_scores
from game.view.match_text import format_hint
from tests.rules.matches import build_match
from tests.support.fake_page import FakePage, create_real_dice_page

ROUND_THE_CLOCK = "11 12 13 {0} 14 15 16 {0} 26 36 46 {0} 56 66".format("34 34 34")


def get_card_texts(table):
    card_markups = re.findall(
        r'<li class="card.*?</li>', render_scoreboard(table.model, (0.5,) * len(table.scores))
    )
    return [
        Markup(re.sub(r"<span[^>]* hidden>.*?</span>", "", card).replace("<", " <")).striptags()
        for card in card_markups
    ]


def test_every_game_has_a_board_and_a_screen():
    assert PRESENTATIONS.keys() == GAMES.keys()


def test_every_sound_has_notes_and_every_moment_a_rank_and_a_sound_of_its_own():
    assert set(NOTES) == {sound for names in get_args(Sound) for sound in get_args(names)}
    assert set(RANKS) == set(get_args(MomentType))
    assert len(set(NOTES.values())) == len(NOTES)


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        (build_match(""), ""),
        (build_match("12 12", start=30), "Finish this turn: 1 in 36 · Out on 4-4 · Bust on 5-5, 6-6"),
        (build_match("6 1", start=12), "Finish this turn: 1 in 6 · Out on 5 · Bust on 6"),
        (build_match("12", start=50, double_in=True), "Needs matching dice to start scoring"),
        (
            build_match("34 34", start=39, chart={"6-6": 25}),
            "Finish this turn: 1 in 36 · Out on 6-6 · Bust on 5-5",
        ),
        (build_match("34 34 34 34 12", game="archery", ends=1), "Needs 10 to win · With 1 arrow: 1 in 36"),
        (build_match("34 " * 6, game="archery", ends=1), ""),
    ],
)
def test_the_hint_counts_the_remaining_rolls_under_the_current_rules(history, expected):
    assert format_hint(history.position) == expected


def test_a_hint_gives_a_chance_instead_of_a_long_list():
    chart = {f"{low}-{high}": 60 for low in (1, 2) for high in range(3, 7)}
    assert format_hint(build_match("", start=55, chart=chart).position).endswith("Bust: 4 in 9")


@pytest.mark.parametrize(
    ("setup", "rolls", "expected_type"),
    [
        ("", "34", None),
        ("", "44", "treble"),
        ("", "66", "bull"),
        ("", "66 66", "bull"),
        ("", "66 66 12", "ton"),
        ("", "66 55 33", "treble"),
        ("start=120", "66 66 55", "bust"),
        ("start=50&best_of=3", "66", "game"),
        ("start=50", "66", "match"),
        ("double_in=1", "11", "hit"),
        ("double_in=1&chart=1-2:50", "12", None),
        ("chart=6-6:25", "66", "bull"),
        ("game=clock", "11", "hit"),
        ("game=clock", "66", None),
        ("game=archery", "56", "gold"),
        ("game=archery", "66", "bull"),
        ("game=archery", "66 66 66", "perfect"),
        ("game=archery&wind=1", "1", "wind"),
        ("game=archery&wind=1", "1 66 66 66", "gold"),
        ("work_it_out=1", "66", None),
    ],
)
def test_rare_rolls_have_their_own_moments(setup, rolls, expected_type):
    moment = get_last_moment(create_real_dice_page(setup).enter_digits(rolls).match)
    assert (moment and moment.moment_type) == expected_type


def test_a_win_puts_no_word_on_the_board():
    won_match = create_real_dice_page("start=50").enter_digits("66").match
    regions = render_moment_regions(won_match, get_last_moment(won_match))
    assert not regions["moment"].striptags()
    assert "confetti" in regions["celebration"]


@pytest.mark.parametrize(
    ("history", "is_deciding"),
    [
        (build_match(""), False),
        (build_match("", start=50), True),
        (build_match("", start=49), False),
        (build_match("", start=50, best_of=3), True),
        (build_match("34 34 34 34 34", game="archery", ends=1), True),
        (build_match("66 66 66 11 11", game="archery", ends=1), False),
    ],
)
def test_a_roll_that_could_win_takes_longer(history, is_deciding):
    assert motion.get_throw_timing(history.position) == (
        motion.DECIDING_TIMING if is_deciding else motion.DEFAULT_TIMING
    )


def test_the_hand_over_names_the_next_thrower_and_totals_the_turn():
    table = create_real_dice_page().enter_digits("34 44")
    assert "hand-over" not in commentary.render_prompt(table.model)
    table.enter_digits("12")
    assert "hand-over" in commentary.render_prompt(table.model)
    assert commentary.get_highlighted_side(table.match) == 1
    assert commentary.render_call(table.model).striptags().endswith("Total34")


def test_the_turns_total_is_hidden_until_the_question_is_answered():
    assert (
        commentary.render_call(create_real_dice_page("work_it_out=1").enter_digits("44").model)
        .striptags()
        .endswith("Total?")
    )


def test_the_scoreboard_shows_head_starts_and_who_is_not_in():
    table = create_real_dice_page("head_start=100,0&double_in=1").enter_digits("11")
    assert get_card_texts(table) == [
        "Ann To roll 199 this turn 2 100 head start 50% to win",
        "Bo 301 not in yet 50% to win",
    ]


def test_a_finished_match_shows_no_chances_and_the_clocks_winner_its_hits():
    assert (
        get_card_texts(create_real_dice_page("game=clock").enter_digits(ROUND_THE_CLOCK))[0] == "Ann 11 hit"
    )


def test_a_set_match_puts_the_set_points_first():
    table = create_real_dice_page("game=archery&sets=1").enter_digits("66 66 66 11 11 11")
    assert get_card_texts(table)[0].startswith("Ann 2 set points this set 0 · total 30")


def test_the_projector_lists_each_team_from_who_is_next():
    table = FakePage("game=archery&sides=A%2BB%2BC%2BD,E%2BF&first=0&dice=real").enter_digits("34 34 34 34")
    model = table.model._replace(preferences=table.model.preferences._replace(projector=True))
    rosters = re.findall(r'class="roster">(.*?)</li>', render_scoreboard(model, None))
    assert [Markup(roster).striptags() for roster in rosters] == ["Next: D A B C", "Now: F E"]


def test_the_bar_has_a_minimum_width_for_any_side_that_can_still_win():
    assert 'width="0.79%"' in render_chance_bar((1 - 1e-12, 1e-12), 2)
    assert 'width="0.00%"' in render_chance_bar((1.0, 0.0), 2)


def compute_forecast(history):
    forecast = Forecast()
    forecast.set_history(history)
    while not forecast.is_idle:
        forecast.run_slice()
    return forecast


def test_the_graph_has_a_labelled_line_for_each_side():
    history = build_match("34 34 34 34 66 34")
    markup = render_chance_graph(history, compute_forecast(history))
    assert [len(line.split()) for line in re.findall(r'points="(.*?)"', markup)] == [7, 7]
    assert (
        markup.replace(Markup("<"), Markup(" <")).striptags()
        == "Chance of winning Ann Bo 100% 50% 0% Start Roll 24"
    )


def test_the_graph_shows_undone_rolls_only_when_stepping_through():
    history = build_match("34 34 34 34 66 34").with_cursor(2)
    for cursor, point_count in ((None, 3), (2, 7)):
        markup = render_chance_graph(history, compute_forecast(history), cursor)
        assert len(re.findall(r'points="(.*?)"', markup)[0].split()) == point_count


@pytest.mark.parametrize(
    ("setup", "rolls", "slots", "total"),
    [
        ("start=21&double_out=1", "56 4", ["11", "4", ""], 15),
        ("start=21&double_out=1", "56 4 6", ["11", "4", "6"], 21),
        ("start=21&double_out=1&best_of=3", "56 4 6 6", ["11", "4", "6"], 21),
        ("start=21&double_out=1", "56 4 6 5", ["11", "4", "struck 6"], 0),
        ("start=10&double_out=1", "4 6", ["4", "6", ""], 10),
        ("double_in=1", "34 44", ["struck 7", "24", ""], 24),
    ],
)
def test_the_turn_box_has_three_slots_that_add_up_to_its_total(setup, rolls, slots, total):
    markup = commentary.render_call(create_real_dice_page(setup).enter_digits(rolls).model)
    items = re.findall(r"<li([^>]*)>(.*?)</li>", markup)
    assert [
        "struck " * bool(re.search("bust|not-in", attributes)) + label for attributes, label in items
    ] == slots
    assert f"<b>{total}</b>" in markup


def test_a_final_score_never_breaks_across_lines():
    assert (
        render_unbroken_scores("<Ann> wins 104–90") == '&lt;Ann&gt; wins <span class="unbroken">104–90</span>'
    )
