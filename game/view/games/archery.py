"""The presentation of archery. It implements `GamePresentation`."""

from collections import defaultdict
from fractions import Fraction

from game.i18n import N_, _, format_expression, format_list, format_number, ngettext
from game.odds.distribution import Distribution
from game.odds.outlook import needed_to_win
from game.odds.rolls import roll_distribution
from game.odds.shoot_odds import ShootOdds, get_arrow_distribution, solve_shoot
from game.odds.slices import Sliced
from game.record.sheet import Turn
from game.record.statistics import ArcheryStatistics
from game.rules.arrows import (
    ARROW_SCORES,
    ARROWS_PER_END,
    MIN_GOLD_POINTS,
    SET_POINTS_PER_SET,
    SET_POINTS_TO_WIN,
    get_arrow_landing,
    is_windy_roll,
)
from game.rules.chart import Landing
from game.rules.dice import ONE_DIE, TWO_DICE, Roll
from game.rules.games import build_chart_rows
from game.rules.match import Position
from game.rules.setup import Setup
from game.rules.shoot import Shoot, Shot
from game.rules.totals import resolve_roll
from game.view.board import pieces, target
from game.view.board.markers import draw_marker
from game.view.board.pieces import Mark
from game.view.board.shapes import Point, Shape
from game.view.games.common import (
    FAIR_DICE_LUCK_NOTE,
    format_dice_prompt,
    format_scored_landing,
    format_side_message,
    format_winning_score,
    get_winning_title,
    solve_winning_section,
)
from game.view.games.odds_report import (
    ChartLine,
    Column,
    Figure,
    OddsTable,
    Plot,
    Section,
    create_chance_column,
    format_band,
    format_precise,
    to_distribution,
)
from game.view.games.types import CardFigure, Example, FinalScore, Moment, OddsLabels, ScoreCard, SheetStyle
from game.view.games.working import (
    add_custom_roll,
    format_chart_lookup,
    format_dice_sum,
)
from game.view.text.chances import spoken_chance
from game.view.text.names import format_side_name, format_thrower_name

NAME = N_("Archery")
ARTICLE = "archery"
PLAY_LABEL = N_("Play dice archery")
THROW_LABEL, THROW_PROMPT = N_("Shoot"), N_("{name}, shoot")
OPENER_MESSAGE = N_("{name} shoots first")
LUCK_NOTE = FAIR_DICE_LUCK_NOTE
HAS_OPENER_ADVANTAGE = False


MAX_ARROW_POINTS = ARROW_SCORES[-1]


# Indexed by points.
RING_NAMES = (
    N_("Miss"),
    N_("White"),
    N_("Inner white"),
    N_("Black"),
    N_("Inner black"),
    N_("Blue"),
    N_("Inner blue"),
    N_("Red"),
    N_("Inner red"),
    N_("Gold"),
    N_("Inner gold"),
)


# Text


def format_title(setup: Setup) -> str:
    return _(NAME)


def format_length(setup: Setup) -> str:
    # Translators: an end is a round of three arrows.
    return "" if setup.sets else ngettext("{count} end", "{count} ends", setup.ends)


def format_stage(position: Shoot) -> str:
    if position.shoot_off:
        return _("Shoot-off")
    if position.setup.sets:
        end = _("Set {number}", number=position.end + 1)
    else:
        end = _("End {number} of {count}", number=position.end + 1, count=position.setup.ends)
    # Translators: {end} is like "End 2 of 6".
    return _("{end}, in wind", end=end) if position.windy else end


def format_prompt(position: Shoot) -> str:
    if position.shoot_off:
        return _("Shoot-off: {name} to roll two dice", name=format_thrower_name(position))
    return format_dice_prompt(position)


def format_roll_cue(position: Shoot) -> str:
    return "" if position.awaits_wind else _("Nock, draw, loose!")


def format_landing(landing: Landing) -> str:
    return _(RING_NAMES[landing.points])


