"""Descriptions of what a correction will change, shared by the dialog and the announcer."""

from typing import NamedTuple, assert_never

from game.i18n import _, format_list, isolate_left_to_right, ngettext
from game.record.changes import (
    Change,
    OrderChanged,
    ThrowersChanged,
    TurnChanged,
    TurnsDropped,
    WinnerChanged,
    find_changes,
)
from game.record.correction import CorrectionDraft
from game.record.sheet import Turn
from game.rules.dice import format_roll
from game.rules.match import Throw
from game.rules.setup import Setup
from game.screens.match.sheet import format_round_name
from game.view.text.names import format_side_name

MAX_CHANGES_LISTED = 30


class ChangeText(NamedTuple):
    locations: list[str]  # on the score sheet
    description: str


def describe_changes(draft: CorrectionDraft) -> list[ChangeText]:
    """Changes beyond MAX_CHANGES_LISTED are only counted, unless they change a winner or drop turns."""
    all_changes = find_changes(draft)
    texts = [
        _describe_change(change, draft.old.setup)
        for index, change in enumerate(all_changes)
        if index < MAX_CHANGES_LISTED or isinstance(change, WinnerChanged | TurnsDropped)
    ]
    if omitted_count := len(all_changes) - len(texts):
        omitted_text = ngettext("And {count} more change.", "And {count} more changes.", omitted_count)
        texts.append(ChangeText([], omitted_text))
    return texts


def _describe_change(change: Change, setup: Setup) -> ChangeText:
    match change:
        case TurnChanged(turn, dropped, added):
            return ChangeText([_format_turn_location(turn)], _describe_turn_change(turn, dropped, added))
        case OrderChanged(turn, previous_side):
            names = {
                "name": format_side_name(setup, turn.side),
                "other": format_side_name(setup, previous_side),
            }
            description = _("The order changes: {name} before {other}. Each keeps their own rolls.", **names)
            return ChangeText([format_round_name(turn.throws[0].before)], description)
        case TurnsDropped(turns):
            roll_count = sum(len(turn.throws) for turn in turns)
            locations = list(map(_format_turn_location, turns))
            return ChangeText(
                locations if len(turns) < 3 else [locations[0], "…", locations[-1]],
                ngettext("{count} roll is dropped.", "{count} rolls are dropped.", roll_count),
            )
        case ThrowersChanged(turn):
            description = _("From here on, other members of the team have these rolls.")
            return ChangeText([_format_turn_location(turn)], description)
        case WinnerChanged(game, previous_side, new_side):
            location = _("The match") if game is None else _("Game {number}", number=game + 1)
            return ChangeText([location], _describe_winner_change(setup, previous_side, new_side))
        case _:
            assert_never(change)


def _format_turn_location(turn: Turn) -> str:
    before = turn.throws[0].before
    return f"{format_round_name(before)} · {format_side_name(before.setup, turn.side)}"


def _describe_turn_change(turn: Turn, dropped: tuple[Throw, ...], added: tuple[Throw, ...]) -> str:
    sentences = []
    if turn.is_finished and len(dropped) != len(added):
        sentences.append(_("The turn is shorter.") if len(dropped) > len(added) else _("The turn is longer."))
    if added:
        sentences.append(_("Added: {rolls}.", rolls=format_list(map(format_dice, added))))
    if dropped:
        sentences.append(_("Dropped: {rolls}.", rolls=format_list(map(format_dice, dropped))))
    return " ".join(sentences)


def format_dice(throw: Throw) -> str:
    if isinstance(throw.roll, int):
        # Translators: as in "This was a total of 7."
        return _("a total of {total}", total=throw.roll)
    return isolate_left_to_right(format_roll(throw.roll))


def _describe_winner_change(setup: Setup, previous_side: int | None, new_side: int | None) -> str:
    name, other = (
        format_side_name(setup, side) if side is not None else "" for side in (new_side, previous_side)
    )
    if new_side is None:
        return _("No longer won by {name}: play goes on.", name=other)
    if previous_side is None:
        return _("Now won by {name}.", name=name)
    return _("Now won by {name}, not {other}.", name=name, other=other)
