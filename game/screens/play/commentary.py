"""The regions under the board: the last roll's result and the prompt for the next."""

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _, format_number
from game.match.state import Match
from game.record.sheet import group_turns
from game.rules.dice import get_dice_count
from game.rules.match import Throw
from game.screens.play.moments import is_hand_over
from game.screens.sums import question_text
from game.view import match_text
from game.view.html.icons import render_dice
from game.view.html.svg import render_marker_icon
from game.view.html.tags import EMPTY_MARKUP, render_visually_hidden, tag
from game.view.match_text import format_hint
from game.view.text.names import format_side_name

MAX_SLOTS = 4
# The explanations of these outcomes do not depend on a score.
SCORE_FREE_OUTCOMES = ("wind", "extra arrow", "not in")


def render_last_dice(model: Model) -> Markup:
    match = model.match
    if model.entry and not match.quiz_state:
        return render_dice((int(model.entry),), get_dice_count(match.history.position.due))
    last = match.history.last_throw
    return render_dice(last.roll) if last else EMPTY_MARKUP


def render_call(model: Model) -> Markup:
    match = model.match
    if match.is_over:
        return EMPTY_MARKUP
    last = match.history.last_throw
    if model.entry and not match.quiz_state:
        headline, lines = _("And the other die?"), tag("span", _("Undo clears this one"))
    elif last:
        headline, lines = question_text.format_masked_call(match)[0], _render_working(match, last)
    else:
        return EMPTY_MARKUP
    call_text = tag("p", tag("b", headline), " ", lines, class_="call-text")
    return call_text + (_render_turn_summary(match) if last else "")


def _render_working(match: Match, throw: Throw) -> Markup:
    if match.hides_last_dart:
        return EMPTY_MARKUP
    return tag("span", match_text.format_working(throw), data_testid="working")


def _format_visible_explanation(match: Match) -> str:
    """Return the rule that the last roll triggered, or "" if that would reveal a pending answer."""
    throw = match.history.last_throw
    if throw is None or match.quiz_state or match.is_over:
        return ""
    is_revealed = match.visible_history.cursor == match.history.cursor
    return match_text.format_explanation(throw) if is_revealed or throw.outcome in SCORE_FREE_OUTCOMES else ""


def _render_turn_summary(match: Match) -> Markup:
    """Render the last turn's darts and total, which stay visible until the next side rolls."""
    history = match.history
    turn = group_turns(history, history.cursor)[-1]
    labels = [match_text.format_throw_value(throw) for throw in turn.darts]
    if match.hides_last_dart:
        labels[-1] = "?"
    is_revealed = match.visible_history.cursor == history.cursor
    css_classes = ["not-in" if throw.outcome == "not in" else None for throw in turn.darts]
    if turn.is_bust and is_revealed:
        css_classes[-1] = "bust"
    slots = [tag("li", label, class_=css_class) for label, css_class in zip(labels, css_classes, strict=True)]
    # The rules count a dart only after its double-out die, but it already has its slot.
    last = turn.throws[-1]
    pending_points = [last.landing.points] if last.landing and last.outcome == "awaits double" else []
    if not turn.is_finished:
        empty_count = history.position.in_hand - len(pending_points)
        slots += [tag("li", class_="empty", aria_hidden="true")] * empty_count
    label = _("Last turn: {name}", name=format_side_name(history.setup, turn.side))
    total = tag("b", format_number(turn.points + sum(pending_points)) if is_revealed else "?")
    return tag(
        "div",
        tag("ol", *slots[-MAX_SLOTS:], class_="slots", aria_label=label),
        tag(
            "p", render_marker_icon(turn.side), render_visually_hidden(_("Total")), total, class_="turn-total"
        ),
        class_="turn-so-far ended" if turn.is_finished and is_revealed else "turn-so-far",
        data_side=turn.side,
    )


def render_prompt(model: Model) -> Markup:
    match = model.match
    if match.quiz_state or match.is_over:
        return EMPTY_MARKUP
    prompt = tag("span", match_text.format_prompt(match))
    side = get_highlighted_side(match)
    marker = render_marker_icon(side)
    if is_hand_over(match):
        element_id = f"hand-over-{match.history.cursor}"
        return tag("p", marker, prompt, class_="prompt hand-over", id=element_id, data_side=side)
    return tag("p", marker, prompt, class_="prompt")


def render_hint(model: Model) -> Markup:
    """Render the last roll's rule, else the thrower's hint."""
    match = model.match
    if explanation := _format_visible_explanation(match):
        return tag("p", explanation, class_="explanation", data_testid="explanation")
    return _render_paragraph(format_hint(match.history.position) if model.shows_odds else "")


def _render_paragraph(text: str) -> Markup:
    return tag("p", text) if text else EMPTY_MARKUP


def get_highlighted_side(match: Match) -> int:
    """Return the side that colours the screen: the one answering, the winner or the next to roll."""
    last, position = match.history.last_throw, match.history.position
    if last and match.quiz_state:
        return last.before.side
    return position.side if position.winner is None else position.winner
