"""Each sound's notes for synthesis, and its vibration pattern."""

from typing import NamedTuple

from game.app.sounds import Sound

C5, E5, G5, C6, E6, G6 = 523, 659, 784, 1047, 1319, 1568


class Note(NamedTuple):
    """Times are in seconds. The pitch, in hertz, slides to `end_pitch`; noise is filtered around it."""

    wave: str  # an oscillator's type, or "noise"
    start: float
    duration: float
    pitch: float
    volume: float
    end_pitch: float = 0
    attack: float = 0.004


def _build_melody(
    *pitches: int, step: float = 0.08, start: float = 0.06, hold: float = 0.3
) -> tuple[Note, ...]:
    """Return `pitches` as notes `step` seconds apart. The last note lasts `hold` seconds."""
    return tuple(
        Note("triangle", start + index * step, hold if index == len(pitches) - 1 else 2 * step, pitch, 0.22)
        for index, pitch in enumerate(pitches)
    )


def _build_chord(start: float, duration: float) -> tuple[Note, ...]:
    return tuple(Note("triangle", start, duration, pitch, 0.13, attack=0.02) for pitch in (C5, G5, C6, E6))


def _build_cheer(duration: float) -> tuple[Note, ...]:
    return (
        Note("noise", 0.1, duration, 900, 0.3, 1300, attack=duration / 4),
        Note("noise", 0.2, duration, 2400, 0.12, 1900, attack=duration / 3),
    )


_FANFARE = (
    *_build_melody(G5, G5, G5, C6, step=0.12),
    *_build_melody(G5, C6, E6, step=0.13, start=0.7),
    *_build_chord(1.1, 1.1),
)
_BOUNCES = ((0, 2600, 0.5), (0.05, 1900, 0.4), (0.15, 2300, 0.6), (0.2, 3000, 0.4), (0.3, 2100, 0.3))

NOTES: dict[Sound, tuple[Note, ...]] = {
    "dice": tuple(Note("noise", start, 0.05, pitch, volume) for start, pitch, volume in _BOUNCES),
    "thud": (Note("sine", 0, 0.14, 210, 0.6, 60), Note("noise", 0, 0.06, 700, 0.5)),
    "hand-over": (Note("sine", 0.3, 0.12, 392, 0.14), Note("sine", 0.4, 0.22, C5, 0.14)),
    "hit": _build_melody(C6),
    "treble": _build_melody(C5, E5, G5, step=0.06),
    "gold": _build_melody(G5, C6),
    "wind": (Note("noise", 0, 0.9, 300, 0.5, 1100, attack=0.35),),
    "bust": (Note("sawtooth", 0.08, 0.24, 233, 0.12, 208), Note("sawtooth", 0.3, 0.55, 196, 0.12, 110)),
    "bull": (*_build_melody(C5, E5, G5, C6, hold=0.5), *_build_cheer(0.8)),
    "ton": (*_build_melody(C5, E5, G5, C6, E6, G6), *_build_chord(0.55, 0.7), *_build_cheer(1.5)),
    "perfect": (*_build_melody(G5, C6, E6, G5, C6, E6, G6), *_build_chord(0.65, 1), *_build_cheer(1.8)),
    "game": (*_build_melody(G5, G5, G5, C6, step=0.12), *_build_chord(0.45, 0.7), *_build_cheer(1.5)),
    "match": (*_FANFARE, *_build_cheer(2.6)),
    "champion": (
        *_FANFARE,
        *_build_melody(C6, E6, G6, C6, E6, G6, start=1.6),
        *_build_chord(2.1, 1.4),
        *_build_cheer(3.8),
    ),
    "right": _build_melody(E5, C6, start=0),
    "wrong": (Note("sine", 0, 0.25, 262, 0.2, 220),),
}

# Alternating on and off durations, in milliseconds.
VIBRATIONS: dict[Sound, tuple[int, ...]] = {
    "thud": (15,),
    "treble": (15, 50, 15, 50, 15),
    "gold": (15, 50, 30),
    "bust": (220,),
    "bull": (30, 50, 90),
    "ton": (40, 50, 40, 50, 160),
    "perfect": (40, 50, 40, 50, 240),
    "game": (60, 60, 60, 60, 180),
    "match": (60, 60, 60, 60, 60, 60, 360),
    "champion": (60, 60, 60, 60, 60, 60, 600),
    "right": (20,),
}
