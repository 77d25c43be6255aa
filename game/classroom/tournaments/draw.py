"""Random assignment of names to teams, and of entrants to fixtures."""

from collections.abc import Sequence
from random import Random

from game.classroom.register import MAX_NAMES, create_name_limit_error
from game.classroom.tournaments.tournament import (
    BYE,
    COMPUTER,
    MAX_ENTRANTS,
    Format,
    Pairings,
    Rules,
    Tournament,
)
from game.i18n import _, format_number
from game.rules.errors import InputError
from game.rules.setup import MAX_MEMBERS, MAX_SIDES, Side


def assign_teams(names: Sequence[str], team_count: int, rng: Random) -> tuple[Side, ...]:
    """Shuffle `names` into `team_count` teams whose sizes differ by at most one."""
    check_teams(len(names), team_count)
    shuffled = rng.sample(names, len(names))
    return tuple(tuple(shuffled[team::team_count]) for team in range(team_count))


def check_teams(name_count: int, team_count: int) -> None:
    if name_count < team_count:
        raise InputError(_("This draw needs at least {limit} names.", limit=format_number(team_count)))
    if name_count > team_count * MAX_MEMBERS:
        raise InputError(
            _("A team has at most {limit} members. Choose more teams.", limit=format_number(MAX_MEMBERS))
        )


def check_entrants(format_name: Format, entrant_count: int) -> None:
    if entrant_count < 2:
        raise InputError(_("This draw needs at least {limit} names.", limit=format_number(2)))
    limit = {"round": entrant_count, "match": MAX_SIDES}.get(format_name, MAX_ENTRANTS)
    if entrant_count > limit:
        raise InputError(_("There is room for {limit} players or teams at most.", limit=format_number(limit)))


def get_max_rounds(entrant_count: int) -> int:
    """Return the number of league rounds in which every entrant meets every other."""
    return entrant_count - 1 + entrant_count % 2


def draw_tournament(
    format_name: Format, entrants: Sequence[Side], round_count: int, rules: Rules, rng: Random, now: float
) -> Tournament:
    """Return a new tournament with random pairings. `round_count` applies only to a league."""
    check_entrants(format_name, len(entrants))
    if sum(map(len, entrants)) > MAX_NAMES:
        raise create_name_limit_error()
    order = rng.sample(range(len(entrants)), len(entrants))
    if format_name == "league":
        rounds = _build_league_rounds(order, round_count)
    elif format_name == "knockout":
        rounds = (build_bracket(order),)
    else:
        rounds = (_build_pairs(order) if format_name == "round" else (tuple(order),),)
    return Tournament(format_name, tuple(entrants), rounds, rules, now, rng.getrandbits(32))


def redraw_tournament(
    tournament: Tournament, present: Sequence[str] | None, rules: Rules, rng: Random, now: float
) -> Tournament:
    """Draw again for the names in `present` or, if it is None, the remaining entrants and the waiting list.

    Teams are reshuffled, unless a URL specified them.
    """
    entrants: Sequence[Side] = _get_remaining_entrants(tournament)
    if not tournament.link:
        names = [name for side in entrants for name in side] if present is None else present
        entrants = assign_teams(names, max(2, _count_teams(tournament, len(names))), rng)
    round_count = min(len(tournament.draw), get_max_rounds(len(entrants)))
    return draw_tournament(tournament.format, entrants, round_count, rules, rng, now)._replace(
        link=tournament.link
    )


def _get_remaining_entrants(tournament: Tournament) -> list[Side]:
    """Include the waiting list. In a team tournament, a single waiting name joins the smallest team."""
    entrants = [team for side, team in enumerate(tournament.entrants) if side not in tournament.withdrawn]
    for names in tournament.waiting_list:
        smallest = min(entrants, key=len, default=())
        if tournament.has_teams and len(names) == 1 and 0 < len(smallest) < MAX_MEMBERS:
            entrants[entrants.index(smallest)] += names
        else:
            entrants.append(names)
    return entrants


def _count_teams(tournament: Tournament, name_count: int) -> int:
    """One big match keeps its team count, and the other formats keep their team size."""
    entrant_count = len(tournament.entrants)
    if tournament.format == "match":
        return min(name_count, entrant_count - len(tournament.withdrawn))
    return name_count // (max(2, len(tournament.names) // entrant_count) if tournament.has_teams else 1)


def build_bracket(order: Sequence[int]) -> Pairings:
    """Return a knock-out's first round. The first entrants in `order` get the byes, evenly distributed."""
    ranks = [0]
    while len(ranks) < len(order):
        ranks = [rank for seed in ranks for rank in (seed, 2 * len(ranks) - 1 - seed)]
    sides = [order[rank] if rank < len(order) else BYE for rank in ranks]
    return tuple(zip(sides[::2], sides[1::2], strict=True))


def _build_pairs(order: Sequence[int]) -> Pairings:
    """Pair consecutive entrants of `order`. If their count is odd, the last fixture has three sides."""
    last = len(order) - 2 - len(order) % 2
    return (*(tuple(order[start : start + 2]) for start in range(0, last, 2)), tuple(order[last:]))


def _build_league_rounds(order: Sequence[int], round_count: int) -> tuple[Pairings, ...]:
    """Schedule by the circle method: one entrant is fixed, and the others rotate by one each round."""
    limit = get_max_rounds(len(order))
    if not 1 <= round_count <= limit:
        raise InputError(_("This league can have from 1 to {limit} rounds.", limit=format_number(limit)))
    *circle, fixed = [*order, *[COMPUTER] * (len(order) % 2)]
    return tuple(
        (
            *(
                (circle[(round_index + offset) % limit], circle[round_index - offset])
                for offset in range(1, limit // 2 + 1)
            ),
            (circle[round_index], fixed),
        )
        for round_index in range(round_count)
    )
