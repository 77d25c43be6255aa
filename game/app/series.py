"""Combines the current match with the stored tallies: the series score and personal bests."""

from typing import NamedTuple

from game.app.model import Model
from game.match.state import Match
from game.storage.summary import Summary, build_summary
from game.storage.tallies import (
    Tallies,
    adjust_tallies,
    build_player_record,
    compute_tallies,
    count_wins_by_side,
    get_player_key,
)


class NewBest(NamedTuple):
    name: str
    statistic: str  # a field of the game's statistics, such as best_turn
    value: int


def _get_final_summary(match: Match) -> Summary | None:
    return build_summary(match) if match.is_over and not match.preview_of else None


def _get_stored_tallies(model: Model) -> Tallies:
    return model.saved.tallies if model.saved.tallies_match_id == model.match.id else {}


def compute_current_tallies(model: Model) -> Tallies:
    """Return the stored tallies, including the current match if it is over."""
    return adjust_tallies(_get_stored_tallies(model), compute_tallies(_get_final_summary(model.match)), {})


def count_series_wins(model: Model) -> tuple[int, ...]:
    """Return the number of matches that each side has won against this line-up."""
    return count_wins_by_side(compute_current_tallies(model), model.match.history.setup)


def find_new_bests(model: Model) -> list[NewBest]:
    """Return the personal bests that the current match set. A player's first match sets none."""
    summary, stored_tallies = _get_final_summary(model.match), _get_stored_tallies(model)
    if summary is None:
        return []
    return [
        NewBest(player.name, statistic, value)
        for player in summary.performances
        if (tally := stored_tallies.get(get_player_key(summary.setup, player.name)))
        for statistic, value in player.bests.items()
        if value > build_player_record(tally).bests.get(statistic, value)
    ]
