"""The immutable application state that the page renders."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal, NamedTuple

from game.app.saved_state import StorageState, UrlOverrides
from game.i18n import _
from game.match.state import Match
from game.storage.documents import Documents
from game.storage.preferences import Preferences

ChangeType = Literal["", "roll", "die", "undo", "redo", "answer", "scores", "match"]


@dataclass(frozen=True)
class Effect:
    """A side effect that an event handler requests. Its result, if any, is dispatched as another event."""


@dataclass(frozen=True)
class Dialog:
    """The state of a modal screen over the match."""

    # If true, the dialog cannot be opened while a question is pending.
    reveals_answer: ClassVar[bool] = False
    # If true, the dialog holds user input, which `Model.get_draft` returns after it has been closed.
    is_draft: ClassVar[bool] = False

    def get_parent(self) -> Dialog | None:
        """Return the dialog to show when this one is closed."""
        return None

    def synchronize(self, model: Model) -> Dialog:
        """Called after every event. A dialog that holds a copy of stored data merges other tabs' changes."""
        return self


@dataclass(frozen=True)
class NestedDialog(Dialog):
    """A dialog that returns to `parent` when it is closed."""

    parent: Dialog | None

    def get_parent(self) -> Dialog | None:
        return self.parent


class Environment(NamedTuple):
    """The impure inputs of an event handler: randomness and the time."""

    rng: Random
    now: float


class Model(NamedTuple):
    match: Match
    environment: Environment
    preferences: Preferences = Preferences()
    documents: Documents = Documents()
    url_overrides: UrlOverrides = UrlOverrides()
    saved: StorageState = StorageState()
    dialog: Dialog | None = None
    drafts: tuple[Dialog, ...] = ()
    entry: str = ""  # half a roll, or the digits of an answer
    persistent_error: str = ""  # shown until it is dismissed
    embed_sound: bool = False  # an embed starts muted, regardless of the stored preference
    tab_matches: tuple[Match, ...] = ()  # the match that each game tab last showed, for its options
    # The fields below are reset before each event.
    notice: str = ""
    is_success_notice: bool = False  # `notice` is for a correct answer
    transient_error: str = ""
    change_type: ChangeType = ""
    effects: tuple[Effect, ...] = ()

    @property
    def shows_odds(self) -> bool:
        # The chances and the finishing rolls would reveal an answer to a pupil, until the match is over.
        return self.preferences.show_odds and (self.match.is_over or not self.match.mode.work_it_out)

    def show_match(self, match: Match, notice: str = "") -> Model:
        """Switch to `match` and close any dialog."""
        return self._replace(match=match, dialog=None, entry="", notice=notice, change_type="match")

    def open_dialog(self, dialog: Dialog) -> Model:
        if dialog.reveals_answer and self.match.quiz_state:
            return self._replace(transient_error=_("Answer the question first, or undo the roll."))
        return self._replace(dialog=dialog, drafts=self._get_other_drafts(dialog))

    def close_dialog(self) -> Model:
        dialog = self.dialog
        if dialog is None:
            return self
        drafts = (*self._get_other_drafts(dialog), dialog) if dialog.is_draft else self.drafts
        return self._replace(dialog=dialog.get_parent(), drafts=drafts)

    def get_draft[D: Dialog](self, dialog_type: type[D]) -> D | None:
        return next((draft for draft in self.drafts if isinstance(draft, dialog_type)), None)

    def add_effects(self, *effects: Effect) -> Model:
        return self._replace(effects=(*self.effects, *effects))

    def _get_other_drafts(self, dialog: Dialog) -> tuple[Dialog, ...]:
        return tuple(draft for draft in self.drafts if type(draft) is not type(dialog))
