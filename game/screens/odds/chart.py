"""The Chart dialog for the current match. It can be opened while a question is pending."""

from dataclasses import dataclass

from game.app.events import event
from game.app.model import Dialog, Model
from game.view import match_text
from game.view.components.chart_card import render_chart_card
from game.view.dialog import DialogContent, RenderContext


@dataclass(frozen=True)
class ChartDialog(Dialog):
    pass


@event
def open_chart(model: Model) -> Model:
    return model.open_dialog(ChartDialog())


def render_chart_dialog(dialog: ChartDialog, context: RenderContext) -> DialogContent:
    match = context.model.match
    setup, last_throw = match.history.setup, match.history.last_throw
    # Highlighting a roll with a pending question would reveal the answer.
    is_highlighted = (
        last_throw and last_throw.landing and match.visible_history.cursor == match.history.cursor
    )
    return DialogContent(
        "chart",
        match_text.format_title(setup),
        render_chart_card(setup, last_throw.roll if last_throw and is_highlighted else None),
        is_printable=True,
    )
