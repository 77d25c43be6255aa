"""Unlinks the C modules that the page cannot import, and the libraries that only they use.

Only their entry points are removed here. wasm-opt then removes the unreachable functions.
"""

import re
import struct
from collections.abc import Iterator

from sitebuild.steps import BuildError
from sitebuild.trimming.program import Program

# Each can be built as a shared library, so its PyInit function is its only entry point.
MODULES = """
    _blake2 _bz2 _codecs_cn _codecs_hk _codecs_iso2022 _codecs_jp _codecs_kr _codecs_tw _ctypes _decimal
    _elementtree _hmac _lsprof _lzma _md5 _multibytecodec _pickle _posixsubprocess _queue _remote_debugging
    _sha1 _sha3 _socket _sqlite3 _testbuffer _testcapi _testclinic _testclinic_limited
    _testinternalcapi _testlimitedcapi _xxtestfuzz _zoneinfo _zstd fcntl mmap pyexpat select termios xxsubtype
""".split()  # noqa: SIM905
# From a library's first function to the first function after it.
LIBRARIES = {
    "_symtable, mpdecimal and Expat": ("PyInit__symtable", "_Py_Get_Getpath_CodeObject"),
    "XZ, SQLite and Zstandard": ("lzma_version_number", "emscripten_GetProcAddress"),
}
_LIBRARY_EXPORTS = re.compile(r"PyInit_|sqlite3|lzma_|ZSTD|HUF_")


def _iter_unused_ranges(program: Program) -> Iterator[range]:
    exported = program.exported_functions
    starts = sorted(
        exported[f"PyInit_{name}"] for name in _read_builtin_modules(program) if f"PyInit_{name}" in exported
    )
    for module in MODULES:
        start = exported[f"PyInit_{module}"]
        yield range(start, next(later for later in starts if later > start))
    for first, after in LIBRARIES.values():
        yield range(exported[first], exported[after])


def _get_inittab_address(program: Program) -> int:
    return program.read_word(program.exported_addresses["PyImport_Inittab"])


def _read_builtin_modules(program: Program) -> dict[str, tuple[int, ...]]:
    return {
        program.read_string(entry[0]): entry
        for entry in program.iter_records(_get_inittab_address(program), 2)
    }


def _remove_builtin_modules(program: Program, names: list[str]) -> set[int]:
    """Remove `names` from PyImport_Inittab, and return the table slots of their PyInit functions."""
    modules = _read_builtin_modules(program)
    slots = {modules.pop(name)[1] for name in names}
    entries = [word for entry in modules.values() for word in entry] + [0, 0]
    struct.pack_into(f"<{len(entries)}I", program.memory, _get_inittab_address(program), *entries)
    return slots


def _find_slot_range(function_range: range, first_slots: dict[int, int], unused: set[int]) -> range:
    """Return the table slots of `function_range`. The linker assigns slots in object file order.

    `first_slots` has only unexported functions, whose addresses no other object file can take.
    """
    retained = {function: slot for function, slot in first_slots.items() if function not in unused}
    start = retained[max(function for function in retained if function < function_range.start)]
    stop = min(
        slot for function, slot in retained.items() if function >= function_range.stop and slot > start
    )
    slots = [
        slot for function, slot in first_slots.items() if function in function_range and start < slot < stop
    ]
    return range(min(slots), max(slots) + 1) if slots else range(0)


def unlink_unused(program: Program) -> None:
    unused_ranges = list(_iter_unused_ranges(program))
    exported = program.exported_functions
    # Pyodide's optimiser merged equal functions, so some of these are other files' too. Such a function is
    # exported under another's name, or has another slot, outside its own file's.
    shared = {function for name, function in exported.items() if not _LIBRARY_EXPORTS.match(name)}
    unused = {function for function_range in unused_ranges for function in function_range} - shared
    public = set(exported.values())
    private = {f: slot for slot, f in reversed(program.table.items()) if f not in public}
    slots = {
        slot for function_range in unused_ranges for slot in _find_slot_range(function_range, private, unused)
    }
    slots |= _remove_builtin_modules(program, [*MODULES, "_symtable"])

    program.table = {slot: f for slot, f in program.table.items() if slot not in slots or f not in unused}
    still_called = program.find_callees(program.find_reachable_functions() - unused) & unused
    if any(program.functions[function].has_indirect_calls for function in still_called):
        raise BuildError("Pyodide still calls a library that sitebuild/trimming/code.py unlinks.")