def format_throw_label(throw: Shot) -> str:
    if throw.landing is None:
        return _("Wind") if throw.after.windy else _("Calm")
    return str(throw.points or _("M"))


def format_call(throw: Shot) -> tuple[str, str]:
    if throw.landing is None:
        effect = _("Every arrow this end loses a point") if throw.after.windy else _("No wind this end")
        return format_throw_label(throw), effect
    return format_scored_landing(format_landing(throw.landing), throw.landing), _format_consequence(throw)


def _format_consequence(shot: Shot) -> str:
    before = shot.before
    setup, side = before.setup, before.side
    if before.shoot_off:
        return _("Shoot-off arrow for {name}", name=format_thrower_name(before))
    if shot.outcome == "extra arrow":
        return _("Bullseye: an extra arrow")
    if shot.after.match_points != before.match_points:
        gains = [
            current - previous
            for previous, current in zip(before.match_points, shot.after.match_points, strict=True)
        ]
        winner = format_side_name(setup, gains.index(max(gains)))
        if min(gains):
            return _("The set is shared")
        # Translators: {name} has won the set.
        return _("Set to {name}", name=winner)
    if setup.sets:
        # Translators: the second is for a team.
        messages = N_("{name} has {score} in this set"), N_("{name}: {score} in this set")
        return format_side_message(setup, side, *messages, score=shot.end_score)
    # Translators: the running total. The second is for a team.
    return format_side_message(setup, side, N_("{name} has {score}"), N_("{name}: {score}"), score=shot.score)


def format_turn_summary(throw: Shot) -> list[str]:
    before, after = throw.before, throw.after
    summary = [] if before.shoot_off else [_("{points} for the end", points=throw.end_score)]
    if after.match_points != before.match_points:
        sides = range(len(after.match_points))
        tally = (f"{format_side_name(after.setup, side)} {after.match_points[side]}" for side in sides)
        summary.append(_("Set points: {tally}", tally=format_list(tally)))
    if after.end != before.end:
        summary.append(_("The scores are level") if after.shoot_off else format_stage(after))
    return summary


def format_result(position: Shoot, winner: int) -> str:
    setup = position.setup
    if len(setup.sides) == 1:
        return ngettext("Finished with {count} point", "Finished with {count} points", position.scores[0])
    if position.shoot_off and not setup.sets:
        # Translators: "win" is for a team.
        return format_side_message(
            setup, winner, N_("{name} wins the shoot-off"), N_("{name} win the shoot-off")
        )
    return format_winning_score(setup, winner, position.standing)


def format_standing(setup: Setup, score: int, match_points: int) -> str:
    if setup.sets:
        return ngettext(
            "{count} set point, {score} in all",
            "{count} set points, {score} in all",
            match_points,
            score=score,
        )
    return ngettext("{count} point", "{count} points", score)


def build_final_score(position: Shoot, side: int) -> FinalScore:
    text = format_standing(position.setup, position.scores[side], position.match_points[side])
    return FinalScore(position.standing[side], text)


def get_sheet_style(setup: Setup) -> SheetStyle:
    row = (N_("Set"), N_("Set {number}")) if setup.sets else (N_("End"), N_("End {number}"))
    row_count = SET_POINTS_TO_WIN - 1 if setup.sets else setup.ends
    return SheetStyle(
        *row, N_("Arrow {number}"), N_("Points"), N_("Total"), "+", blank_row_count=row_count, has_target=True
    )


def label_statistics(
    statistics: ArcheryStatistics, setup: Setup, hides_mean: bool
) -> dict[str, float | None]:
    mean = _(
        "Mean arrow (expect {mean})",
        mean=format_number(float(get_arrow_distribution(setup).mean), 2, trim=True),
    )
    return {
        **({} if hides_mean else {mean: statistics.mean_arrow}),
        _("Arrows"): statistics.arrows,
        _("Golds"): statistics.golds,
        _("Misses"): statistics.misses,
        _("Best end"): statistics.best_end,
    }


