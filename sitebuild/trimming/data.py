"""Erases the tables and texts that no remaining function reads."""

import re
from collections.abc import Iterable

from sitebuild.steps import BuildError
from sitebuild.trimming.program import Program

_ARRAY_ALIGNMENT = 16
# Sizes, masks and code points in the remaining code. Any other number in an erased table stops the build.
_NOT_ADDRESSES = {
    0xE2080, 0xF0000, 0xF0200, 0xFFC00, 0xFFF00, 10**6, 0x100000, 0x101000, 0x110000, 0x120000, 0x1C0000
}  # fmt: skip
_DOCSTRING = re.compile(rb"(?<=\0)[\w.]+\([ -~\n]*?\)\n--\n\n([ -~\n]+)\0")
_MODULE_DEF_METHODS_OFFSET = 32


def _get_rodata_range(program: Program) -> range:
    """Return the addresses of read-only data, between the tail-merged string literals and the variables."""
    return range(program.end_of_literals, program.exported_addresses["pyodide_export_"])


def _find_table_addresses(program: Program, functions: Iterable[int]) -> set[int]:
    rodata = _get_rodata_range(program)
    numbers = {number for function in functions for number in program.functions[function].numbers}
    return {n for n in numbers if n in rodata and n % _ARRAY_ALIGNMENT == 0} - _NOT_ADDRESSES


def _get_module_def_address(program: Program, module: str) -> int:
    """Return the address of `module`'s PyModuleDef, the only constant in its PyInit function."""
    (address,) = program.functions[program.exported_functions[f"PyInit_{module}"]].numbers
    return address


def _find_name_functions(program: Program) -> set[int]:
    """Return the function indexes of `unicodedata.name` and `unicodedata.lookup`."""
    methods = program.iter_records(
        program.read_word(_get_module_def_address(program, "unicodedata") + _MODULE_DEF_METHODS_OFFSET), 4
    )
    return {
        program.table[slot] for name, slot, *_ in methods if program.read_string(name) in ("name", "lookup")
    }


def erase_tables(program: Program) -> None:
    # Each name function is followed by the search function that it calls, which is stubbed below.
    name_functions = _find_name_functions(program)
    searches = {function + 1 for function in name_functions}
    starts = sorted(_find_table_addresses(program, program.functions))
    live_addresses = _find_table_addresses(
        program, program.find_reachable_functions() - name_functions - searches
    )

    def find_table_range(functions: Iterable[int]) -> range:
        exclusive_addresses = _find_table_addresses(program, functions) - live_addresses
        return range(
            min(exclusive_addresses), next(start for start in starts if start > max(exclusive_addresses))
        )

    indexes = range(
        _get_module_def_address(program, "_codecs_cn"), _get_module_def_address(program, "_multibytecodec")
    )
    maps = [word for word in map(program.read_word, indexes[::4]) if word in _get_rodata_range(program)]
    unused = {
        "the names of characters": find_table_range(searches),
        "iconv's tables": find_table_range([program.exported_functions["iconv"]]),
        "the East Asian codecs' maps": range(min(maps), max(maps)),
        "the East Asian codecs' indexes": indexes,
    }
    for description, addresses in unused.items():
        if conflicts := [hex(address) for address in live_addresses if address in addresses]:
            raise BuildError(f"Pyodide may still read {description}, at {', '.join(conflicts)}.")
        program.erase(addresses)
    for search in searches:
        program.stub_function(search)


def erase_docstrings(program: Program) -> None:
    """Erase C docstrings, except the leading signatures that `inspect` reads."""
    rodata = _get_rodata_range(program)
    for docstring in _DOCSTRING.finditer(bytes(program.memory), rodata.start, rodata.stop):
        program.erase(range(*docstring.span(1)))


def extract_frozen_modules(program: Program) -> dict[int, bytes]:
    """Erase the frozen modules' bytecode and return it by address. Only build-time start-up reads it."""
    frozen_modules = {}
    for group in ("Bootstrap", "Stdlib", "Test"):
        for _, address, size, _ in program.iter_records(
            program.read_word(program.exported_addresses[f"_PyImport_Frozen{group}"]), 4
        ):
            frozen_modules[address] = bytes(program.memory[address : address + size])
    for address, bytecode in frozen_modules.items():
        program.erase(range(address, address + len(bytecode)))
    return frozen_modules
