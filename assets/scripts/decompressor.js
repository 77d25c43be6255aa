// Decompresses Zstandard, which is a sixth smaller than gzip here but which not every browser can read.
import { ZSTDDecoder } from "zstddec";
import { decodeHeap, isFiltered } from "./heap-filter.js";

const decoder = new ZSTDDecoder();
// Awaited at the top level, this would let WebKit hand the module to a second importer too early.
const ready = decoder.init();

export async function decompress(compressed) {
  await ready;
  const bytes = decoder.decode(compressed);
  if (!bytes.length) throw new Error("A file of the game is corrupt.");
  return isFiltered(bytes) ? decodeHeap(bytes) : bytes;
}

/** The decoder has no public way to free its memory. */
export const release = () => decoder._init({ instance: { exports: { memory: { buffer: new ArrayBuffer() } } } });
