"""What darts and round the clock share: text, the playing screen's parts and odds sections."""

from game.i18n import N_, _, ngettext
from game.odds.outlook import TurnOutlook
from game.odds.race_odds import RaceOdds, solve_race
from game.odds.slices import Sliced
from game.record.sheet import Turn
from game.rules.race import Race, RaceThrow, count_games_to_win
from game.rules.setup import Setup
from game.view.games.common import (
    format_side_message,
    format_winning_score,
    get_winning_title,
    solve_winning_section,
)
from game.view.games.odds_report import (
    Column,
    Figure,
    OddsTable,
    Plot,
    Section,
    create_chance_column,
    to_distribution,
)
from game.view.games.types import CardFigure, FinalScore, Moment
from game.view.text.chances import format_fine_percent, spoken_chance
from game.view.text.names import format_side_name

OPENER_THROWS_MESSAGE = N_("{name} throws first")


# Not translated: only the terminal and the JSON show the table of wins by throwing order.
THROWING_POSITIONS = ("Opener", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")


# Text


def format_race_length(setup: Setup) -> str:
    return _("Best of {count}", count=setup.best_of) if setup.best_of > 1 else ""


def format_race_stage(race: Race) -> str:
    if race.setup.best_of > 1:
        return _("Game {number}, best of {count}", number=race.game_number + 1, count=race.setup.best_of)
    return _("Turn {number}", number=race.round + 1)


def format_game_won(throw: RaceThrow) -> str:
    race = throw.before
    name = format_side_name(race.setup, race.side)
    if race.setup.best_of > 1:
        return _("Game {number} to {name}", number=race.game_number + 1, name=name)
    # Translators: {name} has won the game.
    return _("Game to {name}", name=name)


def format_race_result(race: Race, winner: int) -> str:
    setup = race.setup
    if len(setup.sides) == 1:
        return _format_turn_count(race, winner)
    if setup.best_of > 1:
        return format_winning_score(setup, winner, race.match_points)
    # Translators: "win" is for a team, such as "Ann & Cy" or "Reds".
    return format_side_message(setup, winner, N_("{name} wins"), N_("{name} win"))


def format_match_goal(setup: Setup) -> str:
    if setup.best_of == 1 or len(setup.sides) == 1:
        return ""
    # Translators: {number} is 2 to 5.
    return _("Win {number} games to take the match", number=count_games_to_win(setup))


def build_race_final_score(race: Race, side: int, standing: str) -> FinalScore:
    """Rank by games won or, in a single game, by the count left. `standing` describes that count."""
    if race.setup.best_of > 1:
        won = race.match_points[side]
        return FinalScore(won, ngettext("{won} game", "{won} games", won, won=won))
    return FinalScore(-race.left[side], _format_turn_count(race, side) if side == race.winner else standing)


def _format_turn_count(race: Race, winner: int) -> str:
    return ngettext("Finished in {count} turn", "Finished in {count} turns", race.turns_taken[winner] + 1)


def append_games_won(setup: Setup, score: str, game_count: int) -> str:
    if setup.best_of == 1:
        return score
    # Translators: a score such as "40 left", then the games won.
    return ngettext("{score}, {count} game", "{score}, {count} games", game_count, score=score)


# Playing screen


def build_games_won_notes(race: Race, side: int) -> list[CardFigure]:
    won = race.match_points[side]
    if race.setup.best_of == 1 or not (won or len(race.scores) <= 2):
        return []
    return [CardFigure(won, ngettext("{won} game", "{won} games", won, won="{value}"))]


def get_next_thrower(race: Race, side: int) -> int:
    return race._replace(side=side).member


def format_finish_chance(outlook: TurnOutlook) -> str:
    chance = outlook.finish_chance
    return _("Finish this turn: {chance}", chance=spoken_chance(chance)) if chance else ""


def get_game_won_moment(turn: Turn) -> Moment | None:
    # Translators: called when a game of darts is won
    return Moment("game", _("Game!")) if turn.is_win else None


# Odds


def get_race_titles(setup: Setup) -> dict[str, str]:
    match = {"match": _("The match")} if _has_variable_length(setup) else {}
    return {"turns": _("One game"), **match, **get_winning_title(setup)}


def create_mean_turns_figure(turns: float) -> Figure:
    return Figure("mean_turns", _("Mean turns to finish"), turns, is_chance=False)


def solve_race_sections(setup: Setup, turns_caption: str) -> Sliced[list[Section]]:
    odds = yield from solve_race(setup)
    sections = [_build_turns_section(setup, odds, turns_caption)]
    if _has_variable_length(setup):
        sections.append(_build_match_section(setup, odds))
    if len(setup.sides) > 1:
        sections.append((yield from solve_winning_section(setup, _build_winning_section(setup, odds))))
    return sections


def _has_variable_length(setup: Setup) -> bool:
    return setup.best_of > 1 and len(setup.sides) > 1


def _build_turns_section(setup: Setup, odds: RaceOdds, caption: str) -> Section:
    turns, median = odds.turns, odds.turns.median
    figures = (
        create_mean_turns_figure(float(turns.mean)),
        Figure("median_turns", _("Median turns"), median, is_chance=False),
        Figure(
            "within_median_turns",
            _("One player takes {number} or fewer", number=median),
            turns.at_most(median),
        ),
    )
    note = _("These are for one player alone. With others, a game is over when the first finishes.")
    if setup.head_start:
        note = _("These are for one player alone, with the smallest head start.")
    return Section("turns", figures, (Plot("turns", caption, _("Turns"), turns),), note)


def _build_winning_section(setup: Setup, odds: RaceOdds) -> Section:
    figures = [Figure("opener_wins_game", _("The opener wins a game"), odds.game_wins[0])]
    columns = [Column("place", "Place"), Column("game", "Wins the game", format_fine_percent)]
    if setup.best_of > 1:
        figures.append(Figure("opener_wins_match", _("The first opener wins the match"), odds.match_wins[0]))
        columns.append(Column("match", "Wins the match", format_fine_percent))
    rows = [
        {"place": position, "game": game, "match": match}
        for position, game, match in zip(THROWING_POSITIONS, odds.game_wins, odds.match_wins, strict=False)
    ]
    return Section("winning", figures, (OddsTable("wins", "Wins by order of throwing", columns, rows),))


def _build_match_section(setup: Setup, odds: RaceOdds) -> Section:
    games_to_win = count_games_to_win(setup)
    columns = [Column("games", _("Games played")), create_chance_column()]
    if len(setup.sides) == 2:
        columns.insert(
            1, Column("games", _("Final score"), lambda games: f"{games_to_win}-{games - games_to_win}")
        )
    rows = [{"games": games, "chance": chance} for games, chance in odds.games.items()]
    games = to_distribution(odds.games)
    mean = Figure("mean_games", _("Mean games"), games.mean, is_chance=False)
    plot = Plot("games", _("Games played"), _("Games"), games)
    return Section(
        "match", [mean], (OddsTable("match_endings", _("How the match ends"), columns, rows), plot)
    )
