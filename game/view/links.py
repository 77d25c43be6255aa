"""The site's URLs, and links to a match or a setup.

Parameters go in the fragment, which is not sent to the server and survives redirects.
"""

from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote, urlencode

from game.app.url_parameters import serialize_mode
from game.i18n import get_language
from game.match.state import Match
from game.record.setup_text import format_setup_attributes
from game.storage.sharing import build_match_fragment


class Site(NamedTuple):
    """Both URLs are empty in the single-file edition, which has no shareable URL."""

    base_url: str = ""
    single_file_url: str = ""
    is_embed: bool = False
    works_offline: bool = False
    get_list_separator: Callable[[], str] = lambda: ","  # the CSV delimiter of the browser's region


def build_match_link(site: Site, match: Match, same_mode: bool = False) -> str:
    mode = [urlencode(serialize_mode(match.mode))] if same_mode else []
    return f"{site.base_url}#{'&'.join(filter(None, [build_match_fragment(match), *mode]))}"


def build_setup_parameters(match: Match, with_names: bool) -> dict[str, str]:
    setup, target = match.history.setup, match.head_start_target
    keys = {**format_setup_attributes(setup, with_names), **serialize_mode(match.mode)}
    if target and target.chance is None and any(setup.head_start):
        # The head start cancels this opener's advantage, so a coin toss would invalidate it.
        keys["first"] = str(setup.first)
    return keys


def build_setup_link(site: Site, match: Match, with_names: bool) -> str:
    keys = build_setup_parameters(match, with_names)
    if get_language().is_chosen:
        keys["lang"] = get_language().code
    return f"{site.base_url}#{urlencode(keys, safe=',:', quote_via=quote)}"
