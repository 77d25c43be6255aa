import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from game.i18n import (
    _,
    format_datetime,
    format_list,
    format_number,
    format_percentage,
    ngettext,
    override_language,
)
from game.rules.setup import make_setup
from game.view import match_text
from game.view.text.names import format_team_name
from sitebuild.catalogues import (
    LOCALES_DIRECTORY,
    TEMPLATE_PATH,
    TRANSLATED_CODES,
    extract_messages,
    find_catalogue_errors,
    read_catalogue,
)
from sitebuild.languages import compile_language


@pytest.mark.parametrize("code", TRANSLATED_CODES)
def test_no_message_is_missing_stale_or_ill_formed(code):
    catalogue = read_catalogue(code)
    assert find_catalogue_errors(catalogue, extract_messages()) == [], (
        "run python3 update_catalogues.py, and translate what it lists"
    )
    assert list(catalogue.check()) == []
    assert "machine-made" in catalogue.header_comment


def test_the_template_is_up_to_date_and_every_catalogue_is_offered():
    with TEMPLATE_PATH.open("rb") as file:
        assert {entry.id for entry in read_po(file)} == {entry.id for entry in extract_messages()}
    assert sorted(path.stem for path in LOCALES_DIRECTORY.glob("*.po")) == sorted(TRANSLATED_CODES)


@pytest.mark.parametrize(
    ("english", "translation", "flags", "expected_error"),
    [
        ("{name} wins", "", (), "not translated"),
        ("{name} wins", "{nom} gagne", (), "has different placeholders"),
        ("{name} wins", "{name gagne", (), "has an unmatched brace"),
        ("{name} wins", "{name} gagne", ("fuzzy",), "marked fuzzy"),
        (("{count} end", "{count} ends"), ("une volée",), (), "plural forms"),
        ("Gone", "Parti", (), "no longer used"),
    ],
)
def test_each_type_of_catalogue_error_is_reported(english, translation, flags, expected_error):
    template, catalogue = Catalog(), Catalog("fr")
    template.add("Other" if english == "Gone" else english)
    catalogue.add(english, translation, flags=flags)
    assert any(expected_error in error for error in find_catalogue_errors(catalogue, template))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ("12,345.5", "54%", "A, B and C")),
        ("de", ("12.345,5", "54\u00a0%", "A, B und C")),
        ("fr", ("12\u202f345,5", "54\u00a0%", "A, B et C")),
        ("zh", ("12,345.5", "54%", "A、B和C")),
    ],
)
def test_numbers_and_lists_follow_the_language(code, expected):
    with override_language(compile_language(code)):
        assert (format_number(12345.5, 1), format_percentage(0.54), format_list("ABC")) == expected


@pytest.mark.parametrize(
    ("code", "expected_prefix"), [("en", "15 Jan 2027"), ("de", "15.01.2027"), ("zh", "2027年1月15日")]
)
def test_dates_follow_the_language(code, expected_prefix):
    with override_language(compile_language(code)):
        assert format_datetime(1_800_010_000).startswith(expected_prefix)


def test_arabic_has_its_own_plurals():
    with override_language(compile_language("ar")):
        forms = [
            ngettext("{count} point", "{count} points", count).strip("0123456789 ") for count in (2, 3, 11)
        ]
    assert len(set(forms)) == 3


@pytest.mark.parametrize(
    ("code", "value", "expected"),
    [
        ("es", 1234.5, "1234,5"),
        ("es", -1234.5, "-1234,5"),
        ("es", 9999.99, "10.000,0"),
        ("es", 1234567, "1.234.567,0"),
        ("de", 1234.5, "1.234,5"),
        ("en", 1234.5, "1,234.5"),
    ],
)
def test_digits_are_grouped_from_the_minimum_of_the_language(code, value, expected):
    with override_language(compile_language(code)):
        assert format_number(value, 1) == expected


@pytest.mark.parametrize(
    ("code", "names", "expected"),
    [
        ("en", "Ann Cy", "Ann & Cy"),
        ("de", "Ann Bo Ida", "Ann, Bo und Ida"),
        ("fr", "Ann Cy", "Ann et Cy"),
        ("zh", "Ann Cy", "Ann和Cy"),
        ("es", "Inés Bo", "Inés y Bo"),
        ("es", "Bo Inés", "Bo e Inés"),
        ("es", "Ana Bo Íñigo", "Ana, Bo e Íñigo"),
        ("es", "Bo Hilda", "Bo e Hilda"),
        ("es", "Bo Hierro", "Bo y Hierro"),
        ("es", "Bo Yolanda", "Bo y Yolanda"),
    ],
)
def test_a_team_is_joined_as_its_language_joins_names(code, names, expected):
    with override_language(compile_language(code)):
        assert format_team_name(tuple(names.split())).replace("\u2068", "").replace("\u2069", "") == expected


@pytest.mark.parametrize(
    ("code", "game", "expected"),
    [
        ("es", "darts", ["queda 1", "quedan 40"]),
        ("pt", "darts", ["resta 1", "restam 40"]),
        ("es", "clock", ["1 acierto", "40 aciertos"]),
    ],
)
def test_a_score_has_plural_forms(code, game, expected):
    with override_language(compile_language(code)):
        assert [
            match_text.format_standing(make_setup({"game": game}), score, 0) for score in (1, 40)
        ] == expected


@pytest.mark.parametrize("code", TRANSLATED_CODES)
@pytest.mark.parametrize(("first", "second"), [("Undo", "Back")])
def test_messages_that_appear_together_are_translated_differently(code, first, second):
    with override_language(compile_language(code)):
        assert _(first) != _(second)


@pytest.mark.parametrize("code", TRANSLATED_CODES)
def test_buttons_that_do_different_things_have_different_labels(code):
    labels = (
        *("Undo", "Redo", "Cancel", "Back", "Previous", "Step back", "Close"),
        *("Delete", "Remove", "Clear", "Reset", "Go first", "Start match", "Shoot-off", "Extra matches"),
    )
    catalogue = read_catalogue(code)
    assert len({catalogue[label].string for label in labels}) == len(labels)
