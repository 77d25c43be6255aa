"""The dice lab's stored counts.

Each page adds to counters of its own, which only grow. Two versions therefore merge by taking each counter's
maximum, so that every roll counts once, however often a journal is replayed or a backup is restored.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce
from operator import add, and_, or_, sub
from typing import Annotated, Any, Literal, NamedTuple, get_args

from game.record.stored_keys import StoredKey
from game.rules.dice import PAIRS, TOTALS, format_roll
from game.storage.serialization import CorruptDataError

PoolName = Literal["virtual", "real"]


class Pool(NamedTuple):
    """Counts by pair, such as "1-2", and by total for tallies that do not record pairs."""

    pairs: Annotated[dict[str, int], StoredKey("pairs")]
    totals: Annotated[dict[int, int], StoredKey("totals")]

    def combine(self, operator: Callable[[Any, Any], Any], other: Pool) -> Pool:
        """Apply a `Counter` operator to the pairs and to the totals."""
        pairs = operator(Counter(self.pairs), Counter(other.pairs))
        return Pool(dict(pairs), dict(operator(Counter(self.totals), Counter(other.totals))))


EMPTY_POOL = Pool({}, {})


class Contribution(NamedTuple):
    """The rolls that one page has added, and those of them that any page has removed."""

    added: Annotated[Pool, StoredKey("added")] = EMPTY_POOL
    removed: Annotated[Pool, StoredKey("removed")] = EMPTY_POOL

    @property
    def remainder(self) -> Pool:
        return self.added.combine(sub, self.removed)


class Pools(NamedTuple):
    """Virtual and real rolls are separate, so that 10,000 virtual rolls do not dominate a class's own."""

    virtual: Annotated[Pool, StoredKey("virtual")] = EMPTY_POOL
    real: Annotated[Pool, StoredKey("real")] = EMPTY_POOL
    # By pool name and contributor ID. Each pool above is the sum of its remainders.
    contributions: Annotated[Mapping[str, dict[str, Contribution]], StoredKey("contributions")] = {}

    def get_contributions(self, name: PoolName) -> dict[str, Contribution]:
        """Counts that release 1.1 stored have no contributor, and get the ID ""."""
        return dict(self.contributions.get(name) or {"": Contribution(getattr(self, name))})

    def replace_contributions(self, name: PoolName, contributions: dict[str, Contribution]) -> Pools:
        remainders = (contribution.remainder for contribution in contributions.values())
        pool = reduce(lambda total, part: total.combine(add, part), remainders, EMPTY_POOL)
        changes: dict[str, Any] = {name: pool, "contributions": {**self.contributions, name: contributions}}
        return self._replace(**changes)

    def apply_change(self, name: PoolName, contributor_id: str, added: Pool, removed: Pool) -> Pools:
        """`removed` is taken from the contributor's own rolls first."""
        contributions = self.get_contributions(name)
        own = contributions.get(contributor_id, Contribution())
        contributions[contributor_id] = own._replace(added=own.added.combine(add, added))
        for key in sorted(contributions, key=lambda key: key != contributor_id):
            part = contributions[key]
            taken = removed.combine(and_, part.remainder)
            contributions[key] = part._replace(removed=part.removed.combine(add, taken))
            removed = removed.combine(sub, taken)
        return self.replace_contributions(name, contributions)


def merge_pools(_base: Pools | None, ours: Pools, theirs: Pools) -> Pools:
    for name in get_args(PoolName):
        contributions = ours.get_contributions(name)
        for key, other in theirs.get_contributions(name).items():
            own = contributions.get(key, other)
            contributions[key] = Contribution(*(a.combine(or_, b) for a, b in zip(own, other, strict=True)))
        if contributions != ours.get_contributions(name):
            ours = ours.replace_contributions(name, contributions)
    return ours


def check_pools(pools: Pools) -> None:
    parts = (pool for by_id in pools.contributions.values() for part in by_id.values() for pool in part)
    for pool in (pools.virtual, pools.real, *parts):
        is_known = set(pool.pairs) <= set(map(format_roll, PAIRS)) and set(pool.totals) <= set(TOTALS)
        if not is_known or min((*pool.pairs.values(), *pool.totals.values(), 0)) < 0:
            raise CorruptDataError
