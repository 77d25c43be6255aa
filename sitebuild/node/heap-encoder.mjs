// Encodes the filter that assets/scripts/heap-filter.js describes and decodes.
// The layouts of dlmalloc and CPython only guide the grouping: if they change, the output is larger but still exact.
import * as filter from "../../assets/scripts/heap-filter.js";

const { TAGS, BYTES, INDEXES, WORDS, NEAR_RANGE, TAGGED_TAIL, BINARY_TAIL, SPARSE_TAIL } = filter;
const MIN_GROUP_SIZE = 150;
const LARGE_CHUNK_LENGTH = 500;
const MAX_TYPE_NAME_LENGTH = 64;
const MIN_SPARSE_GAP = 256;
const MAX_INDEX_DELTA = 2000;
const MAX_INDEX = (filter.NEAR_CHUNK - NEAR_RANGE - filter.FAR) << 16;
// An object follows nothing, the collector's two links, or those and a managed dictionary's two words.
const OBJECT_OFFSETS = [0, 2, 4];
// The words in the header of each type whose remaining bytes hold no pointers.
const BINARY_HEADER_LENGTHS = new Map([["str", 5], ["bytes", 4], ["code", 32]]);
const COLUMN_COUNTS = new Map([["tuple", 7], ["type", 120]]);

const createGroup = (name, columnCount, objectOffset = 0, tailType = TAGGED_TAIL) => ({
  key: `${name} ${objectOffset}`,
  columnCount,
  objectOffset,
  tailType,
});

/** Returns the `tp_name` of the type at `address`, or undefined if no type is there. */
function readTypeName(memory, address) {
  const getType = (object) => (object > 0 && object % 4 === 0 && object < memory.byteLength ? memory[(object >> 2) + 1] : 0);
  const metatype = getType(getType(address));
  if (!metatype || getType(metatype) !== metatype) return undefined;
  const nameAddress = memory[(address >> 2) + 3] >>> 0;
  const bytes = new Uint8Array(memory.buffer).subarray(nameAddress, nameAddress + MAX_TYPE_NAME_LENGTH);
  return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
}

/** Returns the group of the chunk whose size word is `memory[start]`. */
function classifyChunk(memory, start) {
  const length = filter.getChunkLength(memory[start]);
  const isFree = !(memory[start + length] & 1);
  const isLarge = length > LARGE_CHUNK_LENGTH;
  if (isFree) return isLarge ? createGroup("(large free)", 1, 0, SPARSE_TAIL) : createGroup("(free)", 5, 0, BINARY_TAIL);
  for (const offset of OBJECT_OFFSETS) {
    const name = offset + 3 <= length && readTypeName(memory, memory[start + offset + 2]);
    if (!name) continue;
    const headerLength = BINARY_HEADER_LENGTHS.get(name);
    if (headerLength) return createGroup(name, 1 + offset + headerLength, offset, BINARY_TAIL);
    return createGroup(name, COLUMN_COUNTS.get(name) ?? 24, offset);
  }
  // A dictionary's keys begin with a reference count of 1, then the logarithm of the table's size.
  const tableSizeLog = memory[start + 2] & 0xff;
  const isKeys = memory[start + 1] === 1 && tableSizeLog >= 3 && tableSizeLog < 8;
  if (isKeys) return createGroup(`(keys ${tableSizeLog})`, 6 + 2 ** tableSizeLog / 4);
  return createGroup(isLarge ? "(large)" : "(other)", 6);
}

/** Returns each chunk's group. Chunks of one group share one object, and rare types share a group. */
function groupChunks(memory, starts) {
  const groups = starts.map((start) => classifyChunk(memory, start));
  const membersByKey = Map.groupBy(groups, ({ key }) => key);
  const rareGroups = OBJECT_OFFSETS.map((offset) => createGroup("(rare)", 24, offset));
  return groups.map(({ key, objectOffset }) => {
    const members = membersByKey.get(key);
    const isRare = members.length < MIN_GROUP_SIZE && !key.startsWith("(");
    return isRare ? rareGroups[OBJECT_OFFSETS.indexOf(objectOffset)] : members[0];
  });
}

class Column {
  streams = [[], [], [], []];
  lastWord = 0;
  lastIndex = 0;

  write(tag, stream, ...operand) {
    this.streams[TAGS].push(tag);
    this.streams[stream]?.push(...operand);
  }

  writeNumber(word) {
    const delta = word - this.lastWord;
    if (word === 0) return this.write(filter.ZERO);
    if (delta === 0) this.write(filter.REPEAT);
    else if (word > 0 && word < 256) this.write(filter.BYTE, BYTES, word);
    else if (Math.abs(delta) < 128) this.write(filter.DELTA, BYTES, delta);
    else this.write(filter.WORD, WORDS, word);
    this.lastWord = word;
  }

