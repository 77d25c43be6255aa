"""The presentation of round the clock. It implements `GamePresentation`."""

from game.i18n import N_, _, ngettext, pgettext
from game.odds.outlook import turn_outlook
from game.odds.race_odds import compute_clock_hit_chances, compute_mean_clock_rolls
from game.odds.rolls import roll_distribution
from game.odds.slices import Sliced
from game.record.sheet import Turn
from game.record.statistics import ClockStatistics
from game.rules.chart import ROLLS_BY_TOTAL, Landing
from game.rules.dice import TOTALS, get_total
from game.rules.games import build_chart_rows
from game.rules.games.clock import get_target_total
from game.rules.match import Position
from game.rules.race import Race, RaceThrow
from game.rules.setup import Setup
from game.view.board import dartboard, pieces
from game.view.board.markers import draw_marker
from game.view.board.pieces import Mark
from game.view.board.shapes import Label, Path, Shape, build_circle_path, from_polar
from game.view.games.common import FAIR_DICE_LUCK_NOTE, format_side_message
from game.view.games.odds_report import (
    ChartLine,
    Column,
    Figure,
    OddsTable,
    Plot,
    Section,
    create_chance_column,
    format_precise,
    format_rounded,
)
from game.view.games.race import (
    OPENER_THROWS_MESSAGE,
    append_games_won,
    build_games_won_notes,
    build_race_final_score,
    format_finish_chance,
    format_game_won,
    format_match_goal,
    format_race_length,
    format_race_result,
    format_race_stage,
    get_game_won_moment,
    get_next_thrower,
    get_race_titles,
    solve_race_sections,
)
from game.view.games.types import CardFigure, Example, FinalScore, Moment, OddsLabels, ScoreCard, SheetStyle
from game.view.games.working import format_dice_sum
from game.view.text.names import format_thrower_name

NAME = N_("Round the clock")
ARTICLE = "darts"
PLAY_LABEL = N_("Play round the clock")
THROW_LABEL, THROW_PROMPT = N_("Throw"), N_("{name}, throw")
OPENER_MESSAGE = OPENER_THROWS_MESSAGE
LUCK_NOTE = FAIR_DICE_LUCK_NOTE
HAS_OPENER_ADVANTAGE = True


# Text


format_length = format_race_length
format_stage = format_race_stage
format_result = format_race_result


def format_title(setup: Setup) -> str:
    return _(NAME)


def format_prompt(position: Race) -> str:
    return _(
        "{name} to roll a total of {total}",
        name=format_thrower_name(position),
        total=get_target_total(position.left[position.side]),
    )


def format_roll_cue(position: Race) -> str:
    return ""


def format_landing(landing: Landing) -> str:
    return str(landing.number)


def format_throw_label(throw: RaceThrow) -> str:
    return str(get_total(throw.roll))


def format_call(throw: RaceThrow) -> tuple[str, str]:
    total = get_total(throw.roll)
    # Translators: the dice made the total that was needed.
    headline = _("Hit {total}", total=total) if throw.points else _("Rolled {total}", total=total)
    if throw.outcome == "won":
        return headline, format_game_won(throw)
    # Translators: "need" is for a team.
    messages = N_("{name} needs {total}"), N_("{name} need {total}")
    return headline, format_side_message(
        throw.before.setup, throw.before.side, *messages, total=get_target_total(throw.left)
    )


def format_turn_summary(throw: RaceThrow) -> list[str]:
    return []


def format_standing(setup: Setup, score: int, match_points: int) -> str:
    # Translators: how many of the totals a side has hit.
    return append_games_won(setup, ngettext("{score} hit", "{score} hit", score, score=score), match_points)


def build_final_score(position: Race, side: int) -> FinalScore:
    return build_race_final_score(position, side, format_standing(position.setup, position.scores[side], 0))


def get_sheet_style(setup: Setup) -> SheetStyle:
    headings = N_("Turn"), N_("Turn {number}"), N_("Roll {number}"), N_("Hits"), N_("Totals hit")
    return SheetStyle(*headings, "+", blank_row_count=72, marks_hits=True)


def label_statistics(statistics: ClockStatistics, setup: Setup, hides_mean: bool) -> dict[str, float | None]:
    return {
        _("Rolls"): statistics.rolls,
        _("Hits"): statistics.hits,
        _("Hits per 100 rolls"): None if statistics.hit_rate is None else 100 * statistics.hit_rate,
        _("Best turn"): statistics.best_turn,
        _("Rolls per game won"): statistics.rolls_per_won_game,
    }


# Teaching the rules


def format_goal(setup: Setup) -> list[str]:
    goal = _("Roll each total in order, up to {total}", total=TOTALS[-1])
    return [goal, format_match_goal(setup) or (_("First there wins") if len(setup.sides) > 1 else "")]


