// Decodes the lossless filter that makes the snapshot compress better. sitebuild/node/heap-encoder.mjs encodes it.
//
// The heap is a sequence of malloc chunks, and each chunk belongs to a group, such as the objects of one Python type.
// Word N of every chunk in a group goes to that group's column N, and the words past the last column to its tail.
// A column has one tag for each word, and three streams for the tags' operands. A pointer is stored as the index
// of its target, relative to a recent index where possible. Chunk N has targets 2N (its data) and 2N + 1 (its object).
//
// Layout, in 32-bit words: the header, three words for each group, each stream's offset, then the streams.
// An offset counts its stream's elements, which are words or bytes.

export const MAGIC = 0x50414548;
const HEADER_LENGTH = 6;
const BATCH_SIZE = 256;

// How a group's tail is stored.
export const TAGGED_TAIL = 0; // as one more column
export const BINARY_TAIL = 1; // verbatim
export const SPARSE_TAIL = 2; // in the sparse stream

// The sparse stream holds the words that no group does, as runs: a length, a position, then the words. Length 0 ends it.
const SPARSE_STREAM = 0;
const GROUP_STREAM = 1; // each chunk's group
export const FIRST_COLUMN_STREAM = 2; // four streams for each column, in this order:
export const TAGS = 0;
export const BYTES = 1;
export const INDEXES = 2;
export const WORDS = 3;

export const ZERO = 0;
export const REPEAT = 1; // the column's last non-zero word
export const BYTE = 2;
export const DELTA = 3; // a signed byte, added to the column's last non-zero word
export const WORD = 4;
export const INDEX_DELTA = 5; // two signed bytes, added to the column's last index
export const FAR = 6; // plus the index's high bits; its low 16 bits are the operand
// An index that differs from a base by less than NEAR_RANGE is the difference plus that base's tag.
export const NEAR_RANGE = 40;
export const NEAR_CHUNK = 56;
export const NEAR_COLUMN = NEAR_CHUNK + 2 * NEAR_RANGE;
export const NEAR_PREVIOUS = NEAR_COLUMN + 2 * NEAR_RANGE;

/** Lists each chunk's two targets as addresses. `starts` has the index of each chunk's size word. */
export function listTargets(starts, objectOffsets, baseAddress) {
  const targets = new Int32Array(2 * objectOffsets.length);
  for (let chunk = 0; chunk < objectOffsets.length; chunk++) {
    targets[2 * chunk] = baseAddress + 4 * (starts[chunk] + 1);
    targets[2 * chunk + 1] = targets[2 * chunk] + 4 * objectOffsets[chunk];
  }
  return targets;
}

/** Cancels the back links in the garbage collector's doubly linked lists. This is its own inverse. */
export function xorBackLinks(words, starts, objectOffsets, baseAddress) {
  const isNode = new Uint8Array(words.length >> 1); // chunks are aligned to two words
  for (let chunk = 0; chunk < objectOffsets.length; chunk++) {
    if (objectOffsets[chunk]) isNode[(starts[chunk] + objectOffsets[chunk] - 1) >> 1] = 1;
  }
  for (let chunk = 0; chunk < objectOffsets.length; chunk++) {
    if (!objectOffsets[chunk]) continue;
    const node = starts[chunk] + objectOffsets[chunk] - 1;
    const next = (words[node] - baseAddress) >> 2;
    if (next >= 0 && next < words.length && !((next ^ node) & 1) && isNode[next >> 1]) words[next + 1] ^= baseAddress + 4 * node;
  }
}

export const getChunkLength = (sizeWord) => (sizeWord & ~7) >> 2;

export const isFiltered = (bytes) => new Int32Array(bytes.buffer, 0, 1)[0] === MAGIC;

/** Decodes the size word of each chunk, which is never a pointer, and so finds where each chunk starts. */
function decodeSizes({ bytes, input, cursors, lastWords, groups, firstStreams, words, starts }) {
  for (let chunk = 0; chunk < groups.length; chunk++) {
    const column = firstStreams[groups[chunk]];
    const tag = bytes[cursors[column + TAGS]++];
    const sizeWord = (words[starts[chunk]] = decodeNumber(tag, column, bytes, input, cursors, lastWords));
    starts[chunk + 1] = starts[chunk] + getChunkLength(sizeWord);
  }
}

