"""Markup of the Past matches dialog: the match list, the player tables, and the backup buttons."""

from collections.abc import Mapping

from markupsafe import Markup

from game.app.effects import choose_file
from game.app.loading import reopen_match
from game.app.model import Model
from game.i18n import N_, _, format_datetime, format_number, format_percentage
from game.rules.setup import Game
from game.screens.history.skills_view import render_skills
from game.screens.history.state import (
    ALL_MATCHES,
    HistoryDialog,
    HistoryListing,
    confirm_match_deletion,
    export_all_matches,
    export_saved_match,
    load_more_history,
    open_review,
    request_match_deletion,
    select_history_tab,
)
from game.storage.document_types import PRACTICE_ROUNDS
from game.storage.summary import Summary
from game.storage.tallies import PlayerRecord, count_wins_by_side, get_series_key
from game.view import match_text
from game.view.components.tabs import render_tabs
from game.view.dialog import DialogContent, RenderContext
from game.view.games import PRESENTATIONS
from game.view.html.fields import render_action_bar, render_note
from game.view.html.tags import EMPTY_MARKUP, button, join_markup, render_table, tag
from game.view.series_text import AVERAGE_LABELS, BEST_LABELS, format_series_score
from game.view.text.names import format_side_name, isolate_name

SAFARI_WARNINGS = {
    "tab": N_("Safari may clear these after a week unused, and an installed app starts empty. Use Save all."),
    "frame": N_("Inside another site’s page, Safari keeps these only until it quits. Use Save all."),
    "app": N_("An installed app does not see Safari’s matches. Use Save all there, and Restore here."),
}


def render_history_dialog(dialog: HistoryDialog, context: RenderContext) -> DialogContent:
    content = _render_content(dialog, dialog.listing, context.model) if dialog.listing else EMPTY_MARKUP
    return DialogContent("past", _("Past matches"), content)


def _render_content(dialog: HistoryDialog, listing: HistoryListing, model: Model) -> Markup:
    practice_rounds = model.documents.get_all(PRACTICE_ROUNDS).values()
    saved, is_empty = model.saved, not (listing.saves or listing.unreadable_ids or practice_rounds)
    parts = []
    if is_empty:
        parts.append(render_note(_("There are no past matches yet.")))
    elif dialog.tab == "sums":
        skills = "" if dialog.match_sums is None else render_skills([*dialog.match_sums, *practice_rounds])
        parts.append(_render_tabs("sums", skills))
    elif dialog.tab == "players":
        parts.append(
            _render_tabs("players", _render_players(listing), _render_more_button(listing.has_more_players))
        )
    else:
        matches = _render_matches(dialog, listing, model.match.id)
        parts.append(_render_tabs("matches", matches, _render_more_button(listing.has_more)))
    if saved.safari_context:
        parts.append(render_note(_(SAFARI_WARNINGS[saved.safari_context])))
    return join_markup([*parts, _render_bulk_actions(dialog, is_empty)])


def _render_tabs(selected_key: str, *panel: str) -> Markup:
    titles = {"matches": _("Matches"), "players": _("Players"), "sums": _("Sums")}
    return render_tabs(_("Past matches"), titles, selected_key, select_history_tab, *panel)


def _render_more_button(has_more: bool) -> Markup:
    return (
        button(_("Show more"), load_more_history(), class_="quiet more", id="past-more")
        if has_more
        else EMPTY_MARKUP
    )


def _render_bulk_actions(dialog: HistoryDialog, is_empty: bool) -> Markup:
    save_button = button(_("Save all"), export_all_matches(), id="save-all")
    if dialog.pending_delete_id == ALL_MATCHES:
        question = tag(
            "p", _("Delete every match and every player’s records? This cannot be undone."), role="alert"
        )
        return render_action_bar(question, save_button, _render_delete_confirmation(ALL_MATCHES))
    delete_button = button(_("Delete all"), request_match_deletion(ALL_MATCHES), id=f"delete-{ALL_MATCHES}")
    # Translators: bring back matches from the file that "Save all" made.
    return render_action_bar(
        save_button, button(_("Restore"), choose_file()), "" if is_empty else delete_button
    )


