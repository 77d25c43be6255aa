"""A virtual throw as keyframes: the dice tumble and settle, and then the dart or arrow flies.

Only transforms and opacity change, so the browser moves them without Python or a layout.
"""

from typing import NamedTuple

from game.rules.dice import Roll, get_faces, get_possible_rolls
from game.rules.match import Position, Throw, play_roll
from game.view.board.pieces import PIECE_EXTENT, Mark
from game.view.board.shapes import EXTENT

# The rotation about the x and y axes that brings each face of the cube in throw.css to the front.
_FACE_ROTATIONS = {1: (0, 0), 2: (0, -90), 3: (-90, 0), 4: (90, 0), 5: (0, 90), 6: (0, 180)}
_FALLING, _RISING = "cubic-bezier(.5,0,1,.7)", "cubic-bezier(0,.3,.5,1)"

type Keyframe = dict[str, str | float]


class Animation(NamedTuple):
    element_id: str
    keyframes: list[Keyframe]
    start: int  # in milliseconds from the throw
    end: int


class ThrowTiming(NamedTuple):
    """The phases of a throw, in milliseconds from its start."""

    first_die_settled: int
    last_die_settled: int
    release: int
    landing: int


DEFAULT_TIMING = ThrowTiming(300, 350, 500, 720)
DECIDING_TIMING = ThrowTiming(420, 850, 1020, 1350)


class DiceSlot(NamedTuple):
    """The dice's final position: an offset in pixels from where they settled, and a scale."""

    x: float
    y: float
    scale: float


def get_throw_timing(position: Position) -> ThrowTiming:
    """Return the slower timing if the next roll can decide a game, a set or the match."""
    next_positions = (
        play_roll(position, roll).after for roll in get_possible_rolls(position.due) if roll[0] <= roll[-1]
    )
    return (
        DECIDING_TIMING
        if len({(outcome.winner, outcome.match_points) for outcome in next_positions}) > 1
        else DEFAULT_TIMING
    )


def build_throw_animations(
    throw: Throw, mark: Mark | None, throw_timing: ThrowTiming, slot: DiceSlot
) -> list[Animation]:
    to_slot: list[Keyframe] = [
        {"transform": "none", "easing": "ease-in-out"},
        {"transform": f"translate({slot.x:.1f}px,{slot.y:.1f}px) scale({slot.scale:.3f})"},
    ]
    return [
        *_build_dice_animations(get_faces(throw.roll), throw_timing),
        Animation("thrown-dice", to_slot, throw_timing.release, throw_timing.release + 150),
        *(
            [Animation("piece", _build_flight_keyframes(mark), throw_timing.release, throw_timing.landing)]
            if mark
            else []
        ),
    ]


def _build_dice_animations(roll: Roll, throw_timing: ThrowTiming) -> list[Animation]:
    animations = []
    for index, face in enumerate(roll):
        end = throw_timing.last_die_settled if index == len(roll) - 1 else throw_timing.first_die_settled
        x, y = _FACE_ROTATIONS[face]
        direction = 1 if index else -1
        spin = end * 1.3
        start_x, start_y = x - spin, y + direction * spin / 2
        start_transform = f"rotateZ({70 * direction}deg) rotateX({start_x:.0f}deg) rotateY({start_y:.0f}deg)"
        rotation: list[Keyframe] = [
            {"transform": start_transform, "easing": "cubic-bezier(.3,.45,.6,1)"},
            {"transform": f"rotateZ(0deg) rotateX({x}deg) rotateY({y}deg)"},
        ]
        animations += [
            Animation(f"bounce-{index}", _build_bounce_keyframes(direction), 0, end),
            Animation(f"cube-{index}", rotation, 0, end),
        ]
    return animations


def _build_bounce_keyframes(direction: int) -> list[Keyframe]:
    steps = ((0, 50, 130, 1.5), (0.42, 22, -22, 1), (0.64, 12, -26, 1.18), (0.84, 4, -4, 1), (1, 0, 0, 1))
    return [
        {
            "offset": offset,
            "transform": f"translate({direction * x_percent}%,{y_percent}%) scale({scale})",
            "easing": _RISING if scale == 1 else _FALLING if offset else "linear",
        }
        for offset, x_percent, y_percent, scale in steps
    ]


def _build_flight_keyframes(mark: Mark) -> list[Keyframe]:
    """Return the keyframes of an arc from below the board to `mark`."""

    def format_transform(x: float, y: float, scale: float, angle: int) -> str:
        percent_per_unit = 50 / PIECE_EXTENT
        x_percent, y_percent = x * percent_per_unit, y * percent_per_unit
        return f"translate({x_percent:.1f}%,{y_percent:.1f}%) scale({scale}) rotate({angle}deg)"

    x, y = mark.point
    return [
        {"transform": format_transform(EXTENT * 0.35, EXTENT, 3.4, 14), "opacity": 0},
        {"offset": 0.08, "opacity": 1},
        {"offset": 0.62, "transform": format_transform(x * 0.8 + 14, y - 34, 1.7, 6)},
        {"transform": format_transform(x, y, 1, 0), "opacity": 1},
    ]
