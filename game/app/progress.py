"""Combines the current match's sums with the stored matches and practice rounds."""

from game.app.model import Model
from game.match.answers import compute_sums_results
from game.storage.document_types import PRACTICE_ROUNDS
from game.sums.progress import DatedResult, Progress, build_progress


def list_earlier_results(model: Model) -> list[DatedResult]:
    """Return the results of every practice round, and of the recent matches other than the current one."""
    stored = (dated for match_id, dated in model.saved.recent_sums if match_id != model.match.id)
    return [*stored, *model.documents.get_all(PRACTICE_ROUNDS).values()]


def compute_recent_progress(model: Model, name: str) -> Progress:
    match = model.match
    current = (DatedResult(match.started, result) for result in compute_sums_results(match).values())
    return build_progress([*list_earlier_results(model), *current], name)
