"""The Python in the page: a trimmed library, restored from the same snapshot every time."""

import ast
import json

import pytest

from sitebuild.steps import find_sources
from sitebuild.tools import install_node_modules
from tests.browser.hosting import Host
from tests.browser.play.actions import REAL_DICE_QUERY, enter_digits, get_scores
from tests.browser.shared_page import run_python

IPHONE_USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
)
EMULATE_IPAD = """for (const [name, value] of Object.entries({platform: "MacIntel", maxTouchPoints: 5}))
    Object.defineProperty(navigator, name, {value})"""
# Pyodide's two small modules that need WasmGC are identified by their exports.
COUNT_WASM_GC = """
    window.wasmGC = 0;
    const count = (module) => {
        const names = WebAssembly.Module.exports(module).map(({name}) => name);
        wasmGC += names.includes("trampoline_call") || names.includes("Jsv_GetError_import");
        return module;
    };
    const {compile, Module} = WebAssembly;
    WebAssembly.compile = (bytes) => compile(bytes).then(count);
    WebAssembly.Module = new Proxy(Module, {construct: (_, [bytes]) => count(new Module(bytes))});
"""
UNICODE_DIGESTS = """
import json, unicodedata as u, zlib
text = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x40000), *range(0xE0000, 0xE1000)]))
properties = (u.category, u.bidirectional, u.combining, u.east_asian_width, u.mirrored, u.decomposition)
lookups = (*properties, lambda character: u.numeric(character, -1))
results = [str(list(map(lookup, text))) for lookup in lookups]
results += [u.normalize(form, text) for form in ("NFD", "NFKD", "NFKC")]
results += [u.normalize("NFC", u.normalize("NFD", text)), text.casefold(), text.title(), repr(text)]
json.dumps([zlib.crc32(result.encode()) for result in results])
"""


def iter_import_statements():
    for path in find_sources("game/**/*.py"):
        if "cli" not in path.parts[-2:] and path.name != "__main__.py":
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    yield ast.unparse(node)


def test_every_import_in_the_game_works_and_so_does_pyscript(open_match):
    code = "\n".join([*sorted(set(iter_import_statements())), "import pyscript", "pyscript.config['name']"])
    assert run_python(open_match(), code) == "Double Six"


def test_codecs_and_tracebacks_work(open_match):
    code = """
import json, traceback, warnings
try:
    json.lods
except AttributeError as error:
    report = "".join(traceback.format_exception(error))
with warnings.catch_warnings(record=True) as caught:
    warnings.warn("careful")
codecs = ("utf-8-sig", "utf-16", "utf-32", "cp1252", "latin-1")
json.dumps([report, warnings.formatwarning(caught[0].message, UserWarning, "x", 1),
            ["Zoë".encode(codec).decode(codec) for codec in codecs]])
"""
    report, warning, decoded = json.loads(run_python(open_match(), code))
    assert "Did you mean: 'loads'?" in report
    assert "UserWarning: careful" in warning
    assert decoded == ["Zoë"] * 5


def test_randomness_and_the_clock_are_not_frozen_in_the_snapshot(open_game):
    code = "import json, os, random, time; json.dumps([os.urandom(8).hex(), random.random(), time.time()])"
    pages = [open_game(), open_game()]
    first, second = (json.loads(run_python(page, code)) for page in pages)
    assert first[0] != second[0]
    assert first[1] != second[1]
    assert second[2] * 1000 >= pages[1].evaluate("performance.timeOrigin")


def test_every_character_has_the_properties_that_the_untrimmed_pyodide_gives_it(open_match, page):
    host = Host(install_node_modules() / "pyodide")
    page.route(host.url, lambda route: route.fulfill(content_type="text/html"))
    page.goto(host.url)
    run_script = "async code => (await (await import('./pyodide.mjs')).loadPyodide()).runPython(code)"
    expected = page.evaluate(run_script, UNICODE_DIGESTS)
    host.stop()
    assert run_python(open_match(), UNICODE_DIGESTS) == expected


def test_every_remaining_module_can_be_imported_and_inspected(open_game):
    code = """
import gc, importlib, json, sys
for name in list(sys.meta_path[0].bytecode):
    importlib.import_module(name)
for name in sys.builtin_module_names:
    for value in vars(importlib.import_module(name)).values():
        repr(value), dir(value), value.__doc__
gc.unfreeze()
gc.collect()
json.dumps(sys.builtin_module_names)
"""
    names = set(json.loads(run_python(open_game(), code)))
    assert names & {"unicodedata", "zlib", "_sqlite3", "_testcapi"} == {"unicodedata", "zlib"}


@pytest.mark.parametrize(
    ("options", "script", "module_count"),
    [({}, "", 2), ({"user_agent": IPHONE_USER_AGENT}, "", 0), ({}, EMULATE_IPAD, 0)],
    ids=["desktop", "iPhone", "iPad"],
)
def test_wasm_gc_is_used_except_on_ios_where_it_has_crashed(
    create_page, open_game, options, script, module_count
):
    page = create_page(**options)
    page.add_init_script(COUNT_WASM_GC + script)
    enter_digits(open_game(REAL_DICE_QUERY, page=page), "66")
    assert (get_scores(page), page.evaluate("wasmGC")) == ([251, 301], module_count)
