"""The goal and the scoring examples, displayed until the first roll."""

from markupsafe import Markup

from game.app.model import Model
from game.rules.dice import is_thrown
from game.screens.play.phase import get_phase
from game.view.games import PRESENTATIONS
from game.view.games.types import Example
from game.view.games.working import format_faces
from game.view.html.icons import render_dice
from game.view.html.tags import EMPTY_MARKUP, render_visually_hidden, tag
from game.view.match_text import format_goal, format_prompt

# In characters. A longer goal, or an own chart's extra example, takes height from the board on a phone.
MAX_SHORT_GOAL_LENGTH = 70


def render_goal(model: Model) -> Markup:
    history = model.match.history
    if get_phase(model) != "start":
        return EMPTY_MARKUP
    text = format_goal(history.setup)
    is_long = len(text) > MAX_SHORT_GOAL_LENGTH or bool(history.setup.chart)
    goal = tag("p", text, class_="goal", data_testid="goal", data_long=is_long)
    if model.match.mode.real_dice and not is_thrown(history.position.due):
        # The pad does not say that it expects the wind die.
        return goal + tag("p", format_prompt(model.match), class_="goal")
    examples = PRESENTATIONS[history.setup.game].build_examples(history.position)
    return goal + tag("ul", *map(_render_example, examples), class_="examples")


def _render_example(example: Example) -> Markup:
    faces = render_visually_hidden(f"{format_faces(example.roll)}: ")
    return tag("li", render_dice(example.roll), faces, tag("span", example.caption))
