import pytest

from game.odds.slices import resumable_cache, run_to_completion


def test_two_callers_share_one_generator():
    visited = []

    @resumable_cache(1)
    def count_to(limit):
        for number in range(limit):
            visited.append(number)
            yield
        return limit

    first = count_to(3)
    next(first)
    assert (run_to_completion(count_to(3)), run_to_completion(first)) == (3, 3)
    assert visited == [0, 1, 2]


def test_a_generator_that_raised_is_restarted():
    errors = [MemoryError()]

    @resumable_cache(1)
    def fail_once():
        yield
        if errors:
            raise errors.pop()
        return "done"

    with pytest.raises(MemoryError):
        run_to_completion(fail_once())
    assert run_to_completion(fail_once()) == "done"
