"""The state of the class screen, the tournament screen and their nested dialogs."""

from dataclasses import dataclass, replace
from typing import Literal

from game.app.events import event
from game.app.model import Dialog, Model, NestedDialog
from game.classroom.lists.selection import Selection
from game.classroom.lists.table import ClassListTable
from game.classroom.register import Register, merge_registers
from game.classroom.tournaments.tournament import Tournament
from game.match.state import Match
from game.screens.classroom.receipts import Receipt
from game.storage.document_types import REGISTER

TournamentPage = Literal["fixtures", "standings", "entrants"]


@dataclass(frozen=True)
class ClassDialog(Dialog):
    """Pasted text may contain personal data, so it is held here and never stored."""

    is_draft = True

    text: str | None = None  # None until the first edit, when the box displays the stored names
    error_message: str = ""
    table: ClassListTable | None = None  # while the teacher is asked which cells are names
    selection: Selection = Selection()
    original: Register | None = None  # the register before the first edit
    respellings: tuple[tuple[str, str], ...] = ()  # each edited name of `original`, with its new spelling
    is_editing: bool = False  # whether a tap on a name renames it
    minutes_text: str | None = None  # None displays the plan's minutes
    base: Register = Register()  # the stored class that `text` and `original` are edits of

    def synchronize(self, model: Model) -> ClassDialog:
        """Adopt the stored register. Unconfirmed or invalid text is kept, and merged once it is accepted."""
        register = model.documents.get(REGISTER) or Register()
        if register == self.base or self.table or self.error_message:
            return self
        original = None
        if self.original and register.names:
            respelled = self.original.rename_pupils(dict(self.respellings))
            original = merge_registers(self.base, respelled, register)
        text = self.text if register.names == self.base.names else None
        return replace(self, text=text, original=original, respellings=(), base=register)


@dataclass(frozen=True)
class TournamentDialog(Dialog):
    name: str
    page: TournamentPage = "fixtures"
    latecomer: str = ""
    is_withdrawing: bool = False  # whether each entrant has a Withdraw button
    result_count: int = 32  # roughly how many to display; a league can have 2,016
    outcome: Receipt | None = None  # of the result link that opened this screen


@dataclass(frozen=True)
class RenamePupilDialog(NestedDialog):
    old_name: str
    text: str
    tournament: str | None = None  # None for a name in the class list


@dataclass(frozen=True)
class ConfirmDeleteDialog(NestedDialog):
    tournament: str | None = None  # None to delete the whole class
    match_count: int | None = None  # of the class's past matches, once they have been counted


@dataclass(frozen=True)
class ResultChangeDialog(NestedDialog):
    tournament: str
    key: str


@dataclass(frozen=True)
class ConfirmClearDialog(NestedDialog):
    """A pending change, with the later results that it would clear listed for confirmation."""

    tournament: str
    before: Tournament
    after: Tournament
    match: Match | None = None  # the pending match, if the change is an undo or a correction


@event
def open_class(model: Model) -> Model:
    """Reopen the draft if it has unconfirmed or invalid text."""
    draft = model.get_draft(ClassDialog)
    return model.open_dialog(draft if draft and (draft.table or draft.error_message) else ClassDialog())


@event
def open_tournament(model: Model, name: str) -> Model:
    return model.open_dialog(TournamentDialog(name))
