"""Plays cells through the rules, and checks that their boundaries and totals agree with the result."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from game.i18n import _
from game.record.history import MAX_ROLLS, History, create_roll_limit_error
from game.record.parser.dice import NonFaceNumberError, RollQueue, get_precedences, parse_roll, tokenize_cells
from game.record.parser.points import parse_points, tokenize_points
from game.record.parser.source import Cell, Context
from game.rules.dice import RecordedRoll, RollType, get_dice_count, get_total
from game.rules.errors import RollError
from game.rules.match import Position, Throw, get_thrower_name, play_roll
from game.rules.names import translate_default_name
from game.rules.points import resolve_points
from game.rules.sides import get_order_from

type SidesByName = Mapping[str, Collection[int]]


class RollTextError(RollError):
    """`number` counts the rolls in the text, from 1."""

    def __init__(self, number: int, line: int, cause: object) -> None:
        super().__init__(_("Check roll {roll} (line {line}): {cause}", roll=number, line=line, cause=cause))
        self.number, self.may_be_points = number, isinstance(cause, NonFaceNumberError)


class ParsedRoll(NamedTuple):
    number: int
    throw: Throw
    turn: tuple[int, int, int]  # game, round and side
    cell: Cell
    separator: str  # before the roll, or before the wind die that precedes it


class Playback(NamedTuple):
    history: History
    rolls: list[ParsedRoll]  # without wind dice, which belong to no side's turn


def play_cells(
    context: Context,
    cells: Sequence[Cell],
    sides_by_name: SidesByName | None = None,
    start: History | None = None,
) -> Playback:
    """Play `cells` from a queue for each side if they have sides, and otherwise in throwing order."""
    history, tokenize = start or context.history, tokenize_points if context.is_points else tokenize_cells
    sides = {None, *(range(len(history.setup.sides)) if any(cell.side is not None for cell in cells) else ())}
    dice = {side: tokenize(cell for cell in cells if cell.side == side) for side in sides}
    errors = []
    for precedence in get_precedences(chain(*dice.values())):
        try:
            queues = {side: RollQueue(run, precedence) for side, run in dice.items()}
            return _play_queues(history, queues, sides_by_name or {}, context.is_points)
        except RollTextError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.number)


def play_named_cells(cells: Sequence[Cell], context: Context) -> Playback:
    """Play `cells` in order, with the opener that their names imply, or else by side."""
    history, setup = context.history, context.setup
    names: dict[str, int] = {}
    for cell in (cell for cell in cells if cell.name):
        names.setdefault(cell.name, cell.line_number)
    order = get_order_from(history.position.side, len(setup.sides))
    context.add_aliases(names, order, must_confirm=setup.sides != setup.without_names().sides)
    sides_by_name = {name: context.find_sides(name) for name in names}
    other_openers = [] if history.cursor else get_order_from(setup.first, len(setup.sides))[1:]
    errors = []
    for start in [history, *(History(setup._replace(first=first)) for first in other_openers)]:
        try:
            playback = play_cells(context, cells, sides_by_name, start)
        except RollTextError as error:
            errors.append(error)
            continue
        if start is not history:
            opener = context.get_side_name(start.position.side)
            context.notes.append(_("{name} opens, as the text says.", name=opener))
        return playback
    # Lines that are sorted by name, or repeat one order of names, are equivalent to blocks or columns.
    sides = {name: min(named_sides) for name, named_sides in sides_by_name.items() if len(named_sides) == 1}
    runs = [side for side, _run in groupby(sides.get(cell.name) for cell in cells if cell.name)]
    period = len(set(runs))
    if None in runs or period == 1 or runs[period:] != runs[:-period]:
        raise max(errors, key=lambda error: error.number)
    return play_cells(context, [cell._replace(side=sides.get(cell.name)) for cell in cells])


def _play_queues(
    history: History, queues: dict[int | None, RollQueue], names: SidesByName, is_points: bool
) -> Playback:
    throws, position = list(history.played), history.position
    rolls: list[ParsedRoll] = []
    cause = line_number = None
    separator = ""
    while True:
        queue, is_wind = queues.get(position.side, queues[None]), position.due is RollType.WIND_DIE
        if is_wind:  # in a column of its own, or before any archer's arrows
            candidates = (queue, queues[None], *queues.values())
            queue = next((other for other in candidates if len(other.peek_dice()) == 1), queue)
        if not (upcoming := queue.peek_dice()):
            break
        cell, separator = upcoming[0].cell, separator or upcoming[0].separator
        try:
            if len(throws) == MAX_ROLLS:
                raise create_roll_limit_error()
            is_own_turn = is_wind or position.side in names.get(cell.name, [position.side])
            if position.winner is not None or not is_own_turn:
                raise _make_out_of_turn_error(position)
            throws.append(play_roll(position, _parse_next_roll(queue, position, is_points)))
        except RollError as error:
            cause, line_number = error, cell.line_number
            break
        if not is_wind:
            turn = position.game_number, position.round, position.side
            rolls.append(ParsedRoll(len(throws) - history.cursor, throws[-1], turn, cell, separator))
            separator = ""
        position = throws[-1].after
    if len(queues) > 1 or names:
        _check_side_cells(rolls)
    unplayed = [die.cell.line_number for queue in queues.values() for die in queue.peek_dice()]
    if cause or unplayed:
        number = len(throws) - history.cursor + 1
        raise RollTextError(number, line_number or min(unplayed), cause or _make_out_of_turn_error(position))
    return Playback(History(history.setup, tuple(throws), len(throws)), rolls)


def _parse_next_roll(queue: RollQueue, position: Position, is_points: bool) -> RecordedRoll:
    if is_points:
        return resolve_points(position, parse_points(queue.pop_roll(1)[0].token))
    dice_count = get_dice_count(position.due)
    return parse_roll([die.token for die in queue.pop_roll(dice_count)], dice_count)


def _make_out_of_turn_error(position: Position) -> RollError:
    if position.winner is not None:
        return RollError(_("the match has already ended"))
    return RollError(
        _(
            "{name} is next, but this is someone else’s roll. Is one missing, or did someone else go first?",
            name=translate_default_name(get_thrower_name(position)),
        )
    )


def split_by_cell(rolls: Iterable[ParsedRoll]) -> list[list[ParsedRoll]]:
    return [list(segment) for _cell, segment in groupby(rolls, lambda roll: roll.cell)]


def count_turns(segment: Iterable[ParsedRoll]) -> int:
    return len({roll.turn for roll in segment})


def find_misaligned_segment(segments: Sequence[Sequence[ParsedRoll]]) -> int | None:
    """Return the index of the first segment to break a pattern of single rolls or of whole turns."""
    if all(len(segment) == 1 for segment in segments):
        return None
    turn_count = count_turns(segments[0])
    for index, segment in enumerate(segments[:-1]):
        if count_turns(segment) != turn_count or segment[-1].turn == segments[index + 1][0].turn:
            return index
    return len(segments) - 1 if count_turns(segments[-1]) > turn_count else None


def _check_side_cells(rolls: Sequence[ParsedRoll]) -> None:
    """Refuse a missing roll or cell, which would move each later roll of that side into an earlier turn."""
    misaligned: list[ParsedRoll] = []
    first_rolls: list[ParsedRoll] = []
    for side in {roll.throw.before.side for roll in rolls}:
        segments = split_by_cell(roll for roll in rolls if roll.throw.before.side == side)
        if (index := find_misaligned_segment(segments)) is not None:
            misaligned.append(segments[min(index + 1, len(segments) - 1)][0])
        if any(len(segment) > 1 for segment in segments):
            first_rolls += (segment[0] for segment in segments)
    rounds: dict[int, tuple[int, int]] = {}  # by line number: the turns on one line belong to one round
    for roll in sorted(first_rolls):
        if rounds.setdefault(roll.cell.line_number, roll.turn[:2]) != roll.turn[:2]:
            misaligned.append(roll)
    if misaligned:
        roll = min(misaligned)
        name = translate_default_name(get_thrower_name(roll.throw.before))
        cause = _("{name} has a roll too few or too many on or above this line.", name=name)
        raise RollTextError(roll.number, roll.cell.line_number, cause)


def check_written_totals(playback: Playback, context: Context) -> None:
    """Ask about the first mismatch: a wrong sum, a mistyped die, a misunderstood heading or another setup."""
    opening_scores = playback.history.with_cursor(0).position.scores
    for segment in split_by_cell(roll for roll in playback.rolls if roll.cell.score or roll.cell.totals):
        cell, last = segment[-1].cell, segment[-1].throw
        sums = [last.turn_points, last.score, sum(roll.throw.points for roll in segment)]
        sums.append(sum(get_total(roll.throw.roll) for roll in segment))
        sums.append(abs(last.score - opening_scores[last.before.side]))
        # Scorers write a bust's points either as 0 or as thrown.
        totals = () if last.outcome == "bust" else cell.totals
        for written, expected in [(cell.score, [last.score]), *((total, sums) for total in totals)]:
            if written.isdecimal() and int(written[:9]) not in expected:
                message = _(
                    "Line {line} has a score of {written}, but the dice give {score}. "
                    "Is the sum wrong, or the match set up differently?",
                    line=cell.line_number,
                    written=written[:6],
                    score=min(expected, key=lambda value: abs(value - int(written[:9]))),
                )
                answer = f"total {cell.line_number} {written[:6]}"
                context.require_answer(message, {answer: _("Go by the dice")})
                context.notes.append(message)
                return
