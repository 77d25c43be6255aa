"""The settings that are stored on this device."""

from typing import Annotated, NamedTuple

from game.record.stored_keys import StoredKey

THEMES = ("system", "light", "dark")


class Preferences(NamedTuple):
    show_odds: Annotated[bool, StoredKey("show_odds")] = True
    caller: Annotated[bool, StoredKey("caller")] = False
    projector: Annotated[bool, StoredKey("projector")] = False
    theme: Annotated[str, StoredKey("theme")] = THEMES[0]
    sound: Annotated[bool, StoredKey("sound")] = True
    pad: Annotated[str, StoredKey("pad")] = "pairs"  # or "faces"
    letter_keys: Annotated[bool, StoredKey("letter_keys")] = True
