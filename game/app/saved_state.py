"""The parts of the model that derive from the URL and from storage."""

from types import MappingProxyType
from typing import NamedTuple

from game.match.state import Match
from game.storage.tallies import Tallies
from game.storage.write_queue import SafariContext
from game.sums.progress import DatedResult


class UrlOverrides(NamedTuple):
    """Settings from the URL, or "" if absent. They override the preferences, and are never saved."""

    pad: str = ""
    lang: str = ""
    theme: str = ""
    accent: str = ""  # as #rrggbb
    is_simple_view: bool = False  # `view=try`


class MatchOffer(NamedTuple):
    """A match that the URL or file may have meant. The offer is valid while `base_match` is current."""

    base_match: Match
    alternative: Match


class StorageState(NamedTuple):
    recent_names: tuple[str, ...] = ()  # of the people in recent matches, the latest first
    recent_sums: tuple[tuple[str, DatedResult], ...] = ()  # of recent matches, with their IDs
    tallies: Tallies = MappingProxyType({})  # of one match's players and line-up, over the other matches
    tallies_match_id: str = ""  # the ID of that match
    failure: str = ""  # the user-facing reason why changes are not being saved
    synced_match: Match | None = None  # the match as another tab last saved it
    offer: MatchOffer | None = None
    safari_context: SafariContext = ""

    @property
    def is_saving(self) -> bool:
        return not self.failure
