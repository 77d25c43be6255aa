"""Records and changes results and withdrawals."""

from game.classroom.tournaments.fixtures import Fixture, compute_progress
from game.classroom.tournaments.tournament import UNDECIDED, Tournament


def with_winner(tournament: Tournament, key: str, winner: int) -> Tournament:
    """Set the `winner` of fixture `key`, or clear it with `UNDECIDED`.

    Later results that depended on the previous winner are ignored until `remove_stale_results` runs.
    """
    fixture = compute_progress(tournament).find_fixture(key)
    if fixture is None or fixture.is_bye or UNDECIDED in fixture.sides:
        return tournament
    if winner == UNDECIDED:
        return tournament._replace(
            winners={other_key: side for other_key, side in tournament.winners.items() if other_key != key}
        )
    if winner not in fixture.sides:
        return tournament
    return tournament._replace(winners={**tournament.winners, key: winner})


def with_presence(tournament: Tournament, entrant: int, is_present: bool) -> Tournament:
    """Withdraw or reinstate `entrant`."""
    if is_present == (entrant not in tournament.withdrawn) or entrant not in range(len(tournament.entrants)):
        return tournament
    others = tuple(other for other in tournament.withdrawn if other != entrant)
    return tournament._replace(withdrawn=others if is_present else (*others, entrant))


def find_cleared_fixtures(previous: Tournament, current: Tournament) -> list[Fixture]:
    """Return the fixtures that were played in `previous` and do not exist in `current`."""
    remaining_keys = {fixture.key for fixture in compute_progress(current).fixtures}
    return [
        fixture
        for fixture in compute_progress(previous).fixtures
        if fixture.key not in remaining_keys and fixture.was_played
    ]


def remove_stale_results(tournament: Tournament) -> Tournament:
    """Remove the winners and match IDs of fixtures that no longer exist."""
    keys = {fixture.key for fixture in compute_progress(tournament).fixtures}
    return tournament._replace(
        winners={key: winner for key, winner in tournament.winners.items() if key in keys},
        matches={key: match for key, match in tournament.matches.items() if key in keys},
    )
