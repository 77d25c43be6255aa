"""The score sheet: a row per round, a column per side, and a button to correct each roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from markupsafe import Markup

from game.app.events import event
from game.app.model import Dialog, Model
from game.i18n import N_, _, format_list, format_team, get_language, ngettext
from game.record.history import History
from game.record.sheet import Turn, group_turns
from game.rules.dice import format_roll, get_faces
from game.rules.match import Position, Throw
from game.rules.setup import Setup
from game.screens.match.correction import open_correction
from game.view import match_text
from game.view.components.sides import render_marked_name
from game.view.games import get_sheet_style
from game.view.games.types import SheetStyle
from game.view.html.caching import memoize_by_language
from game.view.html.fields import render_action_bar, render_note
from game.view.html.tags import (
    EMPTY_MARKUP,
    button,
    join_markup,
    render_scroller,
    render_visually_hidden,
    tag,
)
from game.view.text.names import format_side_name, format_thrower_name, is_team

RECENT_ROLL_COUNT = 120
RECENT_ROW_COUNT = 40
ROLLS_PER_PAGE = 400


class SheetRow(NamedTuple):
    first_roll_index: int
    throws: tuple[Throw, ...]
    cells: Markup


def format_round_name(position: Position) -> str:
    """Return the label of the sheet row for the next roll at `position`."""
    setup = position.setup
    row = (
        _("Shoot-off")
        if position.shoot_off
        else _(get_sheet_style(setup).round_template, number=position.round + 1)
    )
    return f"{_('Game {number}', number=position.game_number + 1)} · {row}" if setup.best_of > 1 else row


def build_sheet_rows(
    setup: Setup, played_turns: Iterable[Turn], is_correctable: bool = True
) -> list[SheetRow]:
    sheet_rows, style = [], get_sheet_style(setup)
    for _row, group in groupby(played_turns, key=lambda turn: (turn.game, turn.round)):
        round_turns = list(group)
        last_throw = round_turns[-1].throws[-1]
        is_set_over = setup.sets and last_throw.after.match_points != last_throw.before.match_points
        set_points = last_throw.after.match_points if is_set_over else None
        cells_by_side = {
            turn.side: _render_turn_cell(style, turn, is_correctable, set_points) for turn in round_turns
        }
        cells = join_markup(tag("td", cells_by_side.get(side, "")) for side in range(len(setup.sides)))
        throws = tuple(throw for turn in round_turns for throw in turn.throws)
        sheet_rows.append(
            SheetRow(round_turns[0].first_roll, throws, _render_row_header(setup, round_turns[0]) + cells)
        )
    return sheet_rows


@memoize_by_language(2)
def render_sheet_header(setup: Setup) -> Markup:
    names = (_render_side_heading(setup, side) for side in range(len(setup.sides)))
    return tag(
        "tr",
        *(tag("th", heading, scope="col") for heading in (_(get_sheet_style(setup).round_heading), *names)),
    )


def _render_side_heading(setup: Setup, side: int) -> Markup:
    name = render_marked_name(setup, side, class_="sheet-name")
    head_start = setup.get_head_start(side)
    return name + (tag("small", _("Head start: {points}", points=head_start)) if head_start else "")


def render_sheet(setup: Setup, visible_rows: Sequence[SheetRow]) -> Markup:
    body = join_markup(tag("tr", row.cells) for row in visible_rows)
    return tag(
        "table",
        tag("thead", render_sheet_header(setup)),
        tag("tbody", body),
        class_="sheet",
        aria_label=_("Score sheet"),
    )


class RecentRowCache:
    """Caches the sheet's last rows. Only the current round is rebuilt, so a throw takes constant time."""

    def __init__(self) -> None:
        self._rows: list[SheetRow] = []
        self._language = ""

    def update_rows(self, history: History) -> list[SheetRow]:
        cached_rows = self._rows[:-1] if self._language == get_language().code else []
        self._language = get_language().code
        while cached_rows and not _is_row_reusable(cached_rows[-1], history):
            cached_rows.pop()
        earliest_index = max(history.cursor - RECENT_ROLL_COUNT, 0)
        if (
            cached_rows
            and cached_rows[0].first_roll_index
            <= earliest_index
            <= cached_rows[-1].first_roll_index + RECENT_ROLL_COUNT
        ):
            start_index = cached_rows[-1].first_roll_index + len(cached_rows[-1].throws)
        else:
            cached_rows, start_index = [], earliest_index
        self._rows = cached_rows + build_sheet_rows(history.setup, group_turns(history, start_index))
        while len(self._rows) > RECENT_ROW_COUNT and self._rows[1].first_roll_index <= earliest_index:
            del self._rows[0]
        return self._rows


def _is_row_reusable(row: SheetRow, history: History) -> bool:
    """Return whether `row` matches `history` and is complete, that is, followed by another roll."""
    next_index = row.first_roll_index + len(row.throws)
    return next_index < history.cursor and history.throws[next_index - 1] is row.throws[-1]


