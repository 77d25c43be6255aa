"""The `odds` command: the odds sheet's tables, as text or JSON."""

import json
from collections.abc import Iterator

from game.cli.columns import format_table
from game.odds.chances import TAIL_PROBABILITY
from game.rules.setup import Setup, serialize_setup
from game.view.games import PRESENTATIONS
from game.view.games.odds_report import OddsTable, Plot, format_precise
from game.view.odds_tables import compute_figures, compute_section_parts, compute_sections, to_table


def print_odds(setup: Setup, as_json: bool) -> None:
    print(
        json.dumps(_build_json_report(setup), indent=2, default=float)
        if as_json
        else "\n\n".join(_iter_text_blocks(setup))
    )


def _build_json_report(setup: Setup) -> dict[str, object]:
    parts_by_key = compute_section_parts(setup)
    distributions = {key: part.distribution for key, part in parts_by_key.items() if isinstance(part, Plot)}
    return {
        "setup": serialize_setup(setup),
        "figures": {key: figure.value for key, figure in compute_figures(setup).items()},
        "tables": {key: part.rows for key, part in parts_by_key.items() if isinstance(part, OddsTable)},
        "distributions": {
            key: {value: distribution.chance(value) for value in distribution.values}
            for key, distribution in distributions.items()
        },
        "tail_bound": TAIL_PROBABILITY,
    }


def _iter_text_blocks(setup: Setup) -> Iterator[str]:
    for section in compute_sections(setup):
        title = PRESENTATIONS[setup.game].get_section_titles(setup)[section.key]
        yield f"{title}\n{'=' * len(title)}\n{section.note}".rstrip()
        rows = ([figure.label, figure.text, format_precise(figure.value)] for figure in section.figures)
        yield format_table([["Figure", "About", "Precisely"], *rows])
        for table in map(to_table, section.parts):
            yield f"{table.caption}\n{format_table([table.headings, *table.cells])}"
