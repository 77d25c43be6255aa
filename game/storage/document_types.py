"""Every type of stored document. To add one, define it here and list it in `DOCUMENT_TYPES`."""

from typing import Annotated, Any, NamedTuple

from game.classroom.plan import INITIAL_PLAN, Plan
from game.classroom.register import Register, check_register, merge_registers
from game.classroom.tournaments.tournament import Tournament
from game.classroom.tournaments.validation import check_tournament
from game.match.state import HeadStartTarget, Mode
from game.record.stored_keys import StoredKey
from game.rules.options import OPTIONS
from game.rules.setup import Game, Setup
from game.rules.setup_fields import ChartChanges
from game.storage.dice_pools import Pools, check_pools, merge_pools
from game.storage.documents import DocumentType
from game.storage.merging import merge_values
from game.sums.progress import DatedResult


class TypedSheet(NamedTuple):
    """Rolls that were typed and not yet applied."""

    text: Annotated[str, StoredKey("text")] = ""
    is_points: Annotated[bool, StoredKey("points")] = False


class SetupChoices(NamedTuple):
    """The values that the New match form was submitted with."""

    setup: Annotated[Setup, StoredKey("setup")]
    mode: Annotated[Mode, StoredKey("mode")]
    head_start_target: Annotated[HeadStartTarget | None, StoredKey("head_start_target")] = None


class SavedChart(NamedTuple):
    game: Annotated[Game, StoredKey("game")]
    scores: Annotated[dict[str, int], StoredKey("scores")]

    @property
    def changes(self) -> ChartChanges:
        changes: ChartChanges = OPTIONS["chart"].validate(self.scores, Setup(self.game))
        return changes


SAVED_CHARTS = DocumentType(
    "chart", SavedChart, validate=lambda chart: chart.changes, copies_on_conflict=True
)
LAST_SETUP = DocumentType("last-setup", SetupChoices, is_singleton=True)
PLAN = DocumentType(
    "class-plan",
    Plan,
    validate=Plan.check,
    is_singleton=True,
    merge=lambda base, ours, theirs: merge_values(base or INITIAL_PLAN, ours, theirs),
)
POOLS = DocumentType("lab", Pools, validate=check_pools, is_singleton=True, merge=merge_pools)
PRACTICE_ROUNDS = DocumentType("practice", DatedResult)
REGISTER = DocumentType(
    "class",
    Register,
    validate=check_register,
    is_singleton=True,
    merge=merge_registers,
)
TOURNAMENTS = DocumentType("tournament", Tournament, validate=check_tournament, copies_on_conflict=True)
TYPED_SHEET = DocumentType("typed-sheet", TypedSheet, is_singleton=True)

DOCUMENT_TYPES: list[DocumentType[Any]] = [
    SAVED_CHARTS,
    LAST_SETUP,
    PLAN,
    POOLS,
    PRACTICE_ROUNDS,
    REGISTER,
    TOURNAMENTS,
    TYPED_SHEET,
]


def find_document_type(type_name: str) -> DocumentType[Any] | None:
    """Return None for a type that only a newer release defines."""
    return next((document_type for document_type in DOCUMENT_TYPES if document_type.name == type_name), None)
