import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.record import roll_text
from game.record.history import MAX_ROLLS, History
from game.rules.errors import InputError
from game.view.spreadsheet import format_sheet_csv
from tests.rules.matches import build_match, histories, seeded


def parse_history(text, history):
    return roll_text.parse_rolls(text, history).history


FORMS = [
    "34 66 25",
    "34,66,25",
    "3-4, 6-6, 2-5",
    "3+4; 6+6; 2+5",
    "(3,4) (6,6) (2,5)",
    "(3, 4), (6, 6), (2, 5).",
    "[[3, 4], [6, 6], [2, 5]]",
    "3 4 6 6 2 5",
    "3  4 6 6   2 5 ",
    "3,4,6,6,2,5",
    "3, 4, 6, 6, 2, 5",
    "3,4 6,6 2,5",
    "3;4 6;6 2;5",
    "3 4,6 6,2 5",
    "3 4, 6 6, 2 5",
    "3 4 / 6 6 / 2 5",
    "3 4 - 6 6 - 2 5",
    "3 - 4 6 - 6 2 - 5",
    "3/4 | 6/6 | 2/5",
    "3 and 4, 6 and 6, 2 & 5",
    "3\u20134 6\u20146 2\u22125",
    "\uff13\uff14\u3000\uff16\uff16\u3001\uff12\uff15",
    "٣٤ ٦٦ ٢٥",
    "⚂⚃ ⚅⚅ ⚁⚄",
    "⚂⚃⚅⚅⚁⚄",
    "⚂\ufe0f ⚃\ufe0f ⚅ ⚅ ⚁ ⚄",
    "3,4\n6,6\n2,5\n",
    "3;4\r\n6;6\r\n2;5\r\n",
    "3\t4\r6\t6\r2\t5",
    "3\u00a04\n6 6\n2 5",
    "\ufeff\n\n3 4\n\n6 6\n2 5\n\n",
    '"3","4"\n"6","6"\n"2","5"',
    '"3,4"\n"6,6"\n"2,5"',
    "3,4,,\n,,,\n6,6,,\n2,5,,\n,,,",
    ",3,4\n,6,6\n,2,5",
    "3.0,4.0\n6.0,6.0\n2.0,5.0",
    "1. 3 4\n2. 6 6\n3. 2 5",
    "- 3-4\n- 6-6\n- 2-5",
    "3 4 6 6\n2 5",
    "Roll,Die 1,Die 2,Total\n1,3,4,7\n2,6,6,12\n3,2,5,7",
    "Friday\nPlayer\tRed die\tWhite die\nAnn\t3\t4\nAnn\t6\t6\nAnn\t2\t5",
    "```\n34 66 25\n```",
    "Player,Die 1,Die 2\nAnn,3,4\n,6,6\nann,2,5\nTotal,11,15",
    ",d1,d2\n0,3,4\n1,6,6\n2,2,5",
]
TITLES = [
    "Darts 301",
    "301 darts",
    "Die 1,Die 2",
    "Die 1\tDie 2",
    "d1,d2",
    "A,B",
    "1st,2nd",
    "Game 1",
    "Dice darts, Friday",
    "Ann v Bo, 12 March 2026",
    "Ann v Bo 12/11/25 14:35",
    "Year 5-6 darts",
    "Class 4B, round 2",
    "2026-03-12",
    "sep=,",
    "飛鏢 301",
    "🎯 Darts night 🎲\n=====\n\nDie 1,Die 2",
]


@pytest.mark.parametrize("text", FORMS)
def test_every_form_gives_the_same_three_rolls(text):
    assert parse_history(text, build_match()) == build_match("34 66 25")


@pytest.mark.parametrize("title", TITLES)
def test_a_title_changes_nothing(title):
    assert parse_history(f"{title}\n3,4\n6,6\n2,5", build_match()) == build_match("34 66 25")


@pytest.mark.parametrize(
    "text",
    ["36 5 2", "3 6 5 2", "3-6, 5, 2", "(3,6) (5) (2)", "(3,6) 5 2", "3,6\n5,\n2,", "3 6, 5, 2", "⚂⚅ ⚄ ⚁"],
)
def test_the_rules_say_when_a_die_stands_alone(text):
    assert parse_history(text, build_match(start=20)) == build_match("36 5 2", start=20)


@pytest.mark.parametrize(
    "text",
    ["36 52", "3-6 5-2", "(3 6) (5 2)", "3,6 5,2", "3 6, 5 2", "3,6, 5,2", "3 6\n5 2", "3\t6\n5\t2", "⚂⚅ ⚄⚁"],
)
def test_a_written_pair_is_never_split(text):
    with pytest.raises(InputError, match=r"roll 2 .*5-2 is two dice, but the rules want one die"):
        parse_history(text, build_match(start=20))


