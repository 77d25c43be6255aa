"""The stylesheets, which are inlined in each page so that its first paint needs one request."""

import re
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from sitebuild.steps import ROOT, find_sources

_SHARED_COLOURS = ("page", "panel", "text", "muted", "line", "border", "accent", "on-accent", "tint")


def _apply_min_font_size(style: str) -> str:
    """Clamp every `font-size` to `--min-font-size`, which embeds set. CSS has no minimum font size."""
    return re.sub(r"(?<!-)font-size: ([^;]+);", r"font-size: max(var(--min-font-size, 0px), \1);", style)


def _concatenate_and_minify(paths: Iterable[Path]) -> Markup:
    style = "".join(path.read_text("utf-8") for path in paths)
    style = _apply_min_font_size(re.sub(r"/\*.*?\*/", "", style, flags=re.DOTALL))
    return Markup(re.sub(r"\s*([{};\n])\s*|(?<=[:,]) ", r"\1", style))


def load_stylesheets(*names: str) -> Markup:
    return _concatenate_and_minify(ROOT / f"assets/{name}.css" for name in names)


def build_game_style() -> Markup:
    return _concatenate_and_minify(
        path for path in find_sources("assets/styles/*.css") if path.name != "article.css"
    )


def read_palettes() -> dict[str, dict[str, str]]:
    """Return each theme's colours from base.css, which defines the light theme first and the dark last."""
    style = (ROOT / "assets/styles/base.css").read_text("utf-8")
    colours_by_name = {name: re.findall(rf"--{name}: (#\w+);", style) for name in _SHARED_COLOURS}
    return {
        "light": {name: colours[0] for name, colours in colours_by_name.items()},
        "dark": {name: colours[-1] for name, colours in colours_by_name.items()},
    }
