"""The parts of the playing screen that differ in `view=try`, and the poster that precedes it."""

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _, get_language
from game.rules.setup import Game, make_setup
from game.view.games import PRESENTATIONS
from game.view.html.icons import render_dice
from game.view.html.tags import EMPTY_MARKUP, join_markup, tag, void_tag
from game.view.match_text import format_goal, format_title

_OMITTED_REGIONS = ("games", "goal", "tools", "chart")


def render_simple_regions(model: Model) -> dict[str, Markup]:
    """Return the regions that replace the full screen's. The goal stays in the header throughout."""
    setup = model.match.history.setup
    header = tag("h1", format_title(setup), class_="visually-hidden") + tag(
        "p", format_goal(setup), data_testid="goal"
    )
    return {"header": header} | dict.fromkeys(_OMITTED_REGIONS, EMPTY_MARKUP)


def render_full_game_link(model: Model) -> Markup:
    # The empty query drops the embed's own parameters.
    url = f"?#game={model.match.history.setup.game}&lang={get_language().code}"
    return tag("a", _("Full game"), href=url, target="_blank", rel="noopener", id="full-game")


def render_tumbling_dice() -> Markup:
    return tag("span", render_dice((5, 2)), class_="tumbling-dice", aria_hidden="true")


def render_poster_goal(game: Game) -> Markup:
    """Return each goal that `game` can have. Python is not loaded yet, so a stylesheet selects one."""
    goal = tag("span", format_goal(make_setup({"game": game})), class_="standard-goal")
    if game == "archery":
        goal += tag("span", format_goal(make_setup({"game": game, "sets": True})), class_="sets-goal")
    return goal


def render_simple_poster(game: Game) -> Markup:
    """Return the content of the poster's button. The element sets the image's `src`.

    assets/embed/simple-poster.css selects the title and the label by the element's attributes.
    """
    return join_markup(
        [
            tag("b", _("Can you beat the computer?"), class_="challenge-title"),
            tag("b", _(PRESENTATIONS[game].PLAY_LABEL), class_="plain-title"),
            tag("span", void_tag("img", alt=""), render_tumbling_dice(), class_="picture"),
            tag("small", render_poster_goal(game)),
            tag(
                "span",
                tag("span", render_dice((5, 2)), aria_hidden="true"),
                tag("span", _(PRESENTATIONS[game].THROW_LABEL), class_="throw-label"),
                tag("span", _("Shaking the dice…"), class_="waiting-label"),
                tag("span", _("Play"), class_="play-label"),
                class_="action",
            ),
        ]
    )
