"""Effects that any screen may request. An effect that only one screen uses is defined in its package."""

from dataclasses import dataclass
from typing import ClassVar

from game.app.events import Event, event
from game.app.model import Effect, Model
from game.storage.database import Transaction


@dataclass(frozen=True)
class FocusElement(Effect):
    element_id: str


@dataclass(frozen=True)
class ScrollIntoView(Effect):
    element_id: str


@dataclass(frozen=True)
class CopyText(Effect):
    text: str


@dataclass(frozen=True)
class OpenRules(Effect):
    pass


@dataclass(frozen=True)
class OpenNewTab(Effect):
    pass


@dataclass(frozen=True)
class ReloadPage(Effect):
    pass


@dataclass(frozen=True)
class ChooseFile(Effect):
    pass


@event
def choose_file(model: Model) -> Model:
    return model.add_effects(ChooseFile())


@dataclass(frozen=True)
class PrintPage(Effect):
    pass


@event
def print_page(model: Model) -> Model:
    """Print the open dialog if it is printable, or else the match."""
    return model.add_effects(PrintPage())


@dataclass(frozen=True)
class StorageEffect(Effect):
    """An effect that the session runs in a database transaction. `run` returns the resulting event."""

    # If true, the effect is deferred until all matches from the first release have been migrated.
    requires_migration: ClassVar[bool] = False

    async def run(self, transaction: Transaction, model: Model) -> Event:
        raise NotImplementedError

    def get_failure_event(self) -> Event | None:
        """Return the event to dispatch instead of the result of `run` if the transaction fails."""
        return None


@dataclass(frozen=True)
class DeleteMatch(Effect):
    match_id: str | None  # None deletes every match


@dataclass(frozen=True)
class DownloadFile(Effect):
    """Download `text` as a file."""

    text: str
    name: str = ""  # inserted into the file name, between the product name and the date
    extension: str = "json"


@event
def copy_text(model: Model, text: str) -> Model:
    return model.add_effects(CopyText(text))


@event
def open_rules_article(model: Model) -> Model:
    return model.add_effects(OpenRules())


@event
def open_new_tab(model: Model) -> Model:
    return model.add_effects(OpenNewTab())


@event
def reload_page(model: Model) -> Model:
    return model.add_effects(ReloadPage())
