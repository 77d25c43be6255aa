"""Builds the files of <double-six>: its script, its images and its language packs."""

import json
from collections import Counter

from game.app.url_parameters import MODE_KEYS, PAGE_IDENTIFIER_KEY, TRACKING_KEY
from game.i18n import LANGUAGES, _, override_language
from game.rules.dice import TWO_DICE
from game.rules.games import GAMES
from game.rules.options import OPTIONS
from game.rules.setup import Game, Setup, make_setup
from game.screens.play.simple_view import render_simple_poster
from game.screens.share.embed_code import compute_chart_height
from game.view.components.chart_card import render_chart_card
from game.view.games import PRESENTATIONS
from sitebuild.languages import compile_language
from sitebuild.styles import load_stylesheets, read_palettes
from sitebuild.templates import build_script, get_language_attributes


def _build_standard_setups() -> dict[Game, Setup]:
    return {game: make_setup({"game": game}) for game in GAMES}


def _get_messages() -> dict[str, object]:
    attributes = get_language_attributes()
    return {
        "language": {"lang": attributes["tag"], "dir": attributes["direction"]},
        **{game: _(presentation.PLAY_LABEL) for game, presentation in PRESENTATIONS.items()},
        "chart": _("Show the chart"),
        "odds": _("Explore the odds"),
        "lab": _("Open the dice lab"),
        "unknown": _("Double Six: “{key}” is not a setup key."),
        "choice": _("Double Six: {key} must be one of {choices}, not “{value}”."),
        "colour": _("Double Six: accent must be a hex colour such as #c0392b, not “{value}”."),
    }


def build_embed_script() -> str:
    return build_script(
        "embed",
        KEYS=[*OPTIONS, *MODE_KEYS, "lang", "theme", "accent", "view"],
        SWITCHES=[*(key for key, option in OPTIONS.items() if option.value_type == "switch"), "work_it_out"],
        GAMES={
            game: {
                "poster": f"{PRESENTATIONS[game].ARTICLE}.svg",
                "chartHeight": compute_chart_height(setup),
            }
            for game, setup in _build_standard_setups().items()
        },
        LANGUAGES=list(LANGUAGES),
        PAGE_IDENTIFIER_KEY=f"^({PAGE_IDENTIFIER_KEY.pattern})$",
        TRACKING_KEY=f"^({TRACKING_KEY.pattern})$",
        PALETTES=read_palettes(),
        STYLE=load_stylesheets("embed/element"),
        ENGLISH_MESSAGES=_get_messages(),
    )


def build_language_pack(code: str) -> str:
    with override_language(compile_language(code)):
        charts = {game: render_chart_card(setup) for game, setup in _build_standard_setups().items()}
        pack = {
            "messages": _get_messages(),
            "charts": charts,
            "posters": {game: render_simple_poster(game) for game in GAMES},
            "posterStyle": load_stylesheets("embed/simple-poster", "styles/tumbling-dice"),
            "style": load_stylesheets("styles/base", "styles/chart", "embed/chart"),
        }
    return f"document.currentScript.pack={json.dumps(pack)}\n"


def render_odds_svg() -> str:
    """Return a bar chart of two-dice totals, in a grey that is visible in both themes."""
    outcome_counts = Counter(map(sum, TWO_DICE))
    bars = "".join(
        f'<rect x="{total - 0.4}" y="{7 - count}" width=".8" height="{count}" rx=".15"/>'
        for total, count in outcome_counts.items()
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0.5 0 13 8" fill="#89928b">{bars}</svg>'