def _render_row_header(setup: Setup, turn: Turn) -> Markup:
    label = tag("small", _("Shoot-off")) if turn.is_shoot_off else str(turn.round + 1)
    if setup.best_of > 1 and turn.round == 0:
        game = tag("small", _("Game {number}", number=turn.game + 1))
        return tag("th", game, " ", label, scope="row", class_="new-game")
    return tag("th", label, scope="row")


@memoize_by_language(16)
def _render_turn_cell(
    style: SheetStyle, turn: Turn, is_correctable: bool, set_points: tuple[int, ...] | None
) -> Markup:
    setup = turn.throws[0].before.setup
    rolls = (
        _render_roll(style, index, throw, is_correctable)
        for index, throw in enumerate(turn.throws, turn.first_roll)
    )
    totals = _render_turn_totals(style, turn) if turn.darts and not turn.is_shoot_off else ""
    notes = []
    # The players are omitted when they would only repeat the column heading.
    players = list(dict.fromkeys(format_thrower_name(throw.before) for throw in turn.darts))
    if is_team(setup, turn.side) and format_team(players) != format_side_name(setup, turn.side):
        notes.append(format_list(players))
    if setup.sets and totals and (head_start := setup.get_head_start(turn.side)):
        notes.append(_("{points} with the head start", points=turn.points + head_start))
    if set_points is not None:
        notes.append(ngettext("{count} set point", "{count} set points", set_points[turn.side]))
    note = tag("small", " · ".join(notes)) if any(notes) else ""
    return tag("div", tag("span", *rolls, class_="rolls"), totals, note, class_="turn")


def _render_turn_totals(style: SheetStyle, turn: Turn) -> Markup:
    if turn.is_bust:
        points = tag("span", _("Bust"))
    elif turn.throws[-1].outcome == "not in":
        # Translators: with "double in", the side has not yet rolled its first double.
        points = tag("span", _("Not in"))
    else:
        points = tag("span", f"{style.sign}{turn.points}", dir="ltr")
    return tag(
        "span",
        points,
        " ",
        render_visually_hidden(f"{_(style.score_heading)} "),
        tag("b", str(turn.score)),
        class_="sums",
    )


def _render_roll(style: SheetStyle, index: int, throw: Throw, is_correctable: bool) -> Markup:
    label, css_class = match_text.format_throw_value(throw), "roll"
    if throw.outcome in ("bust", "not in"):
        css_class += " bust" if throw.outcome == "bust" else " not-in"
    elif style.marks_hits and throw.points:
        css_class += " hit"
    if not throw.landing:
        css_class += " extra"
    if not is_correctable:
        return tag("span", label, class_=css_class)
    accessible_label = _(
        N_("{label}, dice {dice}: correct roll {number}")
        if get_faces(throw.roll)
        else N_("{label}, total {dice}: correct roll {number}"),
        label=label,
        dice=format_roll(throw.roll),
        number=index + 1,
    )
    return button(label, open_correction(index), class_=css_class, aria_label=accessible_label)


SheetTab = Literal["sheet", "statistics"]


@dataclass(frozen=True)
class ScoreSheetDialog(Dialog):
    tab: SheetTab = "sheet"
    pages_back: int = 0


@event
def open_sheet(model: Model, pages_back: int = 0) -> Model:
    return model.open_dialog(ScoreSheetDialog("sheet", pages_back))


def render_sheet_panel(history: History, pages_back: int) -> Markup:
    if not history.cursor:
        return render_note(_("Nothing has been rolled yet."))
    # A correction may have shortened the match.
    pages_back = min(pages_back, (history.cursor - 1) // ROLLS_PER_PAGE)
    end_index = history.cursor - pages_back * ROLLS_PER_PAGE
    # Include one extra roll, then drop its row: that round is the first of the next page.
    visible_rows = build_sheet_rows(
        history.setup,
        group_turns(history.with_cursor(end_index + bool(pages_back)), end_index - ROLLS_PER_PAGE),
    )
    if pages_back and visible_rows:
        visible_rows.pop()
    page_buttons = []
    if end_index > ROLLS_PER_PAGE and visible_rows and visible_rows[0].first_roll_index:
        page_buttons.append(button(_("Earlier"), open_sheet(pages_back + 1), id="earlier"))
    if pages_back:
        page_buttons.append(button(_("Later"), open_sheet(pages_back - 1), id="later"))
    return (
        render_note(
            _("Each turn shows its rolls, its points and, in bold, the score."),
            " ",
            _("Choose a roll to correct it."),
        )
        + render_scroller(_("Score sheet"), render_sheet(history.setup, visible_rows))
        + (render_action_bar(*page_buttons) if page_buttons else EMPTY_MARKUP)
    )
