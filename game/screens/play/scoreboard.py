"""The score cards, and the bar of winning chances under them."""

from markupsafe import Markup

from game.app.model import Model
from game.i18n import _, format_number
from game.match.state import Match
from game.odds.chances import Chances
from game.record.history import History
from game.rules.match import Position, Throw
from game.rules.setup import Setup
from game.screens.play.opener import change_opener, get_alternative_opener
from game.screens.play.phase import get_phase
from game.screens.setup.players import open_players
from game.view.board.markers import SIDE_COLOURS
from game.view.games import PRESENTATIONS
from game.view.games.types import CardFigure
from game.view.html.caching import memoize, memoize_by_language
from game.view.html.icons import render_icon
from game.view.html.svg import render_marker_icon
from game.view.html.tags import (
    EMPTY_MARKUP,
    button,
    fill_markup,
    join_markup,
    render_visually_hidden,
    tag,
    void_tag,
)
from game.view.text.chances import format_whole_percent
from game.view.text.names import format_side_name, isolate_name

# A side that can still win gets at least this fraction of the bar.
MIN_BAR_SHARE = 0.008
LONG_ROSTER_LENGTH = 50  # characters; a longer roster uses a smaller font
LONG_NAME_LENGTH = 10  # characters; a longer name uses a smaller font and may wrap between words
WIDE_SCORE = 1000


def render_scoreboard(model: Model, chances: Chances | None) -> Markup:
    """Render the score cards and the bar. `chances` is None while it is being computed."""
    match, history = model.match, model.match.visible_history
    position, setup = history.position, history.setup
    names = _format_side_names(setup)
    sides = range(len(names))
    cards = [PRESENTATIONS[setup.game].build_score_card(position, side) for side in sides]
    standings = [_render_standing(cards[side].notes, setup.get_head_start(side), side) for side in sides]
    has_standings, shows_odds, is_over = any(standings), model.shows_odds, match.is_over
    # A turn's points mean nothing beside a primary figure that is not the running score.
    has_turn_notes = cards[0].primary.is_score and not cards[0].primary.template
    shows_chances = shows_odds and len(sides) > 1 and position.winner is None
    is_start = get_phase(model) == "start"
    alternative_opener = get_alternative_opener(match) if is_start else None
    active_side = position.side if position.winner is None else None
    last_throws = _find_last_throws(history)
    items = []
    for side, name in enumerate(names):
        notes = [tag("span", standings[side])] if has_standings else []
        if shows_odds:
            percent = format_whole_percent(chances[side]) if chances else "…"
            notes.append(_render_chance(percent, side, shows_chances))
        if is_start:
            notes.append(_render_opening_note(match, side))
        elif has_turn_notes:
            notes.insert(0, tag("span", _render_turn_note(last_throws.get(side)), class_="last-turn"))
        is_active = side == active_side
        content = tag(
            "div",
            _render_heading(side, name, side in match.mode.computers, is_start, is_active),
            tag("span", _render_figure(cards[side].primary, side, True), class_="score"),
            tag("span", join_markup(notes, " "), class_="aside"),
            _render_roster(position, side) if model.preferences.projector else "",
        )
        buttons = "" if is_over else _render_card_buttons(side, name, side == alternative_opener)
        items.append(tag("li", content, buttons, class_="card up" if is_active else "card", data_side=side))
    flags = {
        "cards": True,
        "with-standing": has_standings,
        "with-turn": has_turn_notes,
        "with-chance": shows_chances,
        "wide-scores": not has_turn_notes or max(position.scores) >= WIDE_SCORE,
        "long-names": max(map(len, names)) > LONG_NAME_LENGTH,
        "teams": max(map(len, setup.sides)) > 1,
    }
    bar = render_chance_bar(chances, len(sides)) if shows_chances and not is_start else EMPTY_MARKUP
    css_class = " ".join(filter(flags.get, flags))
    return join_markup([tag("ul", *items, class_=css_class, aria_hidden="true" if is_over else None), bar])


@memoize_by_language(2)
def _format_side_names(setup: Setup) -> list[str]:
    return [format_side_name(setup, side) for side in range(len(setup.sides))]


