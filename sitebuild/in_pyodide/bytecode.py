"""Compiles Python for the page, and analyses the imports in bytecode."""

import ast
import dis
import importlib.util
import sys
import zipfile
from collections.abc import Collection, Iterator
from itertools import batched, groupby, pairwise
from types import CodeType

PYC_HEADER = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)  # of a .pyc that is never checked
_LINE_ONLY_ENTRY = 0x80 | 13 << 3
_NO_LOCATION_ENTRY = 0x80 | 15 << 3
_MAX_ENTRY_UNITS = 8


def open_standard_library() -> zipfile.ZipFile:
    """Open the standard library archive on `sys.path`."""
    return zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))


def get_module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def compile_source(source: bytes | str, path: str) -> CodeType:
    """Compile `source` without docstrings or function annotations, which the page never reads."""
    tree = ast.parse(source, path)
    # Pyodide is the exception: it converts arguments between the two languages by their annotations.
    for node in () if "pyodide" in path else ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return compact_line_tables(compile(tree, path, "exec", optimize=2))


def _encode_signed_varint(number: int) -> Iterator[int]:
    value = abs(number) << 1 | (number < 0)
    while value >= 64:
        yield 64 | value & 63
        value >>= 6
    yield value


def compact_line_tables(code: CodeType) -> CodeType:
    """Return `code` with the same line numbers, in one entry for each run of code units on a line.

    The compiler writes an entry for each instruction, to hold its columns. See CPython's
    InternalDocs/code_objects.md for the format.
    """
    table, previous_line = bytearray(), code.co_firstlineno
    for line, positions in groupby(code.co_positions(), key=lambda position: position[0]):
        for units in batched(positions, _MAX_ENTRY_UNITS, strict=False):
            table.append((_NO_LOCATION_ENTRY if line is None else _LINE_ONLY_ENTRY) | len(units) - 1)
            if line is not None:
                table.extend(_encode_signed_varint(line - previous_line))
                previous_line = line
    constants = (compact_line_tables(item) if isinstance(item, CodeType) else item for item in code.co_consts)
    compacted = code.replace(co_linetable=bytes(table), co_consts=tuple(constants))
    if [position[0] for position in compacted.co_positions()] != [
        position[0] for position in code.co_positions()
    ]:
        raise ValueError(
            f"The format of co_linetable has changed: {code.co_qualname} has other line numbers."
        )
    return compacted


def _walk_code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _walk_code_objects(constant)


def iter_imports(module: CodeType) -> Iterator[str]:
    """Yield every name that `module` imports, in functions too. `from a import b` yields `a` and `a.b`."""
    for code in _walk_code_objects(module):
        if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
            source = ""
            for instruction in dis.get_instructions(code):
                if instruction.opname == "IMPORT_NAME":
                    yield (source := instruction.argval)
                elif instruction.opname == "IMPORT_FROM":
                    yield f"{source}.{instruction.argval}"


def iter_attribute_reads(module: CodeType, global_names: Collection[str]) -> Iterator[str]:
    """Yield `name.attribute` for each attribute that `module` reads from one of `global_names`."""
    for code in _walk_code_objects(module):
        if not set(global_names).isdisjoint(code.co_names):
            for first, second in pairwise(dis.get_instructions(code)):
                is_global = first.opname in ("LOAD_GLOBAL", "LOAD_NAME")
                if is_global and first.argval in global_names and second.opname == "LOAD_ATTR":
                    yield f"{first.argval}.{second.argval}"
