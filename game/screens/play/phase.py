"""The phase of the playing screen, which selects its layout and its visible regions."""

from typing import Literal

from game.app.model import Model

type Phase = Literal["start", "play", "question", "over"]


def get_phase(model: Model) -> Phase:
    """Return "start" until the first roll or half roll, and again after it is undone."""
    match = model.match
    if match.quiz_state:
        return "question"
    if match.is_over:
        return "over"
    return "play" if match.history.cursor or model.entry else "start"