# Teaching the rules


def format_goal(setup: Setup) -> list[str]:
    if setup.sets:
        return [
            _("First to {number} set points wins", number=SET_POINTS_TO_WIN),
            _("The higher score in a set earns {number}", number=SET_POINTS_PER_SET),
        ]
    goal = _("Score as much as you can") if len(setup.sides) == 1 else _("Highest total wins")
    return [goal, _("Two dice are one arrow")]


def build_examples(position: Shoot) -> list[Example]:
    rolls = add_custom_roll(position.setup, [(1, 2), (3, 4), (6, 6)])
    return [Example(roll, _format_example_caption(position.setup, roll)) for roll in rolls]


def _format_example_caption(setup: Setup, roll: Roll) -> str:
    landing, total = get_arrow_landing(setup.chart, roll), sum(roll)
    if _is_standard_roll(setup, roll):
        return format_expression(total, "−", total - landing.points, "=", landing.points)
    return format_scored_landing(format_landing(landing), landing)


def _is_standard_roll(setup: Setup, roll: Roll) -> bool:
    return get_arrow_landing(setup.chart, roll) == get_arrow_landing((), roll)


def format_working(throw: Shot) -> str:
    setup = throw.before.setup
    roll = resolve_roll(setup, throw.roll)
    if throw.landing is None:
        return _("Only a {face} brings wind", face=next(filter(is_windy_roll, ONE_DIE))[0])
    dice_sum, points = format_dice_sum(throw.roll), get_arrow_landing(setup.chart, roll).points
    working = (
        # Translators: as in "5 + 6 = 11, take away 2: 9".
        _("{sum}, take away {number}: {points}", sum=dice_sum, number=sum(roll) - points, points=points)
        if _is_standard_roll(setup, roll)
        else format_chart_lookup(dice_sum, points)
    )
    if points == throw.points:
        return working
    # Translators: as in "5 + 6 = 11, take away 2: 9. Wind takes 1: 8".
    return _(
        "{working}. Wind takes {number}: {points}",
        working=working,
        number=points - throw.points,
        points=throw.points,
    )


def format_explanation(throw: Shot) -> str:
    before, after = throw.before, throw.after
    if throw.outcome == "extra arrow":
        return _("Double six earns an extra arrow")
    if after.shoot_off and after.end != before.end:
        return _("Level: one more arrow each decides")
    is_notable = throw.outcome == "wind" or after.match_points != before.match_points
    return format_call(throw)[1] if is_notable else ""


# Board


draw_background = target.draw_target
draw_piece = pieces.draw_arrow


def locate_landing(landing: Landing, angle_fraction: float, depth: float) -> tuple[Point, str]:
    return target.locate_arrow(landing.number, angle_fraction, depth), ""


def draw_trace(mark: Mark) -> list[Shape]:
    return [*draw_marker(mark.side, mark.point, 6.5)]


def draw_highlights(position: Position, last_mark: Mark | None) -> list[Shape]:
    return []


# Playing screen


def build_score_card(position: Shoot, side: int) -> ScoreCard:
    total, end_score = CardFigure(position.scores[side], is_score=True), position.end_scores[side]
    notes = []
    if position.shoot_off and side in position.order:
        has_shot = side in position.order[: position.order_index + (position.arrows_left == 0)]
        notes.append(CardFigure(end_score if has_shot else "–", _("shoot-off {points}", points="{value}")))
    if not position.setup.sets:
        return ScoreCard(total, notes)
    if not position.shoot_off and position.winner is None:
        notes.append(CardFigure(end_score, _("this set {points}", points="{value}")))
    won = position.match_points[side]
    set_points = CardFigure(won, ngettext("{won} set point", "{won} set points", won, won="{value}"))
    return ScoreCard(set_points, [*notes, total._replace(template=_("total {points}", points="{value}"))])