@memoize_by_language(32)
def _render_heading(side: int, name: str, is_computer: bool, is_start: bool, is_active: bool) -> Markup:
    return tag(
        "span",
        render_marker_icon(side),
        tag("span", name, class_="name"),
        render_icon("computer") if is_computer else "",
        tag("span", render_icon("pencil"), class_="pencil") if is_start else "",
        render_visually_hidden(_("To roll")) if is_active else "",
        class_="who",
    )


@memoize_by_language(16)
def _render_card_buttons(side: int, name: str, can_open: bool) -> Markup:
    label = _("Rename {name}", name=name)
    rename_button = button("", open_players(side), id=f"rename-{side}", class_="rename", aria_label=label)
    if not can_open:
        return rename_button
    label = f"{name}: {_('Go first')}"
    return rename_button + button("", change_opener(), id="change-opener", aria_label=label)


def _render_standing(notes: list[CardFigure], head_start: int, side: int) -> Markup:
    parts = [tag("span", _render_figure(note, side)) for note in notes]
    if head_start:
        parts.append(
            tag("span", _("{points} head start", points=format_number(head_start)), class_="head-start")
        )
    return join_markup(parts, " · ") if parts else EMPTY_MARKUP


@memoize_by_language(256)
def _render_chance(percent: str, side: int, is_visible: bool) -> Markup:
    figure = tag("b", percent, data_testid=f"chance-{side}")
    return tag(
        "span", fill_markup(_("{chance} to win"), chance=figure), class_="chance", hidden=not is_visible
    )


def _render_opening_note(match: Match, side: int) -> Markup:
    """Render who opens or, on the card that has the button, the offer to open instead."""
    setup, note = match.history.setup, ""
    if get_alternative_opener(match) == side:
        note = tag("u", _("Go first"), aria_hidden="true")
    elif side == setup.first and len(setup.sides) > 1:
        # Translators: under a player's name; a coin toss, for who goes first.
        note = _("won the toss") if match.toss_winner == side else _("goes first")
    return tag("span", note, class_="opening")


def _find_last_throws(history: History) -> dict[int, Throw]:
    """Return each side's latest scoring throw in the current game, keyed by side."""
    position, last_throws = history.position, dict[int, Throw]()
    for index in reversed(range(history.cursor)):
        throw = history.throws[index]
        if len(last_throws) == len(position.scores) or throw.before.game_number != position.game_number:
            break
        if throw.landing or throw.ends_turn:
            last_throws.setdefault(throw.before.side, throw)
    return last_throws


def _render_turn_note(throw: Throw | None) -> Markup:
    if throw is None:
        return EMPTY_MARKUP
    message = _("last turn {points}") if throw.ends_turn else _("this turn {points}")
    return fill_markup(message, points=tag("b", format_number(throw.turn_points)))


@memoize(64)
def _render_figure(figure: CardFigure, side: int, is_primary: bool = False) -> Markup:
    value = str(figure.value)
    if figure.is_score:
        value = tag("span", value, data_testid=f"score-{side}")
    if not figure.template:
        return join_markup([value])
    text = fill_markup(figure.template, value=tag("b", value) if is_primary or not figure.is_score else value)
    return tag("small", text) if is_primary else text


def _render_roster(position: Position, side: int) -> Markup:
    """Render the members of team `side` in rolling order."""
    names = position.setup.sides[side]
    if len(names) == 1:
        return EMPTY_MARKUP
    is_long = len(" ".join(names)) > LONG_ROSTER_LENGTH
    first_index = PRESENTATIONS[position.setup.game].get_next_member(position, side)
    queue = [tag("span", isolate_name(name)) for name in (*names[first_index:], *names[:first_index])]
    if position.winner is None:
        message = _("Now: {name}") if position.side == side else _("Next: {name}")
        queue[0] = tag("b", fill_markup(message, name=queue[0]))
    return tag("span", join_markup(queue, " "), class_="roster long" if is_long else "roster")


def render_chance_bar(chances: Chances | None, side_count: int) -> Markup:
    shares = [max(chance, MIN_BAR_SHARE) if chance else 0 for chance in chances or (1,) * side_count]
    scale, start, rectangles = 100 / sum(shares), 0.0, []
    for colour, share in zip(SIDE_COLOURS, shares, strict=False):
        width = f"{share * scale:.2f}%"
        rectangles.append(void_tag("rect", x=f"{start:.2f}%", width=width, height="100%", fill=colour))
        start += share * scale
    return tag("svg", *rectangles, class_="bar" if chances else "bar waiting", aria_hidden="true")
