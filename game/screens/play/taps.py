"""The guard against repeated taps: a tap never activates a control that has just appeared under it."""

from collections.abc import Hashable
from math import dist
from typing import NamedTuple

DOUBLE_TAP_MS = 450
# Rapid taps extend the guard, up to this time after the last allowed tap.
MAX_GUARD_MS = 1500
# A run of taps that ends a match is ignored until it pauses for this long, or moves.
STEADY_TAP_MS = 2000
FINGER_PIXELS, MOUSE_PIXELS = 28, 8


class Tap(NamedTuple):
    time_ms: float
    point: tuple[float, float]
    radius: int  # the maximum distance between the taps of a double tap, in pixels
    control: Hashable  # identifies the control by its event and label
    neighbours: frozenset[Hashable] = frozenset()  # the other controls within `radius`
    is_after_match: bool = False  # true if the result card is displayed


class TapGuard:
    def __init__(self) -> None:
        self._last_allowed: Tap | None = None
        self._last_tap_ms = 0.0

    def accept_tap(self, tap: Tap) -> bool:
        previous, interval = self._last_allowed, tap.time_ms - self._last_tap_ms
        self._last_tap_ms = tap.time_ms
        if previous and (_is_double_tap(previous, tap, interval) or _is_steady_tap(previous, tap, interval)):
            return False
        self._last_allowed = tap
        return True


def _is_double_tap(previous: Tap, tap: Tap, interval_ms: float) -> bool:
    return (
        interval_ms < DOUBLE_TAP_MS
        and tap.time_ms - previous.time_ms < MAX_GUARD_MS
        and dist(previous.point, tap.point) <= tap.radius
        and tap.control not in (previous.control, *previous.neighbours)
    )


def _is_steady_tap(previous: Tap, tap: Tap, interval_ms: float) -> bool:
    """Return whether `tap` continues a run of taps that began before the result card appeared under it."""
    return (
        tap.is_after_match
        and not previous.is_after_match
        and interval_ms < STEADY_TAP_MS
        and dist(previous.point, tap.point) <= 2 * tap.radius
    )
