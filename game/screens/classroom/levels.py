"""Each pupil's level of sums: the picker for the whole class, and the dialog for individuals."""

from dataclasses import dataclass

from markupsafe import Markup

from game.app.events import edit, event
from game.app.messages import close_dialog
from game.app.model import Model, NestedDialog
from game.i18n import _
from game.screens.classroom.documents import (
    get_effective_rules,
    get_plan,
    get_register,
    with_plan,
    with_register,
)
from game.sums.levels import Level, parse_level
from game.view.components.level_picker import render_level_picker
from game.view.dialog import DialogContent, RenderContext
from game.view.html.fields import render_action_bar
from game.view.html.tags import EMPTY_MARKUP, button, tag


@dataclass(frozen=True)
class PupilLevelsDialog(NestedDialog):
    pass


def get_planned_levels(model: Model) -> dict[str, Level]:
    """Return each pupil's level by name. A pupil without a stored level has that of the plan's rules."""
    register, rules = get_register(model), get_effective_rules(model, get_plan(model).rules)
    return {name: register.levels.get(name, rules.work_it_out) for name in register.names}


def with_class_level(model: Model, level: Level) -> Model:
    plan, register = get_plan(model), get_register(model)
    rules = get_effective_rules(model, plan.rules)._replace(work_it_out=level)
    register = register._replace(levels=dict.fromkeys(register.names, level))
    return with_register(with_plan(model, plan._replace(rules=rules)), register)


@edit
def set_class_level(model: Model, level_text: str) -> Model:
    return with_class_level(model, parse_level(level_text))


@edit
def set_pupil_level(model: Model, level_text: str, name: str) -> Model:
    register = get_register(model)
    register = register._replace(levels={**register.levels, name: parse_level(level_text)})
    return with_register(model, register.with_names(register.names))


@event
def open_pupil_levels(model: Model) -> Model:
    return model.open_dialog(PupilLevelsDialog(model.dialog))


def render_class_level_picker(model: Model) -> Markup:
    """Nothing is selected while the pupils' levels differ."""
    levels = set(get_planned_levels(model).values())
    selected = (
        None
        if len(levels) > 1
        else next(iter(levels), get_effective_rules(model, get_plan(model).rules).work_it_out)
    )
    pupils_button = button(_("A level for each pupil"), open_pupil_levels(), class_="quiet")
    return render_level_picker(_("Sums for everyone"), set_class_level(), selected) + (
        pupils_button if levels else EMPTY_MARKUP
    )


def render_pupil_levels_dialog(dialog: PupilLevelsDialog, context: RenderContext) -> DialogContent:
    pickers = (
        render_level_picker(tag("bdi", name), set_pupil_level(name), level)
        for name, level in get_planned_levels(context.model).items()
    )
    content = tag("div", *pickers, class_="pupil-levels") + render_action_bar(
        button(_("Done"), close_dialog(), class_="primary")
    )
    return DialogContent("pupil-levels", _("A level for each pupil"), content, "full")
