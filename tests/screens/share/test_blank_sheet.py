"""Round trips: fill a blank sheet with a match, serialize it as text, and parse it."""

from gettext import NullTranslations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.i18n import Language, _, override_language
from game.record.history import History
from game.record.roll_text import parse_rolls
from game.record.sheet import group_turns
from game.rules.errors import InputError
from game.rules.setup import changed
from game.screens.share.blank_sheet import SHOOT_OFF_ROWS, render_blank_sheet
from game.view.games import get_sheet_style
from tests.rules.matches import build_match, histories, seeded

NAMES = ["Ann", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]


class PrefixedTranslations(NullTranslations):
    def gettext(self, message):
        return f"ж{message}"


def get_text(element):
    return "".join(element.itertext())


def parse_grid(table):
    """Return the rows of `table`: its caption, its headings, then its body. A cell for dice is None."""
    rows = [
        [None if cell.find("*[@class='die-box']") is not None else get_text(cell) for cell in row]
        for row in table.iter("tr")
    ]
    return [[get_text(table.find("caption")[0])], *rows]


def fill_grid(grid, side, game, history, first_shoot_off):
    game_turns = [turn for turn in group_turns(history) if turn.game == game]
    shoot_off_index = first_shoot_off
    for row in grid[2:]:
        is_shoot_off = row[0] == _("Shoot-off")
        round_index = shoot_off_index if is_shoot_off else int(row[0]) - 1 if row[0].isdecimal() else None
        shoot_off_index += is_shoot_off
        round_turns = [
            turn for turn in game_turns if turn.round == round_index and turn.is_shoot_off == is_shoot_off
        ]
        values = {}
        for turn in round_turns:
            if turn.throws[0].outcome in ("wind", "calm"):
                values[_("Wind")] = str(turn.throws[0].roll[0])
            if turn.side == side:
                dice = ["".join(map(str, throw.roll)) for throw in turn.darts]
                style = get_sheet_style(history.setup)
                values |= {
                    _(style.throw_template, number=index): roll for index, roll in enumerate(dice[:3], 1)
                }
                values[_("Extra arrows")] = " ".join(dice[3:])
                if turn.darts and not turn.throws[-1].landing:
                    values[_("Double out")] = str(turn.throws[-1].roll[0])
                if turn.darts and not is_shoot_off:
                    values |= {
                        _(style.points_heading): str(turn.points),
                        _(style.score_heading): str(turn.score),
                    }
        row[:] = [values.get(heading, cell or "") for heading, cell in zip(grid[1], row, strict=True)]
    grid[0] += [""] * (len(grid[1]) - 1)
    return grid


def keep_dice_columns(grid):
    name, headings, *rows = grid
    other_headings = (_("Order"), _("Points"), _("Hits"))
    dice_indexes = [
        index for index, heading in enumerate(headings[:-1]) if index and heading not in other_headings
    ]
    return [name[:1], *([row[index] for index in dice_indexes if row[index]] for row in rows)]


def serialize_filled_sheet(history, layout, delimiter):
    setup, lines = history.setup, []
    sides = {NAMES[side]: side for side in range(len(setup.sides))}
    for game, section in enumerate(ElementTree.fromstring(f"<p>{render_blank_sheet(setup)}</p>")):
        lines += [get_text(title) for title in section.findall("h2")]
        for band in section.findall("div"):
            grids = [parse_grid(table) for table in band.iter("table")]
            grids = [
                fill_grid(grid, sides[grid[0][0]], game, history, get_sheet_style(setup).blank_row_count)
                for grid in grids
            ]
            rows = [row for grid in grids for row in (keep_dice_columns(grid) if layout == "dice" else grid)]
            if layout == "across" and len({len(grid) for grid in grids}) == 1:
                rows = [
                    [cell for row in side_by_side for cell in row]
                    for side_by_side in zip(*grids, strict=True)
                ]
            lines += map(delimiter.join, rows)
    return "\n".join(lines)


def truncate_to_sheet(history):
    """Drop the throws past the sheet's last row."""
    names = [[name] for name in NAMES[: len(history.setup.sides)]]
    setup = changed(history.setup, sides=names, team_names=[])
    style = get_sheet_style(setup)
    row_count = style.blank_row_count + SHOOT_OFF_ROWS * style.has_target
    overflow_indexes = (
        index for index, throw in enumerate(history.throws) if throw.before.round >= row_count
    )
    return History(setup).extended(throw.roll for throw in history.throws[: next(overflow_indexes, None)])


@pytest.mark.parametrize(
    "language", [Language(), Language("xx", PrefixedTranslations())], ids=["English", "another"]
)
@seeded
@given(
    histories().filter(lambda history: history.cursor),
    st.sampled_from(["across", "down", "dice"]),
    st.sampled_from("\t,;"),
)
def test_a_filled_sheet_parses_to_the_same_history(language, history, layout, delimiter):
    history = truncate_to_sheet(history)
    with override_language(language):
        result = parse_rolls(serialize_filled_sheet(history, layout, delimiter), History(history.setup))
    assert result.history == history
    assert not [note for note in result.notes if "has a score of" in note]


@pytest.mark.parametrize(
    ("side_count", "best_of", "game_count"), [(1, 3, 2), (2, 5, 5), (3, 1, 1), (3, 3, 4), (4, 5, 9)]
)
def test_a_blank_sheet_has_every_game_of_the_longest_match(side_count, best_of, game_count):
    history = build_match(start=50, best_of=best_of, sides=[[name] for name in NAMES[:side_count]])
    while history.position.winner is None:
        history = history.extended([(6, 6)])  # each opener wins, so the wins are shared evenly
    assert history.cursor == render_blank_sheet(history.setup).count("<section") == game_count
    assert (
        parse_rolls(serialize_filled_sheet(history, "down", "\t"), History(history.setup)).history == history
    )


def test_a_blank_sheet_follows_the_setup():
    setup = build_match(
        game="archery", ends=3, first=1, head_start=[7, 0], chart={"2": 10}, sides=[["Ann", "Cy"], ["Bo"]]
    ).setup
    page = ElementTree.fromstring(render_blank_sheet(setup))
    chart, ann, _bo = page.iter("table")
    assert [get_text(cell) for cell in chart.find("tbody/tr")][:3] == ["Points", "10", "1"]
    assert [(row[0], row[1], row[-1]) for row in parse_grid(ann)[1:]] == [
        ("End", "Order", "Total"),
        ("Start", "", "7"),
        ("1", "2", ""),
        ("2", "1", ""),
        ("3", "2", ""),
        *[("Shoot-off", "", "")] * SHOOT_OFF_ROWS,
        ("Mean", "", ""),
    ]
    assert "Order for Ann & Cy: Ann and Cy" in get_text(page)


def test_a_space_delimited_sheet_separates_totals_from_dice():
    headings = "End Order Arrow 1 Arrow 2 Arrow 3 Points Total"
    text = f"Ann\n{headings}\n1 1 34 34 34 15 15\n2 2\nMean 5\nBo\n{headings}\n1 2 33 33 - 8 8"
    assert parse_rolls(text, build_match(game="archery")).history == build_match(
        "34 34 34 33 33", game="archery"
    )
    with pytest.raises(InputError, match="line 8: it needs a cell under each heading"):
        parse_rolls(text.replace(" - ", " "), build_match(game="archery"))