def get_next_member(position: Shoot, side: int) -> int:
    return position._replace(order=(side,), order_index=0).member


def format_hint(position: Shoot) -> str:
    need = needed_to_win(position)
    # A one-point lead is not worth a hint while other sides have still to shoot.
    if need is None or (need.points <= 1 and not need.is_decisive):
        return ""
    if need.points <= 0:
        return _("Has enough to win") if need.wins_match else _("Has enough to win the set")
    points = format_number(need.points)
    if not need.is_decisive:
        goal = _("Needs {points} to lead", points=points)
    elif need.wins_match:
        goal = _("Needs {points} to win", points=points)
    else:
        goal = _("Needs {points} to win the set", points=points)
    chance = spoken_chance(need.chance)
    with_arrows = ngettext(
        "With {count} arrow: {chance}", "With {count} arrows: {chance}", need.arrows, chance=chance
    )
    return f"{goal} · {with_arrows}"


def get_moment(turn: Turn) -> Moment | None:
    shot = turn.throws[-1]
    before, after = shot.before, shot.after
    if shot.outcome == "wind":
        return Moment("wind", _("Wind"))
    if (
        turn.is_finished
        and not turn.is_shoot_off
        and all(arrow.points == MAX_ARROW_POINTS for arrow in turn.darts)
    ):
        return Moment("perfect", _("Perfect end!"), format_number(turn.points))
    if after.shoot_off and after.round != before.round:
        return Moment("game", _("Shoot-off"))
    if shot.points == MAX_ARROW_POINTS:
        return Moment("bull", _("Bullseye!"))
    if after.match_points != before.match_points:
        return Moment("hit", _("Set points"), "–".join(map(format_number, after.match_points)))
    return Moment("gold", _("Gold!")) if shot.points >= MIN_GOLD_POINTS else None


# Odds


def get_odds_labels(setup: Setup) -> OddsLabels:
    score = _("Points in this set") if setup.sets else _("Points")
    wind = _("In wind, every arrow loses a point.") if setup.wind else ""
    return OddsLabels(_("Points"), score, _("Arrows in hand"), _("Set points"), wind)


def get_section_titles(setup: Setup) -> dict[str, str]:
    return {"arrow": _("One arrow"), "end": _("One end"), "match": _("The match"), **get_winning_title(setup)}


def solve_sections(setup: Setup) -> Sliced[list[Section]]:
    odds = yield from solve_shoot(setup)
    sections = [_build_arrow_section(setup, odds.arrow), _build_end_section(setup, odds.end)]
    yield
    sections.append(
        _build_sets_section(odds) if odds.total is None else _build_match_section(setup, odds.total)
    )
    if len(setup.sides) > 1:
        shoot_off = Figure("shoot_off" if setup.sets else "tie", _("A shoot-off"), odds.shoot_off)
        note = _("The order of shooting changes nothing.")
        sections.append((yield from solve_winning_section(setup, Section("winning", [shoot_off], (), note))))
    return sections


def build_chart_lines(setup: Setup) -> list[ChartLine]:
    return [
        ChartLine(
            rolls, key, format_landing(landing), (landing.points,), landing, landing.points != standard_points
        )
        for key, rolls, landing, standard_points in reversed(build_chart_rows(setup))
    ]


def _build_chart_table(setup: Setup) -> OddsTable:
    rows = [
        {
            "total": sum(line.rolls[0]),
            "ring": line.lands_in,
            "points": line.points[0],
            "chance": Fraction(len(line.rolls), len(TWO_DICE)),
        }
        for line in build_chart_lines(setup)
    ]
    columns = (
        Column("total", _("Dice total")),
        Column("ring", _("Ring")),
        Column("points", _("Points")),
        Column("chance", _("Chance"), format_precise),
    )
    return OddsTable("chart", _("The archery chart"), columns, rows)


