"""Renders the players with their next opponents, and the controls for withdrawals and latecomers."""

from itertools import batched

from markupsafe import Markup

from game.classroom.register import Register
from game.classroom.tournaments.fixtures import Fixture
from game.i18n import _, format_list
from game.rules.names import get_name_key, get_sort_key
from game.screens.classroom.labels import format_entrant_name, format_fixture_name, format_side_names
from game.screens.classroom.overview import Overview
from game.screens.classroom.pages import render_pages
from game.screens.classroom.renaming import open_pupil_rename
from game.screens.classroom.state import TournamentDialog
from game.screens.classroom.tournament import (
    add_latecomer,
    edit_latecomer_name,
    set_entrant_presence,
    toggle_withdrawing,
)
from game.view.html.fields import render_fieldset, render_form, render_input
from game.view.html.tags import EMPTY_MARKUP, button, render_visually_hidden, tag
from game.view.text.names import isolate_name

_PLAYERS_PER_PAGE, _WIDE_PLAYERS_PER_PAGE = 32, 21


def render_entrants(overview: Overview, dialog: TournamentDialog, register: Register | None) -> Markup:
    """`register` is the class that the tournament was drawn from, if any."""
    tournament, next_fixtures = overview.tournament, overview.progress.get_next_fixtures()
    players = sorted(
        ((name, side) for side, team in enumerate(tournament.entrants) for name in team),
        key=lambda player: get_sort_key(player[0]),
    )
    items = (
        _render_player(overview, name, side, next_fixtures.get(side), dialog.is_withdrawing)
        for name, side in players
    )
    page_size = _WIDE_PLAYERS_PER_PAGE if overview.has_long_names else _PLAYERS_PER_PAGE
    pages = [tag("ul", *page, class_="player-list") for page in batched(items, page_size, strict=False)]
    if overview.progress.is_over:
        return render_pages("players", pages)
    label = _("Done") if dialog.is_withdrawing else _("Withdraw someone")
    return (
        render_pages("players", pages)
        + tag("div", button(label, toggle_withdrawing(), id="withdraw"), class_="tools")
        + _render_latecomer_form(overview, dialog, register)
    )


def _render_player(
    overview: Overview, name: str, side: int, fixture: Fixture | None, is_withdrawing: bool
) -> Markup:
    tournament = overview.tournament
    is_team = len(tournament.entrants[side]) > 1
    has_withdrawn = side in tournament.withdrawn
    hidden_name = render_visually_hidden(f" {isolate_name(format_entrant_name(tournament, side))}")
    if has_withdrawn:
        presence_button = button(
            _("Bring back") + hidden_name,
            set_entrant_presence(side, True),
            class_="quiet",
            id=f"playing-{name}",
        )
    elif fixture and is_withdrawing:
        label = _("Withdraw team") if is_team else _("Withdraw")
        presence_button = button(
            label + hidden_name, set_entrant_presence(side, False), class_="quiet", id=f"playing-{name}"
        )
    else:
        presence_button = EMPTY_MARKUP
    rename_button = button(
        tag("bdi", name), open_pupil_rename(name, overview.name), title=_("Edit a name"), class_="player-name"
    )
    absence_mark = (
        tag("small", _("Away"), class_="absence") if name in overview.absent_names else EMPTY_MARKUP
    )
    details = (
        tag(
            "div",
            rename_button,
            overview.render_absence_mark(side) or absence_mark or overview.render_chance_mark(side),
        ),
        tag("small", format_entrant_name(tournament, side)) if is_team else "",
        "" if has_withdrawn else tag("span", _format_next_fixture(overview, side, fixture)),
    )
    return tag("li", tag("div", *details), presence_button)


def _format_next_fixture(overview: Overview, side: int, fixture: Fixture | None) -> str:
    if fixture is None:
        return _("Champion") if side == overview.progress.champion else _("No more matches")
    names = format_side_names(overview.tournament, fixture)
    others = (isolate_name(name) for other, name in zip(fixture.sides, names, strict=True) if other != side)
    # Translators: as in "Match 3: Bo", where Bo is the next opponent.
    return _("{match}: {opponent}", match=format_fixture_name(fixture), opponent=format_list(others))


def _render_latecomer_form(overview: Overview, dialog: TournamentDialog, register: Register | None) -> Markup:
    drawn_keys = set(map(get_name_key, overview.tournament.names))
    candidates = [*(register.names if register else ()), *map("+".join, overview.tournament.waiting_list)]
    missing = sorted({name for name in candidates if get_name_key(name) not in drawn_keys}, key=get_sort_key)
    box = render_input(
        edit_latecomer_name(), value=dialog.latecomer, dir="auto", aria_label=_("Name"), placeholder=_("Name")
    )
    name_form = render_form(add_latecomer(dialog.latecomer), box, tag("button", _("Add"), type="submit"))
    add_buttons = (button(_("Add {name}", name=isolate_name(name)), add_latecomer(name)) for name in missing)
    return render_fieldset(_("Arrived late"), tag("div", name_form, *add_buttons, class_="tools"))
