"""The dialogs for practice rounds and for an archer's post-match questions."""

from dataclasses import dataclass

from markupsafe import Markup

from game.app.events import edit_in, event
from game.app.messages import close_dialog
from game.app.model import Dialog, Model
from game.app.new_match import generate_id
from game.app.progress import compute_recent_progress
from game.i18n import _
from game.match.answers import build_post_match_questions, get_mean_completion, list_missed_questions
from game.screens.sums import question_text
from game.screens.sums.answer_pad import render_answer_pad
from game.screens.sums.question_card import render_question_card
from game.screens.sums.state import MeansDialog, PracticeDialog
from game.sums.practice import TOPICS, build_practice_round
from game.sums.progress import find_weakest_skill
from game.sums.registry import get_topics
from game.sums.skills import Skill
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_note, render_radio_group, render_tiles
from game.view.html.icons import render_icon
from game.view.html.tags import (
    button,
    join_markup,
    tag,
    to_aria_boolean,
)
from game.view.sums_text import SKILL_LABELS
from game.view.text.names import isolate_name


@dataclass(frozen=True)
class TopicsDialog(Dialog):
    reveals_answer = True

    name: str  # of the player who practises


def _list_player_names(model: Model) -> list[str]:
    """Return the names of the match's human players, starting with those who do the sums."""
    match = model.match
    players = [
        (not match.mode.get_level(side, member), name)
        for side, names in enumerate(match.history.setup.sides)
        for member, name in enumerate(names)
        if side not in match.mode.computers
    ]
    return [name for _has_no_sums, name in sorted(players, key=lambda player: player[0])]


@event
def open_practice(model: Model, name: str = "") -> Model:
    return model.open_dialog(TopicsDialog(name or next(iter(_list_player_names(model)), "")))


@edit_in(TopicsDialog)
def set_practice_player(dialog: TopicsDialog, model: Model, name: str) -> TopicsDialog:
    return TopicsDialog(name)


@event
def start_practice(model: Model, topic: Skill, name: str = "") -> Model:
    """Start a round, which is recorded under `name` unless that is empty."""
    questions = build_practice_round(topic, model.match.history.setup, model.environment.rng)
    round_id = name and generate_id(model.environment)
    return model.open_dialog(PracticeDialog(tuple(questions), topic, name=name, round_id=round_id))


@event
def retry_misses(model: Model, side: int, member: int) -> Model:
    questions = list_missed_questions(model.match, (side, member))
    name = model.match.history.setup.sides[side][member]
    return model.open_dialog(PracticeDialog(questions, name=name)) if questions else model


@event
def open_means(model: Model) -> Model:
    return model.open_dialog(MeansDialog())


@event
def start_mean_questions(model: Model, side: int, member: int) -> Model:
    throws = model.match.history.throws
    return next(
        model.open_dialog(PracticeDialog(questions, roll_index=roll_index))
        for roll_index, questions in build_post_match_questions(model.match).items()
        if (throws[roll_index].before.side, throws[roll_index].before.member) == (side, member)
    )


def render_topics_dialog(dialog: TopicsDialog, context: RenderContext) -> DialogContent:
    model, name = context.model, dialog.name
    players = {player: isolate_name(player) for player in (*_list_player_names(model), name)}
    weakest = find_weakest_skill(compute_recent_progress(model, name), TOPICS)
    topics = (topic for topic in get_topics(model.match.history.setup) if topic != weakest)
    parts = [
        render_radio_group(_("Player"), set_practice_player(), players, name) if len(players) > 1 else ""
    ]
    if weakest:
        label = _("Practise: {skill}", skill=_(SKILL_LABELS[weakest]))
        parts.append(render_tiles(button(label, start_practice(weakest, name), class_="primary")))
    parts.append(
        render_tiles(*(button(_(SKILL_LABELS[topic]), start_practice(topic, name)) for topic in topics))
    )
    return DialogContent("topics", _("Practice"), join_markup(parts))


def render_means_dialog(dialog: MeansDialog, context: RenderContext) -> DialogContent:
    match = context.model.match
    sides = match.history.setup.sides
    archer_buttons = (
        button(
            join_markup([render_icon("tick") if is_answered else "", isolate_name(sides[side][member])]),
            start_mean_questions(side, member),
            aria_disabled=to_aria_boolean(is_answered),
        )
        for (side, member), is_answered in get_mean_completion(match).items()
    )
    return DialogContent(
        "means", _("Work out your mean"), render_note(_("Choose your name.")) + render_tiles(*archer_buttons)
    )


def render_practice_dialog(dialog: PracticeDialog, context: RenderContext) -> DialogContent:
    title = _("Practice") if dialog.roll_index is None else _("Work out your mean")
    if dialog.topic:
        title = _(SKILL_LABELS[dialog.topic])
    if (quiz_state := dialog.quiz_state) is None:
        return DialogContent("practice", title, _render_round_result(dialog))
    question = dialog.questions[quiz_state.question_index]
    parts = [
        tag(
            "progress",
            value=quiz_state.question_index,
            max=len(dialog.questions),
            aria_label=_("Questions done"),
        ),
        tag("div", render_question_card(question, quiz_state, dialog.entry), class_="practice-stage"),
        tag(
            "p",
            question_text.format_spoken_quiz(question, quiz_state),
            class_="visually-hidden",
            role="status",
        ),
        render_answer_pad(question),
    ]
    return DialogContent("practice", title, tag("div", *parts, class_="practice-round"))


def _render_round_result(dialog: PracticeDialog) -> Markup:
    right_count, question_count = sum(attempt.is_right for attempt in dialog.attempts), len(dialog.questions)
    outcome = tag(
        "p",
        render_icon("trophy") if right_count == question_count else "",
        _("{right} of {count} right first time", right=right_count, count=question_count),
        class_="practice-result",
        role="status",
    )
    next_button = (
        button(_("Another round"), start_practice(dialog.topic, dialog.name), class_="primary")
        if dialog.topic
        else button(_("Done"), close_dialog(), class_="primary")
    )
    return outcome + render_action_bar(button(_("Other sums"), open_practice(dialog.name)), next_button)
