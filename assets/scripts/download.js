// Reads the compressed runtime files from the network or from the one-file edition, and decompresses them.
import { createError, fetchFile, rethrowAs } from "./startup-errors.js";

async function decompress(compressed) {
  const decompressor = await import("decompressor").catch(rethrowAs("import"));
  return decompressor.decompress(compressed);
}

/** Returns a promise of `{ compressed, decompressed }` bytes for each of `files`. */
export function downloadFiles(files, showProgress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const received = files.map(() => 0);
  return files.map((file, index) => {
    async function tryDownload(cacheMode) {
      const compressed = await readFile(file, cacheMode, (bytes) => {
        received[index] = bytes;
        showProgress(received.reduce((sum, size) => sum + size), total);
      });
      return { compressed, decompressed: await decompress(compressed).catch(rethrowAs("server")) };
    }
    // File names are content-hashed, so any cached copy is valid unless it is corrupt.
    return tryDownload("force-cache").catch(() => tryDownload("reload"));
  });
}

async function readFile({ url, size }, cacheMode, onProgress) {
  const response = await fetchFile(url, cacheMode);
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let receivedSize = 0;
  for (let chunk; (chunk = (await reader.read().catch(rethrowAs("download"))).value); ) {
    if (receivedSize + chunk.length <= size) bytes.set(chunk, receivedSize);
    receivedSize += chunk.length;
    onProgress(Math.min(receivedSize, size));
  }
  if (receivedSize !== size) {
    throw createError("server", `${url} should have ${size} bytes, but ${receivedSize} arrived.`);
  }
  return bytes;
}

export function readInlineFiles(files) {
  return files.map(async ({ id }) => {
    const element = document.getElementById(id);
    element.remove();
    const response = await fetch(`data:;base64,${element.textContent}`);
    return { decompressed: await decompress(new Uint8Array(await response.arrayBuffer())) };
  });
}
