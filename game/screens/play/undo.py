"""Undo and redo. One step is a correction, or a person's roll with the computer's rolls after it."""

from game.app.events import event
from game.app.model import Model
from game.i18n import _
from game.match.revisions import can_apply_revision, reapply_correction, revert_correction
from game.match.state import Match
from game.screens.play.throwing import apply_match_update


def find_undo_cursor(match: Match) -> int | None:
    """Return the cursor before a person's last roll, or None if no person has rolled."""
    history = match.history
    if len(match.mode.computers) == len(history.setup.sides):
        return None
    indices = range(history.cursor - 1, -1, -1)
    return next((index for index in indices if match.is_human(history.throws[index].before)), None)


def _has_only_computer_rolls_since(match: Match, cursor: int) -> bool:
    last_index = find_undo_cursor(match)
    return cursor <= match.history.cursor and (last_index is None or last_index < cursor)


def _is_next_undo_a_correction(match: Match) -> bool:
    return bool(match.corrections) and _has_only_computer_rolls_since(
        match, match.corrections[-1].splice.cursor
    )


def _is_next_redo_a_correction(match: Match) -> bool:
    undone = match.undone_corrections
    return bool(undone) and _has_only_computer_rolls_since(match, undone[-1].splice.cursor)


def can_undo(model: Model) -> bool:
    return (
        bool(model.entry)
        or find_undo_cursor(model.match) is not None
        or _is_next_undo_a_correction(model.match)
    )


def can_redo(match: Match) -> bool:
    return match.quiz_state is None and (
        match.history.undone_roll is not None or _is_next_redo_a_correction(match)
    )


@event
def undo_match_step(model: Model) -> Model:
    """Clear a half-entered roll if there is one. Otherwise undo one step."""
    match = model.match
    if model.entry and not match.quiz_state:
        return model._replace(entry="", change_type="die")
    if _is_next_undo_a_correction(match):
        if can_apply_revision(match, match.corrections[-1]):
            return model.show_match(revert_correction(match), _("The correction is undone."))
        match = match._replace(corrections=())
    cursor = find_undo_cursor(match)
    if cursor is None:
        return model._replace(match=match, entry="")
    return apply_match_update(
        model, match._replace(history=match.history.with_cursor(cursor), quiz_state=None), "undo"
    )


@event
def redo_match_step(model: Model) -> Model:
    match = model.match
    if not can_redo(match):
        return model
    if not _is_next_redo_a_correction(match):
        return apply_match_update(model, _redo_computer_rolls(_redo_roll(match)), "redo")
    if not can_apply_revision(match, match.undone_corrections[-1]):
        return model._replace(match=match._replace(undone_corrections=()))
    return model.show_match(_redo_computer_rolls(reapply_correction(match)), _("The correction is made."))


def _redo_roll(match: Match) -> Match:
    return match._replace(history=match.history.with_cursor(match.history.cursor + 1)).start_quiz()


def _redo_computer_rolls(match: Match) -> Match:
    while match.is_computer_turn and match.history.undone_roll:
        match = _redo_roll(match)
    return match
