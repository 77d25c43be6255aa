"""Cooperative computation: generators that yield between short slices, so the page can handle input."""

from collections.abc import Callable, Generator
from functools import lru_cache, wraps
from typing import Any, cast

type Sliced[T] = Generator[None, None, T]


def run_to_completion[T](task: Sliced[T]) -> T:
    """Run all slices of `task` and return its result."""
    try:
        while True:
            next(task)
    except StopIteration as stop:
        return cast(T, stop.value)


def resumable_cache[**P, T](max_size: int) -> Callable[[Callable[P, Sliced[T]]], Callable[P, Sliced[T]]]:
    """Cache up to `max_size` generators by argument, so that a later call resumes an abandoned one."""

    def decorate(function: Callable[P, Sliced[T]]) -> Callable[P, Sliced[T]]:
        @lru_cache(max_size)
        def get_task(*args: Any, **kwargs: Any) -> tuple[Sliced[T], list[T]]:
            return function(*args, **kwargs), []

        @wraps(function)
        def resume_task(*args: P.args, **kwargs: P.kwargs) -> Sliced[T]:
            slices, result = get_task(*args, **kwargs)  # type: ignore[arg-type]  # P cannot say hashable
            while not result:
                try:
                    next(slices)
                except StopIteration as stop:
                    result.append(stop.value)
                except BaseException:
                    get_task.cache_clear()  # a generator that has raised cannot be resumed
                    raise
                else:
                    yield
            return result[0]

        return resume_task

    return decorate
