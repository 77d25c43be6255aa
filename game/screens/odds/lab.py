"""State and events of the dice lab, which pools virtual or real rolls to compare with the exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from game.app.effects import FocusElement
from game.app.events import edit_in, event, event_in
from game.app.model import Dialog, Model
from game.app.new_match import generate_id
from game.i18n import _
from game.rules.dice import TOTALS, TWO_DICE, Roll, format_roll
from game.rules.errors import InputError
from game.storage.dice_pools import EMPTY_POOL, Pool, PoolName, Pools
from game.storage.document_types import POOLS
from game.view.text.numbers import parse_whole_number

RollSource = Literal["virtual", "real", "tallies", "match"]


@dataclass(frozen=True)
class LabDialog(Dialog):
    reveals_answer = True
    is_draft = True

    source: RollSource = "virtual"
    shows_totals: bool = False  # instead of the current chart's points
    tally: Mapping[int, str] = field(default_factory=dict)  # unparsed text, by total
    last_roll: Roll = ()  # the latest roll, if it was added singly
    # (added, removed) deltas by pool name. Undo inverts one, which preserves other tabs' additions.
    changes: Mapping[str, tuple[tuple[Pool, Pool], ...]] = field(default_factory=dict)
    contributor_id: str = ""

    @property
    def pool_name(self) -> PoolName:
        return "virtual" if self.source == "virtual" else "real"

    @property
    def undo_stack(self) -> tuple[tuple[Pool, Pool], ...]:
        return self.changes.get(self.pool_name, ())

    def get_pool(self, model: Model) -> Pool:
        pool: Pool = getattr(get_pools(model), self.pool_name)
        return pool

    def record_change(
        self, model: Model, added: Pool, removed: Pool = EMPTY_POOL, last_roll: Roll = ()
    ) -> Model:
        return self.apply_change(model, added, removed, (*self.undo_stack, (added, removed)), last_roll)

    def apply_change(
        self,
        model: Model,
        added: Pool,
        removed: Pool,
        undo_stack: tuple[tuple[Pool, Pool], ...],
        last_roll: Roll,
    ) -> Model:
        pools = get_pools(model).apply_change(self.pool_name, self.contributor_id, added, removed)
        lab = replace(self, changes={**self.changes, self.pool_name: undo_stack}, last_roll=last_roll)
        return model._replace(documents=model.documents.put(POOLS, "", pools), dialog=lab)

    def add_rolls(self, model: Model, rolls: Sequence[Roll]) -> Model:
        pairs: Counter[str] = Counter()
        for roll, count in Counter(rolls).items():
            pairs[format_roll(tuple(sorted(roll)))] += count
        return self.record_change(model, Pool(pairs, {}), last_roll=() if rolls[1:] else rolls[0])


def get_pools(model: Model) -> Pools:
    return model.documents.get(POOLS) or Pools()


def restore_lab_dialog(model: Model) -> LabDialog:
    source: RollSource = "real" if any(get_pools(model).real) else "virtual"
    return model.get_draft(LabDialog) or LabDialog(source, contributor_id=generate_id(model.environment))


@event
def open_lab(model: Model) -> Model:
    return model.open_dialog(restore_lab_dialog(model))


@edit_in(LabDialog)
def select_lab_source(lab: LabDialog, model: Model, selected: str) -> LabDialog:
    return replace(
        lab, source=next(source for source in get_args(RollSource) if source == selected), last_roll=()
    )


@edit_in(LabDialog)
def set_lab_scale(lab: LabDialog, model: Model, scale: str) -> LabDialog:
    return replace(lab, shows_totals=scale == "totals")


@event_in(LabDialog)
def roll_lab_dice(lab: LabDialog, model: Model, count: int) -> Model:
    return lab.add_rolls(model, model.environment.rng.choices(TWO_DICE, k=count))


@event_in(LabDialog)
def add_lab_roll(lab: LabDialog, model: Model, pair: Roll) -> Model:
    return lab.add_rolls(model, [pair])


@edit_in(LabDialog)
def set_lab_tally(lab: LabDialog, model: Model, text: str, total: int) -> LabDialog:
    return replace(lab, tally={**lab.tally, total: text})


@event_in(LabDialog)
def add_lab_tally(lab: LabDialog, model: Model) -> Model:
    counts = {}
    for total, text in lab.tally.items():
        try:
            counts[total] = parse_whole_number(text.strip() or "0")
        except InputError as error:
            message = _("{label}: {error}", label=_("Total {total}", total=total), error=error)
            return model._replace(transient_error=message).add_effects(FocusElement(f"tally-{total}"))
    if not any(counts.values()):
        raise InputError(_("Type how many times each total came up."))
    return (
        replace(lab, tally={})
        .record_change(model, Pool({}, counts))
        .add_effects(FocusElement(f"tally-{TOTALS[0]}"))
    )


@event_in(LabDialog)
def clear_lab(lab: LabDialog, model: Model) -> Model:
    return lab.record_change(model, EMPTY_POOL, lab.get_pool(model))


@event_in(LabDialog)
def undo_lab_change(lab: LabDialog, model: Model) -> Model:
    if not lab.undo_stack:
        return model
    added, removed = lab.undo_stack[-1]
    return lab.apply_change(model, removed, added, lab.undo_stack[:-1], ())
