"""Maps each game to its question module, which mypy checks against `GameSums`."""

from typing import Any, Protocol

from game.record.history import History
from game.rules.match import Position
from game.rules.setup import Game, Setup
from game.sums import archery, clock, darts
from game.sums.levels import Level
from game.sums.marking import Question
from game.sums.skills import Skill


class GameSums(Protocol):
    def build_roll_questions(self, history: History, throw: Any, level: Level) -> tuple[Question, ...]:
        """Return the questions about `throw`, the last throw of `history`."""

    def defers_questions(self, throw: Any, level: Level) -> bool:
        """Return whether `throw` is asked about after a later throw, and its score hidden until then."""

    def build_match_questions(self, history: History) -> dict[int, tuple[Question, ...]]:
        """Return each player's post-match questions, keyed by the index of that player's last roll."""

    def get_topics(self, setup: Setup) -> tuple[Skill, ...]: ...


SUMS: dict[Game, GameSums] = {"darts": darts, "clock": clock, "archery": archery}


def build_last_roll_questions(history: History, level: Level) -> tuple[Question, ...]:
    """Return the questions about the last roll of `history` for a player at `level`."""
    throw = history.last_throw
    return SUMS[history.setup.game].build_roll_questions(history, throw, level) if throw and level else ()


def needs_faces(position: Position, level: Level) -> bool:
    """Return whether a player at `level` is asked about the next roll's dice, which a bare total omits."""
    setup = position.setup
    if not level or position.shoot_off:
        return False
    if level == "add" or setup.game == "clock":
        return True
    return level != "score" and (setup.game == "darts" or len(setup.sides[position.side]) > 1)


def get_topics(setup: Setup) -> tuple[Skill, ...]:
    return SUMS[setup.game].get_topics(setup)
