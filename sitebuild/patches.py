"""Every dependency on the pinned runtime's internals. The build fails if a target has changed."""

from typing import NamedTuple

from sitebuild.steps import BuildError
from sitebuild.tools import install_node_modules

PYODIDE, EMSCRIPTEN = "pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs"
PYSCRIPT, DECOMPRESSOR = "@pyscript/core/dist/core-*.js", "zstddec/dist/zstddec.mjs"

# iPadOS reports the platform of a Mac, but no Mac has a touch screen.
_IS_IOS = (
    "(/iPad|iPhone|iPod/.test(globalThis.navigator?.userAgent)"
    '||globalThis.navigator?.platform==="MacIntel"&&navigator.maxTouchPoints>1)'
)


class Patch(NamedTuple):
    """If `replacement` is None, `target` is only checked, and the script named in `purpose` relies on it."""

    purpose: str
    file: str
    target: str
    replacement: str | None = None


PATCHES = (
    Patch(
        "no WasmGC trampoline on iOS",
        EMSCRIPTEN,
        "function getPyEMTrampolinePtr(){",
        f"function getPyEMTrampolinePtr(){{if{_IS_IOS}return 0;",
    ),
    Patch(
        "no WasmGC error marker on iOS",
        PYODIDE,
        "try{let e=await WebAssembly.compile(",
        f"if{_IS_IOS}return;try{{let e=await WebAssembly.compile(",
    ),
    Patch(
        "no IndexedDB for packages that we do not install",
        PYSCRIPT,
        "l=new h(`${c}@${t}`)",
        "l=Object.assign(new Map,{sync(){},close(){}})",
    ),
    Patch("no IndexedDB for directories that we do not mount", PYSCRIPT, "no=new y(eo)", "no=new Map"),
    Patch(
        "no BroadcastChannel for workers that we do not start",
        PYSCRIPT,
        r'(/\W/g,"-"),r=new BroadcastChannel("dc78209b-186c-4f83-80e9-406becb7d9f3")',
        r'(/\W/g,"-"),r={}',
    ),
    Patch("interpreter.js supplies the WebAssembly", PYODIDE, "await WebAssembly.instantiateStreaming(n,s)"),
    Patch("interpreter.js restores the heap", PYODIDE, "i.restoreSnapshot(t)"),
    Patch(
        "interpreter.js keeps this browser's trampoline",
        EMSCRIPTEN,
        "HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET/4>>>0];HEAP32[(__PyRuntime+offset)/4>>>0]=ptr",
    ),
    Patch("snapshot.js reads the size of the header", EMSCRIPTEN, "l[0]=$r,l[1]=n,"),
    Patch("interpreter.js skips the prelude", PYSCRIPT, '.push("import pyscript as _pyscript")'),
    Patch("loader.js drops a worker's hook", PYSCRIPT, "onBeforeRunAsync:new So(["),
    Patch("decompressor.js frees the decoder's memory", DECOMPRESSOR, "_init(result) {"),
)


def apply_patch(patch: Patch, source: str) -> str:
    if (count := source.count(patch.target)) != 1:
        raise BuildError(
            f'{patch.file} has changed: the patch "{patch.purpose}" has {count} targets instead of one. '
            'Follow "Upgrading the runtime" in docs/build.md.'
        )
    return source.replace(patch.target, patch.replacement or patch.target)


def read_patched_source(file: str) -> str:
    (path,) = install_node_modules().glob(file)
    source = path.read_text("utf-8")
    for patch in PATCHES:
        if patch.file == file:
            source = apply_patch(patch, source)
    return source
