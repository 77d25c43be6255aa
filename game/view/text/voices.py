"""Selection of the caller's speech synthesis voice."""

from collections.abc import Sequence
from typing import NamedTuple

# Apple's novelty voices. Names may be localised, so the last part of the identifier is checked too.
# The identifier's prefix cannot be used: on macOS 11 and 12 every voice has the same one.
_NOVELTY_NAMES = [
    "Albert",
    "Bad News",
    "Bahh",
    "Bells",
    "Boing",
    "Bubbles",
    "Cellos",
    "Deranged",
    "Eddy",
    "Flo",
    "Fred",
    "Good News",
    "Grandma",
    "Grandpa",
    "Hysterical",
    "Jester",
    "Junior",
    "Kathy",
    "Organ",
    "Pipe Organ",
    "Princess",
    "Ralph",
    "Reed",
    "Rocko",
    "Sandy",
    "Shelley",
    "Superstar",
    "Trinoids",
    "Whisper",
    "Wobble",
    "Zarvox",
]
_NOVELTY_SUFFIXES = tuple(f".{name.replace(' ', '')}" for name in _NOVELTY_NAMES)
_CANTONESE = "zh-hk"


class Voice(NamedTuple):
    name: str
    identifier: str
    language_tag: str  # a BCP 47 language tag, such as en-GB
    is_local: bool
    is_default: bool


def find_best_voice(voices: Sequence[Voice], language: str, browser_tag: str) -> int | None:
    """Return the index of the best local voice, or None. Remote voices would send names to a server."""
    ranked = []
    for index, voice in enumerate(voices):
        tag = voice.language_tag.lower().replace("_", "-")
        if voice.is_local and tag.split("-")[0] == language and not _is_novelty(voice):
            ranked.append((tag == _CANTONESE, not voice.is_default, tag != browser_tag.lower(), index))
    return min(ranked)[-1] if ranked else None


def _is_novelty(voice: Voice) -> bool:
    return (
        "com.apple.eloquence." in voice.identifier
        or voice.identifier.endswith(_NOVELTY_SUFFIXES)
        or voice.name.split(" (")[0] in _NOVELTY_NAMES
    )
