"""The derived state that a tournament's pages share, computed once per render."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from game.app.model import Model
from game.classroom.tournaments.fixtures import Fixture, Progress, compute_progress
from game.classroom.tournaments.title_chances import compute_title_chances, solve_first_win_chance
from game.classroom.tournaments.tournament import Rules, Tournament
from game.i18n import _, format_percentage
from game.odds.slices import run_to_completion
from game.screens.classroom.documents import find_absent_names, get_effective_rules, get_register
from game.screens.classroom.state import TournamentDialog
from game.storage.document_types import TOURNAMENTS
from game.view.html.tags import EMPTY_MARKUP, render_visually_hidden, tag

_MAX_SHORT_NAME_LENGTH = 15
_CHANCE_DECIMALS = 4  # enough to write 1 in 64 exactly


class Overview(NamedTuple):
    name: str
    tournament: Tournament
    progress: Progress
    rules: Rules
    absent_names: set[str]
    chances: dict[int, float]  # each entrant's chance of the title; empty if not displayed

    @property
    def has_long_names(self) -> bool:
        """Whether a projector's page needs fewer, wider columns."""
        return any(len(name) > _MAX_SHORT_NAME_LENGTH for name in self.tournament.names)

    def render_chance_mark(self, side: int) -> Markup:
        if side not in self.chances:
            return EMPTY_MARKUP
        chance = format_percentage(
            self.chances[side], _CHANCE_DECIMALS if self.rules.is_even else 1, trim=True
        )
        return tag(
            "small", render_visually_hidden(_("Chance of the title")), " ", chance, class_="title-chance"
        )

    def render_absence_mark(self, side: int) -> Markup:
        if side in self.tournament.withdrawn:
            return tag("small", _("Withdrawn"), class_="absence")
        if side >= 0 and self.absent_names.issuperset(self.tournament.entrants[side]):
            return tag("small", _("Away"), class_="absence")
        return EMPTY_MARKUP


def render_forfeit_mark(fixture: Fixture, side: int) -> Markup:
    """Render a mark if `side` won `fixture` by forfeit."""
    has_won_by_forfeit = fixture.is_forfeit and side == fixture.winner
    return tag("small", _("By forfeit"), class_="forfeit") if has_won_by_forfeit else EMPTY_MARKUP


def prepare_overview(dialog: TournamentDialog, model: Model) -> Iterator[None]:
    if tournament := model.documents.get(TOURNAMENTS, dialog.name):
        yield from solve_first_win_chance(get_effective_rules(model, tournament.rules))


def build_overview(model: Model, name: str, is_prepared: bool = True) -> Overview | None:
    tournament = model.documents.get(TOURNAMENTS, name)
    if tournament is None:
        return None
    progress, rules = compute_progress(tournament), get_effective_rules(model, tournament.rules)
    chances = {}
    if (
        progress.bracket
        and not progress.is_over
        and model.preferences.show_odds
        and (is_prepared or rules.is_even)
    ):
        chances = compute_title_chances(
            tournament, progress, run_to_completion(solve_first_win_chance(rules))
        )
    if len({round(chance, _CHANCE_DECIMALS) for chance in chances.values()}) == 1:
        chances = {}
    return Overview(
        name, tournament, progress, rules, find_absent_names(tournament, get_register(model)), chances
    )
