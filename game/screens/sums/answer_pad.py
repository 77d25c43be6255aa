"""The keypad for answering a question."""

from markupsafe import Markup

from game.i18n import N_, _
from game.screens.sums.help_text import localize_entry
from game.screens.sums.state import check_answer, choose_answer, erase_answer_character, type_answer_character
from game.sums.marking import Question
from game.view.html.icons import render_icon
from game.view.html.tags import button, tag

COMPARISON_LABELS = {"<": N_("Below"), "=": N_("The same"), ">": N_("Above")}


def render_answer_pad(question: Question) -> Markup:
    if question.question_type == "comparison":
        choices = [button(_(text), choose_answer(sign)) for sign, text in COMPARISON_LABELS.items()]
        return _render_group(choices, "answer choice")
    keys = [
        *map(_render_key, "123456789"),
        button(
            render_icon("erase"),
            erase_answer_character(),
            aria_label=_("Delete a digit"),
            data_key="backspace",
        ),
        _render_key("0"),
        # An integer needs no decimal key, but 7.0 from a keyboard must not become 70.
        _render_key(question.separator or ".", hidden=not question.separator),
        button(_("Check"), check_answer(), class_="primary", data_key="enter"),
    ]
    return _render_group(keys, "answer with-separator" if question.separator else "answer")


def _render_key(character: str, hidden: bool = False) -> Markup:
    return button(
        localize_entry(character), type_answer_character(character), data_key=character, hidden=hidden
    )


def _render_group(controls: list[Markup], css_class: str) -> Markup:
    return tag("div", *controls, class_=css_class, role="group", aria_label=_("Answer"), dir="ltr")
