"""The sounds that any screen may request, and the mute toggle."""

from dataclasses import dataclass
from typing import Literal

from game.app.model import Effect, Model

MomentType = Literal["hit", "treble", "gold", "wind", "bust", "bull", "ton", "perfect", "game", "match"]
Sound = MomentType | Literal["dice", "thud", "hand-over", "champion", "right", "wrong"]


@dataclass(frozen=True)
class PlaySound(Effect):
    sound: Sound


def has_sound(model: Model, is_embed: bool) -> bool:
    return model.embed_sound if is_embed else model.preferences.sound
