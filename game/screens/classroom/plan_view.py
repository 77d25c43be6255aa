"""Renders the settings for the next draw, and its expected length."""

from collections.abc import Collection, Iterator

from markupsafe import Markup

from game.app.events import Event
from game.app.model import Model
from game.classroom.plan import TEAM_COUNTS, TEAM_SIZES, Plan
from game.classroom.timetable import Timetable
from game.classroom.tournaments.draw import get_max_rounds
from game.classroom.tournaments.tournament import Format, Rules
from game.i18n import N_, _, format_number, ngettext
from game.odds.length import mean_rolls, solve_mean_rolls
from game.odds.slices import run_to_completion
from game.rules.errors import InputError
from game.rules.setup import Setup, clamp_setup
from game.screens.classroom.documents import get_effective_rules, get_plan, get_register
from game.screens.classroom.labels import FORMAT_NAMES, format_entrant_count
from game.screens.classroom.levels import get_planned_levels, render_class_level_picker
from game.screens.classroom.plan import (
    TIMED_CHOICE,
    FixtureRulesDialog,
    edit_lesson_minutes,
    fit_game_length,
    lengthen_planned_matches,
    open_fixture_rules,
    parse_minutes,
    set_draw_format,
    set_league_rounds,
    set_team_count,
    set_team_size,
    solve_planned_timetable,
)
from game.screens.classroom.state import ClassDialog
from game.screens.setup.rules_form import render_rules_form
from game.sums.levels import Level
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import (
    render_error_note,
    render_fieldset,
    render_note,
    render_number_input,
    render_radio_group,
)
from game.view.html.tags import EMPTY_MARKUP, button, tag, to_aria_boolean
from game.view.match_text import describe_setup

_EXPLANATIONS: dict[Format, str] = {
    "knockout": N_("Winners go on until one is left."),
    "league": N_("Everyone plays in every round, and most wins takes it."),
    "round": N_("Everyone plays once. An odd one out makes a match of three."),
    "match": N_("The whole class plays together, in teams."),
}


def prepare_plan(dialog: ClassDialog, model: Model) -> Iterator[None]:
    if get_plan(model).is_timed_league:
        yield from solve_planned_timetable(model)
    else:
        yield from solve_mean_rolls(_get_typical_setup(model))


def render_plan_fields(dialog: ClassDialog, context: RenderContext) -> Markup:
    model = context.model
    plan, name_count = get_plan(model), len(get_register(model).present)
    rules = get_effective_rules(model, plan.rules)
    timetable = run_to_completion(solve_planned_timetable(model)) if context.is_prepared else None
    rules = timetable.rules if timetable else rules
    formats = {TIMED_CHOICE: _("By the clock")} | {key: _(name) for key, name in FORMAT_NAMES.items()}
    if plan.format == "match":
        teams = render_radio_group(
            _("Teams"), set_team_count(), _format_number_labels(TEAM_COUNTS), str(plan.team_count)
        )
    else:
        teams = render_radio_group(
            _("Players in a team"), set_team_size(), _format_number_labels(TEAM_SIZES), str(plan.team_size)
        )
    game = tag(
        "div",
        tag("span", format_rules_summary(rules, get_planned_levels(model).values())),
        button(_("Change"), open_fixture_rules()),
        class_="chosen-rules",
    )
    can_fit_length = plan.is_timed_league and plan.is_length_fixed
    fit_button = button(_("Fit the game to the time"), fit_game_length(), class_="quiet")
    selected_format = TIMED_CHOICE if plan.is_timed_league else plan.format
    return (
        render_radio_group(
            _("Draw"), set_draw_format(), formats, selected_format, render_note(_(_EXPLANATIONS[plan.format]))
        )
        + tag("div", _render_minutes_field(dialog, plan) if plan.is_timed_league else "")
        + tag("div", _render_plan_summary(plan, rules, name_count, timetable, context) if name_count else "")
        + render_class_level_picker(model)
        + render_fieldset(_("Game"), game, fit_button if can_fit_length else "")
        + teams
    )


def _render_minutes_field(dialog: ClassDialog, plan: Plan) -> Markup:
    text, error_message = str(plan.minutes) if dialog.minutes_text is None else dialog.minutes_text, ""
    try:
        # Another tab may have changed the plan since `text` was typed.
        text = text if parse_minutes(text) == plan.minutes else str(plan.minutes)
    except InputError as error:
        error_message = str(error)
    field = render_number_input(edit_lesson_minutes(), text, bool(error_message), id="lesson-minutes")
    label = tag("label", tag("b", _("How many minutes do you have?")), field, class_="lesson-minutes")
    return label + render_error_note(error_message)


