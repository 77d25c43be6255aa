"""The score sheet's Statistics tab: the result, the tables, the graph of chances and the arrow plots."""

from markupsafe import Markup

from game.app.events import event
from game.app.model import Model
from game.i18n import _
from game.match.answers import has_pending_means
from game.screens.match.sheet import ScoreSheetDialog
from game.screens.match.statistics_tables import (
    render_member_tables,
    render_quiz_results,
    render_side_table,
    render_targets,
)
from game.screens.sums.practice import open_means
from game.view import match_text
from game.view.components.graph import render_chance_graph
from game.view.dialog import RenderContext
from game.view.games import PRESENTATIONS, get_sheet_style
from game.view.html.fields import render_note
from game.view.html.tags import button, join_markup, render_scroller, tag


@event
def open_statistics(model: Model) -> Model:
    return model.open_dialog(ScoreSheetDialog("statistics"))


def render_statistics_panel(context: RenderContext) -> Markup:
    model, forecast = context.model, context.forecast
    history = model.match.visible_history
    setup = history.setup
    is_over, hides_mean = model.match.is_over, has_pending_means(model.match)
    parts = [
        tag("p", match_text.format_result(history.position), class_="result") if is_over else "",
        tag("p", button(_("Work out your mean"), open_means())) if hides_mean and is_over else "",
        render_scroller(_("Statistics"), render_side_table(history, hides_mean)),
        render_note(_(PRESENTATIONS[setup.game].LUCK_NOTE)),
        render_quiz_results(model.match),
        *(
            render_scroller(_("Team {number}", number=team_number), team_table)
            for team_number, team_table in enumerate(render_member_tables(history, hides_mean), 1)
        ),
    ]
    if model.shows_odds and len(setup.sides) > 1:
        parts.append(render_chance_graph(history, forecast))
    if get_sheet_style(setup).has_target:
        parts += [tag("h3", _("Every arrow")), render_targets(history)]
    return join_markup(parts)
