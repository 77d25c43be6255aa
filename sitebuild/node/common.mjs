// What the build's Node scripts share. Each is given the path of node_modules, then its own arguments.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { constants, zstdCompressSync } from "node:zlib";

export const [nodeModules, ...args] = process.argv.slice(2);

export const importPackage = (path) => import(pathToFileURL(join(nodeModules, path)));

// Without this, an error is printed under its line of source, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

export const IN_PYODIDE_DIRECTORY = fileURLToPath(new URL("../in_pyodide", import.meta.url));

/** Line numbers are kept for tracebacks. Columns are not, as the page has no source to point at. */
export const PYTHON_SETTINGS = { PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" };

/** Starts the stock Pyodide, in which sitebuild.in_pyodide can be imported. */
export async function startCompiler(options) {
  const { loadPyodide } = await importPackage("pyodide/pyodide.mjs");
  const pyodide = await loadPyodide({ env: { ...PYTHON_SETTINGS }, ...options });
  mountDirectory(pyodide, IN_PYODIDE_DIRECTORY, "/home/pyodide/sitebuild/in_pyodide");
  return pyodide;
}

export function mountDirectory(pyodide, directory, mountPoint) {
  pyodide.FS.mkdirTree(mountPoint);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: directory }, mountPoint);
}

export const compress = (bytes, level) =>
  zstdCompressSync(bytes, {
    params: {
      [constants.ZSTD_c_compressionLevel]: level,
      [constants.ZSTD_c_minMatch]: 3,
      [constants.ZSTD_c_windowLog]: 24,
      [constants.ZSTD_c_checksumFlag]: 1,
    },
  });
