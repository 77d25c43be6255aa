"""Memoization of markup, most of which is the same from one roll to the next."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, cast

from game.i18n import get_language


def memoize[**P, T](max_size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, but keeps the signature, and never confuses `Markup` with an equal `str`."""
    return lambda function: cast(Any, lru_cache(max_size, typed=True)(function))


def memoize_by_language[**P, T](max_size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `memoize`, for a function whose result depends on the active language."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @memoize(max_size)
        def call_cached(_code: str, _catalogue: object, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        @wraps(function)
        def call_in_language(*args: P.args, **kwargs: P.kwargs) -> T:
            language = get_language()
            return call_cached(language.code, language.catalogue, *args, **kwargs)

        return call_in_language

    return decorate
