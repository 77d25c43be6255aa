"""Writes the smaller Pyodide that the build runs and the site ships."""

import json
from pathlib import Path

from sitebuild.patches import EMSCRIPTEN, PYODIDE, PYSCRIPT, read_patched_source
from sitebuild.steps import BuildError
from sitebuild.tools import install_node_modules, run_node_script, run_npm_program
from sitebuild.trimming import code, data, glue
from sitebuild.trimming.program import Program, parse_import_names

REVIEWED_VERSION = "314.0.8"
# Only the features that Pyodide uses, so that wasm-opt's output runs in the same browsers.
FEATURES = """
    bulk-memory bulk-memory-opt exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext
""".split()  # noqa: SIM905
# Symbols of Emscripten's module that this project's scripts use.
PROJECT_SYMBOLS = (
    "module.___stack_low module.___stack_high module._sbrk module._malloc module._free module.HEAP32"
)


def _run_binaryen(tool: str, *arguments: Path | str) -> None:
    features = [f"--enable-{feature}" for feature in FEATURES]
    run_npm_program("trim Pyodide's WebAssembly", f"binaryen/bin/{tool}", *features, *arguments)


def _disassemble(wasm: Path, temporary_directory: Path) -> str:
    text_path = temporary_directory / "program.wat"
    _run_binaryen("wasm-dis", wasm, "-o", text_path)
    try:
        return text_path.read_text("utf-8")
    finally:
        text_path.unlink()


def write_trimmed_pyodide(output_directory: Path) -> None:
    stock = install_node_modules() / "pyodide"
    if json.loads((stock / "package.json").read_bytes())["version"] != REVIEWED_VERSION:
        raise BuildError('Pyodide has changed. Follow "Upgrading the runtime" in docs/build.md.')
    print("Trimming the runtime (first run only)...", flush=True)
    wasm = output_directory / "pyodide.asm.wasm"
    script, loader = read_patched_source(EMSCRIPTEN), read_patched_source(PYODIDE)
    callers = f"{loader} {read_patched_source(PYSCRIPT)} {PROJECT_SYMBOLS}"

    program = Program((stock / wasm.name).read_bytes(), _disassemble(stock / wasm.name, output_directory))
    exports = glue.find_used_exports(script, callers, program.exports)
    program.exports = {name: export for name, export in program.exports.items() if name in exports}
    code.unlink_unused(program)
    data.erase_tables(program)
    data.erase_docstrings(program)
    frozen = {address: bytecode.hex() for address, bytecode in data.extract_frozen_modules(program).items()}
    (output_directory / "frozen.json").write_text(json.dumps(frozen))
    wasm.write_bytes(program.to_bytes())
    _run_binaryen("wasm-opt", wasm, "--remove-unused-module-elements", "-o", wasm)

    imports = parse_import_names(_disassemble(wasm, output_directory))
    (output_directory / "pyodide.mjs").write_text(loader, "utf-8")
    (output_directory / "pyodide.asm.mjs").write_text(
        glue.strip_unused_symbols(script, callers, exports, imports), "utf-8"
    )
    run_node_script("prepare Pyodide", "prepare.mjs", output_directory)
