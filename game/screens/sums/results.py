"""Each player's sums on the result card."""

from markupsafe import Markup

from game.app.model import Model
from game.app.progress import list_earlier_results
from game.i18n import _, ngettext
from game.match.answers import compute_sums_results, list_missed_questions
from game.screens.sums.practice import retry_misses
from game.sums.progress import build_progress, has_improved
from game.sums.skills import SumsResult
from game.view.components.highlight import render_highlight
from game.view.html.tags import button
from game.view.sums_text import SKILL_LABELS
from game.view.text.names import isolate_name


def render_sums_highlights(model: Model) -> list[Markup]:
    highlights = []
    for player, result in compute_sums_results(model.match).items():
        right, asked = result.total
        title = _(
            "{name}: {right} of {count} sums right first time",
            name=isolate_name(result.name),
            right=right,
            count=asked,
        )
        details = [_format_improvement(model, result)]
        if miss_count := len(list_missed_questions(model.match, player)):
            label = ngettext("Try {count} miss again", "Try the {count} misses again", miss_count)
            details.append(button(label, retry_misses(*player), class_="retry", data_testid="retry"))
        highlights.append(render_highlight(title, *filter(None, details)))
    return highlights


def _format_improvement(model: Model, result: SumsResult) -> str:
    """Compare skill by skill, because the overall rate depends on which sums the dice happened to ask."""
    earlier = (dated for dated in list_earlier_results(model) if dated.time <= model.match.started)
    for skill, tallies in build_progress(earlier, result.name).items():
        if skill in result.skills and has_improved([*tallies, result.skills[skill]]):
            return _("Better than before: {skill}", skill=_(SKILL_LABELS[skill]))
    return ""