def _render_delete_confirmation(match_id: str) -> Markup:
    # Cancel takes the Delete button's id, so that it keeps the focus.
    return button(_("Delete for good"), confirm_match_deletion(match_id), class_="danger") + button(
        _("Cancel"), request_match_deletion(""), class_="last", id=f"delete-{match_id}"
    )


def _render_matches(dialog: HistoryDialog, listing: HistoryListing, current_id: str) -> Markup:
    items = [
        _render_item(
            dialog,
            match_id,
            tag("b", _("A save that cannot be read")),
            button(_("Save as a file"), export_saved_match(match_id)),
        )
        for match_id in listing.unreadable_ids
    ]
    seen_lineups: set[str] = set()
    for match_id, summary in listing.saves:
        # A series score appears only on the line-up's latest match.
        lineup_key, setup = get_series_key(summary.setup), summary.setup
        series = (
            ""
            if lineup_key in seen_lineups
            else format_series_score(setup, count_wins_by_side(listing.series, setup))
        )
        seen_lineups.add(lineup_key)
        buttons = button(_("Reopen"), reopen_match(match_id)) + button(
            _("Step through"), open_review(match_id)
        )
        items.append(
            _render_item(dialog, match_id, _render_summary(summary, series, match_id == current_id), buttons)
        )
    return tag("ul", *items, class_="past-matches")


def _render_summary(summary: Summary, series: str, is_current: bool) -> Markup:
    setup = summary.setup
    outcome = _("In play") if is_current else _("Not finished")
    if summary.winner is not None:
        outcome = _("Won by {name}", name=format_side_name(setup, summary.winner))
    scores = (
        _(
            "{name}: {score}",
            name=format_side_name(setup, side),
            score=match_text.format_standing(setup, *figures),
        )
        for side, figures in enumerate(zip(summary.scores, summary.match_points, strict=True))
    )
    return (
        tag("div", tag("b", outcome), series and tag("span", series, class_="series"), class_="outcome")
        + tag("div", " · ".join(scores))
        + tag("small", f"{match_text.describe_setup(setup)} · {format_datetime(summary.started)}")
    )


def _render_item(dialog: HistoryDialog, match_id: str, description: Markup, buttons: Markup) -> Markup:
    if dialog.pending_delete_id == match_id:
        buttons = _render_delete_confirmation(match_id)
    else:
        buttons += button(
            _("Delete"), request_match_deletion(match_id), class_="last quiet", id=f"delete-{match_id}"
        )
    return tag("li", description, tag("div", buttons, class_="row"))


def _render_players(listing: HistoryListing) -> Markup:
    tables = [_render_player_table(game, players) for game, players in listing.players.items()]
    return join_markup(tables) or render_note(_("Players appear here once they finish a match."))


def _render_player_table(game: Game, players: Mapping[str, PlayerRecord]) -> Markup:
    measure = next(iter(players.values())).measure
    best_keys = [
        best_key for best_key in BEST_LABELS if any(best_key in player.bests for player in players.values())
    ]
    # Translators: column headings, for numbers of matches.
    headings = [
        _("Player"),
        _("Played"),
        _("Won"),
        _(AVERAGE_LABELS[measure]),
        *(_(BEST_LABELS[best_key]) for best_key in best_keys),
    ]
    rows = (
        [
            isolate_name(name),
            format_number(player.played),
            format_number(player.won),
            _format_average(player),
            *(
                format_number(player.bests[best_key]) if best_key in player.bests else "–"
                for best_key in best_keys
            ),
        ]
        for name, player in sorted(players.items(), key=lambda item: (-item[1].won, item[1].played))
    )
    name = _(PRESENTATIONS[game].NAME)
    return tag(
        "div",
        render_table(name, headings, rows),
        class_="scroller past-players",
        tabindex=0,
        role="group",
        aria_label=name,
    )


def _format_average(player: PlayerRecord) -> str:
    if player.average is None:
        return "–"
    return (
        format_percentage(player.average)
        if player.measure == "hit_rate"
        else format_number(player.average, 1)
    )
