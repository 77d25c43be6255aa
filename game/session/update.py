"""The update function, through which every event changes the model."""

from game.app.events import HANDLERS, Event
from game.app.model import Environment, Model
from game.rules.errors import InputError
from game.screens.classroom.fixture_matches import propagate_fixture_result, track_fixture_restart


def update_model(model: Model, event: Event, environment: Environment) -> Model:
    """If the handler raises `InputError`, return `model` with the message in `transient_error`."""
    current = _apply_event(model, event, environment)
    return _retain_message(model, current) if event.is_background else current


def _apply_event(model: Model, event: Event, environment: Environment) -> Model:
    model = model._replace(
        environment=environment,
        notice="",
        is_success_notice=False,
        transient_error="",
        change_type="",
        effects=(),
    )
    handler = HANDLERS[event.name]
    try:
        current = handler(model, *event.arguments)
    except InputError as error:
        return model._replace(transient_error=str(error))
    current = propagate_fixture_result(model, track_fixture_restart(model, _set_start_time(model, current)))
    return current._replace(dialog=current.dialog.synchronize(current)) if current.dialog else current


def _retain_message(previous: Model, current: Model) -> Model:
    """Keep the message of `previous`, which may be unread, unless `current` has a new message or match."""
    has_new_error = current.transient_error or current.persistent_error not in previous.persistent_error
    if current.notice or has_new_error or current.match is not previous.match:
        return current
    return current._replace(
        notice=previous.notice,
        is_success_notice=previous.is_success_notice,
        transient_error=previous.transient_error,
    )


def _set_start_time(previous: Model, current: Model) -> Model:
    """Set the match's start time at its first roll."""
    is_first_roll = (
        current.match.id == previous.match.id
        and current.match.history.throws
        and not previous.match.history.throws
    )
    return (
        current._replace(match=current.match._replace(started=current.environment.now))
        if is_first_roll
        else current
    )