def build_examples(position: Race) -> list[Example]:
    """Return the opener's first two targets and the last one."""
    *earlier_totals, last_total = TOTALS[-position.left[position.side] :]
    # Translators: under pictures of dice, the totals to roll in order.
    messages = N_("First {total}"), N_("Then {total}")
    captions = {
        total: _(message, total=total) for total, message in zip(earlier_totals, messages, strict=False)
    }
    captions[last_total] = _("Last {total}", total=last_total)
    return [Example(ROLLS_BY_TOTAL[total][0], caption) for total, caption in captions.items()]


def format_working(throw: RaceThrow) -> str:
    dice_sum = format_dice_sum(throw.roll)
    if throw.points:
        return dice_sum
    # Translators: as in "3 + 4 = 7, but 2 is next".
    return _("{sum}, but {total} is next", sum=dice_sum, total=get_target_total(throw.left))


def format_explanation(throw: RaceThrow) -> str:
    return format_call(throw)[1] if throw.points else ""


# Board


draw_background = dartboard.draw_dartboard
locate_landing = dartboard.locate_landing
draw_piece = pieces.draw_dart


def draw_trace(mark: Mark) -> list[Shape]:
    return []


def draw_highlights(position: Position, last_mark: Mark | None) -> list[Shape]:
    """Highlight each side's next number with its marker, and the thrower's target bed."""
    if position.winner is not None:
        return []
    targets = [TOTALS[hit_count] for hit_count in position.scores]
    bed_outline = dartboard.build_bed_outline(
        targets[position.side], dartboard.OUTER_BULL_RADIUS, dartboard.DOUBLE_RADII[1]
    )
    shapes: list[Shape] = [dartboard.draw_highlight(bed_outline)]
    for number in dict.fromkeys(targets):
        angle = dartboard.get_bed_angle(number)
        centre = from_polar(dartboard.NUMBER_RING_RADIUS, angle)
        shapes += [
            Path(build_circle_path(20, centre), dartboard.HIGHLIGHT_COLOUR),
            Label(str(number), centre, 25, dartboard.BLACK),
        ]
        sides = [side for side, total in enumerate(targets) if total == number]
        for index, side in enumerate(sides):
            shapes += draw_marker(side, from_polar(166 - 18 * index, angle), 6.5)
    return shapes


# Playing screen


get_next_member = get_next_thrower


def build_score_card(position: Race, side: int) -> ScoreCard:
    # Translators: how many of round the clock's totals a player has hit
    hits = CardFigure(position.scores[side], _("{totals} hit", totals="{value}"), is_score=True)
    games_won = build_games_won_notes(position, side)
    if not (remaining_count := position.left[side]):
        return ScoreCard(hits, games_won)
    # Translators: the total that a player must roll next
    target = CardFigure(get_target_total(remaining_count), _("needs {total}", total="{value}"))
    return ScoreCard(target, [hits, *games_won])


def format_hint(position: Race) -> str:
    return format_finish_chance(turn_outlook(position))


def get_moment(turn: Turn) -> Moment | None:
    return get_game_won_moment(turn) or (Moment("hit", _("Hit!")) if turn.throws[-1].points else None)


# Odds


def get_odds_labels(setup: Setup) -> OddsLabels:
    return OddsLabels(
        pgettext("of the two dice", "Total"), _("Totals hit"), _("Rolls in hand"), _("Games won")
    )


def get_section_titles(setup: Setup) -> dict[str, str]:
    return {"roll": _("One roll"), **get_race_titles(setup)}


def solve_sections(setup: Setup) -> Sliced[list[Section]]:
    plot = Plot(
        "roll", _("The total of two dice"), pgettext("of the two dice", "Total"), roll_distribution(setup)
    )
    roll = Section("roll", compute_chart_figures(setup), (_build_chart_table(setup), plot))
    return [roll, *(yield from solve_race_sections(setup, _("Turns for one player to go round the clock")))]


def build_chart_lines(setup: Setup) -> list[ChartLine]:
    return [ChartLine(row.rolls, row.key, "", ()) for row in build_chart_rows(setup)]


def _build_chart_table(setup: Setup) -> OddsTable:
    rows = [
        {"total": total, "chance": hit_chance, "mean_rolls": 1 / hit_chance}
        for total, hit_chance in compute_clock_hit_chances().items()
    ]
    columns = (
        Column("total", pgettext("of the two dice", "Total")),
        create_chance_column(),
        Column("chance", _("Precisely"), format_precise),
        Column("mean_rolls", _("Mean rolls to hit"), format_rounded),
    )
    return OddsTable("chart", _("The totals of round the clock"), columns, rows)


def compute_chart_figures(setup: Setup) -> list[Figure]:
    return [
        Figure("mean_rolls", _("Mean rolls to hit them all"), compute_mean_clock_rolls(), is_chance=False)
    ]
