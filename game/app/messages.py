"""Events that show or dismiss a message or a dialog."""

from game.app.events import event
from game.app.model import Model


@event
def close_dialog(model: Model) -> Model:
    return model.close_dialog()


@event
def show_notice(model: Model, notice: str) -> Model:
    return model._replace(notice=notice)


@event
def show_transient_error(model: Model, cause: str) -> Model:
    return model._replace(transient_error=cause)


@event
def dismiss_persistent_error(model: Model) -> Model:
    return model._replace(persistent_error="")


@event
def announce_scores(model: Model) -> Model:
    return model.close_dialog()._replace(change_type="scores")