def format_rules_summary(rules: Rules, levels: Collection[Level]) -> str:
    """`levels` are the pupils', which override the level in `rules`."""
    has_sums = any(levels or [rules.work_it_out])
    mode_labels = (
        [_("No coin toss")] * (not rules.has_toss)
        + [_("Real dice")] * rules.real_dice
        + [_("Do the sums")] * has_sums
    )
    return " · ".join([describe_setup(rules.setup), *mode_labels])


def render_lengthen_offer(rules: Rules, team_size: int, on_accept: Event) -> Markup:
    lengthened = rules.lengthen_for_team(team_size)
    if lengthened is None:
        return EMPTY_MARKUP
    return tag(
        "p",
        tag("span", _("The match is too short for everyone to shoot.")),
        button(_("Play {game}", game=describe_setup(lengthened.setup)), on_accept),
        class_="too-short",
    )


def render_fixture_rules_dialog(form: FixtureRulesDialog, context: RenderContext) -> DialogContent:
    return DialogContent("fixture-rules", _("Game"), render_rules_form(form))


def _render_plan_summary(
    plan: Plan, rules: Rules, name_count: int, timetable: Timetable | None, context: RenderContext
) -> Markup:
    try:
        count = plan.count_entrants(name_count)
    except InputError as error:
        return tag("p", str(error), class_="plan-summary", role="status")
    entrants = format_entrant_count(count, count < name_count)
    offer = render_lengthen_offer(rules, plan.get_max_team_size(name_count), lengthen_planned_matches())
    if plan.is_timed_league:
        return _render_timetable(plan, entrants, timetable) + (offer if timetable else EMPTY_MARKUP)
    round_count = plan.count_rounds(count)
    summary_parts = [entrants, ngettext("{count} round", "{count} rounds", round_count)]
    if context.is_prepared:
        roll_count = round(mean_rolls(_get_typical_setup(context.model)))
        summary_parts.append(
            ngettext("About {count} roll a match", "About {count} rolls a match", roll_count)
        )
    return (
        (
            _render_round_stepper(round_count, get_max_rounds(count))
            if plan.format == "league"
            else EMPTY_MARKUP
        )
        + tag("p", " · ".join(summary_parts), class_="plan-summary", role="status")
        + offer
    )


def _render_timetable(plan: Plan, entrants: str, timetable: Timetable | None) -> Markup:
    """`timetable` is None while it is being solved."""
    summary_parts, warning = [entrants], ""
    if timetable:
        summary_parts += [
            ngettext("{count} round", "{count} rounds", timetable.round_count),
            describe_setup(timetable.rules.setup),
            ngettext("About {count} minute", "About {count} minutes", timetable.minutes),
        ]
        if timetable.minutes > plan.minutes:
            warning = _("Even one round may take longer than you have.")
    explanation = _(
        "An estimate, allowing for sums and the slowest pair. A play-off for first place is extra."
    )
    summary = tag(
        "p", " · ".join(summary_parts), class_="plan-summary", role="status", data_testid="timetable"
    )
    return summary + render_error_note(warning, explanation)


def _render_round_stepper(round_count: int, max_rounds: int) -> Markup:
    controls = (
        button(
            "−",
            set_league_rounds(round_count - 1),
            aria_label=_("Fewer rounds"),
            aria_disabled=to_aria_boolean(round_count == 1),
        ),
        tag("b", format_number(round_count)),
        button(
            "+",
            set_league_rounds(round_count + 1),
            aria_label=_("More rounds"),
            aria_disabled=to_aria_boolean(round_count == max_rounds),
        ),
        button(
            _("All play all"),
            set_league_rounds(max_rounds),
            aria_pressed=to_aria_boolean(round_count == max_rounds),
        ),
    )
    return render_fieldset(_("Rounds"), tag("div", *controls, class_="choices rounds"))


def _get_typical_setup(model: Model) -> Setup:
    plan = get_plan(model)
    setup = get_effective_rules(model, plan.rules).setup
    return (
        clamp_setup(setup._replace(sides=setup.sides[:1] * plan.team_count))
        if plan.format == "match"
        else setup
    )


def _format_number_labels(values: range) -> dict[str, str]:
    return {str(value): format_number(value) for value in values}
