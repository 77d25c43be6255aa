"""The "ways" page: the rolls that give a selected score."""

from fractions import Fraction

from markupsafe import Markup

from game.i18n import _, ngettext
from game.odds.rolls import get_roll_scores
from game.rules.dice import Roll, format_roll
from game.rules.setup import Setup
from game.screens.odds.state import select_odds_score
from game.view.components.odds import render_stage_layout
from game.view.components.roll_grid import render_roll_grid
from game.view.html.tags import button, join_markup, tag, to_aria_boolean
from game.view.text.chances import format_fine_percent


def render_ways_panel(setup: Setup, selected_score: int | None) -> Markup:
    scores = get_roll_scores(setup)
    buttons = (
        button(str(score), select_odds_score(score), aria_pressed=to_aria_boolean(score == selected_score))
        for score in sorted(set(scores.values()))
    )
    selector = tag("div", *buttons, class_="odds-choices", role="group", aria_label=_("Choose a score"))
    ways = [roll for roll, score in scores.items() if score == selected_score]
    calculation = tag(
        "p", _render_calculation(selected_score, ways, len(scores)), class_="odds-working", role="status"
    )
    return render_stage_layout(render_roll_grid(setup, selected_score), calculation, selector)


def _render_calculation(selected_score: int | None, ways: list[Roll], roll_count: int) -> str:
    if not ways:
        return _("Choose a score to light up the ways to roll it.")
    chance = Fraction(len(ways), roll_count)
    fractions = dict.fromkeys([f"{len(ways)}/{roll_count}", str(chance)])
    fraction = tag(
        "strong", tag("span", f"{' = '.join(fractions)} ≈ {format_fine_percent(chance)}", dir="ltr")
    )
    count_text = ngettext(
        "{count} way to score {score}:", "{count} ways to score {score}:", len(ways), score=selected_score
    )
    return join_markup(
        [
            fraction,
            count_text,
            join_markup((tag("span", format_roll(roll), dir="ltr") for roll in ways), ", "),
        ],
        " ",
    )
