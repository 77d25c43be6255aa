"""Validation of a tournament read from storage or a file."""

from game.classroom.register import MAX_NAMES
from game.classroom.tournaments.draw import check_entrants
from game.classroom.tournaments.fixtures import compute_progress
from game.classroom.tournaments.tournament import BYE, COMPUTER, MAX_ENTRANTS, Pairings, Tournament
from game.i18n import _
from game.rules.errors import InputError
from game.rules.names import MAX_SIDES, validate_sides

_MAX_TIMESTAMP = 4e9


def check_tournament(tournament: Tournament) -> None:
    check_entrants(tournament.format, len(tournament.entrants))
    for entrant in (*tournament.entrants, *tournament.waiting_list):
        validate_sides([entrant])
    if not (
        _has_valid_structure(tournament)
        and _has_valid_late_entries(tournament)
        and _has_valid_results(tournament)
    ):
        raise InputError(_("The save is damaged."))


def _has_valid_structure(tournament: Tournament) -> bool:
    all_entrants = set(range(len(tournament.entrants)))
    drawn_entrants = all_entrants - {
        entry.entrant for entry in tournament.late_entries if entry.fixture_number
    }
    return (
        len(tournament.names) <= MAX_NAMES
        and sum(map(len, tournament.waiting_list)) <= MAX_NAMES
        and 0 <= tournament.drawn_at < _MAX_TIMESTAMP
        and (tournament.rules is None or len(tournament.rules.setup.sides) == 2)
        and all_entrants.issuperset(tournament.withdrawn)
        and 1 <= len(tournament.draw) <= (MAX_ENTRANTS if tournament.format == "league" else 1)
        and all(_is_valid_round(tournament, pairings, drawn_entrants) for pairings in tournament.draw)
        and drawn_entrants.issubset(
            side for pairings in tournament.draw for sides in pairings for side in sides
        )
    )


def _is_valid_round(tournament: Tournament, pairings: Pairings, entrants: set[int]) -> bool:
    format_name, fixture_count = tournament.format, len(pairings)
    placeholder = {"knockout": BYE, "league": COMPUTER}.get(format_name)
    drawn_sides = [side for sides in pairings for side in sides if side != placeholder]
    max_sides = 2 if placeholder else MAX_SIDES
    return (
        len(drawn_sides) == len(entrants.intersection(drawn_sides)) > 0
        and all(2 <= len(sides) <= max_sides and max(sides) >= 0 for sides in pairings)
        and {"knockout": fixture_count.bit_count() == 1, "match": fixture_count == 1}.get(format_name, True)
    )


def _has_valid_late_entries(tournament: Tournament) -> bool:
    """Whether the late entries are the last entrants of a knock-out, and each adds exactly one fixture."""
    if not tournament.late_entries:
        return True
    entrant_count, latecomers = len(tournament.entrants), [entry.entrant for entry in tournament.late_entries]
    if tournament.format != "knockout" or latecomers != list(range(entrant_count))[-len(latecomers) :]:
        return False
    numbers = sorted(
        fixture.number for fixture in compute_progress(tournament).fixtures if not fixture.is_bye
    )
    return numbers == list(range(1, entrant_count))


def _has_valid_results(tournament: Tournament) -> bool:
    return all(
        fixture.winner in fixture.sides
        for fixture in compute_progress(tournament).fixtures
        if fixture.was_played
    )
