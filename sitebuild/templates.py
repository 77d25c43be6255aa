"""Renders Jinja templates, and injects build-time constants into bundled scripts."""

import json
import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from game.i18n import _, format_list, get_language
from game.rules.games import GAMES
from game.screens.play.simple_view import render_poster_goal, render_tumbling_dice
from sitebuild import runtime
from sitebuild.steps import ROOT

# For other languages, the tag is the code.
_BCP47_TAGS = {"en": "en-GB", "zh": "zh-Hans"}
_COMPACT_SEPARATORS = (",", ":")


def get_language_attributes() -> dict[str, str]:
    """Return the active language's values for the `lang` and `dir` attributes."""
    code = get_language().code
    return {"tag": _BCP47_TAGS.get(code, code), "direction": "rtl" if get_language().right_to_left else "ltr"}


@cache
def _get_jinja_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ROOT / "assets/templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        GAMES=GAMES,
        get_language=get_language,
        render_poster_goal=render_poster_goal,
        render_tumbling_dice=render_tumbling_dice,
    )
    return environment


def render_template(template: str, /, **values: object) -> Markup:
    """Render `template` in the active language. Messages are escaped, so they cannot inject markup."""
    return Markup(
        _get_jinja_environment().get_template(template).render(_=_, format_list=format_list, **values)
    )


def to_inline_json(value: object) -> Markup:
    """Serialize `value` as JSON that cannot close its enclosing script element."""
    serialized = json.dumps(value, separators=_COMPACT_SEPARATORS, ensure_ascii=False)
    return Markup(re.sub(r"<(?=/script|!--|script)", r"\\u003c", serialized, flags=re.IGNORECASE))


def build_script(name: str, /, **constants: object) -> Markup:
    """Return the bundle for entry point `name`, with `constants` declared in its block scope.

    The result is ASCII, because a script is decoded with the encoding of the page that loads it.
    """
    declarations = "".join(
        f"const {key}={json.dumps(value, separators=_COMPACT_SEPARATORS)};"
        for key, value in constants.items()
    )
    return Markup(f"{{{declarations}{runtime.bundle_scripts()[name]}}}")
