"""Changes a match's rolls, keeping each answer with its roll and making a correction one undo step."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from game.match.state import Answer, Match, Revision, Shift
from game.record.correction import CorrectionDraft
from game.record.history import History
from game.record.splice import compute_splice
from game.rules.dice import RecordedRoll
from game.rules.errors import RollError
from game.rules.match import play_roll

MAX_CORRECTIONS = 50  # the depth of the undo stack


def append_new_roll(match: Match, roll: RecordedRoll) -> Match:
    """Replace any undone rolls with `roll`. An undone correction survives the computer's rolls."""
    history, undone = match.history, match.undone_corrections
    new = match.rewrite_from_cursor(history.extended([roll]))
    if undone and undone[-1].splice.cursor <= history.cursor and not match.is_human(history.position):
        return new._replace(undone_corrections=undone)
    return new


def repeat_undone_roll(match: Match) -> Match:
    """A person who rolls at the point of an undone correction abandons it."""
    history, undone = match.history, match.undone_corrections
    if undone and undone[-1].splice.cursor <= history.cursor and match.is_human(history.position):
        undone = ()
    return match._replace(history=history.with_cursor(history.cursor + 1), undone_corrections=undone)


def append_entered_roll(match: Match, roll: RecordedRoll) -> Match:
    """Append a real `roll`. If it has the undone roll's result (4-3 and 3-4), keep answers and redo."""
    history, cursor = match.history, match.history.cursor
    throw = play_roll(history.position, roll)
    if history.undone_roll is None or history.throws[cursor].after != throw.after:
        return append_new_roll(match, roll)._replace(typed_rolls=cursor + 1)
    match = match._replace(typed_rolls=max(match.typed_rolls, cursor + 1))
    if roll == history.undone_roll:
        return repeat_undone_roll(match)
    throws = (*history.played, throw, *history.throws[cursor + 1 :])
    return match.replace_history(History(history.setup, throws, cursor + 1))._replace(undone_corrections=())


def correct_match(match: Match, draft: CorrectionDraft) -> Match:
    history = draft.to_history()
    new_indexes = _map_roll_indexes(draft, history)
    answers = (
        answer._replace(roll=new_indexes[answer.roll])
        for answer in match.answers
        if answer.roll in new_indexes
    )
    new = match.replace_history(history)._replace(
        quiz_state=None, answers=tuple(answers), undone_corrections=(), typed_rolls=history.cursor
    )
    # An undone roll may be replaced before the correction is undone, so its answers are not shared.
    old_indexes = {index: old_index for old_index, index in new_indexes.items() if index < history.cursor}
    inverse_revision = _create_revision(new, match, _compress_to_shifts(old_indexes))
    return new._replace(corrections=(*match.corrections, inverse_revision)[-MAX_CORRECTIONS:])


def _map_roll_indexes(draft: CorrectionDraft, new: History) -> dict[int, int]:
    """Map old indexes to new, omitting rolls that are dropped or move to another member of the team."""
    old = draft.old
    indexes = {index: index for index in range(draft.start)}
    indexes |= {
        origin: index for index, origin in enumerate(draft.origins, draft.start) if origin is not None
    }
    indexes |= {old.cursor + step: new.cursor + step for step in range(len(new.throws) - new.cursor)}
    return {
        old_index: index
        for old_index, index in indexes.items()
        if old.throws[old_index].before.member == new.throws[index].before.member
    }


def _compress_to_shifts(indexes: Mapping[int, int]) -> tuple[Shift, ...]:
    # Along a run of consecutive indexes, the difference between an index and its rank is constant.
    runs = groupby(enumerate(sorted(indexes)), lambda item: (item[1] - item[0], indexes[item[1]] - item[1]))
    shifts = []
    for (_gap, offset), items in runs:
        run = [index for _rank, index in items]
        shifts.append(Shift(run[0], run[-1] + 1, offset))
    return tuple(shifts)


def _shift_answers(answers: Iterable[Answer], shifts: tuple[Shift, ...]) -> list[Answer]:
    return [
        answer._replace(roll=answer.roll + shift.offset)
        for answer in answers
        for shift in shifts
        if shift.start <= answer.roll < shift.stop
    ]


def _create_revision(source: Match, target: Match, shifts: tuple[Shift, ...]) -> Revision:
    shifted_answers = set(_shift_answers(source.answers, shifts))
    answers = tuple(answer for answer in target.answers if answer not in shifted_answers)
    return Revision(compute_splice(source.history, target.history), answers, shifts)


def revert_correction(match: Match) -> Match:
    revised, inverse_revision = _apply_revision(match, match.corrections[-1])
    return revised._replace(
        corrections=match.corrections[:-1], undone_corrections=(*match.undone_corrections, inverse_revision)
    )


def reapply_correction(match: Match) -> Match:
    revised, inverse_revision = _apply_revision(match, match.undone_corrections[-1])
    return revised._replace(
        corrections=(*match.corrections, inverse_revision), undone_corrections=match.undone_corrections[:-1]
    )


def _apply_revision(match: Match, revision: Revision) -> tuple[Match, Revision]:
    source = match.history.with_cursor(revision.splice.cursor)
    history = revision.splice.apply_to(source)
    answers = {
        answer[:2]: answer for answer in (*_shift_answers(match.answers, revision.shifts), *revision.answers)
    }
    revised = match.replace_history(history)._replace(
        answers=tuple(answers[key] for key in sorted(answers) if 0 <= key[0] < len(history.throws)),
        quiz_state=None,
        typed_rolls=max(match.typed_rolls, history.cursor),
    )
    inverse = tuple(Shift(start + offset, stop + offset, -offset) for start, stop, offset in revision.shifts)
    return revised, _create_revision(revised, match._replace(history=source), inverse)


def can_apply_revision(match: Match, revision: Revision) -> bool:
    """Return whether `revision` can be applied to `match`. A save may be corrupt or edited."""
    splice, history = revision.splice, match.history
    if not (
        0 <= splice.start <= splice.stop <= splice.cursor and 0 <= splice.first < len(history.setup.sides)
    ):
        return False
    try:
        splice.apply_to(history)
    except RollError:
        return False
    return True
