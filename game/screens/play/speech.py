"""The text spoken after an event, by a screen reader and by the caller."""

from game.app.model import Model
from game.i18n import _, get_language
from game.match.state import Match
from game.odds.chances import Chances
from game.record.correction import CorrectionDraft
from game.rules.match import Position
from game.screens.match.correction import CorrectionDialog
from game.screens.match.correction_text import describe_changes
from game.screens.sums import question_text
from game.view import match_text
from game.view.games import PRESENTATIONS
from game.view.match_text import format_hint
from game.view.series_text import format_current_series, format_new_bests
from game.view.text.chances import format_whole_percent
from game.view.text.names import format_side_name

DUPLICATE_WINDOW_SECONDS = 1.0


class AnnouncementComposer:
    """Builds the screen reader's announcement for each rendered model, omitting repeats."""

    def __init__(self) -> None:
        self._message, self._message_time = "", 0.0
        self._match_id = ""
        self._status: list[str] = []

    def compose(self, model: Model, chances: Chances | None) -> str:
        message, now = match_text.join_sentences([model.notice, model.transient_error]), model.environment.now
        # A background event keeps the notice of the event before it.
        is_duplicate = (
            not model.change_type
            and message == self._message
            and now - self._message_time < DUPLICATE_WINDOW_SECONDS
        )
        self._message, self._message_time = message, self._message_time if is_duplicate else now
        # The series and records may arrive from storage after the event that they belong to.
        status = _describe_status(model)
        is_repeat = (
            model.match.id == self._match_id and model.change_type != "scores" and status == self._status
        )
        self._match_id, self._status = model.match.id, status
        return match_text.join_sentences(
            ["" if is_duplicate else format_announcement(model, chances), *([] if is_repeat else status)]
        )


def _describe_status(model: Model) -> list[str]:
    """Return the text that appears on screen without taking the focus."""
    match, dialog = model.match, model.dialog
    if isinstance(dialog, CorrectionDialog) and dialog.previous_drafts:
        return _describe_correction(dialog.draft)
    shows_series = match.is_over or not match.history.cursor or model.change_type == "scores"
    return [format_current_series(model), *format_new_bests(model)] if shows_series else []


def _describe_correction(draft: CorrectionDraft) -> list[str]:
    parts = [part for text in describe_changes(draft) for part in (*text.locations, text.description)]
    if not draft.pending:
        parts += _describe_scores(draft.new.position, None)
    return [_("What will change"), *parts] if parts else []


def format_announcement(model: Model, chances: Chances | None) -> str:
    match = model.match
    position = match.visible_history.position
    parts: list[str] = []
    match model.change_type:
        case "roll" | "redo":
            parts = [
                *_describe_last_roll(match),
                _format_prompt(match) if _needs_prompt(match) else "",
                _format_hint(model),
            ]
        case "answer":
            parts = [*([] if match.quiz_state else _describe_last_roll(match)), _format_prompt(match)]
        case "die":
            parts = [_("{face}, and the other die?", face=model.entry) if model.entry else _("Cleared")]
        case "undo":
            parts = [_("Undone"), *_describe_scores(position, None), _format_prompt(match)]
        case "scores":
            scores = _describe_scores(position, chances if model.shows_odds else None)
            parts = [*scores, _format_stage(match), _format_prompt(match), _format_hint(model)]
        case "match" if match.history.cursor:
            parts = [*_describe_scores(position, None), _format_stage(match), _format_prompt(match)]
        case "match":
            parts = [
                match_text.describe_setup(match.history.setup),
                *question_text.format_masked_call(match),
                _format_prompt(match),
            ]
    if model.change_type in ("scores", "match"):
        parts += _describe_entry(model)
    return match_text.join_sentences([model.notice, model.transient_error, *parts])


def _describe_entry(model: Model) -> list[str]:
    """Describe a partly entered roll or answer, which the next key would extend."""
    if not model.entry:
        return []
    if model.match.quiz_state:
        return [
            _("Your answer so far: {answer}", answer=model.entry.replace(".", get_language().decimal_mark))
        ]
    return [_("First die: {face}.", face=model.entry), _("And the other die?")]


def format_caller_speech(model: Model) -> str:
    match = model.match
    if model.change_type not in ("roll", "redo", "answer", "match"):
        return ""
    if match.quiz_state:
        return question_text.format_current_question(match, match.quiz_state)
    position = match.history.position
    if position.winner is not None:
        return match_text.join_sentences(
            [*question_text.format_masked_call(match), match_text.format_result(position)]
        )
    return match_text.join_sentences(
        [*_describe_last_roll(match), PRESENTATIONS[position.setup.game].format_roll_cue(position)]
    )


def _describe_last_roll(match: Match) -> list[str]:
    last = match.history.last_throw
    has_turn_summary = last and last.ends_turn and not match.quiz_state
    return [
        *question_text.format_masked_call(match),
        *(PRESENTATIONS[match.history.setup.game].format_turn_summary(last) if has_turn_summary else ()),
    ]


def _needs_prompt(match: Match) -> bool:
    """Return whether the next roll differs in turn, dice or thrower, or a question comes first."""
    last = match.history.last_throw
    if last is None or last.ends_turn or match.quiz_state:
        return True
    return (last.before.due, last.before.member) != (last.after.due, last.after.member)


def _format_prompt(match: Match) -> str:
    return (
        question_text.format_current_question(match, match.quiz_state)
        if match.quiz_state
        else match_text.format_prompt(match)
    )


def _format_stage(match: Match) -> str:
    return match_text.format_stage(match.visible_history.position)


def _format_hint(model: Model) -> str:
    return format_hint(model.match.history.position) if model.shows_odds and model.match.is_human_turn else ""


def _describe_scores(position: Position, chances: Chances | None) -> list[str]:
    descriptions = []
    for side in range(len(position.scores)):
        name, score = format_side_name(position.setup, side), match_text.format_side_standing(position, side)
        if chances:
            # Translators: as in "Ann 40 left, 54% to win".
            descriptions.append(
                _(
                    "{name} {score}, {chance} to win",
                    name=name,
                    score=score,
                    chance=format_whole_percent(chances[side]),
                )
            )
        else:
            descriptions.append(f"{name} {score}")
    return descriptions
