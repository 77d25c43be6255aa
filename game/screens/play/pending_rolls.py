"""Pacing of rolls: those that are saved but not yet displayed, and the delays between automatic rolls."""

from game.app.events import Event
from game.app.model import Model
from game.match.state import Match
from game.record.history import History
from game.screens.play.moments import get_last_moment, get_moment_rank
from game.screens.play.throwing import finish_turn, tap_board, throw_dice, throw_turn

# Delays are in milliseconds.
ROLL_DELAY_MS = 250
DELAY_PER_RANK_MS = 350  # multiplied by the rank of the last roll's moment
HAND_OVER_DELAY_MS = 900
TOSS_DELAY_MS = 2500
PASSIVE_TAB_DELAY_FACTOR = 3  # in a passive tab, so that the active tab rolls for the computer first

_THROW_EVENT_NAMES = {event.name for event in (throw_dice(), tap_board(), throw_turn(), finish_turn(()))}


def split_by_roll(before: Match, after: Match) -> list[Match]:
    """Return the match state after each roll between `before` and `after`."""
    history = after.history
    intermediate = (
        after._replace(history=History(history.setup, history.throws[:cursor], cursor), quiz_state=None)
        for cursor in range(before.history.cursor + 1, history.cursor)
    )
    return [*intermediate, after]


def has_virtual_dice(match: Match) -> bool:
    """Return whether the next roll of `match` uses virtual dice."""
    return match.is_computer_turn or not match.mode.real_dice


def should_flush_rolls(event: Event, before: Model, after: Model) -> bool:
    """Return whether `event` needs pending rolls displayed first. Muting and storage events do not."""
    return (
        event.name in _THROW_EVENT_NAMES
        or bool(after.change_type or after.dialog or after.entry)
        or after.match.history is not before.match.history
        or after.match.mode != before.match.mode
    )


def get_roll_delay(moment_rank: int) -> int:
    return ROLL_DELAY_MS + DELAY_PER_RANK_MS * moment_rank


def get_computer_delay(model: Model, has_motion: bool) -> int:
    last = model.match.history.last_throw
    if last is None:
        delay = TOSS_DELAY_MS
    else:
        delay = get_roll_delay(get_moment_rank(get_last_moment(model.match)))
        delay += HAND_OVER_DELAY_MS - ROLL_DELAY_MS if last.ends_turn or not has_motion else 0
    return delay * PASSIVE_TAB_DELAY_FACTOR if model.saved.synced_match is model.match else delay