  writePointer(word, index, chunkIndex, previousIndex, isTail) {
    const delta = index - this.lastIndex;
    const isNear = (base) => Math.abs(index - base) < NEAR_RANGE;
    if (isNear(chunkIndex)) this.write(filter.NEAR_CHUNK + index - chunkIndex);
    else if (isNear(this.lastIndex)) this.write(filter.NEAR_COLUMN + delta);
    else if (isNear(previousIndex)) this.write(filter.NEAR_PREVIOUS + index - previousIndex);
    // A tail repeats the same targets, which the compressor matches only if they are absolute.
    else if (!isTail && Math.abs(delta) < MAX_INDEX_DELTA) this.write(filter.INDEX_DELTA, BYTES, delta, delta >> 8);
    else this.write(filter.FAR + (index >> 16), INDEXES, index, index >> 8);
    this.lastWord = word;
    this.lastIndex = index;
  }
}

function writeChunk(words, chunkIndex, { columnCount, tailType }, columns, indexesByAddress) {
  let previousIndex = chunkIndex;
  words.forEach((word, position) => {
    const isTail = position >= columnCount;
    const column = columns[isTail ? columnCount : position];
    const index = position > 0 && word !== column.lastWord ? indexesByAddress.get(word) : undefined;
    if (isTail && tailType === BINARY_TAIL) column.streams[WORDS].push(word);
    else if (index === undefined) column.writeNumber(word);
    else {
      column.writePointer(word, index, chunkIndex, previousIndex, isTail);
      previousIndex = index;
    }
  });
}

/** Returns the runs of `words` that are separated by at least MIN_SPARSE_GAP zeros. */
function encodeSparse(words) {
  const runs = [];
  words.forEach((word, position) => {
    if (!word) return;
    if (!runs.length || position - runs.at(-1).end >= MIN_SPARSE_GAP) runs.push({ start: position });
    runs.at(-1).end = position + 1;
  });
  return Int32Array.from([...runs.flatMap(({ start, end }) => [end - start, start, ...words.subarray(start, end)]), 0]);
}

/** Returns `header`, the offset of each of `streams`, and their contents, with the streams of each type together. */
function concatenateStreams(header, streams) {
  const getStreamType = (stream) => (stream + 4 - filter.FIRST_COLUMN_STREAM) % 4;
  const isWords = (stream) => streams[stream] instanceof Int32Array;
  // The streams of words come first, so that they are aligned.
  const order = [...streams.keys()].sort((a, b) => isWords(b) - isWords(a) || getStreamType(a) - getStreamType(b));
  const offsets = [];
  let offset = 4 * (header.length + streams.length);
  for (const stream of order) {
    offsets[stream] = offset / streams[stream].BYTES_PER_ELEMENT;
    offset += streams[stream].byteLength;
  }
  const parts = [Int32Array.from([...header, ...offsets]), ...order.map((stream) => streams[stream])];
  return new Uint8Array(Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer))));
}

/** Encodes `snapshot`, which ends with the addresses from `heapAddress` to `endAddress` of `memory`, an Int32Array. */
export function encodeHeap(snapshot, memory, heapAddress, endAddress) {
  const words = new Int32Array(snapshot.slice().buffer);
  const baseAddress = endAddress - snapshot.length;
  const starts = [(heapAddress - baseAddress) / 4 + 1];
  while (true) {
    const length = filter.getChunkLength(words[starts.at(-1)]);
    if (length < 4 || starts.at(-1) + length >= words.length) break;
    starts.push(starts.at(-1) + length);
  }
  const chunkGroups = groupChunks(memory, starts.slice(0, -1).map((start) => start + baseAddress / 4));
  const groups = [...new Set(chunkGroups)];
  const objectOffsets = chunkGroups.map(({ objectOffset }) => objectOffset);
  const targets = filter.listTargets(starts, objectOffsets, baseAddress).subarray(0, MAX_INDEX);
  const indexesByAddress = new Map(Array.from(targets, (address, index) => [address, index]));
  filter.xorBackLinks(words, starts, objectOffsets, baseAddress);

  const createColumns = ({ columnCount }) => Array.from({ length: columnCount + 1 }, () => new Column());
  const columnsByGroup = new Map(groups.map((group) => [group, createColumns(group)]));
  chunkGroups.forEach((group, chunk) => {
    const end = group.tailType === SPARSE_TAIL ? starts[chunk] + 1 : starts[chunk + 1];
    const chunkWords = words.subarray(starts[chunk], end);
    writeChunk(chunkWords, 2 * chunk, group, columnsByGroup.get(group), indexesByAddress);
    chunkWords.fill(0); // so that the sparse stream omits them
  });

  const header = [filter.MAGIC, words.length, starts[0], baseAddress, chunkGroups.length, groups.length];
  for (const field of ["objectOffset", "columnCount", "tailType"]) header.push(...groups.map((group) => group[field]));
  const encoded = concatenateStreams(header, [
    encodeSparse(words),
    Uint8Array.from(chunkGroups, (group) => groups.indexOf(group)),
    ...[...columnsByGroup.values()]
      .flat()
      .flatMap(({ streams }) => streams.map((values, stream) => (stream === WORDS ? Int32Array : Uint8Array).from(values))),
  ]);
  if (Buffer.compare(filter.decodeHeap(encoded), snapshot)) throw new Error("The heap filter does not round-trip.");
  return encoded;
}
