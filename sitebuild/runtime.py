"""The files that start Python: Pyodide, a snapshot of its memory with the game imported, and PyScript."""

import json
from functools import cache
from pathlib import Path

from sitebuild.libraries import read_library_sources
from sitebuild.patches import DECOMPRESSOR, EMSCRIPTEN, PYODIDE, PYSCRIPT, read_patched_source
from sitebuild.steps import ROOT, find_sources, run_cached_step
from sitebuild.tools import install_node_modules, run_node_script
from sitebuild.trimming.pyodide import write_trimmed_pyodide


def _list_step_inputs(*patterns: str) -> list[Path]:
    return find_sources("package-lock.json", "sitebuild/node/common.mjs", *patterns)


@cache
def build_trimmed_pyodide() -> Path:
    inputs = _list_step_inputs("sitebuild/trimming/*.py", "sitebuild/node/prepare.mjs")
    return run_cached_step(
        "pyodide",
        [*inputs, read_patched_source(PYODIDE), read_patched_source(EMSCRIPTEN)],
        write_trimmed_pyodide,
    )


def build_standard_library() -> Path:
    inputs = _list_step_inputs(
        "sitebuild/node/library.mjs", *(f"sitebuild/in_pyodide/{name}.py" for name in ("bytecode", "library"))
    )
    return run_cached_step(
        "library",
        inputs,
        lambda output_directory: run_node_script(
            "compile the standard library", "library.mjs", output_directory
        ),
    )


@cache
def build_compressed_files() -> dict[str, bytes]:
    """Return the WebAssembly and the snapshot, in the order that interpreter.js expects."""
    pyodide, library, libraries = (
        build_trimmed_pyodide(),
        build_standard_library(),
        json.dumps(read_library_sources()),
    )

    def write_snapshot(output_directory: Path) -> None:
        (output_directory / "libraries.json").write_text(libraries, "utf-8")
        run_node_script(
            "import the game in Pyodide",
            "snapshot.mjs",
            pyodide,
            library / "library.zip",
            ROOT / "game",
            output_directory,
        )

    inputs = _list_step_inputs(
        "sitebuild/node/snapshot.mjs",
        "sitebuild/node/heap-encoder.mjs",
        "sitebuild/in_pyodide/*.py",
        "assets/scripts/snapshot.js",
        "assets/scripts/heap-filter.js",
    )
    snapshot = run_cached_step(
        "snapshot",
        [*inputs, pyodide.name, library.name, libraries, *find_sources("game/**/*.py")],
        write_snapshot,
    )
    return {
        "pyodide.wasm.zst": (pyodide / "wasm.zst").read_bytes(),
        "game.snapshot.zst": (snapshot / "snapshot.zst").read_bytes(),
    }


@cache
def bundle_scripts() -> dict[str, str]:
    """Return each entry point in assets/scripts, bundled and minified."""
    pyodide = build_trimmed_pyodide()
    read_patched_source(DECOMPRESSOR)  # only validates the patch target
    directory = run_cached_step(
        "scripts",
        [*_list_step_inputs("sitebuild/node/bundle.mjs", "assets/scripts/*.js"), pyodide.name],
        lambda output_directory: run_node_script(
            "bundle the scripts", "bundle.mjs", pyodide, ROOT / "assets/scripts", output_directory
        ),
    )
    return {path.stem: path.read_text("utf-8") for path in directory.iterdir()}


@cache
def build_js_modules() -> dict[str, str]:
    """Return the page's JavaScript modules, keyed by import map specifier."""
    dist = install_node_modules() / "@pyscript/core/dist"
    # PyScript loads its error plugin even to turn it off. It loads no other chunk with our settings.
    (core,), (error,) = dist.glob("core-*.js"), dist.glob("error-*.js")

    def rewrite_imports(source: str) -> str:
        source = source.partition("//# sourceMappingURL")[0]
        return source.replace(f"./{core.name}", "pyscript-core").replace(f"./{error.name}", "pyscript-error")

    return {
        "double-six://interpreter": bundle_scripts()["interpreter"],
        "decompressor": bundle_scripts()["decompressor"],
        "qr-decoder": bundle_scripts()["qr-decoder"],
        "pyscript": rewrite_imports((dist / "core.js").read_text("utf-8")),
        "pyscript-core": rewrite_imports(read_patched_source(PYSCRIPT)),
        "pyscript-error": rewrite_imports(error.read_text("utf-8")),
    }
