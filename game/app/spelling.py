"""Detects misspellings of known keys."""

from collections.abc import Iterable

SHORT_KEY_LENGTH = 4
LONG_KEY_LENGTH = 9


def find_near_miss(text: str, keys: Iterable[str]) -> str | None:
    """Return the key that `text` differs from only by underscores and one edit, or two in a long key."""
    letters = text.replace("_", "")
    for key in keys:
        key_letters = key.replace("_", "")
        # Another initial makes a short key a different word: `name` is not a misspelling of `game`.
        if len(key_letters) <= SHORT_KEY_LENGTH and letters[:1] != key[0]:
            continue
        if _is_within_edit_distance(letters, key_letters, 2 if len(key_letters) >= LONG_KEY_LENGTH else 1):
            return key
    return None


def _is_within_edit_distance(left: str, right: str, limit: int) -> bool:
    """An edit is an insertion, a deletion, a substitution or a transposition of adjacent characters."""
    if abs(len(left) - len(right)) > limit:
        return False
    while left and left[:1] == right[:1]:
        left, right = left[1:], right[1:]
    if left == right or limit == 0:
        return left == right
    edits = ((left[1:], right), (left, right[1:]), (left[1:], right[1:]), (left[1::-1] + left[2:], right))
    return any(_is_within_edit_distance(*pair, limit - 1) for pair in edits)
