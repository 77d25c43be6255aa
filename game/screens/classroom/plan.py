"""Events that edit the draw plan and make the draw."""

from contextlib import suppress
from dataclasses import dataclass, replace

from game.app.events import edit, edit_in, event, event_in
from game.app.model import Model
from game.app.new_match import generate_id
from game.classroom.plan import LESSON_MINUTES
from game.classroom.timetable import Lesson, Timetable, solve_timetable
from game.classroom.tournaments.tournament import FORMATS, Rules, Tournament
from game.i18n import _, format_number
from game.match.state import Mode
from game.odds.slices import Sliced, run_to_completion
from game.rules.errors import InputError
from game.rules.setup import Setup
from game.screens.classroom.documents import (
    build_fixture_rules,
    get_effective_rules,
    get_plan,
    get_register,
    with_plan,
    with_tournament,
)
from game.screens.classroom.levels import get_planned_levels
from game.screens.classroom.state import ClassDialog, TournamentDialog
from game.screens.setup.options import OptionsDraft
from game.screens.setup.rules_form import RulesFormDialog
from game.storage.merging import merge_values
from game.sums.levels import get_highest_level

TIMED_CHOICE = "timed"  # offered with the formats


def _get_form_values(rules: Rules) -> tuple[OptionsDraft, Mode]:
    return OptionsDraft.from_setup(rules.setup._replace(head_start=())), Mode(
        rules.real_dice, (), rules.work_it_out
    )


def _get_length(setup: Setup) -> tuple[int, ...]:
    return setup.start, setup.ends, setup.best_of


@dataclass(frozen=True)
class FixtureRulesDialog(RulesFormDialog):
    base: Rules  # the plan's rules when the form was last synchronized
    proposed: Setup | None = None  # the timetable's setup, if the form opened with it

    def synchronize(self, model: Model) -> FixtureRulesDialog:
        current = get_plan(model).rules or self.base
        if current == self.base:
            return self
        draft, mode = merge_values(
            _get_form_values(self.base), _get_form_values(current), (self.draft, self.mode)
        )
        return replace(self, draft=draft, mode=mode, base=current)

    def apply_rules(self, model: Model, setup: Setup, mode: Mode) -> Model:
        plan = get_plan(model)._replace(rules=build_fixture_rules(setup, mode))
        # A length that was edited is kept. One that only came with another game is fitted to the minutes.
        initial = self.proposed if self.proposed and self.proposed.game == setup.game else Setup(setup.game)
        if self.proposed and _get_length(setup) != _get_length(initial):
            plan = plan._replace(is_length_fixed=True)
        return with_plan(model, plan).open_dialog(ClassDialog())

    def get_parent(self) -> ClassDialog:
        return ClassDialog()


@event
def open_fixture_rules(model: Model) -> Model:
    plan = get_plan(model)
    rules, timetable = (
        get_effective_rules(model, plan.rules),
        run_to_completion(solve_planned_timetable(model)),
    )
    displayed = timetable.rules if timetable else rules
    proposed = displayed.setup if plan.is_timed_league else None
    return model.open_dialog(FixtureRulesDialog(*_get_form_values(displayed), rules, proposed))


def solve_planned_timetable(model: Model) -> Sliced[Timetable | None]:
    """Return None unless the plan is a timed league that can be drawn."""
    plan, name_count = get_plan(model), len(get_register(model).present)
    if plan.is_timed_league:
        rules = get_effective_rules(model, plan.rules)
        with suppress(InputError):
            entrant_count, team_size = plan.count_entrants(name_count), plan.get_max_team_size(name_count)
            levels = get_planned_levels(model)
            level = get_highest_level((tuple(levels[name] for name in get_register(model).present),))
            lesson = Lesson(plan.minutes, entrant_count, team_size, level, plan.is_length_fixed)
            return (yield from solve_timetable(rules, lesson))
    return None


def parse_minutes(text: str) -> int:
    with suppress(ValueError):
        if (minutes := int(text)) in LESSON_MINUTES:
            return minutes
    low, high = format_number(LESSON_MINUTES[0]), format_number(LESSON_MINUTES[-1])
    raise InputError(_("Type the minutes as a whole number from {low} to {high}.", low=low, high=high))


@edit_in(ClassDialog)
def edit_lesson_minutes(dialog: ClassDialog, model: Model, text: str) -> Model:
    with suppress(InputError):
        model = with_plan(model, get_plan(model)._replace(minutes=parse_minutes(text)))
    return model._replace(dialog=replace(dialog, minutes_text=text))


@event
def fit_game_length(model: Model) -> Model:
    return with_plan(model, get_plan(model)._replace(is_length_fixed=False))


@edit
def set_draw_format(model: Model, format_name: str) -> Model:
    is_timed = format_name == TIMED_CHOICE
    selected = "league" if is_timed else FORMATS[FORMATS.index(format_name)]
    return with_plan(model, get_plan(model)._replace(format=selected, is_timed=is_timed))


@edit
def set_team_size(model: Model, size: str) -> Model:
    return with_plan(model, get_plan(model)._replace(team_size=int(size)))


@edit
def set_team_count(model: Model, count: str) -> Model:
    return with_plan(model, get_plan(model)._replace(team_count=int(count)))


@event
def set_league_rounds(model: Model, round_count: int) -> Model:
    return with_plan(model, get_plan(model)._replace(league_rounds=round_count))


@event
def lengthen_planned_matches(model: Model) -> Model:
    plan = get_plan(model)
    rules = get_effective_rules(model, plan.rules)
    lengthened = rules.lengthen_for_team(plan.get_max_team_size(len(get_register(model).present)))
    return with_plan(model, plan._replace(rules=lengthened or rules))


@event_in(ClassDialog)
def make_draw(dialog: ClassDialog, model: Model) -> Model:
    plan, environment = get_plan(model), model.environment
    present = get_register(model).present
    if not present:
        raise InputError(_("Type or paste the names first."))
    if plan.is_timed_league and dialog.minutes_text is not None:
        parse_minutes(dialog.minutes_text)
    # Stored, or the next draw would take its rules from the most recently played fixture.
    rules = get_effective_rules(model, plan.rules)
    model = with_plan(model, plan._replace(rules=rules))
    if timetable := run_to_completion(solve_planned_timetable(model)):
        plan, rules = plan._replace(league_rounds=timetable.round_count), timetable.rules
    return open_new_tournament(
        model, plan.create_tournament(present, rules, environment.rng, environment.now)
    )


def open_new_tournament(model: Model, tournament: Tournament) -> Model:
    """Store `tournament` under a new ID, keeping earlier ones, and open it."""
    name = generate_id(model.environment)
    return with_tournament(model, name, tournament).open_dialog(TournamentDialog(name))
