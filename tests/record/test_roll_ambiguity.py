"""No roll changes sides unless the scorer is asked."""

from contextlib import suppress
from random import Random

import pytest

from game.record.history import History
from game.record.roll_text import parse_rolls
from game.record.sheet import group_turns
from game.rules.errors import InputError
from game.rules.setup import make_setup
from game.view.spreadsheet import format_sheet_csv
from tests.record.test_roll_tables import ANN_WINS, ARCHERY, NAMES, get_ambiguity
from tests.rules.matches import build_match, play_random_match

SEED_COUNT = 8
ROUNDS = "34 34 34{0}33 33 33\n66 66 66{0}11 11 11\n34 34 34{0}33 33 33"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("34 25 16\n12 44\n66 55 23\n45 13 26\n66 34 12\n23 14 15", {"start": 501}),
        ("34 34 34\n33 33\n11 11 11 11\n66 66 66\n34 34 34\n33 33 33", ARCHERY),
        ("Dart 1,Dart 2,Dart 3\n34,25,\n12,44,51", {}),
        ("Friday\n34 25 16 / 12 44 / 66 55 23", {"start": 501}),
    ],
)
def test_a_turn_that_is_a_roll_short_is_a_question_about_its_line(text, values):
    assert "Line 2 does not divide into whole turns" in get_ambiguity(text, build_match(**values)).question
    assert parse_rolls(text, build_match(**values), ["order"]).history.cursor > 4


def test_a_run_wrapped_at_a_fixed_width_is_in_throwing_order():
    text = "12 13 14 15 16\n21 23 24 25 26\n31 32"
    assert parse_rolls(text, build_match()).history == build_match(text)


@pytest.mark.parametrize("separator", [" / ", " - ", "/", " | ", ", ", ";", "\t", "   "])
def test_a_separator_between_sides_is_never_a_space(separator):
    rows, empty = ROUNDS.format(separator), build_match(**ARCHERY)
    assert parse_rolls(f"Ann{separator}Bo\n{rows}", empty).history == ANN_WINS
    assert list(get_ambiguity(rows, empty).choices) == ["columns", "order"]
    assert parse_rolls(rows, empty, ["columns"]).history == ANN_WINS


def test_two_turns_in_each_cell_of_a_dice_column_are_a_question():
    rows = ROUNDS.format(" / ").splitlines()
    text = "\n".join(["End,Dice", *(f"{number},{row}" for number, row in enumerate(rows, 1))])
    assert list(get_ambiguity(text, build_match(**ARCHERY)).choices) == ["columns", "order"]
    assert parse_rolls(text, build_match(**ARCHERY), ["columns"]).history == ANN_WINS


def test_a_row_for_each_side_is_a_question():
    text = "34 34 34 66 66 66 34 34 34\n33 33 33 11 11 11 33 33 33"
    assert list(get_ambiguity(text, build_match(**ARCHERY)).choices) == ["rows", "order"]
    assert parse_rolls(text, build_match(**ARCHERY), ["rows"]).history == ANN_WINS


def test_a_counter_is_not_scored_as_a_die():
    assert "numbers" in get_ambiguity("Dice No., Result\n1, 4\n2, 6\n3, 2\n4, 5", build_match()).choices


@pytest.mark.parametrize(
    "text",
    [
        "Die 1,Die 2,Total\n3,4,9\n6,6,5",
        "Roll,Red,Blue,Score\n1,3,4,7\n2,1,2,8",
        "Turn,Dice,Left\n1,34 66 25,200",
    ],
)
def test_a_total_that_contradicts_the_dice_is_a_question(text):
    ambiguity = get_ambiguity(text, build_match())
    assert parse_rolls(text, build_match(), ambiguity.choices).notes[-1] == ambiguity.question


