"""The result card of a finished match: the winner, the ranking, the highlights and what to do next."""

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _, format_number
from game.match.answers import has_pending_means
from game.rules.match import Position
from game.screens.classroom.fixture_matches import is_in_tournament, return_to_tournament
from game.screens.classroom.hand_out import open_fixture_chooser
from game.screens.classroom.hand_out_view import render_hand_in
from game.screens.match.statistics import open_statistics
from game.screens.play.opener import start_rematch
from game.screens.play.simple_view import render_full_game_link
from game.screens.sums.practice import open_means
from game.screens.sums.results import render_sums_highlights
from game.view import match_text
from game.view.components.highlight import render_highlight
from game.view.components.sides import render_marked_name
from game.view.games import PRESENTATIONS
from game.view.html.icons import render_dice, render_icon
from game.view.html.tags import EMPTY_MARKUP, button, render_unbroken_scores, tag
from game.view.series_text import format_current_series, format_new_bests
from game.view.text.chances import RARE_CHANCE, format_whole_percent, spoken_chance
from game.view.text.names import format_side_name

MAX_HIGHLIGHTS = 2


def render_result_card(model: Model, comeback_chance: float | None, base_url: str = "") -> Markup:
    position = model.match.history.position
    if position.winner is None or not model.match.is_over:
        return EMPTY_MARKUP
    parts = [
        _render_banner(model),
        render_hand_in(model.match, base_url) if model.match.handout else EMPTY_MARKUP,
        _render_last_roll(model),
        _render_ranking(position),
        _render_highlights(model, position.winner, comeback_chance),
    ]
    body = tag("div", *parts, class_="result-body", role="group", aria_label=_("Match over"), tabindex=0)
    return tag(
        "div",
        body,
        _render_actions(model),
        class_="result-card",
        data_testid="result",
        data_side=position.winner,
    )


def _render_banner(model: Model) -> Markup:
    series = "" if model.match.handout or is_in_tournament(model) else format_current_series(model)
    heading = tag("h2", render_unbroken_scores(match_text.format_result(model.match.history.position)))
    return tag("div", render_icon("trophy"), heading, series and tag("p", series), class_="result-banner")


def _render_last_roll(model: Model) -> Markup:
    """Render the roll that ended the match, because the card covers the board and the call."""
    throw = model.match.history.played[-1]
    working = tag("span", match_text.format_working(throw), data_testid="working")
    text = tag("span", tag("b", _("Last roll")), " ", working)
    return tag("p", render_dice(throw.roll), text, class_="final-roll")


def rank_sides(position: Position) -> list[tuple[int, int, str]]:
    """Return (rank, side, final score) for each side, best first. Tied sides share a rank."""
    build_final_score = PRESENTATIONS[position.setup.game].build_final_score
    scores = [build_final_score(position, side) for side in range(len(position.scores))]
    # The winner of a shoot-off has the same score as the runner-up.
    keys = [(side == position.winner, score.sort_key) for side, score in enumerate(scores)]
    return sorted(
        (1 + sum(other > key for other in keys), side, scores[side].text) for side, key in enumerate(keys)
    )


def _render_ranking(position: Position) -> Markup:
    if len(position.scores) == 1:
        return EMPTY_MARKUP
    rows = (
        tag(
            "li",
            tag("b", format_number(rank)),
            " ",
            render_marked_name(position.setup, side),
            " ",
            tag("span", text),
        )
        for rank, side, text in rank_sides(position)
    )
    return tag("ul", *rows, class_="ranking")


def _render_highlights(model: Model, winner: int, comeback_chance: float | None) -> Markup:
    """Render every player's sums, then other highlights by priority, up to MAX_HIGHLIGHTS in all."""
    highlights = [
        _render_comeback(model, winner, comeback_chance),
        *map(render_highlight, format_new_bests(model)),
    ]
    sums = render_sums_highlights(model)
    items = [*sums, *filter(None, highlights)][: max(MAX_HIGHLIGHTS, len(sums))]
    return tag("ul", *items, class_="highlights") if items else EMPTY_MARKUP


def _render_comeback(model: Model, winner: int, chance: float | None) -> Markup:
    if chance is None or not model.shows_odds:
        return EMPTY_MARKUP
    detail = _(
        "The chance for {name} was down to {chance}",
        name=format_side_name(model.match.history.setup, winner),
        chance=spoken_chance(chance) if chance < RARE_CHANCE else format_whole_percent(chance),
    )
    return render_highlight(_("What a comeback!"), detail)


def _render_actions(model: Model) -> Markup:
    if model.url_overrides.is_simple_view:
        actions = render_full_game_link(model) + _render_next_button(model)
        return tag("div", actions, class_="result-actions")
    if has_pending_means(model.match):
        first_button = button(_("Work out your mean"), open_means(), id="open-means")
    else:
        first_button = button(_("Details"), open_statistics(), id="open-summary")
    return tag("div", first_button, _render_next_button(model), class_="result-actions")


def _render_next_button(model: Model) -> Markup:
    if is_in_tournament(model):
        return button(_("Tournament"), return_to_tournament(), id="to-tournament", class_="primary")
    if model.match.handout:
        return button(_("Next match"), open_fixture_chooser(), id="next-fixture", class_="primary")
    return button(_("Play again"), start_rematch(), id="rematch", class_="primary")
