// The module that PyScript loads as Pyodide. It restores a snapshot instead of initializing Python.
import { info } from "pyodide/pyodide-lock.json";
import createModule from "trimmed-pyodide/pyodide.asm.mjs";
import { loadPyodide as loadStockPyodide } from "trimmed-pyodide/pyodide.mjs";
import { copyStaticData, expandSnapshot } from "./snapshot.js";

export { version } from "trimmed-pyodide/pyodide.mjs";
export { morphChildren } from "./morph.js";

let pyodidePromise;

export const loadPyodide = () => pyodidePromise;

/** Replaces a property until the returned function is called. sitebuild/patches.py checks each target. */
function overrideProperty(object, name, value) {
  const original = Object.getOwnPropertyDescriptor(object, name);
  Object.defineProperty(object, name, { value, configurable: true });
  return () => (original ? Object.defineProperty(object, name, original) : delete object[name]);
}

/** Starts before PyScript calls `loadPyodide`. `wasm` and `snapshot` are promises. */
export function restorePyodide(wasm, snapshot) {
  pyodidePromise = loadStockPyodide({
    // Pyodide's own requests go to an empty data URL, because every file is supplied here.
    indexURL: "data:,",
    lockFileContents: { info, packages: {} },
    _loadSnapshot: new Uint8Array(),
    async createPyodideModule(settings) {
      const [module, initialData] = await instantiate(settings, wasm);
      installSnapshot(module, await snapshot, initialData);
      return module;
    },
  }).then(skipPrelude);
  return pyodidePromise;
}

/** PyScript begins by writing its Python package to disk and compiling it. The snapshot holds that as bytecode. */
function skipPrelude(pyodide) {
  const { runPython } = pyodide;
  const restoreProperty = overrideProperty(pyodide, "runPython", (code, options) => {
    restoreProperty();
    return code.includes("import pyscript as _pyscript") ? undefined : runPython(code, options);
  });
  return pyodide;
}

/** Pyodide can take its WebAssembly only from a URL, and if that fails it warns and waits for ever. */
function instantiate(settings, wasm) {
  return new Promise((resolve, reject) => {
    let initialData;
    const restoreProperty = overrideProperty(WebAssembly, "instantiateStreaming", async (_, imports) => {
      restoreProperty();
      const instance = await wasm.then((compiled) => WebAssembly.instantiate(compiled, imports)).catch(reject);
      initialData = copyStaticData(instance);
      return { instance, module: await wasm };
    });
    createModule(settings).then((module) => resolve([module, initialData]), reject);
  });
}

function installSnapshot(module, snapshot, initialData) {
  const { API, HEAP32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET } = module;
  const { restoreSnapshot } = API;
  const restoreProperty = overrideProperty(API, "restoreSnapshot", () => {
    restoreProperty();
    delete API.config.createPyodideModule; // which would keep the snapshot in memory
    // CPython calls C through a trampoline, which is WebAssembly where the browser has WasmGC and
    // JavaScript where not. The snapshot holds the build's choice, so this browser's is kept.
    const word = (__PyRuntime + HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
    const trampoline = HEAP32[word];
    const state = restoreSnapshot(expandSnapshot(module, snapshot, initialData));
    HEAP32[word] = trampoline;
    return state;
  });
}
