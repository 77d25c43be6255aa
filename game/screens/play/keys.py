"""Maps key presses on the playing screen to events, on any keyboard layout."""

from typing import NamedTuple

from game.app.events import Event
from game.app.messages import announce_scores
from game.app.model import Model
from game.screens.play import throwing
from game.screens.play.menu import open_menu
from game.screens.play.undo import redo_match_step, undo_match_step
from game.screens.settings.state import open_keys
from game.screens.setup.new_match import open_setup
from game.screens.sums.state import check_answer, erase_answer_character, type_answer_character

CONFIRM_KEYS = (" ", "enter")

_PUNCTUATION_KEYS = {"?": "?", "؟": "?", "/": "/", ".": ".", ",": ".", "٫": "."}
_LETTER_KEYS = {
    "t": throwing.throw_turn(),
    "s": announce_scores(),
    "n": open_setup(),
    "m": open_menu(),
    "?": open_keys(),
}


class KeyPress(NamedTuple):
    key: str  # as `normalize_key` returns it
    command: bool = False  # Ctrl or Cmd
    shift: bool = False


def normalize_key(key: str, code: str) -> str:
    """Name the key of a KeyboardEvent: a Latin letter by `key`, any other letter by its physical `code`."""
    if len(key) == 1 and key.isdecimal():
        return str(int(key))
    if key in _PUNCTUATION_KEYS:
        return _PUNCTUATION_KEYS[key]
    if code.startswith("Digit"):
        return code[-1]
    return (code[-1] if code.startswith("Key") and not key.isascii() else key).lower()


def get_key_event(model: Model, press: KeyPress) -> Event | None:
    key, has_question = press.key, model.match.quiz_state is not None
    if press.command:
        return (redo_match_step() if press.shift else undo_match_step()) if key == "z" else None
    if key in CONFIRM_KEYS:
        return check_answer() if has_question else throwing.throw_dice()
    if key == "backspace":
        return erase_answer_character() if has_question else undo_match_step()
    if has_question and (key.isdecimal() or key == "."):
        return type_answer_character(key)
    if key.isdecimal():
        return throwing.enter_face(int(key))
    return _LETTER_KEYS.get(key) if model.preferences.letter_keys else None
