"""The marks, pieces and highlights that a match's history adds to the board."""

from functools import lru_cache

from game.record.history import History
from game.record.sheet import Turn, group_turns
from game.rules.chart import Landing
from game.rules.match import Throw
from game.rules.setup_fields import Game
from game.view.board.pieces import Mark
from game.view.board.shapes import Shape
from game.view.games import PRESENTATIONS


def draw_board_background(game: Game) -> tuple[Shape, ...]:
    return PRESENTATIONS[game].draw_background()


def create_mark(index: int, throw: Throw) -> Mark | None:
    """Return the mark of `throw`. Its point within the bed depends only on `index`, so a reload keeps it."""
    before = throw.before
    return _locate_mark(before.setup.game, index, before.side, throw.landing) if throw.landing else None


@lru_cache(64)
def _locate_mark(game: Game, index: int, side: int, landing: Landing) -> Mark:
    # Irrational steps keep the marks of consecutive rolls apart.
    angle_fraction, depth = (index + 1) * 0.6180339887 % 1, (index + 1) * 0.4142135624 % 1
    return Mark(index, side, *PRESENTATIONS[game].locate_landing(landing, angle_fraction, depth))


@lru_cache(64)
def _draw_trace(game: Game, mark: Mark) -> list[Shape]:
    return PRESENTATIONS[game].draw_trace(mark)


@lru_cache(16)
def _draw_piece(game: Game, mark: Mark) -> list[Shape]:
    return PRESENTATIONS[game].draw_piece(mark, mark.point)


def get_last_mark(history: History) -> Mark | None:
    return create_mark(history.cursor - 1, history.last_throw) if history.last_throw else None


def _get_turn_marks(turn: Turn) -> list[Mark]:
    marks = (create_mark(index, throw) for index, throw in enumerate(turn.throws, turn.first_roll))
    return [mark for mark in marks if mark]


def draw_overlay(history: History, last_has_landed: bool = True) -> list[Shape]:
    """Return the shapes above the background. A turn's pieces remain until the next side throws."""
    board = PRESENTATIONS[history.setup.game]
    visible_history = history if last_has_landed else history.with_cursor(history.cursor - 1)
    *earlier_turns, latest_turn = [
        _get_turn_marks(turn) for turn in group_turns(history, history.cursor)
    ] or [[]]
    landed_marks = [mark for mark in latest_turn if mark.roll_index < visible_history.cursor]
    return [
        *board.draw_highlights(
            visible_history.position, landed_marks[-1] if landed_marks and last_has_landed else None
        ),
        *(
            shape
            for marks in earlier_turns
            for mark in marks
            for shape in _draw_trace(history.setup.game, mark)
        ),
        *(shape for mark in landed_marks for shape in _draw_piece(history.setup.game, mark)),
    ]


def draw_all_arrows(history: History, side: int) -> list[Shape]:
    """Return the board with a trace of every arrow that `side` has shot."""
    board = PRESENTATIONS[history.setup.game]
    marks = (mark for turn in group_turns(history) if turn.side == side for mark in _get_turn_marks(turn))
    return [*board.draw_background(), *(shape for mark in marks for shape in board.draw_trace(mark))]
