"""The filter that shrinks the snapshot. The build checks it on the real heap; these heaps are irregular."""

import subprocess

import pytest

from sitebuild.steps import ROOT
from sitebuild.tools import get_node_command

ROUND_TRIP = """
import assert from "node:assert/strict";
import { decodeHeap, isFiltered } from "./assets/scripts/heap-filter.js";
import { encodeHeap } from "./sitebuild/node/heap-encoder.mjs";

let [state, chunkCount] = process.argv.slice(1).map(Number);
const draw = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit;
const [METATYPE, NAME, HEAP] = [64, 128, 1024];
const starts = [HEAP / 4 + 1];
const drawLength = () => 4 + 2 * draw(draw(chunkCount > 1000 ? 200 : 2) ? 20 : 600);
while (starts.length <= chunkCount) starts.push(starts.at(-1) + drawLength());
const memory = new Int32Array(starts.at(-1) + 3);
memory.set([1, METATYPE, 0, NAME], METATYPE / 4);
new Uint8Array(memory.buffer).set(Buffer.from("str"), NAME);
const drawPointer = () => 4 * (starts[draw(starts.length)] + 1 + 2 * draw(3));
const generators = [() => 0, () => METATYPE, () => draw(300) - 20, () => draw(2 ** 24) << 8, drawPointer];
for (let index = HEAP / 4; index < memory.length; index++) memory[index] = generators[draw(5)]();
starts.forEach((start, n) => (memory[start] = 4 * ((starts[n + 1] ?? start) - start) + Number(draw(3) > 0)));

const snapshot = new Uint8Array(memory.buffer).slice(512);
const encoded = encodeHeap(snapshot, memory, HEAP, memory.byteLength);
assert.ok(isFiltered(encoded) && !isFiltered(snapshot));
assert.equal(Buffer.compare(decodeHeap(encoded), snapshot), 0);
"""


@pytest.mark.parametrize(("seed", "chunk_count"), [(1, 0), (2, 1), (3, 300), (4, 40_000)])
def test_a_random_heap_round_trips(seed, chunk_count):
    command = [
        *get_node_command("node"),
        "--input-type=module",
        "--eval",
        ROUND_TRIP,
        str(seed),
        str(chunk_count),
    ]
    process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
