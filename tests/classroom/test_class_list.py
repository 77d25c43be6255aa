import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.classroom.lists.inference import infer_selection
from game.classroom.lists.selection import Selection, get_selected_names
from game.classroom.lists.table import parse_class_table
from game.classroom.register import MAX_NAMES, Register, find_respellings
from game.rules.errors import InputError
from tests.rules.matches import seeded

CLASS = ["Ann Lee", "Bo Diaz", "Zoë Wu"]


def parse_names(text):
    """The names, and whether they are taken with no question."""
    table = parse_class_table(text)
    selection, is_unambiguous = infer_selection(table)
    return list(get_selected_names(table, selection)), is_unambiguous


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Diaz\nZoë Wu",
        "\ufeff Ann  Lee \r\n\r\nBo\u00a0Diaz\r\nZoë Wu\r\n",
        "Ann Lee, Bo Diaz, Zoë Wu",
        "Ann Lee, Bo Diaz and Zoë Wu",
        "Ann Lee, Bo Diaz, and Zoë Wu",
        "Ann Lee; Bo Diaz und Zoë Wu",
        "Ann Lee、Bo Diaz、Zoë Wu",
        "1. Ann Lee\n2) Bo Diaz\n3 Zoë Wu",
        "• Ann Lee\n- Bo Diaz\n* Zoë Wu",
        "Ann Lee,\nBo Diaz,\nZoë Wu",
        '```\n"Ann Lee",,\n,,\nBo Diaz,,\nZoë Wu,,\n```',
    ],
)
def test_a_plain_list_needs_no_confirmation(text):
    assert parse_names(text) == (CLASS, True)


def test_a_sentence_loses_its_full_stop_but_an_initial_keeps_it():
    assert parse_names("Ann, Bo and Cy.") == (["Ann", "Bo", "Cy"], True)
    assert parse_names("Ann L., Bo D.") == (["Ann L.", "Bo D."], True)


@pytest.mark.parametrize(
    "names",
    [
        [
            "Year Zhang",
            "Christian",
            "🎯",
            "Julia Child",
            "李明",
            "שרה",
            "<b>Al</b>",
            "O'Neil",
            'Jo "JJ" Day',
            '"JJ" Day',
        ],
        [f"Pupil {number}" for number in range(MAX_NAMES)],
        ["Red team", "Blue team", "Green team"],
        ["A", "B", "C", "D"],
        ["Ann B", "Ann C", "Mary-Jane", "Ann (2)"],
    ],
)
def test_any_text_can_be_a_name(names):
    assert parse_names("\n".join(names))[0] == names


@pytest.mark.parametrize(
    "names", [[f"P{number}" for number in range(28)], list("ABCD"), ["Ann", "Ann (2)", "Bo"]]
)
def test_invented_names_need_no_confirmation(names):
    assert parse_names("\n".join(names)) == parse_names(", ".join(names)) == (names, True)


