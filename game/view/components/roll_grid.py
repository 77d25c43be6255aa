"""The 6 by 6 table of what each roll of two dice scores."""

from markupsafe import Markup

from game.i18n import _
from game.odds.rolls import get_roll_scores
from game.rules.dice import FACES
from game.rules.setup import Setup
from game.view.games import PRESENTATIONS
from game.view.html.icons import render_die
from game.view.html.tags import render_table, render_visually_hidden, tag


def render_roll_grid(setup: Setup, selected_score: int | None = None) -> Markup:
    scores, faces = (
        get_roll_scores(setup),
        [render_die(face) + render_visually_hidden(str(face)) for face in FACES],
    )
    rows = (
        [face, *(_render_cell(scores[first, second], selected_score) for second in FACES)]
        for first, face in zip(FACES, faces, strict=True)
    )
    score_label = PRESENTATIONS[setup.game].get_odds_labels(setup).value_heading
    return render_table(_("All 36 rolls"), [score_label, *faces], rows, class_="odds-grid")


def _render_cell(score: int, selected_score: int | None) -> str:
    return tag("mark", str(score)) if score == selected_score else str(score)
