"""Text and odds sections that all the games share."""

from collections.abc import Sequence

from game.i18n import N_, _
from game.odds.length import solve_mean_rolls
from game.odds.live import solve_opening
from game.odds.slices import Sliced
from game.rules.chart import Landing
from game.rules.dice import RollType
from game.rules.match import Position
from game.rules.setup import Setup
from game.view.games.odds_report import Column, Figure, OddsTable, Section
from game.view.text.chances import format_fine_percent
from game.view.text.names import format_side_name, format_thrower_name, is_team

FAIR_DICE_LUCK_NOTE = N_("Luck ranks what the dice showed among fair dice.")


_PROMPTS = {
    RollType.TWO_DICE: N_("{name} to roll two dice"),
    RollType.ONE_DIE: N_("{name} to roll one die"),
    RollType.WIND_DIE: N_("{name} to roll the wind die"),
    RollType.DOUBLE_OUT_DIE: N_("{name} to roll the double-out die"),
}


def format_dice_prompt(position: Position) -> str:
    return _(_PROMPTS[position.due], name=format_thrower_name(position))


def format_side_message(
    setup: Setup, side: int, player_message: str, team_message: str, **placeholders: object
) -> str:
    """Translate `team_message` if `side` is a team, otherwise `player_message`, with its `{name}`."""
    return _(
        team_message if is_team(setup, side) else player_message,
        name=format_side_name(setup, side),
        **placeholders,
    )


def format_scored_landing(landing_name: str, landing: Landing) -> str:
    # Translators: as in "Treble 8: 24".
    return _("{place}: {points}", place=landing_name, points=landing.points)


def format_winning_score(setup: Setup, winner: int, tally: Sequence[int]) -> str:
    runner_up_points = max(points for side, points in enumerate(tally) if side != winner)
    score = f"{tally[winner]}–{runner_up_points}"
    # Translators: "win" is for a team, such as "Ann & Cy" or "Reds". {score} is like "3–1".
    return format_side_message(
        setup, winner, N_("{name} wins {score}"), N_("{name} win {score}"), score=score
    )


def get_winning_title(setup: Setup) -> dict[str, str]:
    return {"winning": _("Who wins")} if len(setup.sides) > 1 else {}


def solve_winning_section(setup: Setup, section: Section) -> Sliced[Section]:
    """Return `section` with the mean match length and, if `setup` has head starts, their table."""
    rolls = Figure(
        "mean_match_rolls", _("Mean rolls in a match"), (yield from solve_mean_rolls(setup)), False
    )
    head_starts = [(yield from _solve_head_start_table(setup))] if setup.head_start else []
    return section._replace(figures=[*section.figures, rolls], parts=[*head_starts, *section.parts])


def _solve_head_start_table(setup: Setup) -> Sliced[OddsTable]:
    """Return a table for the terminal and the JSON only, so it is not translated."""
    opener_chances, toss_chances = (
        (yield from solve_opening(setup)),
        (yield from solve_opening(setup, toss=True)),
    )
    rows = [
        {
            "side": side,
            "head_start": points,
            "match": opener_chances[side],
            "match_by_toss": toss_chances[side],
        }
        for side, points in enumerate(setup.head_start)
    ]
    columns = (
        Column("side", "Side"),
        Column("head_start", "Head start"),
        Column("match", f"Wins if side {setup.first} opens", format_fine_percent),
        Column("match_by_toss", "Wins with a coin toss", format_fine_percent),
    )
    return OddsTable("head_starts", "Wins by side", columns, rows)
