"""Compiles the standard library for the page."""

import marshal
import zipfile

from sitebuild.in_pyodide.bytecode import PYC_HEADER, compile_source, get_module_name, open_standard_library

# Pyodide's start-up imports these only if they exist.
OPTIONAL_MODULES = ("bz2.py", "lzma.py", "ssl.py", "compression/zstd/")

_EMPTY_MODULE = "__all__ = ()"
# Pyodide and PyScript import these for processes, sockets, threads, installing packages and unescaping HTML,
# none of which happens in the page. Each keeps only the names that are read as its importers load.
STUB_MODULES = {
    "asyncio.base_events": _EMPTY_MODULE,
    "asyncio.graph": _EMPTY_MODULE,
    "asyncio.protocols": _EMPTY_MODULE,
    "asyncio.streams": _EMPTY_MODULE,
    "asyncio.subprocess": _EMPTY_MODULE,
    "asyncio.threads": _EMPTY_MODULE,
    "asyncio.transports": _EMPTY_MODULE,
    "asyncio.unix_events": (
        f"{_EMPTY_MODULE}; from .events import _BaseDefaultEventLoopPolicy as _DefaultEventLoopPolicy"
    ),
    # `_pylong` sets up a context, which it uses only if the C module is there.
    "decimal": (
        "from types import SimpleNamespace as _Namespace; MAX_PREC = MAX_EMAX = MIN_EMIN = Inexact = 0;"
        "getcontext = lambda: _Namespace(copy=lambda: _Namespace(traps={}))"
    ),
    "html.entities": "html5 = None",
    "logging": "DEBUG = 10; getLogger = lambda name: None",
    "pyodide._package_loader": (
        "from collections import UserString; SITE_PACKAGES = DSO_DIR = UserString('/lib');"
        "from pyodide_js import loadedPackages; init_loaded_packages = lambda: None"
    ),
    "socket": "AF_UNSPEC = AI_PASSIVE = 0",
    "subprocess": "PIPE = -1",
}


def compile_library(output_path: str) -> None:
    with open_standard_library() as library, zipfile.ZipFile(output_path, "w") as archive:
        for path in library.namelist():
            if path.endswith(".py") and not path.startswith(OPTIONAL_MODULES):
                code = compile_source(STUB_MODULES.get(get_module_name(path)) or library.read(path), path)
                archive.writestr(f"{path}c", PYC_HEADER + marshal.dumps(code))
