// The page's side of offline support: fills the cache, registers the service worker and monitors the connection.
import { putVerified, getCacheKey, openCache } from "./cache.js";

const getDecompressedKey = (file) => `${getCacheKey(file)}&unpacked`;

let language;
let registration;

/** Returns a decompressed response for each of `files`, or undefined if any is not cached. */
export async function readCachedDecompressed(files) {
  // A first visit has no cache, so skip the lookup.
  if (!navigator.serviceWorker.controller) return undefined;
  const cache = await openCache();
  const responses = await Promise.all(files.map((file) => cache.match(getDecompressedKey(file))));
  return responses.every(Boolean) ? responses : undefined;
}

/** Called after a failed start, in case these entries are corrupt. They are rebuilt from the compressed files. */
export async function evictDecompressed(files) {
  const cache = await openCache();
  await Promise.all(files.map((file) => cache.delete(getDecompressedKey(file))));
}

/** Resolves when the whole site is cached, and rejects if the browser does not allow that. */
export async function cacheSite(files, downloads) {
  // Cache the page's downloads, so that the worker does not fetch them again.
  const cache = await openCache();
  for (const [index, { compressed }] of downloads.entries()) await putVerified(cache, files[index], compressed);
  registration = await getActiveRegistration();
  // The browser may have evicted the cache, so the worker checks it on every visit.
  await sendRequest(registration.active, { language });
  // The decompressed copies are an optimization, so they are written last and may exceed the quota.
  const headers = { "Content-Type": "application/wasm" };
  await Promise.allSettled(
    downloads.map(({ decompressed }, index) =>
      cache.put(getDecompressedKey(files[index]), new Response(decompressed, { headers })),
    ),
  );
}

export function cacheLanguage(code) {
  language = code;
  if (registration) sendRequest(registration.active, { language });
}

/** Avoids `serviceWorker.ready`, which never resolves if the page's URL is the directory without a trailing slash. */
async function getActiveRegistration() {
  const { serviceWorker } = navigator;
  const existing = await serviceWorker.getRegistration();
  const hasSameScope = existing?.active && existing.scope === new URL(".", location.href).href;
  const current = hasSameScope ? existing : await serviceWorker.register("sw.js");
  const worker = current.active ?? current.waiting ?? current.installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The offline copy could not be made.");
    await new Promise((resolve) => (worker.onstatechange = resolve));
  }
  return current;
}

/** Sets `data-unreachable` while the host is unreachable, when links to uncached files would fail. */
export function watchConnection() {
  async function updateReachability() {
    const worker = navigator.serviceWorker?.controller;
    const isReachable = worker ? await sendRequest(worker, { isReachable: true }) : navigator.onLine;
    document.documentElement.toggleAttribute("data-unreachable", !isReachable);
  }
  const tryUpdateReachability = () => updateReachability().catch(console.warn);
  addEventListener("online", tryUpdateReachability);
  addEventListener("offline", () => document.documentElement.toggleAttribute("data-unreachable", true));
  tryUpdateReachability();
}

/** Posts `request` to `worker`, and resolves with its response. */
function sendRequest(worker, request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
