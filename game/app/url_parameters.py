"""Parses and validates the page's URL parameters, which may be in the query or in the fragment."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from game.app.saved_state import UrlOverrides
from game.app.simple_view import get_simple_view_defaults, is_simple_view
from game.app.spelling import find_near_miss
from game.i18n import LANGUAGES, _
from game.match.state import Mode
from game.record.decoding import check_size
from game.record.setup_text import parse_setup_values
from game.rules.errors import SetupError, quote_value
from game.rules.option_types import create_choice_error, set_once
from game.rules.options import OPTIONS
from game.rules.setup import MAX_SIDES
from game.storage.preferences import THEMES
from game.sums.levels import parse_levels, serialize_levels

MODE_KEYS = ("dice", "pad", "computers", "work_it_out")
CHOICES = {
    "dice": ("virtual", "real"),
    "pad": ("pairs", "faces"),
    "lang": tuple(LANGUAGES),
    "theme": THEMES,
    "view": ("try", "chart", "odds", "lab", "class"),
}
_SLOT_KEYS = ("slot", "shared_slot", "former_slots")
_APPEARANCE_KEYS = ("pad", "lang", "theme", "accent", "view")
KNOWN_KEYS = (
    *OPTIONS,
    *MODE_KEYS,
    *_APPEARANCE_KEYS,
    *_SLOT_KEYS,
    *("embed", "match", "tournament", "entrants", "rounds", "handout", "handin"),
)

_SHORT_TRACKING_KEYS = ("pid", "paid")  # each is one edit from `pad`
_SIDE_NUMBERS = tuple(map(str, range(MAX_SIDES)))
_ESCAPED_AMPERSAND = re.compile(r"&(?:(?:amp|#0*38)(?:;|%3B))+", re.IGNORECASE)  # as blog editors write it
_COLOUR = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})")
# Query keys that identify a host page, as opposed to tracking how the reader reached it.
PAGE_IDENTIFIER_KEY = re.compile(r"p|t|id|title|slug|(page|post|article|story|topic|lesson|node)(_?id)?")
TRACKING_KEY = re.compile(
    r"(utm|mc|mtm|pk|gad)_\w+|\w+clid|[gw]braid|_g[al]|_hs(enc|mi)|igshid|mkt_tok|srsltid"
)


class StorageKeys(NamedTuple):
    """The keys under which the latest match of a URL is recorded."""

    own: str  # equal for all URLs that request the same match in the same article
    shared: str  # also equal for host pages that may or may not be the same article
    former: tuple[str, ...] = ()  # written by earlier releases


@dataclass(frozen=True)
class UrlParameters:
    query: str = ""
    fragment: str = ""
    host_page: str | None = None  # in a frame, as much of the host page's URL as the browser exposes
    frame_number: int = 0
    is_cross_origin: bool = False  # whether `host_page` is only a referrer

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        query, _separator, fragment = _ESCAPED_AMPERSAND.sub("&", f"{self.query}#{self.fragment}").partition(
            "#"
        )
        # A bare word in the fragment is an anchor.
        fragment_pairs = [
            part for part in re.sub("^match%3D", "match=", fragment.lstrip("?")).split("&") if "=" in part
        ]
        pairs = parse_qsl(
            "&".join([query, *fragment_pairs]), keep_blank_values=True, errors="surrogateescape"
        )
        pairs = [(key.strip().lower().replace("-", "_"), text.strip()) for key, text in pairs]
        return [*pairs, *get_simple_view_defaults(dict(pairs)).items()]

    @cached_property
    def parameters(self) -> dict[str, str]:
        return dict(self._pairs)

    def validate(self) -> None:
        check_size(self.query + self.fragment)
        seen_values: dict[str, Any] = {}
        for key, text in self._pairs:
            if key in OPTIONS:
                set_once(seen_values, key, parse_setup_values({key: text})[key], key)
            elif key in (*CHOICES, *MODE_KEYS, "accent"):
                set_once(seen_values, key, self._accent if key == "accent" else text.lower(), key)
            if key in CHOICES:
                self.get_choice(key)
        for key in self.parameters:
            if key in KNOWN_KEYS or key in _SHORT_TRACKING_KEYS:
                continue
            if suggestion := find_near_miss(key, KNOWN_KEYS):
                raise SetupError(
                    _(
                        "{key} is not a setup key. Did you mean {suggestion}?",
                        key=quote_value(key),
                        suggestion=quote_value(suggestion),
                    )
                )

    @property
    def is_embed(self) -> bool:
        return self.parameters.get("embed", "").lower() in ("1", "true")

    @property
    def base_parameters(self) -> UrlParameters:
        """A copy with only the `embed` and slot parameters."""
        retained = {key: text for key, text in self._pairs if key in ("embed", *_SLOT_KEYS)}
        query = urlencode(retained, errors="surrogateescape")
        return UrlParameters(query, "", self.host_page, self.frame_number, self.is_cross_origin)

    @property
    def has_unique_slot(self) -> bool:
        """False in a cross-origin frame with no `slot`: a referrer has no fragment, and usually no path."""
        return not (self.is_embed and self.is_cross_origin) or bool(self.parameters.get("slot"))

    @property
    def match_parameters(self) -> dict[str, str]:
        """The parameters that select the setup and the mode."""
        return {key: text for key, text in self._pairs if key not in (*_APPEARANCE_KEYS, *_SLOT_KEYS)}

    @property
    def setup_values(self) -> dict[str, Any]:
        return parse_setup_values({key: text for key, text in self._pairs if key in OPTIONS})

    @property
    def storage_keys(self) -> StorageKeys:
        setup_items = sorted(json.loads(json.dumps(self.setup_values)).items())
        # `dice` without any setup key does not select a different match.
        mode = self.mode if setup_items else self.mode._replace(real_dice=False)
        query = urlencode([*setup_items, *serialize_mode(mode).items()], errors="surrogateescape")
        if not self.is_embed:
            return StorageKeys(query, query)
        own, shared, *former = (f"embed {slot} {query}" for slot in self._slots)
        return StorageKeys(own, shared, tuple(former))

    @property
    def _slots(self) -> list[str]:
        """In the order of `StorageKeys`. Without a `slot` parameter, they are derived from `host_page`."""
        if slot := self.parameters.get("slot"):
            former = filter(None, self.parameters.get("former_slots", "").split(","))
            return [slot, self.parameters.get("shared_slot") or slot, *former]
        if self.host_page is None:
            return ["", ""]
        page = urlsplit(self.host_page)
        pairs = parse_qsl(page.query, keep_blank_values=True)
        article_query = urlencode(
            [pair for pair in pairs if pair[1] and PAGE_IDENTIFIER_KEY.fullmatch(pair[0].lower())]
        )
        untracked_query = urlencode([pair for pair in pairs if not TRACKING_KEY.fullmatch(pair[0].lower())])
        path = page.netloc + re.sub(r"(/index)?(\.html?)?/?$", "", page.path, count=1)
        urls = (
            f"{path}?{untracked_query}#{page.fragment}".removesuffix("#"),
            f"{path}?{article_query} shared",
            f"{path}?{article_query}",
            self.host_page.partition("#")[0],
        )
        return [f"{url} {self.frame_number}" for url in urls]

    @property
    def mode(self) -> Mode:
        computers = self.parameters.get("computers", "")
        sides = computers.replace(",", " ").split()
        if not set(sides) <= set(_SIDE_NUMBERS):
            raise create_choice_error("computers", computers, _SIDE_NUMBERS)
        return Mode(
            real_dice=self.get_choice("dice") == "real",
            computers=tuple(sorted(set(map(int, sides)))),
        ).with_levels(parse_levels(self.parameters.get("work_it_out", "0")))

    def override_mode(self, mode: Mode) -> Mode:
        """Return `mode` with the fields that the URL specifies overridden."""
        fields = {"dice": "real_dice", "computers": "computers"}
        overrides = {name: getattr(self.mode, name) for key, name in fields.items() if key in self.parameters}
        if "work_it_out" in self.parameters:
            mode = mode.with_levels(parse_levels(self.parameters["work_it_out"]))
        return mode._replace(**overrides)

    @property
    def overrides(self) -> UrlOverrides:
        return UrlOverrides(
            self.get_choice("pad"),
            self.get_choice("lang"),
            self.get_choice("theme"),
            self._accent,
            is_simple_view(self.parameters),
        )

    def get_choice(self, key: str) -> str:
        """Return the validated value of `key`, or "" if it is absent."""
        text = self.parameters.get(key, "")
        value = re.split("[-_]", text.lower())[0] if key == "lang" else text.lower()
        if key in self.parameters and value not in CHOICES[key]:
            raise create_choice_error(key, text, CHOICES[key])
        return value

    @property
    def _accent(self) -> str:
        if (text := self.parameters.get("accent")) is None:
            return ""
        if not (colour := _COLOUR.fullmatch(text.lower())):
            raise SetupError(
                _("accent must be a hex colour such as c0392b, not {value}", value=quote_value(text))
            )
        return "#" + "".join(digit * (6 // len(colour[1])) for digit in colour[1])


def serialize_mode(mode: Mode) -> dict[str, str]:
    """The inverse of `UrlParameters.mode`, omitting default values."""
    values = {
        "dice": "real" if mode.real_dice else "",
        "computers": ",".join(map(str, mode.computers)),
        "work_it_out": serialize_levels(mode.levels or ((mode.work_it_out,),)) if mode.work_it_out else "",
    }
    return {key: value for key, value in values.items() if value}
