"""The plain data that a game's presentation returns to the screens."""

from typing import TYPE_CHECKING, NamedTuple

from game.rules.dice import Roll

if TYPE_CHECKING:  # a runtime import would slow the start of the terminal commands
    from game.app.sounds import MomentType


class SheetStyle(NamedTuple):
    """A game's score sheet format. The strings are untranslated, because the CSV is always in English."""

    round_heading: str  # the first column's heading
    round_template: str  # has a {number} placeholder
    throw_template: str  # has a {number} placeholder
    points_heading: str  # the heading of a turn's points
    score_heading: str  # the heading of the score after the turn
    sign: str  # the prefix of a turn's points
    blank_row_count: int  # the number of rounds per game on a blank sheet
    marks_hits: bool = False  # true if a roll's label does not show whether it scored
    has_target: bool = False  # true if arrows are drawn on a target, and a shoot-off is possible


class OddsLabels(NamedTuple):
    """The translated labels that the odds screens need from every game."""

    value_heading: str  # the heading of a roll's value
    score: str  # the heading of a side's score in a position
    in_hand: str
    match_points: str
    chart_note: str = ""  # a rule that the chart omits


class CardFigure(NamedTuple):
    value: int | str = ""
    template: str = ""  # translated text with a {value} placeholder, or "" for the bare value
    is_score: bool = False  # true if `value` is the side's entry in `position.scores`


class ScoreCard(NamedTuple):
    """The figures on one side's card in the scoreboard."""

    primary: CardFigure
    notes: list[CardFigure]


class Example(NamedTuple):
    """A pictured roll that teaches the scoring before the first throw."""

    roll: Roll
    caption: str


class FinalScore(NamedTuple):
    """One side's line on the result card. Of the sides that lost, a higher `sort_key` ranks first."""

    sort_key: int
    text: str


class Moment(NamedTuple):
    """A notable roll, which the playing screen marks with an animation and a sound."""

    moment_type: MomentType
    word: str = ""
    figure: str = ""
