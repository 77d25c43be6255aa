"""The presentation of darts. It implements `GamePresentation`."""

from fractions import Fraction

from game.i18n import N_, _, format_expression, format_number, ngettext
from game.odds.distribution import Distribution, build_distribution
from game.odds.outlook import turn_outlook
from game.odds.race_odds import compute_bed_hit_distribution, mean_turns, turn_points
from game.odds.rolls import roll_distribution
from game.odds.slices import Sliced
from game.record.sheet import Turn
from game.record.statistics import DartsStatistics
from game.rules.chart import Bed, ChartRow, Landing
from game.rules.countdown import DARTS_PER_TURN
from game.rules.dice import TWO_DICE, Roll, RollType, format_roll, get_possible_rolls, get_total, is_double
from game.rules.games import build_chart_rows, get_landings
from game.rules.games.darts import MAX_ONE_DIE_SCORE, TON, create_opening_position
from game.rules.match import Position
from game.rules.race import Race, RaceThrow
from game.rules.setup import Setup
from game.view.board import dartboard, pieces
from game.view.board.pieces import Mark
from game.view.board.shapes import Shape
from game.view.games.common import format_dice_prompt, format_scored_landing
from game.view.games.odds_report import ChartLine, Column, Figure, OddsTable, Plot, Section, format_band
from game.view.games.race import (
    OPENER_THROWS_MESSAGE,
    append_games_won,
    build_games_won_notes,
    build_race_final_score,
    create_mean_turns_figure,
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
from game.view.games.working import (
    add_custom_roll,
    format_chart_lookup,
    format_dice_sum,
    format_faces,
)
from game.view.text.chances import spoken_chance
from game.view.text.names import format_side_name, is_team

NAME = N_("Darts")
ARTICLE = "darts"
PLAY_LABEL = N_("Play dice darts")
THROW_LABEL, THROW_PROMPT = N_("Throw"), N_("{name}, throw")
OPENER_MESSAGE = OPENER_THROWS_MESSAGE
LUCK_NOTE = N_("Luck ranks what the dice showed, busts included, among fair dice.")
HAS_OPENER_ADVANTAGE = True


HIGH_TURN_POINTS = 60
MAX_LISTED_ROLLS = 6


# Translators: a bed's mark on a score sheet, in four letters at most. M is a miss.
_BED_LABELS: dict[Bed, str] = {
    "miss": N_("M"),
    "bull": N_("Bull"),
    "double": "D{number}",
    "treble": "T{number}",
}
_BED_NAMES: dict[Bed, str] = {
    "miss": N_("Miss"),
    "single": N_("Single {number}"),
    "double": N_("Double {number}"),
    "treble": N_("Treble {number}"),
    "outer bull": N_("Outer bull"),
    "bull": N_("Bull"),
}


# Text


format_length = format_race_length
format_stage = format_race_stage
format_result = format_race_result
format_prompt = format_dice_prompt


def format_title(setup: Setup) -> str:
    return _("Darts {start}", start=setup.start)


def format_roll_cue(position: Race) -> str:
    return ""


def format_landing_label(landing: Landing) -> str:
    return _(_BED_LABELS.get(landing.bed, "{number}"), number=landing.number)


def format_landing(landing: Landing) -> str:
    return _(_BED_NAMES[landing.bed], number=landing.number)


def format_throw_label(throw: RaceThrow) -> str:
    if landing := throw.landing:
        return format_landing_label(landing)
    return f"{'✓' if throw.outcome == 'won' else '✗'}{get_total(throw.roll)}"


def format_call(throw: RaceThrow) -> tuple[str, str]:
    if landing := throw.landing:
        headline = (
            format_landing(landing)
            if landing.bed == "single"
            else format_scored_landing(format_landing(landing), landing)
        )
    else:
        headline = (
            _("Double {number}", number=get_total(throw.roll)) if throw.outcome == "won" else _("No double")
        )
    return headline, _format_consequence(throw)


def _format_consequence(throw: RaceThrow) -> str:
    match throw.outcome:
        case "bust":
            return _("Bust: back to {score}", score=throw.score)
        case "awaits double":
            return _("Another {face} makes the double", face=throw.left)
        case "not in":
            return _("Not in yet: it takes matching dice")
        case "won":
            return format_game_won(throw)
        case "scored":
            setup, side = throw.before.setup, throw.before.side
            name, score = format_side_name(setup, side), throw.score
            if is_team(setup, side):
                # Translators: for a team.
                return ngettext("{name}: {score} left", "{name}: {score} left", score, name=name, score=score)
            return ngettext(
                "{name} has {score} left", "{name} has {score} left", score, name=name, score=score
            )


def format_turn_summary(throw: RaceThrow) -> list[str]:
    return [_("{points} for the turn", points=throw.turn_points)] if throw.outcome == "scored" else []


def format_standing(setup: Setup, score: int, match_points: int) -> str:
    # Translators: the points that a side has still to score.
    return append_games_won(setup, ngettext("{score} left", "{score} left", score, score=score), match_points)


def build_final_score(position: Race, side: int) -> FinalScore:
    return build_race_final_score(position, side, format_standing(position.setup, position.scores[side], 0))


def get_sheet_style(setup: Setup) -> SheetStyle:
    row_count = setup.start // 25 + 10 + 40 * setup.double_out + 2 * setup.double_in
    return SheetStyle(
        N_("Turn"),
        N_("Turn {number}"),
        N_("Dart {number}"),
        N_("Points"),
        N_("Left"),
        "−",
        blank_row_count=row_count,
    )


def label_statistics(statistics: DartsStatistics, setup: Setup, hides_mean: bool) -> dict[str, float | None]:
    return {
        _("Three-dart average"): statistics.average,
        _("Darts thrown"): statistics.darts,
        _("Best turn"): statistics.best_turn,
        # Translators: turns of 100 or more.
        _("Tons"): statistics.tons,
        _("Bulls"): statistics.bulls,
        _("Busts"): statistics.busts,
        _("Best checkout"): statistics.best_checkout,
        _("Darts per game won"): statistics.darts_per_won_game,
    }


# Teaching the rules


def format_goal(setup: Setup) -> list[str]:
    is_solo = len(setup.sides) == 1
    goal = _("Reach exactly 0 in as few turns as you can") if is_solo else _("First to exactly 0 wins")
    conditions = [
        _("Start with a double") if setup.double_in else "",
        _("Finish with a double") if setup.double_out else "",
        format_match_goal(setup),
    ]
    has_two_dice = create_opening_position(setup).due is RollType.TWO_DICE
    return [goal, *conditions] if any(conditions) or not has_two_dice else [goal, _("Two dice are one dart")]


def build_examples(position: Race) -> list[Example]:
    if position.due is RollType.ONE_DIE:
        return [Example(roll, format_working(position.step(roll))) for roll in ((2,), (5,))]
    landings = get_landings(position.setup)
    rolls = add_custom_roll(position.setup, [(3, 5), (4, 4), (6, 6)])
    return [Example(roll, _format_example_caption(roll, landings[roll])) for roll in rolls]


def _format_example_caption(roll: Roll, landing: Landing) -> str:
    # Translators: under a picture of two dice, followed by their total.
    name = _("Add them") if landing.points == get_total(roll) else format_landing(landing)
    return format_scored_landing(name, landing)


def format_working(throw: RaceThrow) -> str:
    roll, landing = throw.roll, throw.landing
    if landing is None:
        return _("The extra die had to show {face}", face=throw.before.left[throw.before.side])
    if throw.outcome == "not in":
        return _("The dice do not match, so they score {points}", points=throw.points)
    if throw.before.due is RollType.ONE_DIE:
        return _("One die scores its face: {points}", points=landing.points)
    if landing.points == get_total(roll):
        return format_dice_sum(roll)
    if landing.number == get_total(roll):
        product = format_expression(
            landing.number, "×", landing.points // landing.number, "=", landing.points
        )
        # Translators: as in "4 + 4 = 8, and 8 × 3 = 24".
        return _("{sum}, and {product}", sum=format_dice_sum(roll), product=product)
    if landing.bed == "bull":
        return _("{roll} hits the bull: {points}", roll=format_faces(roll), points=landing.points)
    return format_chart_lookup(format_faces(roll), landing.points)


def format_explanation(throw: RaceThrow) -> str:
    before, side = throw.before, throw.before.side
    match throw.outcome:
        case "bust" if throw.landing and throw.landing.points > before.left[side]:
            return _("Only {left} needed: bust, back to {score}", left=before.left[side], score=throw.score)
        case "bust":
            return _("Only a double can finish: bust, back to {score}", score=throw.score)
        case "awaits double":
            return _("To finish with a double, roll another {face}", face=throw.left)
        case "not in" | "won":
            return _format_consequence(throw)
    if before.countdown.get_roll_type(throw.after.states[side]) is not before.due:
        return _(
            "{number} or less left: one die now for {name}",
            number=MAX_ONE_DIE_SCORE,
            name=format_side_name(before.setup, side),
        )
    return "" if before.is_in(side) else _("Matching dice: scoring starts")


# Board


draw_background = dartboard.draw_dartboard
locate_landing = dartboard.locate_landing
draw_piece = pieces.draw_dart


def draw_trace(mark: Mark) -> list[Shape]:
    return []


def draw_highlights(position: Position, last_mark: Mark | None) -> list[Shape]:
    """Highlight the bed of `last_mark`."""
    return [dartboard.draw_highlight(last_mark.bed_outline)] if last_mark and last_mark.bed_outline else []


# Playing screen


get_next_member = get_next_thrower


def build_score_card(position: Race, side: int) -> ScoreCard:
    # Translators: under "double in", a player who has not yet rolled matching dice
    notes = [] if position.is_in(side) else [CardFigure(template=_("not in yet"))]
    return ScoreCard(
        CardFigure(position.scores[side], is_score=True), notes + build_games_won_notes(position, side)
    )


def format_hint(position: Race) -> str:
    if not position.is_in(position.side):
        return _("Needs matching dice to start scoring")
    outlook, due = turn_outlook(position), position.due
    hints = [format_finish_chance(outlook)]
    if finishing := _format_roll_list(outlook.finishing):
        needs_matching = position.setup.double_out and due is RollType.ONE_DIE
        double_hint, out_hint = (
            _("Try for the double on {rolls}", rolls=finishing),
            _("Out on {rolls}", rolls=finishing),
        )
        hints.append(double_hint if needs_matching else out_hint)
    if busting := _format_roll_list(outlook.busting):
        hints.append(_("Bust on {rolls}", rolls=busting))
    elif outlook.busting:
        hints.append(
            _("Bust: {chance}", chance=spoken_chance(len(outlook.busting) / len(get_possible_rolls(due))))
        )
    return " · ".join(filter(None, hints))


def _format_roll_list(rolls: tuple[Roll, ...]) -> str:
    """Return "" if `rolls` has more than `MAX_LISTED_ROLLS` pairs, as a custom chart allows."""
    pairs = dict.fromkeys(format_roll(tuple(sorted(roll))) for roll in rolls)
    return ", ".join(pairs) if len(pairs) <= MAX_LISTED_ROLLS else ""


def get_moment(turn: Turn) -> Moment | None:
    throw = turn.throws[-1]
    if turn.is_bust:
        return Moment("bust", _("Bust"))
    if turn.is_finished and turn.points >= TON and not turn.is_win:
        # Translators: in darts, a turn of 100 or more
        return Moment("ton", _("Ton!"), format_number(turn.points))
    if turn.is_win or not (throw.landing and throw.points):
        return get_game_won_moment(turn)
    if throw.landing.is_bull:
        return Moment("bull", _("Bull!"))
    if not throw.before.is_in(turn.side):
        # Translators: under "double in", called when a player starts to score
        return Moment("hit", _("In!"))
    return Moment("treble", _("Treble!")) if throw.landing.bed == "treble" else None


# Odds


def get_odds_labels(setup: Setup) -> OddsLabels:
    one_die = _(
        "With {number} or less left, a dart is one die and scores its face.", number=MAX_ONE_DIE_SCORE
    )
    return OddsLabels(_("Points"), _("Points left"), _("Darts in hand"), _("Games won"), one_die)


def get_section_titles(setup: Setup) -> dict[str, str]:
    return {"dart": _("One dart"), "turn": _("One turn"), **get_race_titles(setup)}


def solve_sections(setup: Setup) -> Sliced[list[Section]]:
    caption = _(
        "Turns for one player to finish {start}", start=setup.start - min(setup.head_start, default=0)
    )
    dart = _build_dart_section(setup)
    yield
    return [dart, _build_turn_section(setup), *(yield from solve_race_sections(setup, caption))]


def build_chart_lines(setup: Setup) -> list[ChartLine]:
    """Group the pairs that score their total into one line, and the others by landing."""
    plain_rows: list[ChartRow] = []
    rows_by_landing: dict[Landing, list[ChartRow]] = {}
    for row in build_chart_rows(setup):
        is_plain = not is_double(row.rolls[0]) and row.landing.points == row.standard_points
        (plain_rows if is_plain else rows_by_landing.setdefault(row.landing, [])).append(row)
    lines = [
        _build_chart_line(rows, ", ".join(row.key for row in rows), format_landing(landing), landing)
        for landing, rows in rows_by_landing.items()
    ]
    if not plain_rows:
        return lines
    single = _("Single of the total")
    if all(is_double(roll) for line in lines for roll in line.rolls):
        return [_build_chart_line(plain_rows, _("Two different faces"), single, None), *lines]
    return [*lines, _build_chart_line(plain_rows, _("Any other roll"), single, None)]


def _build_chart_table(setup: Setup) -> OddsTable:
    rows = [
        {
            "dice": line.dice,
            "lands_in": line.lands_in,
            "points": list(line.points),
            "chance": Fraction(len(line.rolls), len(TWO_DICE)),
        }
        for line in build_chart_lines(setup)
    ]
    columns = (
        Column("dice", _("Dice")),
        Column("lands_in", _("Lands in")),
        Column("points", _("Points"), lambda points: format_band(points[0], points[-1])),
        Column("chance", _("Chance"), spoken_chance),
    )
    return OddsTable("chart", _("The darts chart"), columns, rows)


def compute_chart_figures(setup: Setup) -> list[Figure]:
    return [_compute_mean_dart(setup), create_mean_turns_figure(mean_turns(setup))]


def _build_chart_line(rows: list[ChartRow], dice: str, lands_in: str, landing: Landing | None) -> ChartLine:
    rolls = tuple(roll for row in rows for roll in row.rolls)
    points = tuple(sorted({row.landing.points for row in rows}))
    return ChartLine(
        rolls, dice, lands_in, points, landing, any(row.landing.points != row.standard_points for row in rows)
    )


def _compute_mean_dart(setup: Setup) -> Figure:
    return Figure("mean_dart", _("Mean dart"), roll_distribution(setup).mean, is_chance=False)


def _build_bull_distribution(setup: Setup) -> Distribution:
    """Return the distribution of the number of bulls in one dart."""
    return build_distribution(int(landing.is_bull) for landing in get_landings(setup).values())


def _build_dart_section(setup: Setup) -> Section:
    figures = (
        _compute_mean_dart(setup),
        Figure("single", _("A single"), compute_bed_hit_distribution("single", setup=setup).chance(1)),
        Figure("treble", _("A treble"), compute_bed_hit_distribution("treble", setup=setup).chance(1)),
        Figure("bull", _("The bull"), _build_bull_distribution(setup).chance(1)),
    )
    plot = Plot("dart", _("Points for one dart"), _("Points"), roll_distribution(setup))
    return Section("dart", figures, (_build_chart_table(setup), plot), get_odds_labels(setup).chart_note)


def _build_turn_section(setup: Setup) -> Section:
    turn, bulls = turn_points(setup), _build_bull_distribution(setup).times(DARTS_PER_TURN)
    figures = (
        Figure("mean_turn", _("Mean turn"), turn.mean, is_chance=False),
        Figure("bull_in_turn", _("At least one bull"), bulls.at_least(1)),
        Figure(
            f"turn_at_least_{HIGH_TURN_POINTS}",
            format_band(HIGH_TURN_POINTS, None),
            turn.at_least(HIGH_TURN_POINTS),
        ),
        Figure(f"turn_at_least_{TON}", _("A ton: {number} or more", number=TON), turn.at_least(TON)),
        Figure(f"turn_of_{turn.high}", _("The most: {number}", number=turn.high), turn.chance(turn.high)),
    )
    note = _("Three darts of two dice each, too far from zero to bust.")
    return Section("turn", figures, (Plot("turn", _("Points for one turn"), _("Points"), turn),), note)
