"""Renders the rules articles. Their figures are computed from the rules and the odds."""

from typing import Any

from markupsafe import Markup

from game.i18n import LANGUAGES, override_language
from game.rules import arrows
from game.rules.games import darts, get_landings
from game.rules.setup import MAX_SIDES, make_setup
from game.screens.share.embed_code import compute_chart_height
from game.view import odds_tables
from game.view.components.chart_card import render_chart_card
from game.view.components.odds import render_captioned_plot, render_odds_table
from game.view.components.poster import render_poster_svg
from game.view.components.roll_grid import render_roll_grid
from game.view.games.odds_report import Plot
from sitebuild.languages import compile_language
from sitebuild.offline import add_version_marker
from sitebuild.policy import format_hash_sources, render_policy_tag
from sitebuild.styles import load_stylesheets
from sitebuild.templates import build_script, get_language_attributes, render_template

ARTICLES = ("darts", "archery")


class SetupOdds:
    """The figures, tables and charts of one setup, for use in a template."""

    def __init__(self, **values: Any) -> None:
        self.setup = make_setup(values)
        self.points = {roll: landing.points for roll, landing in get_landings(self.setup).items()}
        self.card = render_chart_card(self.setup)
        self._figures = odds_tables.compute_figures(self.setup)
        self._parts = odds_tables.compute_section_parts(self.setup)

    def __getitem__(self, key: str) -> str:
        return self._figures[key].text

    def render_table(self, key: str) -> Markup:
        return render_odds_table(odds_tables.to_table(self._parts[key]))

    def render_chart(self, key: str) -> Markup:
        part = self._parts[key]
        assert isinstance(part, Plot)
        return render_captioned_plot(part)


def get_article_filename(name: str, code: str) -> str:
    return f"{name}.html" if code == "en" else f"{name}-{code}.html"


def build_article_style() -> Markup:
    stylesheet_names = (
        "styles/base",
        "styles/site",
        "styles/odds",
        "styles/chart",
        "embed/chart",
        "styles/article",
    )
    # A chart has the height that its element will have, so that nothing moves when embed.js arrives.
    heights = "".join(
        f"[game={name}]>.chart{{min-height:{compute_chart_height(make_setup({'game': name}))}px}}"
        for name in ARTICLES
    )
    return load_stylesheets(*stylesheet_names) + Markup(heights)


def render_article(name: str, code: str, is_on_site: bool) -> str:
    """Render article `name` in language `code`. Unless `is_on_site`, omit links and embeds."""
    style = build_article_style()
    head_script = build_script(
        "article",
        NAME=name,
        PAGES={other_code: get_article_filename(name, other_code) for other_code in LANGUAGES},
    )
    site_directives = {
        "script_src": f"'self' {format_hash_sources([head_script])}",
        "img_src": "'self'",
        "frame_src": "'self'",
    }
    with override_language(compile_language(code)):
        page = render_template(
            f"{name}.html",
            name=name,
            code=code,
            **get_language_attributes(),
            is_on_site=is_on_site,
            policy=render_policy_tag(
                style_src=format_hash_sources([style]), **site_directives if is_on_site else {}
            ),
            style=style,
            script=head_script,
            get_article_filename=get_article_filename,
            poster=render_poster_svg(name),
            grid=render_roll_grid(make_setup({"game": name})),
            odds=SetupOdds,
            arrows=arrows,
            darts=darts,
            LANGUAGES=LANGUAGES,
            MAX_SIDES=MAX_SIDES,
        )
    return add_version_marker(str(page))
