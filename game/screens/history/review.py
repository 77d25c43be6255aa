"""Markup of the Review dialog, which steps through a past match with its chances."""

from collections.abc import Iterator

from game.app.forecast import Forecast
from game.app.model import Model
from game.i18n import _, format_number
from game.screens.history.state import ReviewDialog, seek_review, set_review_slider
from game.view import match_text
from game.view.board_overlay import draw_board_background, draw_overlay
from game.view.components.graph import render_chance_graph
from game.view.components.sides import render_side_label
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar, render_input
from game.view.html.icons import render_dice
from game.view.html.svg import render_svg
from game.view.html.tags import button, render_table, tag, to_aria_boolean
from game.view.text.chances import format_whole_percent

# Separate from the playing screen's forecast, which tracks a different match.
_forecast = Forecast()


def _should_show_chances(dialog: ReviewDialog, model: Model) -> bool:
    return model.preferences.show_odds and len(dialog.history.setup.sides) > 1


def prepare_review(dialog: ReviewDialog, model: Model) -> Iterator[None]:
    if _should_show_chances(dialog, model):
        _forecast.set_history(dialog.history)
        while not _forecast.is_complete:
            _forecast.run_slice()
            yield


def render_review_dialog(dialog: ReviewDialog, context: RenderContext) -> DialogContent:
    history, has_chances = dialog.history, _should_show_chances(dialog, context.model)
    cursor, throw_count, last_throw, position = (
        history.cursor,
        len(history.throws),
        history.last_throw,
        history.position,
    )
    headings = [_("Player"), _("Score")]
    rows = [
        [render_side_label(position, side), match_text.format_side_standing(position, side)]
        for side in range(len(position.scores))
    ]
    if has_chances:
        headings.append(_("Chance of winning"))
        chances = _forecast.current_chances
        for side, row in enumerate(rows):
            row.append(format_whole_percent(chances[side]) if chances else "…")
    description = (
        match_text.join_sentences(match_text.format_call(last_throw))
        if last_throw
        else _("Before the first roll")
    )
    figures = tag(
        "div",
        tag(
            "p",
            render_dice(last_throw.roll) if last_throw else "",
            description,
            class_="change",
            role="status",
        ),
        render_table(
            _("Roll {number} of {total}", number=format_number(cursor), total=format_number(throw_count)),
            headings,
            rows,
        ),
        render_chance_graph(history, _forecast, marked_roll=cursor) if has_chances else "",
    )
    previous_button, next_button = (
        button(
            label,
            seek_review(target_cursor),
            aria_disabled=to_aria_boolean(not 0 <= target_cursor <= throw_count),
        )
        for label, target_cursor in ((_("Previous"), cursor - 1), (_("Next"), cursor + 1))
    )
    slider = render_input(
        set_review_slider(), type="range", min=0, max=throw_count, value=cursor, aria_label=_("Rolls played")
    )
    picture = render_svg(
        [*draw_board_background(history.setup.game), *draw_overlay(history)],
        class_="picture",
        aria_hidden="true",
    )
    content = tag("div", picture, figures, class_="columns") + render_action_bar(
        previous_button, slider, next_button
    )
    return DialogContent("review", match_text.format_title(history.setup), content, "wide")