function decodeNumber(tag, column, bytes, input, cursors, lastWords) {
  if (tag === BYTE) lastWords[column] = bytes[cursors[column + BYTES]++];
  else if (tag === DELTA) lastWords[column] += (bytes[cursors[column + BYTES]++] << 24) >> 24;
  else if (tag === WORD) lastWords[column] = input[cursors[column + WORDS]++];
  return lastWords[column];
}

function decodeChunks(state, firstChunk, endChunk) {
  const { bytes, input, cursors, lastWords, lastIndexes, groups, firstStreams, tailTypes } = state;
  const { words, starts, targets } = state;
  for (let chunk = firstChunk; chunk < endChunk; chunk++) {
    const group = groups[chunk];
    if (tailTypes[group] === SPARSE_TAIL) continue;
    const tail = firstStreams[group + 1] - 4;
    const end = starts[chunk + 1];
    let column = firstStreams[group];
    let position = starts[chunk] + 1;
    let index = 2 * chunk;
    const taggedEnd = tailTypes[group] === TAGGED_TAIL ? end : Math.min(end, starts[chunk] + ((tail - column) >> 2));
    for (; position < taggedEnd; position++) {
      if (column < tail) column += 4;
      const tag = bytes[cursors[column + TAGS]++];
      if (tag === ZERO) continue;
      if (tag < INDEX_DELTA) {
        words[position] = decodeNumber(tag, column, bytes, input, cursors, lastWords);
        continue;
      }
      if (tag > NEAR_PREVIOUS - NEAR_RANGE) index += tag - NEAR_PREVIOUS;
      else if (tag > NEAR_COLUMN - NEAR_RANGE) index = lastIndexes[column] + tag - NEAR_COLUMN;
      else if (tag > NEAR_CHUNK - NEAR_RANGE) index = 2 * chunk + tag - NEAR_CHUNK;
      else {
        const offset = (cursors[column + (tag === INDEX_DELTA ? BYTES : INDEXES)] += 2);
        const operand = bytes[offset - 2] | (bytes[offset - 1] << 8);
        index = tag === INDEX_DELTA ? lastIndexes[column] + ((operand << 16) >> 16) : ((tag - FAR) << 16) | operand;
      }
      lastIndexes[column] = index;
      words[position] = lastWords[column] = targets[index];
    }
    let source = cursors[tail + WORDS];
    while (position < end) words[position++] = input[source++];
    cursors[tail + WORDS] = source;
  }
}

export function decodeHeap(bytes) {
  const input = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  const [, wordCount, heapStart, baseAddress, chunkCount, groupCount] = input;
  const readGroupTable = (n) => input.subarray(HEADER_LENGTH + n * groupCount, HEADER_LENGTH + (n + 1) * groupCount);
  const [groupObjectOffsets, columnCounts, tailTypes] = [0, 1, 2].map(readGroupTable);
  const firstStreams = new Int32Array(groupCount + 1).fill(FIRST_COLUMN_STREAM);
  columnCounts.forEach((count, group) => (firstStreams[group + 1] = firstStreams[group] + 4 * (count + 1)));
  const cursors = input.subarray(HEADER_LENGTH + 3 * groupCount).slice(0, firstStreams[groupCount]);
  const groups = bytes.subarray(cursors[GROUP_STREAM]).subarray(0, chunkCount);
  const words = new Int32Array(wordCount);
  const starts = new Int32Array(chunkCount + 1).fill(heapStart);
  const [lastWords, lastIndexes] = [new Int32Array(cursors.length), new Int32Array(cursors.length)];
  const state = { bytes, input, cursors, lastWords, lastIndexes, groups, firstStreams, tailTypes, words, starts };

  // The runs come first, because the zeros within one may belong to a chunk.
  for (let run = cursors[SPARSE_STREAM]; input[run]; run += 2 + input[run]) {
    words.set(input.subarray(run + 2, run + 2 + input[run]), input[run + 1]);
  }
  decodeSizes(state);
  const objectOffsets = groups.map((group) => groupObjectOffsets[group]);
  state.targets = listTargets(starts, objectOffsets, baseAddress);
  // Batches let the engine switch to optimized code between calls.
  for (let chunk = 0; chunk < chunkCount; chunk += BATCH_SIZE) {
    decodeChunks(state, chunk, Math.min(chunk + BATCH_SIZE, chunkCount));
  }
  xorBackLinks(words, starts, objectOffsets, baseAddress);
  return new Uint8Array(words.buffer);
}
