"""The odds sections of a setup, cached, and their figures and tables by key."""

from game.i18n import get_language
from game.odds.slices import Sliced, resumable_cache, run_to_completion
from game.rules.setup import Setup
from game.view.games import PRESENTATIONS
from game.view.games.odds_report import Figure, OddsTable, Plot, Section


def solve_sections(setup: Setup) -> Sliced[list[Section]]:
    return _solve_sections(setup, get_language().code)


@resumable_cache(8)
def _solve_sections(setup: Setup, language: str) -> Sliced[list[Section]]:
    """`language` is only part of the cache key."""
    return PRESENTATIONS[setup.game].solve_sections(setup)


def compute_sections(setup: Setup) -> list[Section]:
    return run_to_completion(solve_sections(setup))


def compute_figures(setup: Setup) -> dict[str, Figure]:
    return {figure.key: figure for section in compute_sections(setup) for figure in section.figures}


def compute_section_parts(setup: Setup) -> dict[str, OddsTable | Plot]:
    return {part.key: part for section in compute_sections(setup) for part in section.parts}


def to_table(part: OddsTable | Plot) -> OddsTable:
    return part.table if isinstance(part, Plot) else part
