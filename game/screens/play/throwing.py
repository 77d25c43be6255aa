"""Events that roll virtual dice or enter real dice."""

from game.app.events import event
from game.app.model import ChangeType, Model
from game.i18n import _
from game.match.revisions import append_entered_roll, append_new_roll, repeat_undone_roll
from game.match.state import Match
from game.rules.dice import RecordedRoll, get_dice_count, get_possible_rolls
from game.view.components.face_pad import validate_entered_face


@event
def throw_dice(model: Model) -> Model:
    return _throw_dice(model)


@event
def tap_board(model: Model) -> Model:
    return model if model.match.mode.real_dice else _throw_dice(model)


@event
def throw_turn(model: Model) -> Model:
    return _throw_turn(model)


@event
def finish_turn(model: Model, turn_key: tuple[int, ...]) -> Model:
    """Throw the turn only if `turn_key` is current, so that a second tap cannot throw the next turn."""
    return _throw_turn(model) if turn_key == get_turn_key(model.match) else model


def get_turn_key(match: Match) -> tuple[int, ...]:
    position = match.history.position
    return position.game_number, position.round, position.side


def _throw_turn(model: Model) -> Model:
    """Throw until the turn ends or a question is asked."""
    while (next_model := _throw_dice(model)).match is not model.match:
        model = next_model
        if model.match.history.throws[model.match.history.cursor - 1].ends_turn:
            break
    return next_model


def _throw_dice(model: Model) -> Model:
    if not model.match.is_human_turn:
        return model
    if model.match.mode.real_dice:
        return model._replace(notice=_("You are using real dice: enter each die with 1 to 6."))
    return _roll_virtual_dice(model, may_repeat=model.match.history.cursor >= model.match.typed_rolls)


@event
def throw_for_computer(model: Model) -> Model:
    return _roll_virtual_dice(model, may_repeat=True) if model.match.is_computer_turn else model


def _roll_virtual_dice(model: Model, may_repeat: bool) -> Model:
    """Roll virtual dice. With `may_repeat`, an undone roll is reused, so that undo gives no reroll."""
    match, history = model.match, model.match.history
    if may_repeat and history.undone_roll:
        return _apply_roll(model, repeat_undone_roll(match))
    roll = model.environment.rng.choice(get_possible_rolls(history.position.due))
    typed_count = min(match.typed_rolls, history.cursor)
    return _apply_roll(model, append_new_roll(match, roll)._replace(typed_rolls=typed_count))


@event
def enter_face(model: Model, face: int) -> Model:
    if not model.match.is_human_turn:
        return model
    if not model.match.mode.real_dice:
        return model._replace(
            notice=_("You are using virtual dice: choose “Use my own dice” to enter your own.")
        )
    entry = model.entry + str(validate_entered_face(face))
    if len(entry) < get_dice_count(model.match.history.position.due):
        return model._replace(entry=entry, change_type="die")
    return _apply_roll(model, append_entered_roll(model.match, tuple(map(int, entry))))


@event
def enter_pair(model: Model, low: int, high: int) -> Model:
    return _enter_roll(model, (low, high))


@event
def enter_total(model: Model, total: int) -> Model:
    return _enter_roll(model, total)


def _enter_roll(model: Model, roll: RecordedRoll) -> Model:
    match = model.match
    if not (match.is_human_turn and match.mode.real_dice):
        return model
    return _apply_roll(model, append_entered_roll(match, roll))


def _apply_roll(model: Model, match: Match) -> Model:
    return apply_match_update(model, match.start_quiz(), "roll")


def apply_match_update(model: Model, match: Match, change_type: ChangeType) -> Model:
    return model._replace(match=match, entry="", change_type=change_type)


@event
def toggle_real_dice(model: Model) -> Model:
    match = model.match
    mode = match.mode._replace(real_dice=not match.mode.real_dice)
    return model._replace(match=match._replace(mode=mode), entry=model.entry if match.quiz_state else "")
