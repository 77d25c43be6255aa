"""Integer lists packed into one big integer, which Python adds, scales and convolves in C.

Elements are 64 bits wide and little-endian. Callers must keep every element below 2**64.
"""

from array import array
from collections.abc import Iterable

_ELEMENT_BYTES = 8
ELEMENT_BITS = 8 * _ELEMENT_BYTES


def pack_integers(numbers: Iterable[int]) -> int:
    return int.from_bytes(array("Q", numbers), "little")


def unpack_integers(packed: int, count: int | None = None) -> array[int]:
    """Return `count` elements of `packed`; by default, up to the last nonzero element."""
    if count is None:
        count = -(-packed.bit_length() // ELEMENT_BITS)
    return array("Q", packed.to_bytes(count * _ELEMENT_BYTES, "little"))
