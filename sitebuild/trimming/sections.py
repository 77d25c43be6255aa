"""The subset of WebAssembly's binary format that is needed to replace a section."""

from collections.abc import Sequence
from io import BytesIO

EXPORTS, TABLE, CODE, DATA, DATA_COUNT = 7, 9, 10, 11, 12
_HEADER_SIZE = 8


def read_leb128(stream: BytesIO) -> int:
    (byte,) = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * read_leb128(stream)


def read_length_prefixed(stream: BytesIO) -> bytes:
    return stream.read(read_leb128(stream))


def encode_leb128(value: int) -> bytes:
    """Encode `value` with a clear sign bit, so that signed and unsigned decoding agree."""
    return bytes([value]) if value < 64 else bytes([128 + value % 128]) + encode_leb128(value // 128)


def encode_length_prefixed(content: bytes) -> bytes:
    return encode_leb128(len(content)) + content


def encode_vector(items: Sequence[bytes]) -> bytes:
    return encode_leb128(len(items)) + b"".join(items)


def encode_constant(value: int) -> bytes:
    """Encode the instructions `i32.const value` and `end`."""
    return b"\x41" + encode_leb128(value) + b"\x0b"


def read_sections(wasm: bytes) -> dict[int, bytes]:
    stream, sections = BytesIO(wasm[_HEADER_SIZE:]), {}
    while section_id := stream.read(1):
        sections[section_id[0]] = read_length_prefixed(stream)
    return sections


def with_sections(wasm: bytes, sections: dict[int, bytes]) -> bytes:
    return wasm[:_HEADER_SIZE] + b"".join(
        bytes([section_id]) + encode_length_prefixed(content) for section_id, content in sections.items()
    )