def test_a_running_total_of_points_agrees_with_the_dice():
    text = "Side,Dice,Points,Total\nAnn,34 66 25,64,64\nBo,12 12 12,9,9\nAnn,12 12 12,9,73"
    assert parse_rolls(text, build_match()).history.position.scores == (228, 292)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann: 34 34 34\nBo: 33 33\nBo: 11 11 11 11\nAnn: 66 66 66", "Bo has a roll too few or too many"),
        ("Ann Bo\n34 34 34 33 33 33\n66 66 11 11 11", "each needs a cell for each player or team"),
        ("Die #,Die\n1,4\n2,6\n3,2\n4,5", "4 is a lone die"),
        ("1,3,4,7\n2,6,6,11\n3,2,5,7", "line 2: .* add up to 12"),
    ],
)
def test_a_malformed_row_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_rolls(text, build_match(**ARCHERY))


@pytest.mark.parametrize("title", ["Ann - Bo", "Ann / Bo", "Ann, Bo"])
def test_names_above_one_turn_a_line_are_a_title(title):
    assert parse_rolls(f"{title}\n34 66 25\n12 44 51", build_match()).history == build_match(
        "34 66 25 12 44 51"
    )


def test_a_sheet_of_another_game_is_refused():
    with pytest.raises(InputError, match="This is an archery sheet"):
        parse_rolls(format_sheet_csv(ANN_WINS), build_match())
    with pytest.raises(InputError, match="This is a darts sheet"):
        parse_rolls(format_sheet_csv(build_match("34")), build_match(**ARCHERY))


@pytest.mark.parametrize(
    "text",
    ["3+4 = 7\n6+6 = 12", "2d6: 3+4 = 7\n2d6: 6+6 = 12", "2d6:\n3+4=7, 6+6=12", "[3, 4] = 7 [6, 6] = 12"],
)
def test_a_correct_sum_after_the_dice_changes_nothing(text):
    assert parse_rolls(text, build_match()).history == build_match("34 66")


def test_an_incorrect_sum_is_refused():
    with pytest.raises(InputError, match=r"line 2: the dice in '6\+6 = 11' add up to 12"):
        parse_rolls("3+4 = 7\n6+6 = 11", build_match())


def test_dividers_between_named_lines_are_skipped():
    text = "End 1\nAnn 34 34 34\nBo 33 33 33\nEnd 2\nBo 11 11 11\nAnn 66 66 66"
    assert parse_rolls(text, build_match(**ARCHERY)) == (
        History(ANN_WINS.setup, ANN_WINS.throws[:12], 12),
        ("Skipped line 1: 'End 1'", "Skipped line 4: 'End 2'"),
    )


@pytest.mark.parametrize(("first", "second"), [("ANN", "Ann"), ("Zoé", "Zoe\u0301")])
def test_two_spellings_of_an_unknown_name_are_one_side(first, second):
    text = f"Side,Die 1,Die 2\n{first},3,4\n{second},6,6\n{second},2,5\nBo,1,2"
    assert parse_rolls(text, History(make_setup({}))).history.position.scores == (237, 298)


# A sheet is a list of turns, each a tuple of its round, its side and its rolls as text.
def make_sheet(history):
    return [
        (turn[:2], turn.side, ["".join(map(str, throw.roll)) for throw in turn.throws])
        for turn in group_turns(history)
    ]


def make_grid(sheet, side_count):
    rounds = {}
    for round_key, side, rolls in sheet:
        rounds.setdefault(round_key, ["-"] * side_count)[side] = " ".join(rolls)
    return list(rounds.values())


def write_turn_lines(sheet, side_count, separator):
    return [" ".join(rolls) for _round, _side, rolls in sheet]


def write_one_line(sheet, side_count, separator):
    return [(separator if separator.strip() else " | ").join(write_turn_lines(sheet, side_count, separator))]


def write_named_lines(sheet, side_count, separator):
    return [f"{NAMES[side]}: {' '.join(rolls)}" for _round, side, rolls in sheet]


def write_table(sheet, side_count, separator):
    return ["Turn,Dice", *(f"{key[1] + 1},{' '.join(rolls)}" for key, _side, rolls in sheet)]


