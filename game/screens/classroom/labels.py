"""Display names of entrants, rounds and fixtures."""

from collections.abc import Sequence

from game.classroom.tournaments.fixtures import Fixture, Progress
from game.classroom.tournaments.tournament import BYE, COMPUTER, UNDECIDED, Format, Tournament
from game.i18n import N_, _, format_list, format_number, ngettext, pgettext
from game.rules.names import translate_default_name
from game.rules.setup import Setup, Side
from game.view.text.names import format_side_name, format_team_name, isolate_name

FORMAT_NAMES: dict[Format, str] = {
    "knockout": N_("Knock-out"),
    "league": N_("League"),
    "round": N_("One round"),
    "match": N_("One big match"),
}


def get_member_names(tournament: Tournament, side: int) -> Side:
    return ("Computer",) if side == COMPUTER else tournament.entrants[side]


def format_entrant_name(tournament: Tournament, side: int) -> str:
    """The result is not bidi-isolated, so a caller that puts it in a sentence must isolate it."""
    if side == BYE:
        # Translators: in a tournament, a free pass to the next round.
        return pgettext("tournament", "Bye")
    names = get_member_names(tournament, side)
    return translate_default_name(names[0]) if len(names) == 1 else format_team_name(names)


def format_side_names(tournament: Tournament, fixture: Fixture) -> list[str]:
    """An undecided side is named after the fixture whose winner will fill it."""
    return [
        _("Winner of match {number}", number=format_number(fixture.feeder_numbers[index]))
        if side == UNDECIDED
        else format_entrant_name(tournament, side)
        for index, side in enumerate(fixture.sides)
    ]


def format_opponents(names: Sequence[str]) -> str:
    first, *others = map(isolate_name, names)
    return _("{name} against {others}", name=first, others=format_list(others))


def format_match_opponents(setup: Setup) -> str:
    return format_opponents([format_side_name(setup, side) for side in range(len(setup.sides))])


def format_fixture_name(fixture: Fixture) -> str:
    return _("Match {number}", number=format_number(fixture.number))


def format_round_names(progress: Progress) -> list[str]:
    """Return a name for each of `progress.rounds`, and then for each of `progress.bracket`."""
    names = [_("Round {number}", number=format_number(index + 1)) for index in range(len(progress.rounds))]
    last_rounds = {1: pgettext("tournament", "Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
    for index, fixtures in enumerate(progress.bracket):
        name = last_rounds.get(len(fixtures)) or _("Round {number}", number=format_number(index + 1))
        names.append(_("Play-off: {round}", round=name) if progress.rounds else name)
    return names


def format_entrant_count(count: int, are_teams: bool) -> str:
    if are_teams:
        return ngettext("{count} team", "{count} teams", count)
    return ngettext("{count} player", "{count} players", count)


def format_played_count(fixtures: Sequence[Fixture]) -> str:
    matches = [fixture for fixture in fixtures if not fixture.is_bye]
    decided_count = sum(fixture.is_decided for fixture in matches)
    return _(
        "Played: {done} of {total}", done=format_number(decided_count), total=format_number(len(matches))
    )
