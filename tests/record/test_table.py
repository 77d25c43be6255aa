import pytest

from game.record.table import detect_delimiter, split_row, split_table


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\nc,d", ","),
        ("Lee, Ann;4\nFox, Bo;5", ";"),
        ('"a;b",c\n"d;e",f', ","),
        ("a, b\nc, d\te", "\t"),
        ("a\nb", "\t"),
    ],
)
def test_detect_delimiter(text, expected):
    assert detect_delimiter(text.splitlines()) == expected


def test_a_quoted_cell_may_contain_the_delimiter_and_a_line_break():
    assert split_table(['a, "b,', 'c"', "d ,e"], ",") == [["a", "b,\nc"], ["d", "e"]]


def test_an_unbalanced_quote_does_not_consume_later_lines():
    assert split_table(['"a,b', "c,d"], ",") == [['"a', "b"], ["c", "d"]]


def test_markdown_borders_are_not_cells():
    assert split_row("| a | b |", "|") == ["a", "b"]
