"""Messages from an embedded game to its host page, which <double-six> dispatches as DOM events."""

import json

from js import JSON
from pyscript import window

from game.browser.tab import is_framed
from game.record.history import History
from game.rules.dice import get_faces, get_total


def report_roll(history: History) -> None:
    """Post the last roll of `history`. Any page may embed the game, so the message contains no names."""
    throw, setup = history.last_throw, history.setup
    if throw is None or not is_framed():
        return
    roll = {
        "dice": get_faces(throw.roll),
        "total": get_total(throw.roll),
        "side": throw.before.side,
        "scores": throw.after.scores,
        "winner": throw.after.winner,
        "chart": None if setup.chart else setup.game,
    }
    window.parent.postMessage(JSON.parse(json.dumps({"doubleSixRoll": roll})), "*")
