"""The <double-six> element for the Share dialog's options, and the HTML snippet that embeds it."""

from markupsafe import Markup

from game.match.state import Match
from game.rules.setup import Setup
from game.screens.share.state import ShareDialog
from game.view.games import PRESENTATIONS
from game.view.links import Site, build_setup_parameters

# The height of assets/embed/element.css. Only a padding can depend on the column's width.
_GAME_PLACEHOLDER_STYLE = "padding-top:var(--double-six-height,clamp(480px,(620px - 100%)*999,600px))"
_SIMPLE_PLACEHOLDER_STYLE = "height:var(--double-six-height,420px)"
# Any other key would lengthen the simple view's match, or replace its opponent or its single button.
_SIMPLE_VIEW_KEYS = ("game", "chart", "wind")


def compute_chart_height(setup: Setup) -> int:
    """Return the height in pixels, allowing for the headings, a note and a wrapped row in any language."""
    return 170 + 28 * len(PRESENTATIONS[setup.game].build_chart_lines(setup))


def render_embed_element(options: ShareDialog, match: Match, **extra_attributes: str) -> Markup:
    keys = build_setup_parameters(match, options.includes_names and not options.view)
    if options.view == "try":
        keys = {key: value for key, value in keys.items() if key in _SIMPLE_VIEW_KEYS}
    values = {
        **keys,
        "view": options.view,
        "theme": options.theme,
        "accent": options.accent,
        **extra_attributes,
    }
    # Not `tag`, which would write the underscores in these names as hyphens.
    attributes = Markup().join(
        Markup(' {}="{}"').format(key, value) for key, value in values.items() if value
    )
    return Markup("<double-six{}></double-six>").format(attributes)


def build_embed_code(site: Site, options: ShareDialog, match: Match) -> str:
    """Return the snippet. `style` reserves space until the script loads; `src` survives its relocation."""
    setup = match.history.setup
    is_static_chart = options.view == "chart" and not setup.chart
    placeholder_style = (
        f"height:{compute_chart_height(setup)}px" if is_static_chart else _GAME_PLACEHOLDER_STYLE
    )
    if options.view == "try":
        placeholder_style = _SIMPLE_PLACEHOLDER_STYLE
    element = render_embed_element(
        options, match, src=site.base_url, style=f"display:block;{placeholder_style}"
    )
    return str(Markup('<script src="{}embed.js" async></script>\n{}').format(site.base_url, element))
