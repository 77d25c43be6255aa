"""Markup of the line-up's fields."""

from collections.abc import Callable

from markupsafe import Markup

from game.app.events import Edit
from game.i18n import _
from game.rules.names import translate_default_name
from game.screens.setup.lineup import (
    LineupDialog,
    get_name_error,
    set_player_level,
    set_player_name,
    set_side_computer,
    set_team_name,
)
from game.view.components.level_picker import render_level_picker
from game.view.html.fields import render_checkbox, render_error_note, render_fieldset, render_input
from game.view.html.svg import render_marker_icon
from game.view.html.tags import EMPTY_MARKUP, tag, to_aria_boolean
from game.view.text.names import isolate_name

NAME_LIST_ID = "known-names"


def render_entrant_fields(
    lineup: LineupDialog,
    side: int,
    render_name_suffix: Callable[[int], str] = lambda member: "",
    extra_controls: str = "",
) -> Markup:
    entrant, rows = lineup.entrants[side], []
    is_team = len(entrant.players) > 1 or bool(entrant.team_name)
    if is_team:
        label = _("Team name")
        rows.append(
            _render_name_row(
                render_marker_icon(side), set_team_name(side), entrant.team_name, label, label, f"team-{side}"
            )
        )
    for member, (player, effective_name) in enumerate(zip(entrant.players, lineup.sides[side], strict=True)):
        marker = EMPTY_MARKUP if is_team else render_marker_icon(side)
        label = _format_player_label(lineup, side, member)
        edit, placeholder = set_player_name(side, member), translate_default_name(effective_name)
        rows.append(
            _render_name_row(
                marker,
                edit,
                player.name,
                label,
                placeholder,
                f"name-{side}-{member}",
                render_name_suffix(member),
            )
        )
    extras = tag(
        "div",
        render_checkbox(_("Computer"), set_side_computer(side), entrant.is_computer),
        extra_controls,
        class_="extras",
    )
    label = _("Team {number}", number=side + 1) if is_team else _("Player {number}", number=side + 1)
    return tag("div", *rows, extras, class_="entrant", role="group", aria_label=label)


def _format_player_label(lineup: LineupDialog, side: int, member: int) -> str:
    if len(lineup.entrants[side].players) == 1:
        return _("Name of player {number}", number=side + 1)
    return _("Name of player {player} in team {team}", team=side + 1, player=member + 1)


def render_name_datalist(names: tuple[str, ...]) -> Markup:
    return tag("datalist", *(tag("option", value=name) for name in names), id=NAME_LIST_ID)


def render_sums_fields(lineup: LineupDialog) -> Markup:
    pickers = [
        render_level_picker(isolate_name(name), set_player_level(side, member), entrant.players[member].level)
        for side, (entrant, names) in enumerate(zip(lineup.entrants, lineup.sides, strict=True))
        for member, name in enumerate(names)
        if not entrant.is_computer
    ]
    return render_fieldset(_("Who does the sums"), *pickers) if pickers else EMPTY_MARKUP


def _render_name_row(
    marker: str, edit: Edit[str], name: str, label: str, placeholder: str, element_id: str, suffix: str = ""
) -> Markup:
    error = get_name_error(name)
    name_field = render_input(
        edit,
        value=name,
        placeholder=placeholder,
        aria_label=label,
        aria_invalid=to_aria_boolean(bool(error)),
        aria_describedby=f"{element_id}-error" if error else None,
        id=element_id,
        list=NAME_LIST_ID if element_id.startswith("name") else None,
        dir="auto" if name else None,
        autocapitalize="words",
        spellcheck="false",
    )
    error_note = error and tag("div", render_error_note(error), id=f"{element_id}-error")
    return tag("div", marker, name_field, suffix, class_="name-row") + error_note
