"""A WebAssembly program whose exports, table and memory can be edited."""

import re
import struct
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from sitebuild.trimming import sections
from sitebuild.trimming.sections import (
    encode_constant,
    encode_leb128,
    encode_length_prefixed,
    encode_vector,
    read_leb128,
    read_length_prefixed,
)


class Function(NamedTuple):
    calls: set[int]
    numbers: set[int]  # its constants and offsets, of which some are addresses
    has_indirect_calls: bool


def parse_import_names(text: str) -> list[str]:
    return re.findall(r'\n \(import "[\w.]+" "(\w+)"', text)


def _read_functions(text: str) -> dict[int, Function]:
    """Parse the functions in `text` by index. Imports come first, and wasm-dis numbers only the others."""
    import_count = text.count("(func $fimport$")
    return dict.fromkeys(range(import_count), Function(set(), set(), False)) | {
        index: Function(
            {import_count + int(callee) for callee in re.findall(r"call \$(\d+)", body)},
            set(map(int, re.findall(r"(?:i32\.const |offset=)(\d+)", body))),
            "call_indirect" in body,
        )
        for index, body in enumerate(text.split("\n (func $")[1:], import_count)
    }


def _read_offset(stream: BytesIO) -> int:
    """Read a segment header (flags, `i32.const`, offset, `end`) and return the offset."""
    stream.read(2)
    offset = read_leb128(stream)
    stream.read(1)
    return offset


class Program:
    """Functions are numbered in the order of linking. A C function pointer is a slot of `table`."""

    def __init__(self, wasm: bytes, text: str) -> None:
        """`text` is what binaryen's wasm-dis prints for `wasm`."""
        self._wasm, self._sections = wasm, sections.read_sections(wasm)
        self.functions = _read_functions(text)
        self.exported_functions = {}
        addresses = dict(re.findall(r"\n \(global (\S+) i32 \(i32\.const (\d+)", text))
        exported_globals = re.findall(r'\n \(export "(\w+)" \(global (\S+)\)\)', text)
        self.exported_addresses = {
            name: int(addresses[global_name])
            for name, global_name in exported_globals
            if global_name in addresses
        }

        self.exports: dict[str, bytes] = {}
        for stream in self._iter_entries(sections.EXPORTS):
            name, export_type, index = read_length_prefixed(stream), stream.read(1), read_leb128(stream)
            self.exports[name.decode()] = encode_length_prefixed(name) + export_type + encode_leb128(index)
            if export_type == b"\0":
                self.exported_functions[name.decode()] = index

        self.table: dict[int, int] = {}
        for stream in self._iter_entries(sections.TABLE):
            start = _read_offset(stream)
            self.table |= {start + offset: read_leb128(stream) for offset in range(read_leb128(stream))}

        self.memory = bytearray()
        self.end_of_literals = 0  # they fill the first segment of data
        for stream in self._iter_entries(sections.DATA):
            self.memory += bytes(_read_offset(stream) - len(self.memory)) + read_length_prefixed(stream)
            self.end_of_literals = self.end_of_literals or len(self.memory)

        bodies = [read_length_prefixed(stream) for stream in self._iter_entries(sections.CODE)]
        self._bodies = dict(enumerate(bodies, len(self.functions) - len(bodies)))

    def _iter_entries(self, section: int) -> Iterator[BytesIO]:
        stream = BytesIO(self._sections[section])
        return (stream for _ in range(read_leb128(stream)))

    def _iter_table_segments(self) -> Iterator[bytes]:
        for _, run in groupby(enumerate(self.table), lambda pair: pair[1] - pair[0]):
            slots = [slot for _, slot in run]
            yield (
                b"\0"
                + encode_constant(slots[0])
                + encode_vector([encode_leb128(self.table[slot]) for slot in slots])
            )

    def to_bytes(self) -> bytes:
        # Memory begins as zeros, so long runs of zeros are omitted.
        runs = re.finditer(rb"[^\0]+(?:\0{1,1000}[^\0]+)*", self.memory)
        data = [b"\0" + encode_constant(run.start()) + encode_length_prefixed(run[0]) for run in runs]
        edited = {
            sections.EXPORTS: encode_vector(list(self.exports.values())),
            sections.TABLE: encode_vector(list(self._iter_table_segments())),
            sections.DATA_COUNT: encode_leb128(len(data)),
            sections.CODE: encode_vector([encode_length_prefixed(body) for body in self._bodies.values()]),
            sections.DATA: encode_vector(data),
        }
        return sections.with_sections(self._wasm, self._sections | edited)

    def stub_function(self, function: int) -> None:
        self._bodies[function] = encode_vector([]) + encode_constant(0)

    def erase(self, addresses: range) -> None:
        self.memory[addresses.start : addresses.stop] = bytes(len(addresses))

    def iter_records(self, address: int, word_count: int) -> Iterator[tuple[int, ...]]:
        """Yield the structs of the C array at `address`, until one whose first word is null."""
        while (record := struct.unpack_from(f"<{word_count}I", self.memory, address))[0]:
            yield record
            address += 4 * word_count

    def read_word(self, address: int) -> int:
        return int.from_bytes(self.memory[address : address + 4], "little")

    def read_string(self, address: int) -> str:
        return self.memory[address : self.memory.index(0, address)].decode()

    def find_callees(self, roots: Iterable[int]) -> set[int]:
        """Return `roots` and the transitive closure of their direct calls."""
        visited, pending = set(), list(roots)
        while pending:
            if (function := pending.pop()) not in visited:
                visited.add(function)
                pending += self.functions[function].calls
        return visited

    def find_reachable_functions(self) -> set[int]:
        exported = (function for name, function in self.exported_functions.items() if name in self.exports)
        return self.find_callees([*exported, *self.table.values()])
