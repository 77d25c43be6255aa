"""The registry of presentations. Each game is one module that implements `GamePresentation`."""

from typing import Any, Protocol

from game.odds.slices import Sliced
from game.record.sheet import Turn
from game.rules.chart import Landing
from game.rules.match import Position
from game.rules.setup import Game, Setup
from game.view.board.pieces import Mark
from game.view.board.shapes import Point, Shape
from game.view.games import archery, clock, darts
from game.view.games.odds_report import ChartLine, Figure, Section
from game.view.games.types import Example, FinalScore, Moment, OddsLabels, ScoreCard, SheetStyle


class GamePresentation(Protocol):
    """A game's text, shapes and figures. No method returns markup, since the terminal uses them too.

    `Any` stands for the game's own position, throw or statistics type. Constants are untranslated.
    """

    NAME: str
    ARTICLE: str  # the name of the game's rules page
    PLAY_LABEL: str  # the button on the embed's poster
    THROW_LABEL: str  # the main button, until the player is known
    THROW_PROMPT: str  # the main button, with the player's {name}
    OPENER_MESSAGE: str
    LUCK_NOTE: str  # the note under the statistics
    HAS_OPENER_ADVANTAGE: bool

    # Text

    def format_title(self, setup: Setup) -> str: ...

    def format_length(self, setup: Setup) -> str:
        """Return the match length, or "" if `setup` implies it."""

    def format_stage(self, position: Any) -> str: ...

    def format_prompt(self, position: Any) -> str: ...

    def format_roll_cue(self, position: Any) -> str:
        """Return what the caller says before the next roll, or ""."""

    def format_landing(self, landing: Landing) -> str:
        """Return the name of the bed or ring, without its points."""

    def format_throw_label(self, throw: Any) -> str:
        """Return the CSV's notation for `throw`."""

    def format_call(self, throw: Any) -> tuple[str, str]:
        """Return the headline and the consequence of `throw`."""

    def format_working(self, throw: Any) -> str:
        """Return the calculation from `throw`'s dice to its points. It never includes a running score."""

    def format_explanation(self, throw: Any) -> str:
        """Return the rule that `throw` triggered, such as a bust, or "" for a routine throw."""

    def format_goal(self, setup: Setup) -> list[str]:
        """Return the sentences that say how to win."""

    def build_examples(self, position: Any) -> list[Example]:
        """Return a few rolls, captioned by the chart of the opening `position`."""

    def build_final_score(self, position: Any, side: int) -> FinalScore: ...

    def format_turn_summary(self, throw: Any) -> list[str]:
        """Return the sentences that follow the call, given a turn's last `throw`."""

    def format_result(self, position: Any, winner: int) -> str: ...

    def format_standing(self, setup: Setup, score: int, match_points: int) -> str: ...

    def get_sheet_style(self, setup: Setup) -> SheetStyle: ...

    def label_statistics(self, statistics: Any, setup: Setup, hides_mean: bool) -> dict[str, float | None]:
        """Return the values in `statistics`, keyed by translated label."""

    # Board

    def draw_background(self) -> tuple[Shape, ...]: ...

    def locate_landing(self, landing: Landing, angle_fraction: float, depth: float) -> tuple[Point, str]:
        """Return a point well inside the bed, and its outline. `angle_fraction` and `depth` are 0 to 1."""

    def draw_piece(self, mark: Mark, tip: Point) -> list[Shape]: ...

    def draw_trace(self, mark: Mark) -> list[Shape]:
        """Return the shapes that replace an earlier turn's piece until the round is over."""

    def draw_highlights(self, position: Position, last_mark: Mark | None) -> list[Shape]: ...

    # Playing screen

    def build_score_card(self, position: Any, side: int) -> ScoreCard: ...

    def get_next_member(self, position: Any, side: int) -> int:
        """Return the index of `side`'s next thrower."""

    def format_hint(self, position: Any) -> str:
        """Return what the side to roll needs. `position` must have no winner."""

    def get_moment(self, turn: Turn) -> Moment | None:
        """Return the moment for `turn`'s latest roll, which must not have ended the match."""

    # Odds

    def get_odds_labels(self, setup: Setup) -> OddsLabels: ...

    def get_section_titles(self, setup: Setup) -> dict[str, str]:
        """Return the titles by section key, in display order."""

    def solve_sections(self, setup: Setup) -> Sliced[list[Section]]: ...

    def build_chart_lines(self, setup: Setup) -> list[ChartLine]: ...

    def compute_chart_figures(self, setup: Setup) -> list[Figure]:
        """Return a few cheap figures that show the effect of editing the chart."""


PRESENTATIONS: dict[Game, GamePresentation] = {"darts": darts, "clock": clock, "archery": archery}


def get_sheet_style(setup: Setup) -> SheetStyle:
    return PRESENTATIONS[setup.game].get_sheet_style(setup)
