"""Dice faces, icons and confetti, which take their colours from the stylesheet."""

from functools import cache

from markupsafe import Markup

from game.rules.dice import RecordedRoll
from game.view.html.caching import memoize
from game.view.html.tags import tag

_PIP_PAIRS = ("M7 7h0M17 17h0", "M17 7h0M7 17h0", "M7 12h0M17 12h0")
_ICONS = {
    "undo": "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
    "redo": "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "close": "m6 6 12 12M18 6 6 18",
    "erase": "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
    "chart": "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
    "new": "M12 5v14M5 12h14",
    "sheet": "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
    "odds": "M19 5 5 19M5 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M15 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
    "trophy": "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 4 5M17 6h3c0 3-1 5-4 5M12 14v6M8 20h8",
    "face": "M5 5h14v14H5zM9 9h0M15 15h0M12 12h0",
    "players": "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
    "pencil": "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
    "share": "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
    "print": "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
    "past": "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3 3",
    "book": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "sums": "M7 4v6M4 7h6M14 7h6M5 15l4 4M9 15l-4 4M14 15h6M14 19h6",
    "settings": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "globe": "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "computer": "M5 8h14v11H5zM12 8V4M9.5 13h0M14.5 13h0M2 12v3M22 12v3",
    "tick": "m5 13 5 5L19 7",
    "qr-code": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v.1M14 20h.1M18 18h2v2h-2z",
    "new-tab": "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
}


@cache
def render_die(face: int | None) -> Markup:
    """Render `face`, or a blank die if it is None."""
    pips = "".join(_PIP_PAIRS[: face // 2]) + "M12 12h0" * (face % 2) if face else "M0 0"
    return Markup(
        f'<svg class="die{"" if face else " blank"}" viewBox="0 0 24 24" aria-hidden="true">'
        f'<rect x="1" y="1" width="22" height="22" rx="4.5"/><path d="{pips}"/></svg>'
    )


@memoize(64)
def render_dice(roll: RecordedRoll, count: int = 0) -> Markup:
    """Render the faces of `roll`, padded with blank dice to `count`, or its bare total as a numeral."""
    if isinstance(roll, int):
        return Markup(
            '<span class="dice"><svg class="die bare-total" viewBox="0 0 24 24" aria-hidden="true">'
            f'<circle cx="12" cy="12" r="11"/><text x="12" y="12">{roll:d}</text></svg></span>'
        )
    return tag("span", *map(render_die, roll), render_die(None) * (count - len(roll)), class_="dice")


@cache
def render_icon(name: str) -> Markup:
    return Markup(
        f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[name]}"/></svg>'
    )


CONFETTI_COUNT = 48


def render_confetti() -> Markup:
    """The CSS animation plays once on insertion, covers the viewport and ignores pointer events."""
    return tag("div", tag("i") * CONFETTI_COUNT, class_="confetti", aria_hidden="true")
