"""Renders a knock-out's bracket and a league's table."""

from itertools import batched

from markupsafe import Markup

from game.classroom.tournaments.fixtures import Fixture, Round, Standing, compute_standings
from game.classroom.tournaments.tournament import BYE, UNDECIDED
from game.i18n import _, format_number
from game.screens.classroom.labels import (
    format_entrant_name,
    format_fixture_name,
    format_round_names,
    format_side_names,
)
from game.screens.classroom.overview import Overview, render_forfeit_mark
from game.screens.classroom.pages import render_pages
from game.view.html.tags import (
    EMPTY_MARKUP,
    join_markup,
    render_scroller,
    render_table,
    render_visually_hidden,
    tag,
)

_FIXTURES_PER_PART = 8  # in the first round of one page of a bracket
_MAX_BLOCK_ROWS = 11  # a longer table is split into blocks, side by side if they fit
_BLOCKS_PER_PAGE, _WIDE_BLOCKS_PER_PAGE = 3, 2


def render_bracket(overview: Overview, is_paper: bool) -> Markup:
    """A large bracket is split into parts, followed by the rounds in which their winners meet."""
    progress = overview.progress
    rounds = list(zip(format_round_names(progress)[len(progress.rounds) :], progress.bracket, strict=True))
    if not rounds:
        return EMPTY_MARKUP
    part_count = max(1, len(rounds[0][1]) // _FIXTURES_PER_PART)
    part_count = min(part_count, 2) if is_paper else part_count
    split_rounds = [(name, fixtures) for name, fixtures in rounds if len(fixtures) >= part_count]
    parts = [
        [
            (name, fixtures[len(fixtures) * index // part_count : len(fixtures) * (index + 1) // part_count])
            for name, fixtures in split_rounds
        ]
        for index in range(part_count)
    ]
    elements = [
        tag(
            "div",
            *(_render_round_column(overview, *named_round) for named_round in part),
            class_="bracket-part",
        )
        for part in (*parts, rounds[len(split_rounds) :])
        if part
    ]
    if is_paper:
        bracket = tag(
            "div", *elements, class_="bracket" + " two-parts" * (part_count > 1), data_rounds=len(rounds)
        )
    else:
        pages = [render_scroller(_("Bracket"), tag("div", element, class_="bracket")) for element in elements]
        bracket = render_pages("bracket", pages)
    return bracket + _render_extra_fixtures(overview)


def _render_extra_fixtures(overview: Overview) -> Markup:
    items = [tag("li", _render_pairing(overview, fixture)) for fixture in overview.progress.extra_fixtures]
    if not items:
        return EMPTY_MARKUP
    return tag("section", tag("h3", _("Extra matches")), tag("ul", *items), class_="extra-fixtures")


def _render_round_column(overview: Overview, name: str, fixtures: Round) -> Markup:
    items = (tag("li", _render_pairing(overview, fixture)) for fixture in fixtures)
    is_over = all(fixture.is_decided for fixture in fixtures)
    return tag("div", tag("h3", name), tag("ul", *items), class_="over" if is_over else None)


def _render_pairing(overview: Overview, fixture: Fixture) -> Markup:
    extra_numbers = {extra.number for extra in overview.progress.extra_fixtures}
    names = format_side_names(overview.tournament, fixture)
    lines = []
    for side, name, feeder_number in zip(fixture.sides, names, fixture.feeder_numbers, strict=True):
        has_won = fixture.is_decided and side == fixture.winner and not fixture.is_bye
        is_eliminated = side == BYE or (fixture.is_decided and side != fixture.winner)
        if side != UNDECIDED:
            label = tag("bdi", name)
        elif extra_numbers & {fixture.number, feeder_number}:
            label = tag("small", name)  # no connector leads to or from an extra fixture
        else:
            label = render_visually_hidden(name)
        has_withdrawn = side in overview.tournament.withdrawn and not (fixture.was_played or fixture.is_bye)
        if has_withdrawn:
            mark = overview.render_absence_mark(side)
        else:
            mark = (
                render_forfeit_mark(fixture, side)
                if fixture.is_decided
                else overview.render_chance_mark(side)
            )
        winner = render_visually_hidden(_("Winner")) if has_won else ""
        lines.append(
            tag("div", label, winner, mark, class_="won" if has_won else "out" if is_eliminated else None)
        )
    heading = EMPTY_MARKUP
    if not fixture.is_bye:
        heading = tag(
            "b",
            render_visually_hidden(format_fixture_name(fixture)),
            tag("span", format_number(fixture.number), aria_hidden="true"),
        )
    return tag("div", heading, *lines, class_="pair" + " open" * fixture.is_open)


def _render_row_heading(overview: Overview, row: Standing) -> Markup:
    marks = overview.render_absence_mark(row.entrant)
    if row.won_by_forfeit:
        # Translators: in a league table, how many of a player's wins came from an opponent's withdrawal.
        forfeits = _("Won by forfeit: {count}", count=format_number(row.won_by_forfeit))
        marks += tag("small", forfeits, class_="forfeit")
    name = tag("span", tag("bdi", format_entrant_name(overview.tournament, row.entrant)), " ", marks)
    return tag("div", tag("span", format_number(row.rank), class_="rank"), " ", name)


def render_league_table(overview: Overview, is_paper: bool) -> Markup:
    tournament = overview.tournament
    rows = [
        [_render_row_heading(overview, row), format_number(row.played), format_number(row.won)]
        for row in compute_standings(tournament, overview.progress)
    ]
    block_size = -(-len(rows) // -(-len(rows) // _MAX_BLOCK_ROWS))
    head = [_("Team") if tournament.has_teams else _("Player"), _("Played"), _("Won")]
    blocks = (
        render_table(render_visually_hidden(_("League table")), head, rows[start : start + block_size])
        for start in range(0, len(rows), block_size)
    )
    page_size = _WIDE_BLOCKS_PER_PAGE if overview.has_long_names else _BLOCKS_PER_PAGE
    pages = [tag("div", *page, class_="league-table") for page in batched(blocks, page_size, strict=False)]
    return join_markup(pages) if is_paper else render_pages("league", pages)
