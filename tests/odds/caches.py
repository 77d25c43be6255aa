"""Cache clearing for the tests and benchmarks that need cold caches."""

import gc
from functools import _lru_cache_wrapper


def create_cache_clearer():
    """Return a function that clears every `lru_cache` in `game`, found by scanning the heap."""
    wrappers = (candidate for candidate in gc.get_objects() if type(candidate) is _lru_cache_wrapper)
    caches = [cache for cache in wrappers if cache.__module__.startswith("game.")]

    def clear_caches():
        for cache in caches:
            cache.cache_clear()

    return clear_caches
