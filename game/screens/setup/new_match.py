"""State and events of the New match dialog. Fields hold unparsed text, validated on submission."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from game.app.effects import FocusElement, ScrollIntoView
from game.app.events import edit_in, event, event_in
from game.app.model import Model
from game.app.new_match import create_match, switch_match
from game.match.state import HeadStartTarget, Mode
from game.odds.slices import Sliced, run_to_completion
from game.rules.errors import InputError
from game.rules.names import MAX_MEMBERS, MAX_SIDES, get_name_key
from game.rules.options import OPTIONS
from game.rules.setup import Setup, serialize_setup
from game.rules.sides import remove_at
from game.screens.setup.fair_start import (
    TargetInput,
    TargetType,
    get_target_input,
    is_valid_target,
    solve_target,
)
from game.screens.setup.lineup import (
    Entrant,
    LineupDialog,
    Player,
    build_entrants,
    focus_invalid_name,
    get_recent_names,
)
from game.screens.setup.options import OptionsDialog, OptionsDraft
from game.storage.document_types import LAST_SETUP, SetupChoices

HEAD_START = OPTIONS["head_start"]


@dataclass(frozen=True)
class NewMatchDialog(OptionsDialog, LineupDialog):
    is_draft = True

    initial_choices: SetupChoices  # the initial values
    real_dice: bool
    first: int | None = None  # None is a coin toss
    favoured_side: int = 0  # the side to which `target_input` applies
    target_input: TargetInput | None = None  # determines the head start, until one is typed
    is_expanded: bool = False  # whether "More" is open

    @property
    def players(self) -> Setup:
        return Setup(sides=self.sides, first=self.first or 0, team_names=self.team_names)

    def get_mode(self, model: Model) -> Mode:
        return self.build_mode(Mode(self.real_dice))

    def get_head_start_target(self) -> HeadStartTarget | None:
        """Return None if `target_input` is unset or its chance cannot be parsed."""
        with suppress(InputError):
            if self.target_input:
                chance = (
                    None
                    if self.target_input.target_type == "level"
                    else self.target_input.get_chance(len(self.entrants))
                )
                return HeadStartTarget(self.favoured_side, chance)
        return None

    def resolve_toss(self, model: Model) -> NewMatchDialog:
        """Pick a random opener if `target_input` is "level", whose head start depends on the opener."""
        if self.target_input == TargetInput("level") and self.first is None:
            return replace(self, first=model.environment.rng.randrange(len(self.entrants)))
        return self

    def with_draft(self, draft: OptionsDraft) -> NewMatchDialog:
        if draft.game != self.draft.game:
            # A computed head start must not remain in the previous game's draft as if it had been typed.
            return replace(self, draft=self.without_target_input().draft._replace(game=draft.game))
        is_overridden = _get_head_start_texts(draft) != _get_head_start_texts(self.draft)
        return replace(self, draft=draft, target_input=None if is_overridden else self.target_input)

    def with_computer(self, side: int, is_checked: bool, model: Model) -> Self:
        """Clear previously used names, or the computer would join those players' series."""
        entrant = self.entrants[side]
        used_keys = set(map(get_name_key, get_recent_names(model) if is_checked else ()))
        players = tuple(
            Player() if get_name_key(player.name) in used_keys else player for player in entrant.players
        )
        return self.with_entrant(side, entrant._replace(players=players, is_computer=is_checked))

    def solve_target(self) -> Sliced[NewMatchDialog]:
        """Return the form with the head start that comes nearest to `target_input`."""
        if not self.target_input:
            return self
        setup, errors = self.draft.with_value(HEAD_START, ()).parse_options(self.players)
        if errors:
            return self
        head_start = yield from solve_target(setup, self.first is None, self.favoured_side, self.target_input)
        return replace(self, draft=self.draft.with_value(HEAD_START, head_start))

    def without_target_input(self) -> NewMatchDialog:
        """Return the form without `target_input` and the head start computed for it."""
        return (
            replace(self, target_input=None, draft=self.draft.with_value(HEAD_START, ()))
            if self.target_input
            else self
        )

    def without_side(self, removed_side: int) -> NewMatchDialog:
        entrants = remove_at(self.entrants, removed_side)
        updated_form = replace(
            self,
            entrants=entrants,
            draft=self.draft.without_side(removed_side),
            first=None if self.first in (None, removed_side) else _shift_index(self.first or 0, removed_side),
            favoured_side=0
            if self.favoured_side == removed_side
            else _shift_index(self.favoured_side, removed_side),
        )
        return (
            updated_form.without_target_input()
            if self.favoured_side == removed_side or len(entrants) == 1
            else updated_form
        )


def _get_head_start_texts(draft: OptionsDraft) -> dict[object, str]:
    return {field_key: text for field_key, text in draft.texts.items() if field_key[1] == HEAD_START.key}


def _shift_index(side: int, removed_side: int) -> int:
    return side - (side > removed_side)


def build_setup_form(setup: Setup, mode: Mode, target: HeadStartTarget | None = None) -> NewMatchDialog:
    form = NewMatchDialog(
        draft=OptionsDraft.from_setup(setup),
        entrants=build_entrants(setup, mode),
        initial_choices=SetupChoices(setup, mode, target),
        real_dice=mode.real_dice,
    )
    if target is None or not is_valid_target(target, setup):
        return form
    form = replace(form, favoured_side=target.side, target_input=get_target_input(target, len(setup.sides)))
    return run_to_completion(form.solve_target())


