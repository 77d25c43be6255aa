// Compiles the standard library for the page.
import { args, mountDirectory, startCompiler } from "./common.mjs";

const pyodide = await startCompiler();
mountDirectory(pyodide, args[0], "/out");
pyodide.pyimport("sitebuild.in_pyodide.library").compile_library("/out/library.zip");
