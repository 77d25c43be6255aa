"""A page without a browser: a session over in-memory storage."""

import itertools
import json
import random
from dataclasses import replace

from game.app.messages import close_dialog
from game.app.url_parameters import UrlParameters
from game.screens.classroom.hand_out import RemoveUrlParameter
from game.screens.history.state import open_history
from game.screens.match.correction import enter_correction_die
from game.screens.play.keys import KeyPress, get_key_event
from game.session.session import Session
from game.storage.database import Transaction

_seeds = itertools.count()
_clock = itertools.count(1_800_000_000)


class FakeLocalStorage(dict):
    def put(self, key, text):
        self[key] = text
        if text is None:
            del self[key]

    def dump_json(self):
        return json.dumps(self)


class FakeStorage(dict):
    """One browser profile: its database, and its localStorage as `local_storage`."""

    full = blocked = False

    def __init__(self, local=()):
        super().__init__()
        self.local_storage, self.read_count = FakeLocalStorage(local), 0

    async def read(self, keys):
        self.read_count += len(keys)
        return [self.get(key) for key in keys]

    async def scan(self, prefix, limit):
        keys = sorted(key for key in self if key.startswith(prefix))[:limit]
        return dict(zip(keys, await self.read(keys), strict=True))

    def run_transaction(self, work):
        transaction = Transaction(None if self.blocked else self)
        try:
            work(transaction).send(None)
        except StopIteration as stop:
            result = stop.value
        adds_key = any(text is not None and key not in self for key, text in transaction.writes.items())
        if self.blocked or (self.full and adds_key):
            return result, False
        deleted = {key: None for key in self if key.startswith(transaction.cleared_prefixes)}
        for key, text in (deleted | transaction.writes).items():
            FakeLocalStorage.put(self, key, text)
        return result, True


class FakePage:
    """Transactions complete before `dispatch` returns, or if `defers_transactions`, at `flush_transactions`.

    Other tabs' messages arrive only at `receive_broadcast`. Without it, the page acts as a frozen tab.
    """

    journal_key, safari_context, is_disconnected = "journal", "", False

    def __init__(self, query="", storage=None, fragment="", tab_match=None, seed=None, **frame):
        self.url_parameters = UrlParameters(query, fragment, **frame)
        self.storage = FakeStorage() if storage is None else storage
        self.database, self.local_storage = self, self.storage.local_storage
        self.defers_transactions = self.has_requested_persistence = False
        self._transactions = []
        rng = random.Random(next(_seeds) if seed is None else seed)
        self.session = Session(self, rng, lambda: next(_clock))
        self.session.start(self.url_parameters, tab_match, self._handle_ready)
        self.flush_transactions()

    def _handle_ready(self):
        self.session.set_dispatcher(self._dispatch_result)

    def _dispatch_result(self, event):
        # A real page would have consumed these fields already. Keep them for the test to read.
        change_type, effects = self.model.change_type, self.model.effects
        self.session.dispatch(event)
        self.session.model = self.model._replace(
            change_type=self.model.change_type or change_type, effects=effects + self.model.effects
        )

    def run(self, work, on_done):
        self._transactions.append((work, on_done))

    def notify_other_tabs(self):
        pass

    def request_persistence(self, may_interrupt):
        self.has_requested_persistence = True

    def flush_transactions(self):
        while self._transactions:
            work, on_done = self._transactions.pop(0)
            on_done(*self.storage.run_transaction(work))
        return self

    def receive_broadcast(self):
        self.session.synchronizer.refresh(by_other_tab=True)
        return self.flush_transactions()

    @property
    def model(self):
        return self.session.model

    @property
    def match(self):
        return self.model.match

    @property
    def rolls(self):
        return " ".join("".join(map(str, throw.roll)) for throw in self.match.history.played)

    @property
    def scores(self):
        return self.match.history.position.scores

    def dispatch(self, *events):
        for event in events:
            self.session.dispatch(event)
            if any(isinstance(effect, RemoveUrlParameter) for effect in self.model.effects):
                self.url_parameters = replace(self.url_parameters, fragment="")
            if not self.defers_transactions:
                self.flush_transactions()
        return self

    def press_key(self, key):
        return self.dispatch(get_key_event(self.model, KeyPress(key)))

    def enter_digits(self, digits):
        for digit in digits.replace(" ", ""):
            self.dispatch(enter_correction_die(int(digit))) if self.model.dialog else self.press_key(digit)
        return self

    def submit_answer(self, number):
        return self.enter_digits(str(number)).press_key("enter")

    def reload(self, seed=None):
        return FakePage(
            self.url_parameters.query, self.storage, self.url_parameters.fragment, self.match.id, seed
        )

    def list_past_matches(self):
        listing = self.dispatch(open_history()).model.dialog.listing
        self.dispatch(close_dialog())
        return listing


def create_real_dice_page(setup="", **options):
    """Return a page on which Ann starts against Bo with real dice."""
    return FakePage(f"sides=Ann,Bo&first=0&dice=real&{setup}", **options)


def open_two_tabs(setup="", digits="12"):
    first = create_real_dice_page(setup).enter_digits(digits)
    return first, create_real_dice_page(setup, storage=first.storage)
