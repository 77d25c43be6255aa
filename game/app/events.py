"""Events. Decorating a handler replaces it with a factory for its event, so mypy checks the arguments.

    @event
    def seek_roll(model: Model, index: int) -> Model: ...

    button("Back", seek_roll(3))

A control's event is serialized into markup, so its arguments must be numbers, strings or tuples of those.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, NamedTuple

from game.app.model import Dialog, Model

HANDLERS: dict[str, Callable[..., Model]] = {}
_ARGUMENT_ENCODER = json.JSONEncoder(separators=(",", ":"))


class Event(NamedTuple):
    name: str
    arguments: tuple[Any, ...] = ()
    is_background: bool = False  # from storage or a computation, and not from the user


@dataclass(frozen=True)
class Edit[V]:
    """An event that lacks a field's value: a string, or for a checkbox a bool."""

    event: Event

    def with_value(self, value: V) -> Event:
        return Event(self.event.name, (value, *self.event.arguments))


def event[**P](handler: Callable[Concatenate[Model, P], Model]) -> Callable[P, Event]:
    name = handler.__name__
    if HANDLERS.setdefault(name, handler) is not handler:
        raise NameError(f"duplicate event name: {name}")

    def create_event(*arguments: P.args, **keywords: P.kwargs) -> Event:
        if keywords:
            raise TypeError(f"{name} accepts only positional arguments")
        return Event(name, arguments)

    return create_event


def edit[V, **P](handler: Callable[Concatenate[Model, V, P], Model]) -> Callable[P, Edit[V]]:
    """Like `event`, for a form field. The field's value precedes the other arguments of `handler`."""
    create_event: Callable[..., Event] = event(handler)
    return lambda *arguments, **keywords: Edit(create_event(*arguments, **keywords))


def event_in[D: Dialog, **P](
    dialog_type: type[D],
) -> Callable[[Callable[Concatenate[D, Model, P], Model | Dialog]], Callable[P, Event]]:
    """Like `event`, but ignored unless a `dialog_type` is open.

    The handler receives the dialog first, and may return a dialog instead of a model.
    """
    return lambda handler: event(_require_dialog(dialog_type, handler))


def edit_in[D: Dialog, V, **P](
    dialog_type: type[D],
) -> Callable[[Callable[Concatenate[D, Model, V, P], Model | Dialog]], Callable[P, Edit[V]]]:
    return lambda handler: edit(_require_dialog(dialog_type, handler))


def _require_dialog(
    dialog_type: type[Dialog], handler: Callable[..., Model | Dialog]
) -> Callable[..., Model]:
    @wraps(handler)
    def handle_event(model: Model, *arguments: object) -> Model:
        # An effect's result can arrive after its dialog has been closed.
        if not isinstance(model.dialog, dialog_type):
            return model
        result = handler(model.dialog, model, *arguments)
        return model._replace(dialog=result) if isinstance(result, Dialog) else result

    return handle_event


def serialize_arguments(event: Event) -> str | None:
    return _ARGUMENT_ENCODER.encode(event.arguments) if event.arguments else None


def parse_event(name: str, arguments: str | None) -> Event:
    """Parse the event from a control's attributes. `arguments` is a JSON array."""
    return Event(name, _convert_lists_to_tuples(json.loads(arguments or "[]")))


def _convert_lists_to_tuples(value: Any) -> Any:
    return tuple(map(_convert_lists_to_tuples, value)) if isinstance(value, list) else value
