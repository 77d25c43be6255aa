import pytest

from game.rules.names import get_name_key, get_sort_key


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("Bo", "bO"),
        ("Ren\u00e9", "RENE\u0301"),
        ("Strauß", "STRAUSS"),
        ("Ann Lee", " Ann\u00a0 Lee"),
        ("O'Neil", "O\u2019Neil"),
        ("Bo", "\uff22\uff4f"),
    ],
)
def test_variants_of_a_name_have_one_key(name, variant):
    assert get_name_key(name) == get_name_key(variant)


def test_an_accent_distinguishes_names():
    assert get_name_key("René") != get_name_key("Rene")


@pytest.mark.parametrize(
    "expected",
    [
        ["ann", "Bo", "Eli", "Emile", "Émile", "Eva", "Łukasz", "Max", "Øyvind", "Pia", "Zoe"],
        ["7", "12", "Pupil", "Pupil 2", "pupil 9b", "Pupil 10"],
        ["أحمد", "امل", "لاعب ٢", "لاعب ١٠"],
    ],
)
def test_names_sort_naturally(expected):
    assert sorted(expected[1::2] + expected[::2], key=get_sort_key) == expected
