"""The JSON key of a stored field, declared beside it so that renaming the field cannot change the key."""

from typing import NamedTuple


class StoredKey(NamedTuple):
    """Metadata for a NamedTuple field: `real_dice: Annotated[bool, StoredKey("real_dice")]`."""

    key: str