@pytest.mark.parametrize(
    "text",
    [
        "Name\nAnn Lee\nBo Diaz\nZoë Wu",
        "Mrs Day's class\nPupils\nAnn Lee\nBo Diaz\nPupils\nZoë Wu",
        "Oak Class\nAnn Lee\nBo Diaz\nZoë Wu",
        "Ann Lee\nBo Diaz\nZoë Wu\nPage 1 of 1",
        "Table 1\nAnn Lee\nBo Diaz\n\nTable 2\nZoë Wu",
        "Ann Lee F 5B\nBo Diaz M 5B\nZoë Wu 5C F",
        "Ann Lee\tZoë Wu\nBo Diaz",
        "Ann Lee\tSue Lee\nBo Diaz\tTim Diaz\nZoë Wu\tMay Roy",
        "Ann Lee 5B\nBo Diaz 5B\nZoë Wu 5C",
        "Ann Lee F\nBo Diaz M\nZoë Wu F",
        "Ann Lee: asthma\nBo Diaz: glasses\nZoë Wu",
        "10234 Ann Lee\n10235 Bo Diaz\n10236 Zoë Wu",
        "5B\nAnn Lee\nBo Diaz\nZoë Wu",
        "Mrs Hall - Year 5\nAnn Lee\nBo Diaz\nZoë Wu",
        "Girls\nAnn Lee\nBoys\nBo Diaz\nZoë Wu",
        'Autumn term,,\n,,\nPupil\'s name,,\n"Ann Lee",,\nBo Diaz,,\n,,\nZoë Wu,,',
        "Ann Lee\tBo Diaz\tZoë Wu\n",
        "1.\tAnn Lee\n2.\tBo Diaz\n3.\tZoë Wu\n4.\t\n5.\t",
        "1. Ann Lee\n2. Bo Diaz\n3. Zoë Wu\n4.\n5.",
        "Ann\tLee\nBo\tDiaz\nZoë\tWu",
        "Ann\tLee\t5B\nBo\tDiaz\t5B\nZoë\tWu\t5B",
        "Ann Lee\tF\nBo Diaz\tM\nZoë Wu\tF",
        "Ann Lee\tFemale\nBo Diaz\tMale\nZoë Wu\tFemale",
        "Ann Lee (nut allergy)\nBo Diaz - sits at the front\nZoë Wu 12/03/2015",
        "Ann Lee <ann@example.org>; Bo Diaz <bo@example.org>; Zoë Wu <zoe@example.org>",
        "1,Ann,Lee,ann@example.org\n2,Bo,Diaz,\n3,Zoë,Wu,",
        "Legal Forename,Legal Surname\nAnn,Lee\nBo,Diaz\nZoë,Wu",
        "Vorname;Nachname\nAnn;Lee\nBo;Diaz\nZoë;Wu",
        "Name;Vorname\nLee;Ann\nDiaz;Bo\nWu;Zoë",
        "Nom;Prénom\nLee;Ann\nDiaz;Bo\nWu;Zoë",
        "Apellidos,Nombre\nLee,Ann\nDiaz,Bo\nWu,Zoë",
        "Etunimi;Sukunimi;Syntynyt\nAnn;Lee;1.2.2015\nBo;Diaz;3.4.2015\nZoë;Wu;5.6.2015",
        "Surname\tFirst name(s)\nLee\tAnn\nDiaz\tBo\nWu\tZoë",
        "CHILD_FIRST_NAME,CHILD_LAST_NAME,DOB\nAnn,Lee,2015-01-02\nBo,Diaz,2015-02-03\nZoë,Wu,2015-03-04",
        "Student,ID,Quiz\nPoints Possible,,10\nAnn Lee,1,8\nBo Diaz,2,9\nZoë Wu,3,7",
        "No.\tName\tNo.\tName\n1\tAnn Lee\t3\tZoë Wu\n2\tBo Diaz\t4\t",
        "1\tAnn\tLee\t3\tZoë\tWu\n2\tBo\tDiaz",
        "Girls\tBoys\nAnn Lee\tZoë Wu\nBo Diaz",
        "Kingfishers\nNo;Surname;First name;House\n1;Lee;Ann;Red\n2;Diaz;Bo;Blue\n3;Wu;Zoë;Red",
        "sep=;\nName;House\nAnn Lee;Red, Gold\nBo Diaz;Blue\nZoë Wu;Red\nTotal;3",
        "| Name | House |\n|---|---|\n| Ann Lee | Red |\n| Bo Diaz | Blue |\n| Zoë Wu | Red |",
        "Parent name\tStudent name\nEd Lee\tAnn Lee\nFlo Diaz\tBo Diaz\nGus Wu\tZoë Wu",
        'Name\tDOB\tNotes\nAnn Lee\t1/2/15\t"Asthma.\nHas an inhaler"\nBo Diaz\t3/4/15\t\nZoë Wu\t5/6/15\t',
        "Class 4B\nAnn Lee, Bo Diaz and Zoë Wu",
    ],
)
def test_extra_content_needs_confirmation_with_the_names_selected(text):
    assert parse_names(text) == (CLASS, False)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Boys\tGirls\nBo\tAnn", ["Bo", "Ann"]),
        ("Surname\tFirst name(s)\nLee\tAnn\nLee\tBo", ["Ann Lee", "Bo Lee"]),
        ('Student,ID,Quiz\nPoints Possible,,10\n"Lee, Ann",1,8', ["Lee, Ann"]),
        ("Lee, Ann\nDiaz, Bo", ["Lee, Ann", "Diaz, Bo"]),
        ("Name\nLee, Ann\nDiaz, Bo", ["Lee, Ann", "Diaz, Bo"]),
        ("Ann\tPatel\t5B", ["Ann Patel"]),
        ("Ann Patel\tF", ["Ann Patel"]),
        ("Oak Class\nAnn", ["Ann"]),
        ("Ann\nBo\nLee, Cy", ["Ann", "Bo", "Lee, Cy"]),
        ("姓\t名\n李\t明\n王\t芳", ["李 明", "王 芳"]),
        ("Ann, Bo, Cy\nDi, Ed and Flo", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]),
        ("Kingfishers\nAnn Lee\nBo Diaz\nCy Day\nDi Wu", ["Ann Lee", "Bo Diaz", "Cy Day", "Di Wu"]),
        ("序号\t姓名\t性别\n1\t李明\t男\n2\t王芳\t女", ["李明", "王芳"]),
    ],
)
def test_an_ambiguous_list_needs_confirmation(text, names):
    assert parse_names(text) == (names, False)


