// Imports the game in Pyodide and saves that interpreter's memory.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { copyStaticData, compactSnapshot } from "../../assets/scripts/snapshot.js";
import {
  args,
  compress,
  importPackage,
  IN_PYODIDE_DIRECTORY,
  mountDirectory,
  nodeModules,
  PYTHON_SETTINGS,
  startCompiler,
} from "./common.mjs";
import { encodeHeap } from "./heap-encoder.mjs";

const [runtime, library, game, outputDirectory] = args;
const { loadPyodide } = await importPackage("pyodide/pyodide.mjs");
const { default: createModule } = await import(pathToFileURL(join(runtime, "pyodide.asm.mjs")));
const readJson = (...path) => JSON.parse(readFileSync(join(...path)));

// Compiling fragments the heap, so one interpreter compiles and a fresh one is saved.
function compileProgram(pyodide) {
  const startupModules = pyodide.runPython("import sys; list(sys.modules)");
  mountDirectory(pyodide, game, "/sources/game");
  mountDirectory(pyodide, join(nodeModules, "@pyscript/core/src/stdlib/pyscript"), "/sources/pyscript");
  for (const [path, source] of Object.entries(readJson(outputDirectory, "libraries.json"))) {
    pyodide.FS.mkdirTree(dirname(`/libraries/${path}`));
    pyodide.FS.writeFile(`/libraries/${path}`, source);
  }
  const programModule = pyodide.pyimport("sitebuild.in_pyodide.program");
  programModule.compile_program("/sources", "/libraries", startupModules, "/tmp/program");
  return pyodide.FS.readFile("/tmp/program");
}

/** Freed blocks still hold their old bytes, which would enlarge the download. */
function zeroFreeBlocks(module, end) {
  const blocks = [];
  for (let size = 1 << 16; size >= 8; size = size > 64 ? size / 2 : size - 8) {
    while (true) {
      const block = module._malloc(size);
      blocks.push(block);
      if (block + size > end) break;
      module.HEAPU8.fill(0, block, block + size);
    }
  }
  blocks.forEach((block) => module._free(block));
}

/** The page's WebAssembly lacks these, which only starting Python needs. As fresh data, they are not saved. */
function injectFrozenModules({ exports }) {
  for (const [address, bytecode] of Object.entries(readJson(runtime, "frozen.json"))) {
    new Uint8Array(exports.memory.buffer).set(Buffer.from(bytecode, "hex"), Number(address));
  }
}

/** Padding and unfilled buffers would hold old bytes too, so here Python's `malloc` is its `calloc`. */
function zeroNewBlocks({ exports }, stock) {
  const allocator = stock._malloc(20);
  stock._PyMem_GetAllocator(0, allocator);
  const [, malloc, calloc] = stock.HEAPU32.subarray(allocator / 4);
  const table = exports.__indirect_function_table;
  const allocate = table.get(calloc);
  table.set(malloc, stock.convertJsFunctionToWasm((context, size) => allocate(context, 1, size), "iii"));
}

const compiler = await startCompiler({ stdLibURL: library });
const program = compileProgram(compiler);
let initialData, initialSize;
const pyodide = await loadPyodide({
  _makeSnapshot: true,
  _sysExecutable: "/bin/python",
  // Our library's copies of the frozen modules are smaller, as they have no docstrings.
  env: { ...PYTHON_SETTINGS, PYTHONHASHSEED: "0", PYTHON_FROZEN_MODULES: "off" },
  indexURL: runtime,
  lockFileContents: { info: readJson(nodeModules, "pyodide/pyodide-lock.json").info, packages: {} },
  stdLibURL: library,
  createPyodideModule: (settings) =>
    createModule({
      ...settings,
      instantiateWasm: (imports, done) =>
        settings.instantiateWasm(imports, (instance, compiled) => {
          injectFrozenModules(instance);
          zeroNewBlocks(instance, compiler._module);
          initialData = copyStaticData(instance);
          initialSize = instance.exports.memory.buffer.byteLength;
          done(instance, compiled);
        }),
    }),
});
pyodide.FS.writeFile("/tmp/program", program);
pyodide.FS.writeFile("preload.py", readFileSync(join(IN_PYODIDE_DIRECTORY, "preload.py")));
pyodide.runPython("import preload; preload.preload_program('/tmp/program'); del preload");

const module = pyodide._module;
zeroFreeBlocks(module, module._sbrk(0));
if (module._sbrk(0) > initialSize) throw new Error("The snapshot has outgrown the memory that Pyodide starts with.");
const snapshot = compactSnapshot(module, pyodide.makeMemorySnapshot(), initialData);
const filtered = encodeHeap(snapshot, module.HEAP32, module.___stack_high, module._sbrk(0));
writeFileSync(join(outputDirectory, "snapshot.zst"), compress(filtered, 19));
