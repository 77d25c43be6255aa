import re

import pytest

from game.screens.match.statistics_tables import render_side_table
from game.screens.play import speech
from game.screens.play.throwing import enter_total
from game.screens.settings.state import set_show_odds
from game.view import match_text
from game.view.text.names import isolate_name
from tests.rules.matches import build_match
from tests.support.fake_page import create_real_dice_page

TIED_END = "34 " * 6


@pytest.mark.parametrize(
    ("history", "call"),
    [
        (build_match("44"), ("Treble 8: 24", "Ann has 277 left")),
        (build_match("66", sides=[["Ann", "Cy"]]), ("Bull: 50", "Ann & Cy: 251 left")),
        (build_match("66", start=20), ("Bull: 50", "Bust: back to 20")),
        (build_match("12 66", start=20), ("Bull: 50", "Bust: back to 20")),
        (build_match("36 6 6", start=20), ("Single 6", "Bust: back to 20")),
        (build_match("6 4", start=10, double_out=True), ("Single 4", "Another 4 makes the double")),
        (build_match("6 4 3", start=10, double_out=True), ("No double", "Bust: back to 10")),
        (build_match("66", start=50, best_of=3), ("Bull: 50", "Game 1 to Ann")),
        (build_match("11", game="clock"), ("Hit 2", "Ann needs 3")),
        (build_match("1 11", game="archery", wind=True), ("Miss: 0", "Ann has 0")),
        (build_match(TIED_END, game="archery", sets=True), ("Blue: 5", "The set is shared")),
    ],
)
def test_the_call_for_a_roll(history, call):
    assert match_text.format_call(history.last_throw) == call


@pytest.mark.parametrize(
    ("history", "result"),
    [
        (build_match("66 12 12 12 66", start=50, best_of=3), "Ann wins 2–0"),
        (build_match("34 34 34 34 34 35", game="archery", ends=1), "Bo wins 16–15"),
        (build_match(TIED_END + "12 13", game="archery", ends=1), "Ann wins the shoot-off"),
        (build_match("66", start=50, sides=[["Ann", "Cy"], ["Bo"]]), "Ann & Cy win"),
        (build_match("12 12 12 66", start=59, sides=[["Ann"]]), "Finished in 2 turns"),
    ],
)
def test_the_result_text(history, result):
    assert match_text.format_result(history.position) == result


def test_announcements_are_brief_and_name_the_next_player_only_when_it_changes():
    page = create_real_dice_page().enter_digits("34")
    assert speech.format_announcement(page.model, None) == "Single 7. Ann has 294 left."
    assert speech.format_announcement(page.enter_digits("34 34").model, None).endswith(
        "280 left. 21 for the turn. Bo to roll two dice."
    )


@pytest.mark.parametrize(
    ("setup", "total", "expected_call", "expected_cue"),
    [
        ("", 8, "Single 8. Ann has 293 left.", ""),
        ("double_in=1", 8, "Single 8. Not in yet: it takes matching dice.", ""),
        ("game=clock", 2, "Hit 2. Ann needs 3.", ""),
        ("game=archery", 11, "Gold: 9. Ann has 9.", " Nock, draw, loose!"),
        ("game=archery&bonus=1", 12, "Inner gold: 10. Bullseye: an extra arrow.", " Nock, draw, loose!"),
    ],
)
def test_a_total_is_announced_and_called_by_its_result(setup, total, expected_call, expected_cue):
    page = create_real_dice_page(setup).dispatch(set_show_odds().with_value(False), enter_total(total))
    assert speech.format_announcement(page.model, None) == expected_call
    assert speech.format_caller_speech(page.model) == expected_call + expected_cue


@pytest.mark.parametrize("level", ["0", "add", "score", "1"])
@pytest.mark.parametrize("game", ["darts", "clock", "archery"])
def test_speech_never_invents_the_faces_of_a_total(game, level):
    page = create_real_dice_page(f"game={game}&work_it_out={level}").dispatch(enter_total(11))
    spoken_text = f"{speech.format_announcement(page.model, None)} {speech.format_caller_speech(page.model)}"
    assert re.search(r"\w", spoken_text)
    assert not re.search(r"\b[56]\b", spoken_text)


def test_the_caller_calls_for_an_arrow_but_not_for_the_wind_die():
    page = create_real_dice_page("game=archery&wind=1&ends=2").enter_digits("2")
    assert speech.format_caller_speech(page.model).endswith("Nock, draw, loose!")
    assert (
        speech.format_caller_speech(page.enter_digits(TIED_END).model)
        == "Blue: 5. Bo has 15. 15 for the end. End 2 of 2."
    )


def test_bidi_controls_in_a_name_are_stripped_and_isolated():
    assert isolate_name("\u2069\u202eAnn") == "\u2068Ann\u2069"


def test_a_shoot_off_is_announced():
    page = create_real_dice_page("game=archery&ends=1").enter_digits(TIED_END)
    assert speech.format_announcement(page.model, None).endswith(
        "The scores are level. Shoot-off: Bo to roll two dice."
    )


def test_shoot_off_arrows_are_left_out_of_luck_as_of_every_other_statistic():
    assert (
        render_side_table(build_match(TIED_END + "66 12", game="archery", ends=1)).count("<td>50%</td>") == 2
    )


def test_a_set_is_announced_with_its_total_the_set_points_and_the_next_set():
    announcement_text = speech.format_announcement(
        create_real_dice_page("game=archery&sets=1").enter_digits("66 66 66 11 11 12").model, None
    )
    assert "Set to Ann. 1 for the end. Set points: Ann 2 and Bo 0. Set 2." in announcement_text


def test_the_hint_is_announced_unless_the_chances_are_hidden():
    assert "1 in 36" in speech.format_announcement(
        create_real_dice_page("start=30").enter_digits("12 12").model, None
    )
    assert "1 in 36" not in speech.format_announcement(
        create_real_dice_page("start=30")
        .dispatch(set_show_odds().with_value(False))
        .enter_digits("12 12")
        .model,
        None,
    )


def test_a_large_team_has_one_name_whoever_rolls():
    history = build_match("12 12 12 34", sides=[["Zoe", "Amy", "Bo", "Cy"]])
    assert match_text.format_call(history.last_throw)[1] == "Zoe’s team: 285 left"
    assert (
        match_text.format_call(history.with_names(history.setup.sides, ("Reds",)).last_throw)[1]
        == "Reds: 285 left"
    )


@pytest.mark.parametrize(("rolls", "label"), [("6 4 4", "✓4"), ("6 4 3", "✗3")])
def test_the_double_out_die_is_written_with_its_face(rolls, label):
    assert match_text.format_throw_label(build_match(rolls, start=10, double_out=True).last_throw) == label


def test_house_rules_are_called_from_the_chart_in_play():
    assert match_text.format_call(build_match("66", chart={"6-6": 25}).last_throw) == (
        "Outer bull: 25",
        "Ann has 276 left",
    )
    assert match_text.format_call(build_match("12", chart={"1-2": 0}).last_throw)[0] == "Miss: 0"
    assert (
        match_text.format_call(build_match("12", double_in=True).last_throw)[1]
        == "Not in yet: it takes matching dice"
    )
