// Runs inline at the end of the page: shows the loading screen, fetches the runtime and starts PyScript.
// The build defines DATABASE.
import { getUrlParameters } from "./url.js";
import { downloadFiles, readInlineFiles } from "./download.js";
import {
  loadLanguage,
  loadLanguagePreference,
  negotiateLanguage,
  saveLanguagePreference,
  setDocumentLanguage,
} from "./languages.js";
import * as screen from "./loading-screen.js";
import { evictDecompressed, cacheSite, readCachedDecompressed, watchConnection } from "./offline.js";
import { diagnoseError, rethrowAs, watchPolicyViolations } from "./startup-errors.js";

const manifest = JSON.parse(document.getElementById("manifest").textContent);
const { isOneFile, languages } = manifest;
const parameters = getUrlParameters();
const isEmbedded = ["1", "true"].includes(parameters.get("embed"));
const isActivated = window.name.startsWith("double-six-activated");
const isStaticChart = isEmbedded && !isActivated && parameters.get("view") === "chart" && !parameters.get("chart");
const activationThrows = parameters.get("view") === "try" && parameters.get("dice") !== "real";
const codes = Object.keys(languages);
const requestedLanguage = negotiateLanguage([parameters.get("lang"), loadLanguagePreference()], codes);
const resolveUrl = (name) => (isOneFile ? "" : new URL(name, location.href).href);

function isSupported() {
  // Pyodide needs WebAssembly's exceptions, and the page an import map.
  return window.WebAssembly?.Exception && HTMLScriptElement.supports?.("importmap");
}

/**
 * Firefox names WebAssembly's stack frames after the script that compiled it, which in the one-file edition is a
 * data URL of 280 kB. Pyodide would take seconds to parse the stack of each JavaScript exception.
 */
function compileWasmFromThisScript() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => new Module(...args) });
}

async function importPyScript() {
  const { hooks } = await import("pyscript").catch(rethrowAs("import"));
  // This hook is for workers, and PyScript prepares it with eval, which the page's policy forbids.
  hooks.worker.onBeforeRunAsync.clear();
  // PyScript loads this too, but would not tell us if it failed.
  await import("pyscript-error").catch(rethrowAs("import"));
}

/** Returns promises of the compiled WebAssembly, the snapshot and any downloads. */
async function getRuntime() {
  const cached = isOneFile ? undefined : await readCachedDecompressed(manifest.compressed).catch(() => undefined);
  if (cached) {
    // A blob has a known size, so it is copied once, where a response's body is buffered and copied again.
    const [wasm, snapshot] = cached.map(async (response) => new Uint8Array(await (await response.blob()).arrayBuffer()));
    return { wasm: wasm.then(WebAssembly.compile), snapshot, downloads: [] };
  }
  const downloads = isOneFile
    ? readInlineFiles(manifest.compressed)
    : downloadFiles(manifest.compressed, screen.showProgress);
  import("decompressor").then((decompressor) => Promise.allSettled(downloads).then(decompressor.release), () => {});
  const [wasm, snapshot] = downloads.map(async (file) => (await file).decompressed);
  return { wasm: wasm.then(WebAssembly.compile), snapshot, downloads };
}

/** Falls back to English if the requested language cannot be loaded. */
const loadInitialLanguage = () =>
  window.doubleSix.loadLanguage(requestedLanguage).catch(() => window.doubleSix.loadLanguage("en"));

/** Opens the database early, so that it is ready when Python needs it. */
function preopenDatabase() {
  const directory = location.protocol === "file:" ? "file" : new URL(".", location.href).pathname;
  try {
    indexedDB.open(DATABASE.prefix + directory, DATABASE.version).onupgradeneeded = ({ target }) =>
      target.result.createObjectStore(DATABASE.store);
  } catch {
    // The game reports blocked storage itself.
  }
}

/** Resolves with the downloads once Python has replaced the loading screen. */
async function startPython() {
  const finished = new Promise((resolve) => addEventListener("py:done", resolve, { capture: true, once: true }));
  for (const href of manifest.preload) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  if (isOneFile) compileWasmFromThisScript();
  const language = loadInitialLanguage();
  const { wasm, snapshot, downloads } = await getRuntime();
  Promise.all([wasm, snapshot]).then(() => screen.showState("starting"), handleStartupError);
  const { restorePyodide, morphChildren } = await import("double-six://interpreter").catch(rethrowAs("import"));
  window.doubleSix.morphChildren = morphChildren;
  window.doubleSix.language = { ...(await language), requested: requestedLanguage };
  await Promise.all([restorePyodide(wasm, snapshot), importPyScript()]);
  await finished;
  await window.doubleSixReady;
  if (!screen.isGameReady()) throw new Error("The game stopped while starting. The browser's console says why.");
  return Promise.all(downloads);
}

const defineElement = () => document.head.append(Object.assign(document.createElement("script"), { src: "embed.js" }));

/** Shows the static chart in a plain iframe, without loading the runtime. */
function showChart() {
  const chart = document.createElement("double-six");
  for (const key of ["view", "game", "accent"]) parameters.has(key) && chart.setAttribute(key, parameters.get(key));
  document.body.replaceChildren(chart);
  defineElement();
}

async function handleStartupError(error) {
  console.error(error);
  if (!isOneFile) evictDecompressed(manifest.compressed).catch(console.warn);
  const { imports } = JSON.parse(document.querySelector("script[type=importmap]").textContent);
  screen.showFailure(await diagnoseError(error, isOneFile ? [] : Object.values(imports)));
}

function start(activated) {
  screen.showState("downloading");
  watchPolicyViolations();
  preopenDatabase();
  let resolveOfflineReady;
  const links = { site: resolveUrl("."), oneFile: resolveUrl("double-six.html") };
  window.doubleSix = {
    activated,
    links,
    offlineReady: new Promise((resolve) => (resolveOfflineReady = resolve)),
    loadLanguage: (code) => loadLanguage(code, languages, links),
    loadQrDecoder: () => import("qr-decoder"),
    saveLanguagePreference,
    loadLanguagePreference,
    isThrowQueued: false,
  };
  if (activationThrows || screen.canQueueThrow(parameters)) screen.listenForThrow(activationThrows && activated);
  startPython().then((downloads) => {
    if (isOneFile) return;
    cacheSite(manifest.compressed, downloads).then(resolveOfflineReady, console.warn);
    watchConnection();
    // For the preview in the Share dialog.
    defineElement();
  }, handleStartupError);
}

// A link that differs only in its fragment does not load the page again, and may be for another language.
addEventListener("hashchange", () => {
  const requested = getUrlParameters().get("lang");
  if (!requested) return;
  if (languages[negotiateLanguage([requested], codes)].tag !== document.documentElement.lang) location.reload();
});

setDocumentLanguage(languages[requestedLanguage]);
screen.initialize(parameters.get("game"), languages[requestedLanguage].loading);
if (location.protocol === "file:" && !isOneFile) screen.showState("on-disk");
else if (isStaticChart && !isOneFile) showChart();
else if (!isSupported()) screen.showState("unsupported");
else if (!isEmbedded) start(false);
else if (isActivated) start(true);
else screen.waitForPlay(() => start(true), activationThrows);
