"""The open question with its typed answer and any help, in a match or a practice round."""

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _
from game.rules.dice import RecordedRoll
from game.screens.sums.help_text import format_step_expression, localize_entry
from game.screens.sums.pictures import MAX_JUMPS, render_number_line, render_step_picture
from game.screens.sums.question_text import format_help, format_question, format_question_expression
from game.sums.marking import Question
from game.sums.quiz import QuizState
from game.sums.steps import build_steps
from game.view.html.icons import render_dice
from game.view.html.tags import EMPTY_MARKUP, tag
from game.view.text.names import format_thrower_name


def render_open_question(model: Model) -> Markup:
    match = model.match
    if match.quiz_state is None:
        return EMPTY_MARKUP
    throw, question = match.history.played[-1], match.questions[match.quiz_state.question_index]
    # An end's sum is about all of its arrows, so the last roll's dice would mislead.
    roll = throw.roll if question.question_type == "score" else ()
    return render_question_card(
        question, match.quiz_state, model.entry, format_thrower_name(throw.before), roll
    )


def render_question_card(
    question: Question, quiz_state: QuizState, entry: str, name: str = "", roll: RecordedRoll = ()
) -> Markup:
    """`roll` is shown above a question that is not about the dice."""
    step, expression = quiz_state.get_step(question), format_question_expression(question)
    dice = render_dice(question.roll or roll) if question.roll or roll else EMPTY_MARKUP
    prompt = (
        _("{name}: {question}", name=name, question=format_question(question))
        if name
        else format_question(question)
    )
    if step:
        left_side: str = format_step_expression(step)
        # The original question stays in view above its steps.
        heading = tag("p", tag("span", f"{expression} = ?", dir="ltr") if expression else dice or prompt)
    elif question.roll:
        left_side, heading = dice, tag("p", prompt)
    else:
        left_side, heading = expression, tag("p", dice, tag("span", prompt))
    is_rounded = step.operation.endswith("quotient") if step else question.question_type == "mean"
    relation = "→" if question.roll and not step else "≈" if is_rounded else "="
    equation = tag(
        "p",
        left_side and tag("span", left_side, f" {relation} "),
        tag("output", localize_entry(entry), aria_label=_("Your answer")),
        class_="sum-equation long" if len(expression if not step else left_side) > 8 else "sum-equation",
        dir="ltr",
    )
    return tag(
        "div",
        tag("div", heading, class_="sum-heading"),
        equation if question.question_type != "comparison" else "",
        _render_help(question, quiz_state),
        class_="sum-card",
        data_testid="question",
    )


def _render_help(question: Question, quiz_state: QuizState) -> Markup:
    if not quiz_state.wrong_attempts:
        return EMPTY_MARKUP
    steps = build_steps(question)
    picture = EMPTY_MARKUP
    if quiz_state.get_step(question):
        picture = render_step_picture(steps, quiz_state.step_index, quiz_state.step_misses > 0)
    elif len(steps) <= MAX_JUMPS and all(step.picture == "line" for step in steps):
        picture = render_number_line(steps, len(steps) - 1)
    return picture + tag("p", format_help(question, quiz_state), class_="sum-hint", data_testid="hint")
