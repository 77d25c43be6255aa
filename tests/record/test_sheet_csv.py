import csv
import io
from gettext import NullTranslations

import pytest

from game.i18n import Language, override_language
from game.record.roll_text import parse_rolls
from game.view.match_text import format_throw_label
from game.view.spreadsheet import format_sheet_csv, get_list_separator
from tests.rules.matches import build_match


@pytest.mark.parametrize(
    ("history", "labels"),
    [
        (build_match("34 44 11 66"), ["7", "T8", "D1", "Bull"]),
        (build_match("6 4 3 5 5 5", start=10, double_out=True), ["6", "4", "✗3", "5", "5", "✓5"]),
        (build_match("44", game="clock"), ["8"]),
        (build_match("1 12 66", game="archery", wind=True), ["Wind", "M", "9"]),
        (build_match("2", game="archery", wind=True), ["Calm"]),
    ],
)
def test_labels(history, labels):
    assert [format_throw_label(throw) for throw in history.throws] == labels


def test_a_darts_sheet():
    history = build_match(
        "36 6 6  36 6 5 5  11", start=20, double_out=True, best_of=3, sides=[["Ann", "Cy"], ["Bo, Jr"]]
    )
    assert format_sheet_csv(history) == (
        "\ufeffGame,Turn,Side,Player,Dice,Dart 1,Dart 2,Dart 3,Points,Left,Note\r\n"
        "1,1,Ann & Cy,Ann,3+6 | 6 | 6,9,6,6,0,20,Bust\r\n"
        '1,1,"Bo, Jr","Bo, Jr",3+6 | 6 | 5 | 5,9,6,5,20,0,Game won\r\n'
        '2,1,"Bo, Jr","Bo, Jr",1+1,D1,,,2,18,\r\n'
    )


def test_a_sheet_with_semicolons_is_read_back():
    history = build_match("34 66 25 12", sides=[["Lee, Ann"], ["Bo; Jr"]])
    text = format_sheet_csv(history, delimiter=";")
    assert text.splitlines()[1:] == [
        "1;Lee, Ann;3+4 | 6+6 | 2+5;7;Bull;7;64;237;",
        '1;"Bo; Jr";1+2;3;;;3;298;',
    ]
    assert parse_rolls(text, history.with_cursor(0)).history == history


@pytest.mark.parametrize(
    ("language", "browser_locale", "browser_decimal_mark", "expected"),
    [
        (Language(), "en-GB", ".", ","),
        (Language(), "en-ZA", ",", ";"),
        (Language("de", decimal_mark=","), "en-US", ".", ";"),
        (Language("de", decimal_mark=","), "de-CH", ".", ";"),
        (Language("es", decimal_mark=","), "es-ES", ",", ";"),
        (Language("es", decimal_mark=","), "es-MX", ".", ","),
    ],
)
def test_the_list_separator_follows_language_and_region(
    language, browser_locale, browser_decimal_mark, expected
):
    with override_language(language):
        assert get_list_separator(browser_locale, browser_decimal_mark) == expected


def test_an_archery_sheet():
    history = build_match("1 66 11 34 34  12 34 34", game="archery", sets=True, wind=True, bonus=True)
    assert format_sheet_csv(history).splitlines() == [
        "\ufeffEnd,Side,Dice,Arrow 1,Arrow 2,Arrow 3,Further arrows,Points,Total,Set points,Note",
        "1,Ann,1 | 6+6 | 1+1 | 3+4 | 3+4,9,M,4,4,17,17,,Wind",
        "1,Bo,1+2 | 3+4 | 3+4,M,4,4,,8,8,2 to 0,Wind",
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("+Ann", "'+Ann"),
        ("-Ann", "'-Ann"),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("Ann,=1+1", "Ann,'=1+1"),
        ("\t=1", "\\t=1"),
        ("\x1b[2J\u202e", "\\x1b[2J\\u202e"),
        ("007", "'007"),
        ("3-4", "'3-4"),
        ("1e5", "'1e5"),
        ("May 5", "'May 5"),
        ("5 mars 2026", "'5 mars 2026"),
        ("True", "'True"),
        ("Player 1", "Player 1"),
        ('Mary-Jo "MJ" 李', 'Mary-Jo "MJ" 李'),
    ],
)
def test_a_name_stays_text(name, cell):
    _, row = csv.reader(io.StringIO(format_sheet_csv(build_match("34", sides=[[name]]))))
    assert row[1] == cell


def test_house_rules_show_in_the_sheet():
    history = build_match("34 12 56  66", double_in=True, head_start=[0, 100], chart={"6-6": 25})
    assert format_sheet_csv(history).splitlines() == [
        "\ufeffTurn,Side,Dice,Dart 1,Dart 2,Dart 3,Points,Left,Head start,Note",
        "1,Ann,3+4 | 1+2 | 5+6,7,3,11,0,301,0,Not in",
        "1,Bo,6+6,25,,,25,176,100,",
    ]


class UppercaseTranslations(NullTranslations):
    def gettext(self, message):
        return message if "{" in message else message.upper()


def test_the_sheet_is_in_english_whatever_the_language():
    english = format_sheet_csv(build_match("66"))
    with override_language(Language("xx", UppercaseTranslations())):
        assert (format_throw_label(build_match("66").last_throw), format_sheet_csv(build_match("66"))) == (
            "BULL",
            english,
        )
