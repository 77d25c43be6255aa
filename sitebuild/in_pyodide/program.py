"""Compiles the game, and computes which other modules the page can import."""

import importlib
import marshal
import re
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import CodeType

from sitebuild.in_pyodide.bytecode import (
    PYC_HEADER,
    compile_source,
    get_module_name,
    iter_attribute_reads,
    iter_imports,
    open_standard_library,
)
from sitebuild.in_pyodide.library import STUB_MODULES

# C imports these by name, so no import statement shows them. `_pylong` divides and prints huge numbers.
DYNAMIC_IMPORTS = """
    _pylong encodings.ascii encodings.cp1252 encodings.latin_1 encodings.unicode_escape encodings.utf_8_sig
    encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
""".split()  # noqa: SIM905
# The standard library imports these only for consoles, self-tests, files, servers and other processes.
UNREACHABLE_MODULES = """
    _aix_support _osx_support _py_abc _pydatetime _pydecimal _pyio _pyrepl _strptime _threading_local argparse
    code concurrent ctypes difflib doctest email getopt glob gzip hashlib http importlib locale
    multiprocessing ntpath pathlib pdb pickle platform pprint py_compile pydoc pyodide rlcompleter selectors
    shutil statistics sysconfig tarfile tempfile tracemalloc unittest urllib webbrowser zipfile
""".split()  # noqa: SIM905
EXCLUDED_PATHS = ("game/cli/", "game/__main__")
PARTIAL_MODULES = {"asyncio", "unicodedata", *STUB_MODULES}


def _resolve_unicode_names(source: str) -> str:
    """Replace `\\N{...}` escapes, which `re` would look up in the erased Unicode name table."""
    return re.sub(r"\\N\{(.+?)\}", lambda name: f"\\U{ord(unicodedata.lookup(name[1])):08x}", source)


def _compile_directory(directory: str) -> dict[str, CodeType]:
    paths = (path.relative_to(directory).as_posix() for path in sorted(Path(directory).rglob("*.py")))
    return {
        get_module_name(path): compile_source(
            _resolve_unicode_names(Path(directory, path).read_text("utf-8")), path
        )
        for path in paths
        if not path.startswith(EXCLUDED_PATHS)
    }


def _import_available(names: Iterable[str]) -> None:
    for name in names:
        with suppress(ImportError):  # some are for other systems
            importlib.import_module(name)


def _collect_imports(modules: Iterable[CodeType]) -> set[str]:
    return {name for code in modules for name in iter_imports(code)}


def compile_program(
    directory: str, libraries_directory: str, startup_modules: Iterable[str], output_path: str
) -> None:
    """Write the modules to preload, the attributes to check and the bytecode to `output_path`."""
    application, libraries = _compile_directory(directory), _compile_directory(libraries_directory)
    with open_standard_library() as library:
        standard = {
            get_module_name(path): library.read(path)[len(PYC_HEADER) :] for path in library.namelist()
        }
    sys.path.append(libraries_directory)
    for name in sys.modules.keys() - set(startup_modules):  # this script's own imports are not the page's
        del sys.modules[name]

    def get_loaded_modules() -> dict[str, bytes]:
        return {name: code for name, code in standard.items() if name in sys.modules}

    game = {name: code for name, code in application.items() if name.startswith("game")}
    game_imports = _collect_imports(game.values())
    # Of a library, only the imports at its top are followed: the others are for features that we do not use.
    preload_names = sorted(game_imports & {*standard, *libraries, *sys.builtin_module_names})
    # PyScript's own modules need the page, but what they import does not.
    preload_names += sorted(_collect_imports(application.values()) & standard.keys() - game_imports)
    _import_available(preload_names)
    preloaded = get_loaded_modules()

    # Function-level imports of the preloaded modules, and their transitive imports.
    lazy_imports = _collect_imports(map(marshal.loads, preloaded.values())) & standard.keys()
    _import_available(name for name in sorted(lazy_imports) if name.split(".")[0] not in UNREACHABLE_MODULES)
    _import_available(DYNAMIC_IMPORTS)

    preload_names += [name for name in game if not name.startswith("game.browser")]
    required_attributes = {name for name in game_imports if name.rpartition(".")[0] in PARTIAL_MODULES}
    required_attributes |= {
        name for code in game.values() for name in iter_attribute_reads(code, PARTIAL_MODULES)
    }
    bytecode = {name: code for name, code in get_loaded_modules().items() if name not in preloaded}
    bytecode |= {name: marshal.dumps(code) for name, code in (application | libraries).items()}
    Path(output_path).write_bytes(marshal.dumps((preload_names, sorted(required_attributes), bytecode)))
