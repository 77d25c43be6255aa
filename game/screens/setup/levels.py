"""The "Do the sums" dialog, which sets every player's level and offers a short game to suit it."""

from dataclasses import dataclass

from markupsafe import Markup

from game.app.events import edit_in, event, event_in
from game.app.model import Dialog, Model
from game.app.new_match import create_match_from_history, switch_match
from game.i18n import _, format_expression
from game.record.history import History
from game.screens.setup.players import open_players
from game.screens.sums.practice import open_practice
from game.sums.levels import Level, parse_level, serialize_level
from game.sums.short_games import build_short_setup
from game.view import match_text
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_checkbox, render_tiles
from game.view.html.icons import render_dice
from game.view.html.tags import EMPTY_MARKUP, button, join_markup, tag
from game.view.sums_text import LEVEL_LABELS


@dataclass(frozen=True)
class LevelDialog(Dialog):
    is_short_game: bool


@event
def open_sums(model: Model) -> Model:
    return model.open_dialog(LevelDialog(not model.match.history.cursor and not model.match.fixture))


@edit_in(LevelDialog)
def set_short_game(dialog: LevelDialog, model: Model, is_checked: bool) -> LevelDialog:
    return LevelDialog(is_checked)


@event_in(LevelDialog)
def choose_level(dialog: LevelDialog, model: Model, level_text: str) -> Model:
    match, level = model.match, parse_level(level_text)
    mode = match.mode.with_levels(((level,),))
    if not (level and dialog.is_short_game):
        return model._replace(match=match.with_mode(mode), entry="").close_dialog()
    history = History(build_short_setup(match.history.setup, level))
    short_match = create_match_from_history(history, mode, model.environment)
    return switch_match(model, short_match._replace(toss_winner=match.toss_winner))


def render_level_dialog(dialog: LevelDialog, context: RenderContext) -> DialogContent:
    match = context.model.match
    setup = match.history.setup
    dice = render_dice((3, 4))
    score_example = format_expression("25 + 14" if setup.game == "archery" else "83 − 7")
    examples: dict[Level, str] = {"add": dice, "score": score_example, True: dice + score_example}

    def render_level_button(level: Level) -> Markup:
        title = match_text.describe_setup(build_short_setup(setup, level)) if dialog.is_short_game else ""
        return button(
            tag("span", tag("b", _(LEVEL_LABELS[level])), " ", tag("small", title))
            + tag("span", examples[level], class_="level-example", aria_hidden="true"),
            choose_level(serialize_level(level)),
            data_testid=f"level-{serialize_level(level)}",
        )

    parts = [
        tag("div", *map(render_level_button, examples), class_="levels"),
        EMPTY_MARKUP
        if match.fixture
        else render_checkbox(
            _("Start a short game"), set_short_game(), dialog.is_short_game, _("About 20 sums each.")
        ),
        render_tiles(
            button(_("A level for each player"), open_players()),
            button(_("Practice"), open_practice()),
            button(_(LEVEL_LABELS[False]), choose_level("0")) if match.mode.work_it_out else "",
        ),
    ]
    return DialogContent("levels", _("Do the sums"), join_markup(parts))
