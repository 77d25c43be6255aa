"""Renders the fixtures as cards: the current ones, and then the results, latest round first."""

from itertools import batched

from markupsafe import Markup

from game.classroom.tournaments.fixtures import Fixture, Round
from game.i18n import _, format_list, format_number
from game.screens.classroom.fixture_matches import get_active_sides, play_fixture
from game.screens.classroom.labels import (
    format_entrant_name,
    format_fixture_name,
    format_played_count,
    format_round_names,
    format_side_names,
)
from game.screens.classroom.overview import Overview, render_forfeit_mark
from game.screens.classroom.pages import render_pages
from game.screens.classroom.tournament import (
    open_result_change,
    pick_winner,
    show_more_results,
)
from game.view.html.icons import render_icon
from game.view.html.svg import render_marker_icon
from game.view.html.tags import EMPTY_MARKUP, button, join_markup, render_visually_hidden, tag
from game.view.text.names import isolate_name

_CARDS_PER_PAGE, _WIDE_CARDS_PER_PAGE = 16, 12
_MAX_LARGE_CARDS = 3  # a round with at most this many fixtures gets large cards


def render_fixture_cards(overview: Overview, result_count: int) -> Markup:
    progress = overview.progress
    unfinished: list[tuple[str, Round]] = []
    finished: list[tuple[str, Round]] = []
    rounds = zip(format_round_names(progress), (*progress.rounds, *progress.bracket), strict=True)
    extras = [(_("Extra matches"), progress.extra_fixtures)] if progress.extra_fixtures else []
    for named_round in (*extras, *rounds):
        (finished if all(fixture.is_decided for fixture in named_round[1]) else unfinished).append(
            named_round
        )
    # Of a league's unfinished rounds, only the first is displayed.
    visible_rounds = unfinished if progress.bracket else unfinished[:1]
    while finished and result_count > 0:
        visible_rounds.append(finished.pop())
        result_count -= len(visible_rounds[-1][1])
    more_button = (
        button(_("Earlier results"), show_more_results(), class_="quiet") if finished else EMPTY_MARKUP
    )
    return (
        join_markup(_render_round(overview, name, fixtures) for name, fixtures in visible_rounds)
        + more_button
    )


def _render_round(overview: Overview, name: str, fixtures: Round) -> Markup:
    cards = [
        _render_card(overview, fixture)
        for fixture in fixtures
        if max(fixture.sides) >= 0 and not fixture.is_bye
    ]
    if not cards:
        return EMPTY_MARKUP
    byes = [
        isolate_name(format_entrant_name(overview.tournament, fixture.winner))
        for fixture in fixtures
        if fixture.is_bye
    ]
    is_large = len(fixtures) <= _MAX_LARGE_CARDS and any(fixture.is_open for fixture in fixtures)
    page_size = _WIDE_CARDS_PER_PAGE if overview.has_long_names else _CARDS_PER_PAGE
    pages = [
        tag("ul", *page, class_="fixtures" + " large-cards" * is_large)
        for page in batched(cards, page_size, strict=False)
    ]
    is_only_round = len(overview.progress.fixtures) == len(fixtures)
    return tag(
        "section",
        "" if is_only_round else tag("h3", name, " ", tag("small", format_played_count(fixtures))),
        render_pages(f"round-{max(fixture.number for fixture in fixtures)}", pages),
        tag("p", _("Straight to the next round: {names}", names=format_list(byes)), class_="byes")
        if byes
        else "",
    )


def _render_card(overview: Overview, fixture: Fixture) -> Markup:
    names = format_side_names(overview.tournament, fixture)
    sides = (_render_side(overview, fixture, side_index, name) for side_index, name in enumerate(names))
    return tag(
        "li",
        tag(
            "b",
            render_visually_hidden(format_fixture_name(fixture)),
            tag("span", format_number(fixture.number), aria_hidden="true"),
        ),
        tag("div", *sides, class_="fixture-sides"),
        tag("div", *_render_fixture_buttons(overview, fixture), class_="fixture-tools"),
        class_="fixture"
        + " open" * fixture.is_open
        + " many-sides" * (overview.tournament.format == "match"),
        data_testid="fixture" if fixture.is_open else None,
    )


def _render_side(overview: Overview, fixture: Fixture, side_index: int, name: str) -> Markup:
    tournament, side = overview.tournament, fixture.sides[side_index]
    playing = get_active_sides(tournament, fixture)
    # The colour that the side has in its match.
    colour = playing.index(side) if tournament.has_teams and side in playing and fixture.is_open else None
    label = (EMPTY_MARKUP if colour is None else render_marker_icon(colour)) + tag("bdi", name)
    # A pick and the result that replaces it share an ID, so that focus is preserved.
    element_id = f"side-{fixture.number}-{side_index}"
    has_won = fixture.is_decided and side == fixture.winner
    if fixture.is_open and side in playing:
        control = button(
            label,
            pick_winner(fixture.key, side),
            id=element_id,
            data_testid="pick",
            aria_describedby="how-to-pick",
        )
    else:
        winner_mark = render_icon("tick") + render_visually_hidden(_("Winner")) if has_won else ""
        control = tag(
            "span", label, winner_mark, id=element_id, tabindex=-1, class_="won" if has_won else "waiting"
        )
    members = tournament.entrants[side] if side >= 0 and not fixture.is_decided else ()
    return tag(
        "div",
        control if colour is None else tag("h4", control),
        overview.render_absence_mark(side)
        or (render_forfeit_mark(fixture, side) if fixture.is_decided else overview.render_chance_mark(side)),
        _render_members(overview, members, name),
        class_="fixture-side",
        data_side=colour,
    )


def _render_members(overview: Overview, members: tuple[str, ...], heading: str) -> Markup:
    """Render `members`, unless `heading` already names them all and none is absent."""
    if len(members) < 2 or all(name in heading and name not in overview.absent_names for name in members):
        return EMPTY_MARKUP
    items = (
        tag("li", tag("s", tag("bdi", name)), " ", tag("small", _("Away"), class_="absence"))
        if name in overview.absent_names
        else tag("li", tag("bdi", name))
        for name in members
    )
    return tag("ul", *items, class_="members")


def _render_fixture_buttons(overview: Overview, fixture: Fixture) -> list[Markup]:
    hidden_name = render_visually_hidden(f" {format_fixture_name(fixture)}")
    if fixture.was_played:
        return [button(_("Change") + hidden_name, open_result_change(fixture.key), class_="quiet")]
    if not fixture.is_open:
        return []
    # The first release stored that a match had started, but not its ID, which is then "".
    match_id = overview.tournament.matches.get(fixture.key)
    label = _("Play") if match_id is None else _("Resume") if match_id else _("Play again")
    return [button(label + hidden_name, play_fixture(overview.name, fixture.key), class_="quiet")]
