"""Parses queries and share links as the page does."""

from urllib.parse import quote, urlencode

from game.app.url_parameters import UrlParameters
from game.record.format import replay_record
from game.record.link import decode_link_record
from game.record.setup_text import format_setup_attributes


def parse_query(query):
    url = UrlParameters(query.removeprefix("?"))
    url.validate()
    return url.setup_values


def parse_fragment(fragment):
    """Return the history in `fragment`, or None if it is not a share link."""
    url = UrlParameters(fragment=fragment.removeprefix("#"))
    url.validate()
    code = url.parameters.get("match")
    return None if code is None else replay_record(decode_link_record(code))


def build_setup_query(setup, include_names):
    return urlencode(format_setup_attributes(setup, include_names), safe=",:", quote_via=quote)
