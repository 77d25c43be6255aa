"""Computes the storage changes between consecutive models."""

from game.app.model import Model
from game.storage.changes import Change, diff_documents, diff_settings
from game.storage.documents import Documents
from game.storage.preferences import Preferences
from game.storage.repository import SAVE_PREFIX, get_latest_key
from game.storage.saves import Save, serialize_save


class Autosave:
    def __init__(self, save: Save, page_keys: list[str], model: Model) -> None:
        self._save, self._page_keys = save, page_keys
        self._baseline = model.preferences, model.documents
        self._is_next_match_stored = False

    @property
    def stored_text(self) -> str | None:
        """The match's JSON, as this tab last read or wrote it."""
        return self._save.text

    @property
    def baseline(self) -> tuple[Preferences, Documents]:
        """The values that this tab last read or wrote, which the next model is compared with."""
        return self._baseline

    def set_baseline(self, preferences: Preferences, documents: Documents) -> None:
        self._baseline = preferences, documents

    def mark_match_stored(self, text: str | None) -> None:
        """Treat the next model's match as already stored, with the JSON `text`."""
        self._save, self._is_next_match_stored = self._save._replace(text=text), True

    def get_initial_changes(self, is_latest: bool) -> list[Change]:
        """A match from a link is stored too, but does not become its URL's latest match."""
        if is_latest:
            return self._store_match(self._save.match.url_key)
        return self._store_match() if self._save.text is None and self._save.match.history.throws else []

    def get_recovery_changes(self) -> list[Change]:
        """Return the changes that store the match again, after every stored match has been deleted."""
        self._save = self._save._replace(text=None)
        return self._store_as_latest()

    def collect_changes(self, model: Model) -> list[Change]:
        (preferences, documents), self._baseline = self._baseline, (model.preferences, model.documents)
        return [
            *self._diff_match(model),
            *diff_settings(preferences, model.preferences),
            *diff_documents(documents, model.documents),
        ]

    def _diff_match(self, model: Model) -> list[Change]:
        previous, match = self._save, model.match
        self._save = Save(match, "" if match.quiz_state else model.entry, previous.text)
        if self._is_next_match_stored or (match is previous.match and self._save.entry == previous.entry):
            self._is_next_match_stored = False
            return []
        changes = []
        if match.id != previous.match.id:
            if not previous.match.history.throws:
                changes.append(Change(SAVE_PREFIX + previous.match.id, previous.text, None))
            self._save = self._save._replace(text=None)
        return changes + self._store_as_latest()

    def _store_as_latest(self) -> list[Change]:
        return self._store_match(*self._page_keys, *filter(None, [self._save.match.url_key]))

    def _store_match(self, *url_keys: str) -> list[Change]:
        match, before = self._save.match, self._save.text
        if match.preview_of:
            return []
        self._save = self._save._replace(text=serialize_save(self._save))
        latest_changes = (Change(get_latest_key(url_key), None, match.id) for url_key in url_keys)
        return [Change(SAVE_PREFIX + match.id, before, self._save.text), *latest_changes]
