// Serves one version of the site from the offline copy. The build defines FILES, that version's contents.
import { putVerified, getCacheKey, openCache, putFile } from "./cache.js";

const LAST_VERSION = "last-version.json";
const getLanguageKey = (code) => `language?${code}`;

/** Hosts also serve darts.html as darts or darts/, and index.html as the directory. */
function findFile(url) {
  const { origin, pathname } = new URL(url);
  const path = `${origin}${pathname}`.replace(/\/$/, "");
  const candidates = [path, `${path}.html`, `${path}/index.html`];
  return FILES.find((file) => candidates.includes(registration.scope + file.url));
}

async function fetchAndCache(cache, file) {
  // What an open page has just loaded is in the browser's HTTP cache, under the URL that it used.
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const loadedUrl = pages.find((page) => findFile(page.url) === file)?.url ?? file.url;
  async function tryFetch(url, cacheMode) {
    const response = await fetch(url, { cache: cacheMode });
    const [type, bytes] = [response.headers.get("Content-Type"), await response.arrayBuffer()];
    // Hosts recompress images, so a freshly fetched one is not verified.
    const isImage = response.ok && [file.type, type].every((item) => item?.startsWith("image/"));
    await (isImage && cacheMode === "reload" ? putFile(cache, file, bytes, type) : putVerified(cache, file, bytes));
  }
  await tryFetch(loadedUrl, "force-cache").catch(() => tryFetch(file.url, "reload"));
}

/** Caches the shared files, and those of each language that has been used on this device. */
async function cacheMissingFiles() {
  const cache = await openCache();
  async function ensureCached(file) {
    const isNeeded = !file.language || (await cache.match(getLanguageKey(file.language)));
    if (isNeeded && !(await cache.match(getCacheKey(file)))) await fetchAndCache(cache, file);
  }
  await Promise.all(FILES.map(ensureCached));
}

/** Retains the previous version, because a page may still be loading it. */
async function evictOldVersions() {
  const cache = await openCache();
  const current = FILES.map(getCacheKey);
  const previous = (await (await cache.match(LAST_VERSION))?.json()) ?? [];
  const retainedKeys = [...current, ...previous, registration.scope + getLanguageKey("")];
  for (const request of await cache.keys()) {
    if (!retainedKeys.some((key) => request.url.startsWith(key))) await cache.delete(request);
  }
  await cache.put(LAST_VERSION, new Response(JSON.stringify(current)));
}

async function findCached(url) {
  const cache = await openCache();
  const file = findFile(url);
  return file ? cache.match(getCacheKey(file)) : cache.match(url, { ignoreSearch: true });
}

/** Offline, falls back to any cached translation of the article at `url`. Rejects with `error` if there is none. */
async function findCachedTranslation(url, error) {
  const article = findFile(url)?.article;
  const translations = FILES.filter((file) => article && file.article === article);
  const copies = await Promise.all(translations.map((file) => findCached(registration.scope + file.url)));
  return copies.find(Boolean) ?? Promise.reject(error);
}

const isRuntimeFile = (url) => url.startsWith(`${registration.scope}runtime/`);

async function getResponse(request) {
  // game/cli/server.py sets this flag. A runtime file is named by its content, so its copy is never stale.
  const isNetworkFirst = self.IS_LOCAL_SERVER && !isRuntimeFile(request.url);
  const networkResponse = isNetworkFirst ? await fetch(request).catch(() => undefined) : undefined;
  const response = networkResponse ?? (await findCached(request.url).catch(() => undefined));
  return response ?? fetch(request).catch((error) => findCachedTranslation(request.url, error));
}

const recordLanguage = async (code) => (await openCache()).put(getLanguageKey(code), new Response());

async function handleRequest({ isReachable, language }) {
  if (isReachable) return fetch("sw.js", { method: "HEAD", cache: "no-store" }).then(Boolean, () => false);
  if (language) await recordLanguage(language);
  return cacheMissingFiles();
}

// If any file fails, the install fails, and the previous worker keeps serving the previous version.
addEventListener("install", (event) => event.waitUntil(cacheMissingFiles().then(() => skipWaiting())));

addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), evictOldVersions()])));

addEventListener("message", (event) => {
  event.waitUntil(handleRequest(event.data).then((response) => event.ports[0].postMessage(response)));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  // Requests for unrelated files in the site's directory go to the network.
  if (findFile(request.url) || isRuntimeFile(request.url)) event.respondWith(getResponse(request));
});
