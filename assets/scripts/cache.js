// The offline cache, shared by the page and the service worker. Keys include content hashes, so two
// versions can coexist without collisions.

/** The cache name includes the directory, because one origin may host several copies of the site. */
export const openCache = () => caches.open(`double-six ${new URL(".", location.href).pathname}`);

export const getCacheKey = ({ url, integrity }) =>
  new URL(`${url}?${encodeURIComponent(integrity)}`, location.href).href;

/** Hosts inject scripts into pages, so a page is verified by its version marker, and other files by their hash. */
async function isIntact(file, bytes) {
  if (file.versionMarker) return new TextDecoder().decode(bytes).includes(file.versionMarker);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256-${btoa(String.fromCharCode(...hash))}` === file.integrity;
}

export const putFile = (cache, file, body, type = file.type) =>
  cache.put(getCacheKey(file), new Response(body, { headers: { "Content-Type": type } }));

/** Caches `bytes` as `file`, or throws if they fail verification. */
export async function putVerified(cache, file, bytes) {
  if (!(await isIntact(file, bytes))) throw new Error(`${file.url} is corrupt, or belongs to another version.`);
  await putFile(cache, file, bytes);
}