def write_blocks(sheet, side_count, separator):
    return [
        line
        for block in range(side_count)
        for line in [NAMES[block], *(" ".join(rolls) for _round, side, rolls in sheet if side == block)]
    ]


def write_columns(sheet, side_count, separator):
    return [separator.join(cells) for cells in make_grid(sheet, side_count)]


def write_named_columns(sheet, side_count, separator):
    return [separator.join(NAMES[:side_count]), *write_columns(sheet, side_count, separator)]


def write_side_rows(sheet, side_count, separator):
    return [
        " ".join(roll for _round, side, rolls in sheet if side == row for roll in rolls)
        for row in range(side_count)
    ]


LAYOUTS = [
    write_turn_lines,
    write_one_line,
    write_named_lines,
    write_table,
    write_blocks,
    write_columns,
    write_named_columns,
    write_side_rows,
]
SEPARATORS = [" | ", "\t", ";", ", ", " / ", " - ", "   ", " v ", " ~ ", " : ", " + ", " & "]
MUTATIONS = {
    "none": lambda roll: [roll],
    "drop": lambda roll: [],
    "repeat": lambda roll: [roll, roll],
    "corrupt": lambda roll: [roll[:-1] + "9"],
}
SETUPS = [
    {"start": 301},
    {"start": 101, "double_out": True, "best_of": 3, "first": 1},
    {"start": 201, "sides": [[name] for name in NAMES[:3]], "first": 2},
    {"game": "clock"},
    {"game": "archery", "ends": 3},
    {"game": "archery", "ends": 4, "bonus": True, "trailing_first": True},
    {"game": "archery", "sets": True, "wind": True},
]


def generate_matches(seed_count):
    for values in SETUPS:
        for seed in range(seed_count):
            yield play_random_match(build_match(**values).setup, seed, max_rolls=30 + 7 * seed)


def get_pairs_by_side(sheet, side_count):
    """Single dice are left out, because a wind die belongs to no side."""
    return [
        [roll for _round, side, rolls in sheet if side == owner for roll in rolls if len(roll) == 2]
        for owner in range(side_count)
    ]


@pytest.mark.parametrize("write", LAYOUTS)
@pytest.mark.parametrize("mutation", MUTATIONS)
def test_no_roll_changes_sides_without_a_question(write, mutation):
    rng = Random(0)
    for history in generate_matches(SEED_COUNT):
        sheet, side_count = make_sheet(history), len(history.setup.sides)
        rolls = rng.choice([rolls for _round, _side, rolls in sheet if len(rolls) > 1])
        index = rng.randrange(len(rolls))
        rolls[index : index + 1] = MUTATIONS[mutation](rolls[index])
        text = "\n".join(write(sheet, side_count, rng.choice(SEPARATORS)))
        with suppress(InputError):
            parsed = make_sheet(parse_rolls(text, history.with_cursor(0)).history)
            assert get_pairs_by_side(parsed, side_count) == get_pairs_by_side(sheet, side_count), text


@pytest.mark.parametrize("write", [write_columns, write_named_columns])
def test_no_roll_changes_sides_when_one_row_has_another_separator(write):
    rng = Random(0)
    for history in generate_matches(SEED_COUNT):
        sheet, side_count = make_sheet(history), len(history.setup.sides)
        lines, others = (write(sheet, side_count, mark) for mark in rng.sample([*SEPARATORS, " "], 2))
        index = rng.randrange(len(lines))
        lines[index] = others[index]
        with suppress(InputError):
            assert parse_rolls("\n".join(lines), history.with_cursor(0)).history == history, lines


@pytest.mark.parametrize("write", LAYOUTS)
def test_every_layout_is_read_back_and_only_unnamed_sides_are_a_question(write):
    rng = Random(0)
    answers = {write_columns: ["columns"], write_side_rows: ["rows"]}.get(write, [])
    for history in generate_matches(SEED_COUNT):
        text = "\n".join(write(make_sheet(history), len(history.setup.sides), rng.choice(SEPARATORS[:6])))
        assert parse_rolls(text, history.with_cursor(0), answers).history == history, text
