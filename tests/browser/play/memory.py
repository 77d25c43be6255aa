"""Measures a page's memory use over consecutive matches."""

# An init script: the page exposes no other reference to Python's heap.
EXPOSE_PYTHON_MEMORY = """{
    const {get} = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
    Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
        get() { window.pythonMemory = this; return get.call(this) },
    });
}"""
PLAY_ROLLS = """async (rollCount) => {
    for (let index = 0; index < rollCount; index++) {
        document.querySelector("#rematch")?.click();
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: " ", bubbles: true}));
        if (index % 20 == 0) await new Promise((resolve) => setTimeout(resolve));
    }
}"""


def play_rolls(page, roll_count):
    page.evaluate(PLAY_ROLLS, roll_count)


def measure_idle_memory(page):
    """Measure once the listener count is stable. A transaction has listeners until it ends."""
    previous = measure_memory(page)
    for _ in range(20):
        page.wait_for_timeout(500)
        current = measure_memory(page)
        if current["listeners"] == previous["listeners"]:
            return current
        previous = current
    raise TimeoutError("the listener count did not stabilize in 10 seconds")


def measure_memory(page):
    """Return the Python and JavaScript heap sizes in bytes, and the DOM node and listener counts."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    counters = devtools.send("Memory.getDOMCounters")
    return {
        "python": page.evaluate("pythonMemory.buffer.byteLength"),
        "javascript": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
    }
