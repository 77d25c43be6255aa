"""The series between the same sides, and personal bests, as text."""

from collections.abc import Sequence

from game.app import series
from game.app.model import Model
from game.i18n import N_, _, format_list, ngettext
from game.rules.setup import Setup
from game.rules.sides import find_leaders
from game.view.text.names import format_side_name, is_team, isolate_name

# Keyed by the field names of the games' statistics.
BEST_LABELS = {"best_turn": N_("Best turn"), "best_checkout": N_("Best checkout"), "best_end": N_("Best end")}
AVERAGE_LABELS = {
    "average": N_("Three-dart average"),
    "hit_rate": N_("Hit rate"),
    "mean_arrow": N_("Mean arrow"),
}


def format_series_score(setup: Setup, wins: Sequence[int]) -> str:
    """Return "" for one side alone, or if every count in `wins` is zero."""
    if len(wins) == 1 or not any(wins):
        return ""
    leader, *tied_sides = leaders = find_leaders(wins, range(len(wins)))
    name, count = format_list(format_side_name(setup, side) for side in leaders), wins[leader]
    if tied_sides:
        # Translators: {name} is a list, such as "Ann and Bo".
        return ngettext(
            "{name} have won {count} match each", "{name} have won {count} matches each", count, name=name
        )
    runner_up_count = sorted(wins)[-2]
    if is_team(setup, leader):
        # Translators: for a team.
        return ngettext(
            "{name} lead by {count} match to {other}",
            "{name} lead by {count} matches to {other}",
            count,
            name=name,
            other=runner_up_count,
        )
    return ngettext(
        "{name} leads by {count} match to {other}",
        "{name} leads by {count} matches to {other}",
        count,
        name=name,
        other=runner_up_count,
    )


def format_current_series(model: Model) -> str:
    return format_series_score(model.match.history.setup, series.count_series_wins(model))


def format_new_bests(model: Model) -> list[str]:
    """Return one line for each player who set a personal best."""
    records: dict[str, list[str]] = {}
    for name, field_name, value in series.find_new_bests(model):
        records.setdefault(name, []).append(
            _("{name}: {score}", name=_(BEST_LABELS[field_name]), score=value)
        )
    return [
        # Translators: as in "New record for Mia! Best turn: 140".
        _("New record for {name}! {records}", name=isolate_name(name), records=" · ".join(figures))
        for name, figures in records.items()
    ]