def get_last_choices(model: Model) -> SetupChoices:
    """Return the last submitted choices if the current match is the default one, otherwise its own."""
    match = model.match
    is_default = match.history.setup._replace(first=0) == Setup() and not match.url_key
    return (is_default and model.documents.get(LAST_SETUP)) or SetupChoices(
        match.history.setup, match.mode, match.head_start_target
    )


@event
def open_setup(model: Model) -> Model:
    draft = model.get_draft(NewMatchDialog)
    was_edited = draft and replace(draft, is_expanded=False) != build_setup_form(*draft.initial_choices)
    return model.open_dialog(draft if draft and was_edited else build_setup_form(*get_last_choices(model)))


@event_in(NewMatchDialog)
def start_match(form: NewMatchDialog, model: Model) -> Model:
    if form.name_error:
        return focus_invalid_name(form, model)
    if form.target_input:
        form.target_input.get_chance(len(form.entrants))  # raises InputError if the text cannot be parsed
    form = form.resolve_toss(model)
    setup = run_to_completion(form.solve_target()).parsed_options.get_valid_setup()
    values = {
        key: value
        for key, value in serialize_setup(setup).items()
        if key != "first" or form.first is not None
    }
    mode, target = form.get_mode(model), form.get_head_start_target()
    updated_model = switch_match(
        model, create_match(values, mode, model.environment)._replace(head_start_target=target)
    )
    return updated_model._replace(
        documents=updated_model.documents.put(LAST_SETUP, "", SetupChoices(setup, mode, target))
    )


@event_in(NewMatchDialog)
def toggle_more_options(form: NewMatchDialog, model: Model) -> Model:
    model = model._replace(dialog=replace(form, is_expanded=not form.is_expanded))
    return model if form.is_expanded else model.add_effects(ScrollIntoView("more-options"))


@edit_in(NewMatchDialog)
def set_setup_dice(form: NewMatchDialog, model: Model, dice: str) -> NewMatchDialog:
    return replace(form, real_dice=dice == "real")


@edit_in(NewMatchDialog)
def set_setup_opener(form: NewMatchDialog, model: Model, side: str) -> NewMatchDialog:
    return replace(form, first=int(side) if side.isdecimal() else None)


@event_in(NewMatchDialog)
def add_side(form: NewMatchDialog, model: Model) -> Model:
    side = min(len(form.entrants), MAX_SIDES - 1)
    updated_form = replace(form, entrants=(*form.entrants, Entrant((form.create_player(),)))[:MAX_SIDES])
    return updated_form.apply_to(model).add_effects(FocusElement(f"name-{side}-0"))


@event_in(NewMatchDialog)
def add_member(form: NewMatchDialog, model: Model, side: int) -> Model:
    entrant = form.entrants[side]
    players = (*entrant.players, form.create_player())[:MAX_MEMBERS]
    updated_form = form.with_entrant(side, entrant._replace(players=players))
    return updated_form.apply_to(model).add_effects(FocusElement(f"name-{side}-{len(players) - 1}"))


@event_in(NewMatchDialog)
def add_suggested_name(form: NewMatchDialog, model: Model, name: str) -> NewMatchDialog:
    """Put `name` in the first empty human name field, or add a side for it."""
    for side, entrant in enumerate(form.entrants):
        for member, player in enumerate(entrant.players):
            if not (entrant.is_computer or player.name.strip()):
                return form.with_player(side, member, player._replace(name=name))
    return replace(form, entrants=(*form.entrants, Entrant((form.create_player(name),)))[:MAX_SIDES])


@event_in(NewMatchDialog)
def remove_player(form: NewMatchDialog, model: Model, side: int, member: int) -> NewMatchDialog:
    entrant = form.entrants[side]
    if remaining_players := remove_at(entrant.players, member):
        team_name = entrant.team_name if len(remaining_players) > 1 else ""
        return form.with_entrant(side, entrant._replace(players=remaining_players, team_name=team_name))
    return form.without_side(side) if len(form.entrants) > 1 else form


@edit_in(NewMatchDialog)
def set_favoured_side(form: NewMatchDialog, model: Model, side: str) -> NewMatchDialog:
    return replace(form, favoured_side=int(side))


@edit_in(NewMatchDialog)
def set_target_chance(form: NewMatchDialog, model: Model, chance: str) -> NewMatchDialog:
    return (
        replace(form, target_input=TargetInput("typed", chance))
        if chance.strip()
        else form.without_target_input()
    )


@event_in(NewMatchDialog)
def toggle_target(form: NewMatchDialog, model: Model, target_type: TargetType) -> NewMatchDialog:
    if form.target_input == TargetInput(target_type):
        return form.without_target_input()
    return replace(form, target_input=TargetInput(target_type)).resolve_toss(model)


@event_in(NewMatchDialog)
def apply_target(form: NewMatchDialog, model: Model) -> NewMatchDialog:
    return run_to_completion(form.solve_target())
