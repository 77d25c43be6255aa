"""Finds every screen reachable from a few initial pages, by breadth-first search over their controls."""

from collections import defaultdict, deque
from functools import cache
from random import Random
from typing import NamedTuple

from game.app.model import Environment
from game.i18n import get_language
from game.session.update import update_model
from tests.support.markup import Controls, render_model
from tests.support.sample_pages import PAGE_FACTORIES

SAMPLE_INPUTS = ("17", "Ann\nBo\nCy", "Ann\t5B\nBo\t5B", "34 66")
MAX_SOURCE_SCREENS = 2


def create_initial_pages():
    return [create_page() for create_page in PAGE_FACTORIES.values()]


class Exploration(NamedTuple):
    screens: list  # the initial models, then one for each screen with a new control or element type
    ineffective_controls: set  # the controls that did nothing on any screen that offered them
    effect_types: set  # of the effects that any control emitted


def without_environment(model):
    return model._replace(environment=None)


def create_edit_events(edit, attributes):
    """Return events that set a field to values other than its current one."""
    match attributes.get("type"):
        case "checkbox":
            return [edit.with_value("checked" not in attributes)]
        case "radio":
            return [] if "checked" in attributes else [edit.with_value(attributes["value"])]
        case "range":
            return [
                edit.with_value(
                    attributes["max"] if attributes["value"] == attributes["min"] else attributes["min"]
                )
            ]
    return [edit.with_value(text) for text in attributes.get("options") or SAMPLE_INPUTS]


def explore_screens():
    return _explore_in_language(get_language().code)


@cache
def _explore_in_language(_language):
    queue = deque((page, page.model) for page in create_initial_pages())
    screens, seen, effective, ineffective, sources_by_event = [], set(), set(), set(), defaultdict(set)
    effect_types, initial_count = set(), len(queue)
    while queue:
        page, model = queue.popleft()
        model = model._replace(
            notice="", is_success_notice=False, transient_error="", change_type="", effects=()
        )
        controls = Controls(render_model(model))
        events = [
            *controls.buttons,
            *(event for field in controls.fields for event in create_edit_events(*field)),
        ]
        offered = frozenset((type(model.dialog), event.name) for event in events)
        parts = offered | {(type(model.dialog), element) for element in controls.elements}
        if len(screens) < initial_count or not parts <= seen:
            screens.append(model)
            seen |= parts
        for event in events:
            control = (event.name, repr(event.arguments[-1:]))
            if control not in effective:
                updated = update_model(model, event, Environment(Random(1), 0))
                (
                    ineffective if without_environment(updated) == without_environment(model) else effective
                ).add(control)
                effect_types.update(map(type, updated.effects))
            # Following each event from MAX_SOURCE_SCREENS different screens is enough to reach the rest.
            sources = sources_by_event[
                event.name, *(argument for argument in event.arguments[:1] if isinstance(argument, str))
            ]
            if len(sources) < MAX_SOURCE_SCREENS and offered not in sources:
                sources.add(offered)
                page.session.model = model
                queue.append((page, page.dispatch(event).model))
                effect_types.update(map(type, page.model.effects))
    return Exploration(screens, ineffective - effective, effect_types)


def get_reachable_models():
    return explore_screens().screens