def test_a_wrong_selection_is_corrected_by_columns_and_rows():
    table = parse_class_table("Sukunimi\tEtunimi\nLee\tAnn\nDiaz\tBo")
    selection = infer_selection(table).selection.with_row(0, False)
    assert get_selected_names(table, selection.reverse_name_order()) == ("Ann Lee", "Bo Diaz")
    assert get_selected_names(table, selection.with_column(0, False)) == ("Ann", "Bo")
    assert get_selected_names(table, selection._replace(span=1)) == ("Lee", "Diaz", "Ann", "Bo")
    assert get_selected_names(table, Selection(()).with_column(1, True).with_column(0, True))[1] == "Ann Lee"


def test_two_names_need_no_comma():
    assert parse_names("Ann and Bo") == (["Ann", "Bo"], True)


def test_duplicate_names_get_a_suffix():
    assert parse_names("Ann\nann\nAnn (2)\nAnn")[0] == ["Ann", "ann (3)", "Ann (2)", "Ann (4)"]
    assert parse_names("Ren\u00e9\nRene\u0301")[0] == ["Ren\u00e9", "Rene\u0301 (2)"]
    assert parse_names(("n" * 40 + "\n") * 2)[0][1] == "n" * 36 + " (2)"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann\n" * (MAX_NAMES + 1), "at most 320 names"),
        ("Ann\n" * 9000, "at most 320 names"),
        ("n" * 200_000, "40 characters"),
        ("a," * 400_000, "too much"),
    ],
    ids=range(4),
)
def test_a_list_past_a_limit_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_names(text)


@settings(seeded, max_examples=500)
@given(
    st.lists(st.sampled_from([*',;|\t\n\n" -(@1\0\ud800', "Ann", "Bo Lee", "Name", "Surname", "5B", " and "]))
)
def test_any_paste_gives_distinct_names_or_a_refusal(pieces):
    try:
        names, _ = parse_names("".join(pieces))
    except InputError:
        return
    assert len(set(names)) == len(names)
    assert all(name.strip() for name in names)


def test_a_name_edited_at_the_same_index_is_the_same_pupil():
    assert find_respellings(["Ann", "Bo", "Cy"], ["Ann", "Bob", "Cy"]) == {"Bo": "Bob"}
    assert find_respellings(["Ann", "Jon Lee"], ["Ann", "Joan Lee"]) == {"Jon Lee": "Joan Lee"}
    assert (
        find_respellings(["Bo", "Ann Lee"], ["Bo", "Cy Lee"])
        == find_respellings(["Bo", "Ann"], ["Bo", "Amy"])
        == {}
    )
    assert find_respellings(["Ann", "Bo", "Cy"], ["Ann", "Cy", "Di"]) == {}
    assert find_respellings(["Ann", "Bo", "Cy"], ["Di", "Ed", "Flo"]) == {}
    assert Register(("Ann", "Bo"), ("Bo",)).rename_pupils({"Bo": "Bob"}).present == ["Ann"]
