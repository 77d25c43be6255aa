// Bundles and minifies each entry point of assets/scripts.
import { join } from "node:path";
import { args, importPackage, nodeModules } from "./common.mjs";

const [runtime, scripts, outdir] = args;
const { build } = (await importPackage("esbuild/lib/main.js")).default;

const bundle = (names, options) =>
  build({
    entryPoints: names.map((name) => join(scripts, `${name}.js`)),
    outdir,
    nodePaths: [nodeModules],
    bundle: true,
    minify: true,
    logLevel: "error",
    ...options,
  });

// These must at least parse in a browser that is too old, so that the page can say so.
await bundle(["loader", "embed", "service-worker", "head", "article"], {
  target: "es2018",
  supported: { "dynamic-import": true },
  external: ["double-six://*", "pyscript*", "decompressor", "qr-decoder"],
});
await bundle(["interpreter", "decompressor", "qr-decoder"], {
  format: "esm",
  alias: { "trimmed-pyodide": runtime },
  external: ["node:*", "ws"],
  legalComments: "none",
});
