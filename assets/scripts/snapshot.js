// Our layout of a snapshot, which the build writes and the page reads. It is Pyodide's, with two savings.
// The stack, between the static data and the heap, is left out, because nothing is on it. The static data is
// XORed with that of a fresh instance, which cancels all that the WebAssembly file already holds.

const getHeaderSize = (snapshot) => new Uint32Array(snapshot.buffer, 0, 2)[1];

function xorStaticData(module, snapshot, initialData) {
  const saved = new Uint32Array(snapshot.buffer, getHeaderSize(snapshot), module.___stack_low / 4);
  const initial = new Uint32Array(initialData);
  for (let word = 0; word < saved.length; word++) saved[word] ^= initial[word];
}

/** Call this before any of the instance's code has run. */
export const copyStaticData = ({ exports }) => exports.memory.buffer.slice(0, exports.__stack_low.value);

export function compactSnapshot(module, original, initialData) {
  const memory = original.subarray(getHeaderSize(original));
  const stackOffset = getHeaderSize(original) + module.___stack_low;
  const heap = memory.subarray(module.___stack_high, module._sbrk(0));
  const snapshot = new Uint8Array(stackOffset + heap.length);
  snapshot.set(original.subarray(0, stackOffset));
  snapshot.set(heap, stackOffset);
  xorStaticData(module, snapshot, initialData);
  return snapshot;
}

/** Restores the heap, and returns the rest in the form that Pyodide restores. */
export function expandSnapshot(module, snapshot, initialData) {
  const stackOffset = getHeaderSize(snapshot) + module.___stack_low;
  module.HEAPU8.set(snapshot.subarray(stackOffset), module.___stack_high);
  const rest = snapshot.slice(0, stackOffset);
  xorStaticData(module, rest, initialData);
  return rest;
}
