"""Running counts for each player and line-up, from which a match can be subtracted again."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from game.rules.names import get_name_key
from game.rules.setup import Setup
from game.storage.database import hash_text
from game.storage.serialization import dump_json
from game.storage.summary import AVERAGE_DIVISORS, Summary

PLAYER_PREFIX = "player/"
SERIES_PREFIX = "series/"
SPELLING_PREFIX = "name/"  # in a player's tally, + one spelling of the name

Tallies = Mapping[str, Counter[str]]


class PlayerRecord(NamedTuple):
    """One player's totals in one game."""

    played: int
    won: int
    measure: str
    average: float | None
    bests: dict[str, int]


def get_player_key(setup: Setup, name: str) -> str:
    return f"{PLAYER_PREFIX}{setup.game}/{get_name_key(name)}"


def get_series_key(setup: Setup) -> str:
    return SERIES_PREFIX + hash_text(dump_json(sorted(_get_side_keys(setup))))


def get_tally_keys(setup: Setup) -> list[str]:
    return [get_series_key(setup), *(get_player_key(setup, name) for names in setup.sides for name in names)]


def _get_side_keys(setup: Setup) -> list[str]:
    """Return keys that ignore the order of sides and members, but differ for two sides with equal names."""
    sides = [sorted(map(get_name_key, names)) for names in setup.sides]
    return [dump_json([*names, sides[:side].count(names)]) for side, names in enumerate(sides)]


def compute_tallies(summary: Summary | None) -> Tallies:
    if summary is None or summary.winner is None or summary.is_repeat:
        return {}
    setup = summary.setup
    has_opponents = len(setup.sides) > 1
    tallies = (
        {get_series_key(setup): Counter([_get_side_keys(setup)[summary.winner]])} if has_opponents else {}
    )
    for player in summary.performances:
        tally = tallies.setdefault(get_player_key(setup, player.name), Counter())
        tally.update(
            {
                SPELLING_PREFIX + player.name: 1,
                player.measure: 1,
                "total": player.total,
                "throws": player.throws,
            }
        )
        tally.update(played=1, won=int(has_opponents and player.side == summary.winner))
        # Every best is counted, so that the next one is known when its match is deleted.
        tally.update(f"{statistic} {value}" for statistic, value in player.bests.items())
    return tallies


def adjust_tallies(tallies: Tallies, added: Tallies, removed: Tallies) -> Tallies:
    empty: Counter[str] = Counter()
    return {
        key: tallies.get(key, empty) + added.get(key, empty) - removed.get(key, empty)
        for key in {*tallies, *added}
    }


def count_wins_by_side(tallies: Tallies, setup: Setup) -> tuple[int, ...]:
    wins = tallies.get(get_series_key(setup), Counter())
    return tuple(wins[side] for side in _get_side_keys(setup))


def get_usual_spelling(tally: Counter[str], default: str) -> str:
    """Return the spelling of the player's name that most matches have. Capitals win a tie."""
    keys = sorted(key for key in tally if key.startswith(SPELLING_PREFIX))
    return max(keys, key=tally.__getitem__, default=default).removeprefix(SPELLING_PREFIX)


def build_player_record(tally: Counter[str]) -> PlayerRecord:
    bests: dict[str, int] = {}
    for statistic, _space, value in (
        key.partition(" ") for key in tally if not key.startswith(SPELLING_PREFIX)
    ):
        if value:
            bests[statistic] = max(int(value), bests.get(statistic, 0))
    measure = next((key for key in AVERAGE_DIVISORS if key in tally), "")
    average = tally["total"] / tally["throws"] if tally["throws"] else None
    return PlayerRecord(tally["played"], tally["won"], measure, average, bests)
