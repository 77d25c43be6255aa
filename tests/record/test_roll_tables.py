"""Rolls under headings or names, and text that can be read in two ways."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.record.decoding import decode_text
from game.record.history import History
from game.record.parser.source import AmbiguousInputError
from game.record.roll_text import parse_rolls
from game.record.sheet import group_turns
from game.rules.errors import InputError
from game.rules.setup import changed, make_setup
from game.view.spreadsheet import format_sheet_csv
from tests.rules.matches import build_match, histories, seeded

ARCHERY = {"game": "archery", "ends": 3}
SIDE_BY_SIDE = "34 34 34  33 33 33\n66 66 66  11 11 11\n34 34 34  33 33 33"
ANN_WINS = build_match("34 34 34 33 33 33 11 11 11 66 66 66 34 34 34 33 33 33", **ARCHERY)


def get_ambiguity(text, history):
    with pytest.raises(AmbiguousInputError) as raised:
        parse_rolls(text, history)
    return raised.value


@pytest.mark.parametrize(
    "line",
    [
        *("Ann 34", "66 bull", "34 Ann", "Ann 3-4 (7)", "Bull", "er", "T20", "three four", "miss", "oops"),
        *("03-Apr", "4-Mar", "Apr-03", "03/04/2026", "2026-03-04", "3 April", "N/A", "#REF!", "???", "---"),
        *("Ann", "Ann 7", "double six", "Mia34", "Mia ⚂ ⚃", "xxx", "3:4"),
    ],
)
def test_a_first_line_that_could_be_a_roll_is_never_skipped(line):
    with pytest.raises(InputError, match=r"roll 1 \(line 1\)"):
        parse_rolls(f"{line}\n66\n55", build_match())


def test_an_ambiguous_title_is_skipped_when_the_scorer_says_so():
    (answer,) = get_ambiguity("Ann 34\n66\n55", build_match()).choices
    assert parse_rolls("Ann 34\n66\n55", build_match(), [answer]) == (
        build_match("66 55"),
        ("Skipped line 1: 'Ann 34'",),
    )


def test_all_that_is_skipped_is_noted():
    result = parse_rolls(
        "Ann 34\nRoll,Red,Blue,Total\n1,1,2,3\n2,2,2,4\n3,1,4,5\nTotal,4,8,12", build_match()
    )
    assert result.history == build_match("12 22 14")
    assert result.notes == (
        "Skipped line 1: 'Ann 34'",
        "Read line 2 as headings: 'Roll,Red,Blue,Total'",
        "Skipped line 6: 'Total,4,8,12'",
        "Columns not read as dice: 'Roll' and 'Total'",
    )


def test_a_first_column_that_counts_may_be_numbering_or_dice():
    text = "Wurf,Rot,Blau,Summe\n1,1,2,3\n2,2,2,4\n3,1,4,5"
    assert list(get_ambiguity(text, build_match()).choices) == ["numbers", "dice"]
    assert parse_rolls(text, build_match(), ["numbers"]).history == build_match("12 22 14")
    assert parse_rolls(text, build_match(), ["dice", "order"]).history == build_match("11 23 22 24 31 45")


@pytest.mark.parametrize(
    "text",
    [
        "1,3,4\n2,6,6\n3,2,5",
        "1 34\n2 66\n3 25",
        "Turn 1: 34 66 25",
        "Turn,Dart 1,Dart 2,Dart 3,Left\n1,34,6 6,2-5,237\n2,,,,",
        "| Roll | Die 1 | Die 2 |\n|---|---|---|\n| 1 | 3 | 4 |\n| 2 | 6 | 6 |\n| 3 | 2 | 5 |",
        "Ann: 34 66 25",
        "Ann 34\nAnn 66\nAnn 25",
        "Ann v Bo\n34 66 25",
        "Ann,Bo\n3,4\n6,6\n2,5",
        "Rolls\n3,4\n6,6\n2,5",
        "Roll,Total\n34,7\n66,12\n25,7",
        "Rolls\nFriday\n34 66 25",
        "Game, Friday\n34, 66\n25",
        "Date,12 March 2026\n34 66 25",
        "Date,12 March 2026\n3,4\n6,6\n2,5",
        "Week 12\n34 66 25",
        "Double Six scores\n34 66 25",
    ],
)
def test_more_forms_of_the_same_three_rolls(text):
    assert parse_rolls(text, build_match()).history == build_match("34 66 25")


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo\n34,12\n66,44\n25,51",
        "Bo\tAnn\n1-2\t3-4\n4-4\t6-6\n5-1\t2-5",
        "Ann Bo\n34 12\n66 44\n25 51",
        "Turn;Ann;Bo\n1;34 66 25;12 44 51",
        "Bo,Ann,Turn,Notes\n12 44 51,34 66 25,1,a bull",
        "Ann | Bo\n34 66 25 | 12 44 51",
        "Ann,,Bo,\n3,4,1,2\n6,6,4,4\n2,5,5,1",
        "Ann die 1,Ann die 2,Bo die 1,Bo die 2\n3,4,1,2\n6,6,4,4\n2,5,5,1",
        ",Bo,,Ann,\nTurn,Dice,Left,Dice,Left\nStart,,301,,301\n1,12 44 51,268,34 66 25,237",
        "Friday\nBo\n12\n44\n51\nAnn:\n34 66 25",
        "Ann\nRolls\n34 66 25\nBo\nRolls\n12 44 51",
        "Ann: 34 66 25\nBo: 12 44 51",
        "Side,Die 1,Die 2\nAnn,3,4\nBo,1,2\nAnn,6,6\nBo,4,4\nAnn,2,5\nBo,5,1",
    ],
)
def test_a_column_or_block_for_each_side_is_read_side_by_side(text):
    assert parse_rolls(text, build_match()).history == build_match("34 66 25 12 44 51")


@pytest.mark.parametrize(
    "rows", [SIDE_BY_SIDE, SIDE_BY_SIDE.replace("  ", " "), SIDE_BY_SIDE.replace(" ", "\t")]
)
def test_a_sheet_without_names_is_a_question_and_with_them_is_not(rows):
    empty = build_match(**ARCHERY)
    assert list(get_ambiguity(rows, empty).choices) == ["columns", "order"]
    assert parse_rolls(rows, empty, ["columns"]).history == ANN_WINS
    assert parse_rolls(rows, empty, ["order"]).history.position.scores == (30, 54)
    assert parse_rolls(f"Ann  Bo\n{rows}", empty).history.position.scores == (60, 24)


@pytest.mark.parametrize("rows", ["34,12\n66,44\n25,51", "34,12\n66,44"])
def test_columns_under_other_names_are_a_question(rows):
    assert "columns" in get_ambiguity(f"Mia,Leo\n{rows}", build_match()).choices


def test_blocks_under_other_names_are_a_question():
    text = "Mia\n34 66 25\nLeo\n12 44 51"
    ((answer, label),) = get_ambiguity(text, build_match(first=1)).choices.items()
    assert label == "'Mia' is Ann and 'Leo' is Bo"
    assert parse_rolls(text, build_match(first=1), [answer]).history == build_match(
        "12 44 51 34 66 25", first=1
    )


def test_single_dice_that_count_up_are_not_numbering():
    assert parse_rolls("Ann\n1 2 3\nBo\n1 1", build_match(start=10)).history == build_match(
        "1 2 3 1 1", start=10
    )


def test_a_side_that_has_not_thrown_has_an_empty_column():
    three = {"sides": [["Ann"], ["Bo"], ["Cy"]], "first": 2}
    assert parse_rolls("Ann;Bo;Cy\n13;;11 42 24", build_match(**three)).history == build_match(
        "11 42 24 13", **three
    )


def test_a_winning_turn_alone_in_the_last_row_keeps_its_column():
    text = "Ann       Bo\n12 12 12  11 11 11\n          66"
    assert parse_rolls(text, build_match(start=56, first=1)).history.position.winner == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann|Bo\n34 66|12 44 51\n11 11 11|22 22 22", r"line 3\): Ann has a roll too few or too many"),
        ("Ann|Bo\n34 66 25|\n11 11 11|22 22 22", r"line 3\): Ann has a roll too few or too many"),
        ("Ann,Bo\n34,12\n66,44", r"roll 3 \(line 2\): Ann is next"),
        ("Ann: 34 66\nBo: 12 44 51", r"roll 3 \(line 2\): Ann is next"),
        ("Side,Dice\nAnn,34 66 25\nBo,11 11 11\nCy,12", "line 4: 'Cy' is not in this match"),
        ("Turn,Dart 1,Dart 2,Dart 3\n1,5,5,4", "5 is a lone die"),
    ],
)
def test_an_error_in_a_table_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_rolls(text, build_match())


def test_the_side_column_says_who_opens():
    won = build_match("66", start=50)
    assert parse_rolls(format_sheet_csv(won), build_match(start=50, first=1)).history == won
    assert (
        "Ann opens, as the text says."
        in parse_rolls(format_sheet_csv(won), build_match(start=50, first=1)).notes
    )


def test_the_side_column_must_agree_with_a_match_under_way():
    with pytest.raises(InputError, match="Ann is next"):
        parse_rolls("Side,Dice\nBo,3+4", build_match("11"))


def test_other_names_stand_for_a_match_without_names_and_are_otherwise_a_question():
    text = format_sheet_csv(build_match("12 12 12 66", start=50, sides=[["Mia"], ["Leo"]]))
    result = parse_rolls(text, History(make_setup({"start": 50})))
    assert result.history.position.winner == 1
    assert "Names in the text: 'Mia' is Player 1 and 'Leo' is Player 2." in result.notes
    assert "not in this match" in str(get_ambiguity(text, build_match(start=50)))


def test_a_sheet_from_another_setup_is_noticed():
    text = format_sheet_csv(build_match("34 66 25", start=101))
    notes = parse_rolls(text, build_match(), get_ambiguity(text, build_match()).choices).notes
    assert notes[-1].startswith("Line 2 has a score of 37, but the dice give 237.")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_file_as_excel_saves_it(encoding):
    data = "Side\tDice\tNote\r\nZoë\t3+4\tcafé\r\n".encode(encoding)
    sides = [["Bo"], ["Zoë"]]
    assert parse_rolls(decode_text(data), build_match(sides=sides)).history == build_match(
        "34", sides=sides, first=1
    )


def test_a_misdecoded_name_is_a_question_and_a_misdecoded_note_is_not():
    empty = build_match(sides=[["Bo"], ["Zoë"]])
    assert "not in this match" in str(
        get_ambiguity(decode_text("Zoë: 34 34 34\nBo: 12".encode("cp1252")), empty)
    )
    text = decode_text("Side,Dice,Note\nBo,3+4,café".encode("cp1252"))
    assert parse_rolls(text, empty).history.position.scores == (294, 301)


def test_an_accent_written_in_two_parts_is_the_same_name():
    assert parse_rolls("Zoe\u0308: 34", build_match(sides=[["Bo"], ["Zoë"]])).history.position.scores == (
        301,
        294,
    )


def test_a_byte_that_cannot_be_read_among_the_dice_is_refused():
    with pytest.raises(InputError, match=r"roll 1 .*save the file as UTF-8"):
        parse_rolls(decode_text("3–4\n66".encode("cp1252")), build_match())


def format_dice(throws, within="", between=" "):
    return between.join(within.join(map(str, throw.roll)) for throw in throws)


def write_columns(history):
    rounds = {}
    for turn in group_turns(history):
        rounds.setdefault(turn[:2], [""] * len(history.setup.sides))[turn.side] = format_dice(
            turn.throws, "-"
        )
    return "\n".join(map(";".join, [[names[0] for names in history.setup.sides], *rounds.values()]))


def write_blocks(history):
    return "\n".join(
        "\n".join(
            [names[0], *(format_dice(turn.throws, "-") for turn in group_turns(history) if turn.side == side)]
        )
        for side, names in enumerate(history.setup.sides)
    )


def write_numbered_table(history):
    rows = (
        f"{count},{','.join(map(str, (*throw.roll, '')[:2]))},{sum(throw.roll)}"
        for count, throw in enumerate(history.throws, 1)
    )
    return "\n".join(["Roll,Red,Blue,Total", *rows])


WRITERS = [
    lambda history: format_dice(history.throws, "", "\n"),
    lambda history: "Friday darts\n" + format_dice(history.throws, ",", "\n"),
    lambda history: "\n".join(format_dice(turn.throws, "-") for turn in group_turns(history)),
    format_sheet_csv,
    write_numbered_table,
    write_columns,
    write_blocks,
]
CORRUPTIONS = st.sampled_from(
    [
        *(
            f"{word}".format
            for word in ("Bull", "er", "03-Apr", "oops", "7", "?", "-", "#REF!", "3r", "Ann 34")
        ),
        *(pattern.format for pattern in ("Ann {}", "{} bull", "{} (7)", "x{}", "{}x", "{}7", "={}", "-{}")),
        lambda line: re.sub("[1-6]", "l", line, count=1),
        lambda line: re.sub("[1-6]", "9", line),
    ]
)
NAMES = ["Ann", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]


def with_plain_names(history):
    setup = changed(
        history.setup, sides=[[name] for name in NAMES[: len(history.setup.sides)]], team_names=[]
    )
    return History(setup).extended(throw.roll for throw in history.throws)


# Two single dice alone on every line would be written pairs.
played_matches = (
    histories()
    .filter(lambda history: history.cursor > 1 and any(len(throw.roll) > 1 for throw in history.throws))
    .map(with_plain_names)
)


@settings(seeded, max_examples=200)
@given(played_matches, st.sampled_from(WRITERS))
def test_any_match_is_read_back_in_every_layout(history, write):
    try:
        assert parse_rolls(write(history), History(history.setup)).history == history
    except AmbiguousInputError as ambiguity:
        assert history in [
            parse_rolls(write(history), History(history.setup), [answer]).history
            for answer in ambiguity.choices
        ]


@settings(seeded, max_examples=600)
@given(played_matches, st.sampled_from(WRITERS), st.sampled_from([0, 0, 1, 2, 5, -1]), CORRUPTIONS)
def test_corrupting_one_line_gives_the_same_match_or_a_refusal(history, write, index, corrupt):
    lines = write(history).splitlines()
    index %= len(lines)
    lines[index] = corrupt(lines[index])
    assume(len(lines) > 1 and not re.fullmatch(r"[1-6][1-6\W]*", lines[index]))
    assume(lines[1:] != ["Ann 34"])  # a valid named line under a title
    try:
        parsed = parse_rolls("\n".join(lines), History(history.setup)).history
    except InputError:
        return
    assert parsed == history
