// Finishes the trimmed Pyodide: drops the JavaScript that nothing calls, and packs the WebAssembly.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { args, importPackage, compress } from "./common.mjs";

const [outputDirectory] = args;
const { minify } = await importPackage("terser/main.js");

const glue = join(outputDirectory, "pyodide.asm.mjs");
// Only unused declarations go. Nothing is rewritten, and esbuild minifies what is left.
const options = { defaults: false, unused: true, side_effects: true, passes: 20 };
const { code } = await minify(readFileSync(glue, "utf8"), { module: true, mangle: false, compress: options });
writeFileSync(glue, code);

writeFileSync(join(outputDirectory, "wasm.zst"), compress(readFileSync(join(outputDirectory, "pyodide.asm.wasm")), 19));
