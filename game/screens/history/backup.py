"""Save all and Restore: their effects and result messages."""

from collections import Counter
from dataclasses import dataclass

from game.app.effects import DownloadFile, StorageEffect
from game.app.events import Event, event
from game.app.messages import show_transient_error
from game.app.model import Model
from game.i18n import N_, _, format_list, format_number
from game.storage.backup import MATCH_ENTRY_TYPE, write_backup
from game.storage.database import Transaction
from game.storage.restore import RestoreOutcome, RestoreProgress, restore_batch

MAX_REPORTED_LINES = 5
COUNTED_LABELS = {
    MATCH_ENTRY_TYPE: N_("Matches"),
    "tournament": N_("Tournaments"),
    "chart": N_("Kept charts"),
}
LABELS = {**COUNTED_LABELS, "class": N_("Class list"), "lab": N_("Dice lab")}
OUTCOME_MESSAGES = {
    RestoreOutcome.ADDED: N_("Added: {items}."),
    RestoreOutcome.UPDATED: N_("Updated: {items}."),
    RestoreOutcome.KEPT: N_("Already here, and kept: {items}."),
}


@dataclass(frozen=True)
class SaveBackup(StorageEffect):
    requires_migration = True

    async def run(self, transaction: Transaction, model: Model) -> Event:
        return download_backup(await write_backup(transaction, model.documents))


@event
def download_backup(model: Model, texts: list[str]) -> Model:
    if len(texts) == 1:
        return model.add_effects(DownloadFile(texts[0], "all", "jsonl"))
    files = (DownloadFile(text, f"all-{part}-of-{len(texts)}", "jsonl") for part, text in enumerate(texts, 1))
    return model._replace(
        persistent_error=_("This takes several files. Keep them all, and restore each.")
    ).add_effects(*files)


@dataclass(frozen=True)
class RestoreBackup(StorageEffect):
    """Restores one batch per effect, so that the page stays responsive and throws are saved promptly."""

    requires_migration = True
    progress: RestoreProgress

    async def run(self, transaction: Transaction, model: Model) -> Event:
        return continue_restore(await restore_batch(transaction, self.progress))

    def get_failure_event(self) -> Event:
        return show_transient_error(_("The browser’s storage refused the change."))


@event
def continue_restore(model: Model, progress: RestoreProgress) -> Model:
    return advance_restore(model, progress)


def advance_restore(model: Model, progress: RestoreProgress) -> Model:
    if not progress.is_finished:
        # The heading is not an entry.
        done_count, total_count = max(progress.line_index - 1, 0), len(progress.lines) - 1
        notice = _(
            "Restoring: {done} of {total}", done=format_number(done_count), total=format_number(total_count)
        )
        return model._replace(notice=notice).add_effects(RestoreBackup(progress))
    outcomes, errors = _describe_outcomes(progress), _describe_errors(progress)
    if errors:
        return model._replace(persistent_error=" ".join(errors + outcomes))
    return model._replace(notice=" ".join(outcomes) or _("That file holds nothing to restore."))


def _describe_outcomes(progress: RestoreProgress) -> list[str]:
    sentences = []
    for outcome, message in OUTCOME_MESSAGES.items():
        counts = Counter(
            {entry_type: count for (key, entry_type), count in progress.counts.items() if key is outcome}
        )
        items = [
            f"{_(label)} ({format_number(counts[entry_type])})" if entry_type in COUNTED_LABELS else _(label)
            for entry_type, label in LABELS.items()
            if counts[entry_type]
        ]
        if counts.keys() - LABELS.keys():
            items.append(_("Settings"))
        if items:
            sentences.append(_(message, items=format_list(items)))
    return sentences


def _describe_errors(progress: RestoreProgress) -> list[str]:
    sentences = [_("The file is cut short.")] if progress.is_truncated else []
    if line_numbers := sorted(progress.skipped_line_numbers):
        lines = ", ".join(map(str, line_numbers[:MAX_REPORTED_LINES]))
        if len(line_numbers) > MAX_REPORTED_LINES:
            lines += f"… ({format_number(len(line_numbers))})"
        sentences.append(_("Lines that cannot be read, and were skipped: {lines}.", lines=lines))
    if progress.needs_newer_version:
        sentences.append(_("This needs a newer version of Double Six."))
    return sentences
