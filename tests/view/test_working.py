import re

import pytest
from hypothesis import given

from game.record.history import History
from game.rules.match import play_roll
from game.view.games import PRESENTATIONS
from game.view.match_text import format_explanation, format_goal, format_working
from tests.rules.matches import build_match, histories, seeded, setups

# A number, with the operator or phrase that precedes it.
TERM_PATTERN = re.compile(r"(\+|−|×|=|take away|Wind takes|:|scores as|, and|they score)?\s*(\d+)")


def evaluate_working(text):
    """Assert that each step of `text` is true and continues from the last one, and return the result."""
    value = None
    for operator, digits in TERM_PATTERN.findall(re.sub(r"^\d-\d|, but \d+ is next", "", text)):
        number = int(digits)
        match operator:
            case "+":
                value += number
            case "×":
                value *= number
            case "−" | "take away" | "Wind takes":
                value -= number
            case "=" | ":" | ", and" if value is not None:
                assert value == number, text
            case _:
                value = number
    return value


@seeded
@given(histories())
def test_every_equation_is_true_and_ends_at_the_points_scored(history):
    for throw in history.throws:
        working = format_working(throw)
        if throw.landing is None:
            assert working
            continue
        # A bust, or a miss in round the clock, still has a landing. The explanation says why it is void.
        is_void = throw.outcome in ("bust", "awaits double") or history.setup.game == "clock"
        assert evaluate_working(working) == (throw.landing.points if is_void else throw.points)
        if faces := re.match(r"(\d)(?:-|\s\+\s)(\d)", working):
            assert tuple(map(int, faces.groups())) == throw.roll
        if throw.outcome not in ("scored", "calm"):
            assert format_explanation(throw)


@pytest.mark.parametrize(
    ("rolls", "options", "working", "explanation"),
    [
        ("35", {}, "3 + 5 = 8", ""),
        ("44", {}, "4 + 4 = 8, and 8 × 3 = 24", ""),
        ("66", {}, "6-6 hits the bull: 50", ""),
        ("44", {"chart": {"4-4": 16}}, "4 + 4 = 8, and 8 × 2 = 16", ""),
        ("52", {"chart": {"2-5": 60}}, "5-2, which the chart scores as 60", ""),
        ("34 66", {"start": 40}, "6-6 hits the bull: 50", "Only 33 needed: bust, back to 40"),
        ("12 12 56", {"start": 29}, "5 + 6 = 11", "12 or less left: one die now for Ann"),
        ("56 4", {"start": 20}, "One die scores its face: 4", ""),
        (
            "34",
            {"double_in": True},
            "The dice do not match, so they score 0",
            "Not in yet: it takes matching dice",
        ),
        ("11", {"double_in": True}, "1 + 1 = 2", "Matching dice: scoring starts"),
        (
            "6 4",
            {"start": 10, "double_out": True},
            "One die scores its face: 4",
            "To finish with a double, roll another 4",
        ),
        (
            "6 4 5",
            {"start": 10, "double_out": True},
            "The extra die had to show 4",
            "Only a double can finish: bust, back to 10",
        ),
        ("34", {"game": "clock"}, "3 + 4 = 7, but 2 is next", ""),
        ("11", {"game": "clock"}, "1 + 1 = 2", "Ann needs 3"),
        ("56", {"game": "archery"}, "5 + 6 = 11, take away 2: 9", ""),
        ("56", {"game": "archery", "chart": {"11": 3}}, "5 + 6 = 11, which the chart scores as 3", ""),
        (
            "1",
            {"game": "archery", "wind": True},
            "Only a 1 brings wind",
            "Every arrow this end loses a point",
        ),
        ("1 56", {"game": "archery", "wind": True}, "5 + 6 = 11, take away 2: 9. Wind takes 1: 8", ""),
        ("1 11", {"game": "archery", "wind": True}, "1 + 1 = 2, take away 2: 0", ""),
        (
            "66",
            {"game": "archery", "bonus": True},
            "6 + 6 = 12, take away 2: 10",
            "Double six earns an extra arrow",
        ),
        (
            "12 " * 6,
            {"game": "archery", "ends": 1},
            "1 + 2 = 3, take away 2: 1",
            "Level: one more arrow each decides",
        ),
    ],
)
def test_a_roll_has_its_working_and_explanation(rolls, options, working, explanation):
    throw = build_match(rolls, **options).last_throw
    assert (format_working(throw).replace("\u00a0", " "), format_explanation(throw)) == (working, explanation)


@pytest.mark.parametrize(
    ("options", "total", "expected"),
    [
        ({}, 7, "Total 7"),
        ({"double_in": True}, 7, "The dice do not match, so they score 0"),
        ({"chart": {"1-2": 20}}, 3, "Total 3, which the chart scores as 20"),
        ({"game": "clock"}, 7, "Total 7, but 2 is next"),
        ({"game": "archery"}, 11, "Total 11, take away 2: 9"),
    ],
)
def test_the_working_of_a_bare_total_has_no_faces(options, total, expected):
    assert format_working(build_match(**options).extended([total]).last_throw) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "First to exactly 0 wins. Two dice are one dart."),
        ({"start": 12}, "First to exactly 0 wins."),
        ({"double_out": True}, "First to exactly 0 wins. Finish with a double."),
        (
            {"double_in": True, "best_of": 5},
            "First to exactly 0 wins. Start with a double. Win 3 games to take the match.",
        ),
        ({"sides": [["Ann"]]}, "Reach exactly 0 in as few turns as you can. Two dice are one dart."),
        ({"game": "clock"}, "Roll each total in order, up to 12. First there wins."),
        ({"game": "archery"}, "Highest total wins. Two dice are one arrow."),
        ({"game": "archery", "sets": True}, "First to 6 set points wins. The higher score in a set earns 2."),
    ],
)
def test_the_goal_follows_the_options(options, expected):
    assert format_goal(build_match(**options).setup) == expected


@seeded
@given(setups())
def test_each_example_ends_at_what_its_roll_scores_on_the_chart_in_play(setup):
    position = History(setup._replace(wind=False)).position
    examples = PRESENTATIONS[setup.game].build_examples(position)
    assert 1 <= len(examples) <= 4
    for roll, caption in examples:
        assert int(re.findall(r"\d+", caption)[-1]) == play_roll(position, roll).landing.points


def test_the_examples_include_a_changed_row_of_an_own_chart():
    examples = PRESENTATIONS["darts"].build_examples(build_match(chart={"1-2": 0}).position)
    assert [caption for _, caption in examples] == ["Add them: 8", "Treble 8: 24", "Bull: 50", "Miss: 0"]