def compute_chart_figures(setup: Setup) -> list[Figure]:
    """Return the chart's own means, without wind or extra arrows."""
    arrow = roll_distribution(setup)
    return [_create_mean_arrow_figure(arrow), _create_mean_end_figure(arrow.times(ARROWS_PER_END))]


def _create_mean_arrow_figure(arrow: Distribution) -> Figure:
    return Figure("mean_arrow", _("Mean arrow"), arrow.mean, is_chance=False)


def _create_mean_end_figure(end: Distribution) -> Figure:
    return Figure("mean_end", _("Mean end"), end.mean, is_chance=False)


def _create_perfect_score_figure(key: str, points: Distribution) -> Figure:
    return Figure(key, _("A perfect {number}", number=points.high), points.chance(points.high))


def _build_arrow_section(setup: Setup, arrow: Distribution) -> Section:
    figures = (
        _create_mean_arrow_figure(arrow),
        Figure("gold", _("A gold"), arrow.at_least(MIN_GOLD_POINTS)),
        Figure("miss", _("A miss"), arrow.chance(0)),
    )
    plot = Plot("arrow", _("Points for one arrow"), _("Points"), arrow)
    return Section(
        "arrow", figures, (_build_chart_table(setup), plot), _("These allow for wind.") if setup.wind else ""
    )


def _build_end_section(setup: Setup, end: Distribution) -> Section:
    figures = (
        [_create_mean_end_figure(end)]
        if setup.bonus
        else [_create_mean_end_figure(end), _create_perfect_score_figure("perfect_end", end)]
    )
    note = _("Extra arrows count, so there is no highest score.") if setup.bonus else ""
    return Section("end", figures, (Plot("end", _("Points for one end"), _("Points"), end),), note)


def _build_match_section(setup: Setup, total: Distribution) -> Section:
    step = 5 if setup.ends < 3 else 10 if setup.ends <= 12 else 20
    middle = step * max(1, round(total.mean / step))
    low, high = middle - step, middle + step
    figures = [
        Figure("mean_match", _("Mean final score"), total.mean, is_chance=False),
        Figure(f"match_{low}_to_{high}", format_band(low, high), total.between(low, high)),
        *(
            Figure(f"match_at_least_{points}", format_band(points, None), total.at_least(points))
            for points in range(high, high + 3 * step, step)
        ),
    ]
    if not setup.bonus:
        figures.append(_create_perfect_score_figure("perfect_match", total))
    caption = ngettext("Final score after {count} end", "Final score after {count} ends", setup.ends)
    note = _("These leave out the head starts.") if setup.head_start else ""
    return Section("match", figures, (Plot("match", caption, _("Points"), total),), note)


def _build_sets_section(odds: ShootOdds) -> Section:
    chances_without_shoot_off: dict[int, float] = defaultdict(float)
    chances_by_set_count: dict[int, float] = defaultdict(float)
    rows = []
    for ending in odds.set_endings:
        score = "{}-{}".format(*ending.set_points)
        chances_by_set_count[ending.sets] += ending.chance
        if ending.shoot_off:
            score = _("{score}, then a shoot-off", score=score)
        else:
            chances_without_shoot_off[ending.sets] += ending.chance
        rows.append({"set_points": score, "sets": ending.sets, "chance": ending.chance})
    figures = [
        Figure(
            f"ends_after_{sets}_sets",
            ngettext("Won after {count} set", "Won after {count} sets", sets),
            chance,
        )
        for sets, chance in chances_without_shoot_off.items()
    ]
    columns = (Column("set_points", _("Set points")), Column("sets", _("Sets")), create_chance_column())
    plot = Plot("sets", _("Sets played"), _("Sets"), to_distribution(chances_by_set_count))
    return Section(
        "match", figures, (OddsTable("match_endings", _("How the match ends"), columns, rows), plot)
    )