def test_two_dice_alone_are_a_pair_unless_only_a_space_separates_them():
    assert parse_history("6 4", build_match(start=10)).position.winner == 0
    for text in ("6,4", "64", "(6 4)", "6 - 4", "6\t4"):
        with pytest.raises(InputError, match=r"roll 1 .*want one die"):
            parse_history(text, build_match(start=10))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("34 7 25", r"roll 2 \(line 1\): '7' is not a face.*not their total"),
        ("Darts\n\n3,4\n10", r"roll 2 \(line 4\): '10' is not a face.*not their total"),
        ("3 4 6 0", "roll 2 .*'0' is not a face"),
        ("34 67", "roll 2 .*'67' is not a face"),
        ("34 665 2", "roll 2 .*'665' is not a face"),
        ("3 4\n-3 4", "roll 2 .*'-3' is not a face"),
        ("3.5 4", "roll 1 .*'3.5' is not a face"),
        ("34 ? 25", r"roll 2 .*'\?' is not a face"),
        ("34 66\nwell done", "roll 3 .*'well' is not a face"),
        ("3 4 6 6 2", "roll 3 .*2 is a lone die"),
        ("34 5 6 25", "roll 2 .*5 is a lone die"),
        ("3,4\n5\n6\n2,5", "roll 2 .*5 is a lone die"),
        ("5\n6\n4\n3", "roll 1 .*5 is a lone die"),
        ("3 4 6 6 2\n5 1 2 3 4 5 6", "roll 3 .*2 is a lone die"),
        ("hello", "there are no rolls"),
        ("Turn,Die 1,Die 2\n1 3 4", "line 2: there is nothing under 'Die 1'"),
    ],
)
def test_an_invalid_roll_is_refused_with_its_roll_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_history(text, build_match())


@pytest.mark.parametrize(
    "line",
    [
        "3-r",
        "3r",
        "NaN,4",
        "3;#REF!",
        "l 4",
        "3,7",
        "301",
        "34 6t 25",
        "34 tt 25",
        "3-4 oops",
        "Ann: 3-4",
        "Ann,3,4",
        "Ann 6-6",
        "Ann 3 4",
        "Ann (3,4)",
        "Turn 1: 34",
        "Rolls 34 66 25",
    ],
)
def test_a_first_line_that_may_hold_rolls_is_not_dropped_as_a_title(line):
    with pytest.raises(InputError, match=r"\(line 1\)"):
        parse_history(f"{line}\n6-6\n2-5", build_match())


def test_rolls_after_the_end_are_refused():
    with pytest.raises(InputError, match=r"roll 2 .*the match has already ended"):
        parse_history("66 3", build_match(start=50))


def test_rolls_continue_from_the_cursor_and_blank_text_keeps_what_was_undone():
    undone = build_match("34 66 25").with_cursor(1)
    assert parse_history("11", undone) == build_match("34 11")
    assert parse_history(" \n,,\n", undone) == undone


@pytest.mark.parametrize(
    ("rolls", "extra"), [(MAX_ROLLS, "13"), (0, "13 " * (MAX_ROLLS + 1))], ids=["on top", "alone"]
)
def test_the_limit_on_rolls_counts_those_already_played(rolls, extra):
    full = parse_history("13 " * rolls, build_match(game="clock"))
    assert full.cursor == rolls
    with pytest.raises(InputError, match="at most 50,000 rolls"):
        parse_history(extra, full)


@seeded
@given(
    histories(),
    st.sampled_from(
        [("", " "), ("-", ", "), ("+", "; "), (" ", " "), (",", "\r\n"), ("\t", "\n"), (" ", ", ")]
    ),
)
def test_any_match_can_be_typed_in(history, separators):
    within, between = separators
    text = between.join(within.join(map(str, throw.roll)) for throw in history.throws)
    assert parse_history(text, History(history.setup)) == history


@seeded
@given(histories().filter(lambda history: history.cursor))
def test_an_exported_sheet_can_be_pasted_back(history):
    assert parse_history(format_sheet_csv(history), History(history.setup)) == history


def test_a_bad_die_below_a_named_first_line_is_reported_on_its_own_line():
    with pytest.raises(InputError, match="line 2"):
        parse_history("Ann: 3-4 6-6 1-2\nBo: 2-5 9-1", build_match())
