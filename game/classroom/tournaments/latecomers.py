"""Adds an entrant after the draw, without changing any result."""

from game.classroom.register import MAX_NAMES, check_is_new, create_name_limit_error
from game.classroom.tournaments.draw import check_entrants
from game.classroom.tournaments.fixtures import Fixture, Progress, compute_progress
from game.classroom.tournaments.tournament import BYE, COMPUTER, UNDECIDED, LateEntry, Pairings, Tournament
from game.i18n import _, format_number
from game.rules.errors import InputError
from game.rules.setup import MAX_MEMBERS, Side


class NoVacancyError(InputError):
    def __init__(self) -> None:
        super().__init__(_("No place is left for a latecomer. Draw again to include everyone."))


def with_latecomer(tournament: Tournament, names: Side) -> Tournament:
    """Add `names` as one entrant. In a team tournament, a single name joins the smallest active team."""
    for index, name in enumerate(names):
        check_is_new(name, (*tournament.names, *names[:index]))
    if len(tournament.names) + len(names) > MAX_NAMES:
        raise create_name_limit_error()
    progress = compute_progress(tournament)
    if len(names) > MAX_MEMBERS:
        raise InputError(
            _("A team has at most {limit} members. Choose more teams.", limit=format_number(MAX_MEMBERS))
        )
    if progress.is_over:
        raise NoVacancyError
    if tournament.has_teams and len(names) == 1:
        return _add_to_team(tournament, progress, names[0])
    newcomer = len(tournament.entrants)
    check_entrants(tournament.format, newcomer + 1)
    if tournament.format == "knockout":
        extended = _add_to_bracket(tournament, progress, newcomer)
    else:
        extend_draw = _add_to_league if tournament.format == "league" else _add_to_round
        extended = tournament._replace(draw=extend_draw(tournament, progress, newcomer))
    return extended._replace(entrants=(*tournament.entrants, names))


def set_waiting(tournament: Tournament, names: Side, is_waiting: bool) -> Tournament:
    """Add `names` to `waiting_list` as one entrant, or remove them from it."""
    remaining = (tuple(name for name in side if name not in names) for side in tournament.waiting_list)
    waiting_list = (*filter(None, remaining), *[names] * is_waiting)
    if len(tournament.names) + sum(map(len, waiting_list)) > MAX_NAMES and is_waiting:
        raise create_name_limit_error()
    return tournament._replace(waiting_list=waiting_list)


def _add_to_team(tournament: Tournament, progress: Progress, name: str) -> Tournament:
    entrants = list(tournament.entrants)
    active_teams = [
        side for side in progress.get_next_fixtures() if side >= 0 and side not in tournament.withdrawn
    ]
    smallest = min(active_teams, key=lambda side: len(entrants[side]))
    if len(entrants[smallest]) == MAX_MEMBERS:
        raise NoVacancyError
    entrants[smallest] += (name,)
    return tournament._replace(entrants=tuple(entrants))


def _is_unstarted(tournament: Tournament, fixture: Fixture) -> bool:
    return not fixture.is_decided and fixture.key not in tournament.matches


def _add_to_bracket(tournament: Tournament, progress: Progress, newcomer: int) -> Tournament:
    """`newcomer` takes a bye, or else plays an extra fixture for a slot in a fixture that has not begun."""
    slots = [
        (fixture, side)
        for fixture in progress.fixtures
        if _is_unstarted(tournament, fixture)
        for side in fixture.sides
    ]
    if not slots:
        raise NoVacancyError
    played = {side for fixture in progress.fixtures if fixture.was_played for side in fixture.sides}
    bye_holders = {side for side, other in tournament.draw[0] if other == BYE} - played
    # An open fixture may be in progress on another device, so a waiting entrant is preferred.
    fixture, opponent = min(
        slots,
        key=lambda slot: (
            slot[1] not in bye_holders,
            slot[1] in tournament.withdrawn,
            slot[1] == UNDECIDED,
            slot[0].is_open,
        ),
    )
    if opponent in bye_holders:
        pairings = tuple((opponent, newcomer) if opponent in sides else sides for sides in tournament.draw[0])
        tournament, entry = tournament._replace(draw=(pairings,)), LateEntry(newcomer)
    else:
        entry = LateEntry(newcomer, fixture.number, fixture.sides.index(opponent))
    return tournament._replace(late_entries=(*tournament.late_entries, entry))


def _add_to_round(tournament: Tournament, progress: Progress, newcomer: int) -> tuple[Pairings, ...]:
    unstarted = [fixture.sides for fixture in progress.fixtures if _is_unstarted(tournament, fixture)]
    if not unstarted:
        raise NoVacancyError
    joined = max(reversed(unstarted), key=len)
    sides = (*joined, newcomer)
    split = (sides[:2], sides[2:]) if tournament.format == "round" and len(sides) == 4 else (sides,)
    return (tuple(new for old in tournament.draw[0] for new in (split if old == joined else (old,))),)


def _add_to_league(tournament: Tournament, progress: Progress, newcomer: int) -> tuple[Pairings, ...]:
    attempts = []
    for start in range(2 * len(tournament.draw[-1])):
        attempts.append(_build_league_schedule(tournament, progress, newcomer, start))
        if not attempts[-1][0]:
            break
    _repeat_count, draw = min(attempts)
    if draw == tournament.draw:
        raise NoVacancyError
    return draw


def _build_league_schedule(
    tournament: Tournament, progress: Progress, newcomer: int, start: int
) -> tuple[int, tuple[Pairings, ...]]:
    """Return the number of repeated fixtures against the computer, and the rounds with `newcomer` added.

    In a later round without the computer, one pair is split to play `newcomer` and the computer. A given
    index in the circle method holds different entrants each round, so every search begins at `start`.
    """
    met_newcomer: set[int] = set()
    met_computer: set[int] = set()
    repeat_count, rounds, is_future_round = 0, [], False
    for fixtures in progress.rounds:
        pairings = [fixture.sides for fixture in fixtures]
        is_unfinished = not all(fixture.is_decided for fixture in fixtures)
        unstarted = [
            fixture.sides
            for fixture in fixtures
            if not fixture.was_played and fixture.key not in tournament.matches
        ]
        if computer_pairing := next((sides for sides in pairings if COMPUTER in sides), None):
            if (
                (is_future_round or is_unfinished)
                and computer_pairing in unstarted
                and max(computer_pairing) not in met_newcomer
            ):
                pairings[pairings.index(computer_pairing)] = (max(computer_pairing), newcomer)
        elif is_future_round:
            candidates = [candidate for sides in unstarted for candidate in (sides, sides[::-1])]
            candidates = [
                candidate
                for candidate in (*candidates[start:], *candidates[:start])
                if candidate[0] not in met_newcomer
            ]
            candidates.append((COMPUTER, newcomer))  # a fallback that splits no pair
            newcomer_opponent, computer_opponent = next(
                (candidate for candidate in candidates if candidate[1] not in met_computer), candidates[0]
            )
            repeat_count += computer_opponent in met_computer
            pairings = [sides for sides in pairings if newcomer_opponent not in sides]
            pairings += [(newcomer_opponent, newcomer)] * (newcomer_opponent != COMPUTER) + [
                (computer_opponent, COMPUTER)
            ]
        met_newcomer.update(min(sides) for sides in pairings if newcomer in sides)
        met_computer.update(max(sides) for sides in pairings if COMPUTER in sides)
        rounds.append(tuple(pairings))
        is_future_round = is_future_round or is_unfinished
    return repeat_count, tuple(rounds)
