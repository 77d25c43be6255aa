"""Default names are stored in English, but displayed and parsed in the active language."""

import pytest

from game.i18n import override_language
from game.record.history import History
from game.record.roll_text import parse_rolls
from game.rules.errors import RollError
from game.rules.setup import Setup
from game.view.text.names import format_side_name
from sitebuild.languages import compile_language


@pytest.fixture(autouse=True)
def use_german():
    with override_language(compile_language("de")):
        yield


def test_notes_on_pasted_rolls_translate_default_names():
    notes = parse_rolls("Ann: 34 34 34\nBo: 12 12 12", History(Setup())).notes
    assert "Spieler 2" in notes[0]
    assert "Player" not in " ".join(notes)


def test_the_out_of_turn_error_translates_default_names():
    with pytest.raises(RollError, match="Spieler 1"):
        parse_rolls("Spieler 1: 34 34\nSpieler 2: 12 12 12", History(Setup()))


@pytest.mark.parametrize("code", ["de", "fr", "zh"])
def test_translated_default_names_are_parsed(code):
    setup = Setup(sides=(("Player 1", "Player 2"), ("Computer",)))
    with override_language(compile_language(code)):
        text = f"{format_side_name(setup, 0)}: 34 34 34\n{format_side_name(setup, 1)}: 12 12 12"
        assert parse_rolls(text, History(setup)).history.position.scores == (280, 292)
