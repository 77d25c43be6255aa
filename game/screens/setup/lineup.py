"""The editable line-up, shared by the New match and Players dialogs."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from game.app.effects import FocusElement
from game.app.events import edit_in
from game.app.model import Dialog, Model
from game.i18n import _
from game.match.state import Mode
from game.rules.names import MAX_NAME_LENGTH, get_name_key
from game.rules.setup import Setup, Side, get_default_name
from game.rules.sides import replace_at
from game.sums.levels import Level, parse_level


class Player(NamedTuple):
    name: str = ""
    level: Level = False


class Entrant(NamedTuple):
    players: tuple[Player, ...] = (Player(),)
    is_computer: bool = False
    team_name: str = ""


@dataclass(frozen=True)
class LineupDialog(Dialog):
    entrants: tuple[Entrant, ...]

    @property
    def sides(self) -> tuple[Side, ...]:
        return _fill_default_names(self.entrants)

    @property
    def team_names(self) -> tuple[str, ...]:
        names = tuple(_normalize_whitespace(entrant.team_name) for entrant in self.entrants)
        return names if any(names) else ()

    @property
    def name_error(self) -> str:
        names = (*self.team_names, *(name for side in self.sides for name in side))
        return next(filter(None, map(get_name_error, names)), "")

    def build_mode(self, base_mode: Mode) -> Mode:
        computers = tuple(side for side, entrant in enumerate(self.entrants) if entrant.is_computer)
        human_levels = {
            player.level for entrant in self.entrants if not entrant.is_computer for player in entrant.players
        }
        levels = tuple(
            tuple(not entrant.is_computer and player.level for player in entrant.players)
            for entrant in self.entrants
        )
        mode = base_mode._replace(computers=computers)
        return mode.with_levels(levels if len(human_levels) > 1 else (tuple(human_levels),))

    def create_player(self, name: str = "") -> Player:
        """Return a new player, at the first human player's level."""
        levels = (entrant.players[0].level for entrant in self.entrants if not entrant.is_computer)
        return Player(name, next(levels, False))

    def with_entrant(self, side: int, entrant: Entrant) -> Self:
        return replace(self, entrants=replace_at(self.entrants, side, entrant))

    def with_player(self, side: int, member: int, player: Player) -> Self:
        entrant = self.entrants[side]
        return self.with_entrant(side, entrant._replace(players=replace_at(entrant.players, member, player)))

    def with_computer(self, side: int, is_checked: bool, model: Model) -> Self:
        return self.with_entrant(side, self.entrants[side]._replace(is_computer=is_checked))

    def apply_to(self, model: Model) -> Model:
        """Return `model` with this edited line-up as its dialog."""
        return model._replace(dialog=self)


def focus_invalid_name(lineup: LineupDialog, model: Model) -> Model:
    """Focus the first name field that has an error, which is already shown under the field."""
    names_by_id = {}
    for side, entrant in enumerate(lineup.entrants):
        names_by_id[f"team-{side}"] = entrant.team_name
        names_by_id |= {f"name-{side}-{member}": name for member, name in enumerate(lineup.sides[side])}
    return model.add_effects(
        FocusElement(next(key for key, name in names_by_id.items() if get_name_error(name)))
    )


def get_name_error(name: str) -> str:
    if len(_normalize_whitespace(name)) <= MAX_NAME_LENGTH:
        return ""
    return _("A name can have up to {most} characters.", most=MAX_NAME_LENGTH)


def build_entrants(setup: Setup, mode: Mode) -> tuple[Entrant, ...]:
    """Return the entrants of `setup`, with each default name replaced by an empty field."""
    blank_entrants = tuple(
        Entrant((Player(),) * len(names), side in mode.computers, setup.get_team_name(side))
        for side, names in enumerate(setup.sides)
    )
    return tuple(
        entrant._replace(
            players=tuple(
                Player("" if name == default_names[member] else name, mode.get_level(side, member))
                for member, name in enumerate(setup.sides[side])
            )
        )
        for side, (entrant, default_names) in enumerate(
            zip(blank_entrants, _fill_default_names(blank_entrants), strict=True)
        )
    )


def get_recent_names(model: Model) -> tuple[str, ...]:
    """Return the names of human players, most recent first, starting with the current match."""
    current_entrants = build_entrants(model.match.history.setup, model.match.mode)
    names = (
        player.name for entrant in current_entrants if not entrant.is_computer for player in entrant.players
    )
    names_by_key: dict[str, str] = {}
    for name in filter(None, (*names, *model.saved.recent_names)):
        names_by_key.setdefault(get_name_key(name), name)
    return tuple(names_by_key.values())


def _normalize_whitespace(name: str) -> str:
    return " ".join(name.split())


def _fill_default_names(entrants: tuple[Entrant, ...]) -> tuple[Side, ...]:
    """Return the sides, with a default name for each empty field."""
    sides: list[Side] = []
    player_count = computer_count = 0
    for entrant in entrants:
        names = []
        for player in entrant.players:
            computer_count += entrant.is_computer
            computer_name = "Computer" if computer_count == 1 else f"Computer {computer_count}"
            names.append(
                _normalize_whitespace(player.name)
                or (computer_name if entrant.is_computer else get_default_name(player_count))
            )
            player_count += 1
        sides.append(tuple(names))
    return tuple(sides)


@edit_in(LineupDialog)
def set_player_name(lineup: LineupDialog, model: Model, name: str, side: int, member: int) -> Model:
    player = lineup.entrants[side].players[member]
    return lineup.with_player(side, member, player._replace(name=name)).apply_to(model)


@edit_in(LineupDialog)
def set_team_name(lineup: LineupDialog, model: Model, name: str, side: int) -> Model:
    return lineup.with_entrant(side, lineup.entrants[side]._replace(team_name=name)).apply_to(model)


@edit_in(LineupDialog)
def set_side_computer(lineup: LineupDialog, model: Model, is_checked: bool, side: int) -> Model:
    return lineup.with_computer(side, is_checked, model).apply_to(model)


@edit_in(LineupDialog)
def set_player_level(lineup: LineupDialog, model: Model, level_text: str, side: int, member: int) -> Model:
    player = lineup.entrants[side].players[member]._replace(level=parse_level(level_text))
    return lineup.with_player(side, member, player).apply_to(model)
