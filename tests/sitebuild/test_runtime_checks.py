"""The checks that stop a build which would ship a broken runtime."""

from io import BytesIO

import pytest

from sitebuild import patches
from sitebuild.in_pyodide.bytecode import (
    compact_line_tables,
    compile_source,
    iter_attribute_reads,
    iter_imports,
)
from sitebuild.in_pyodide.preload import check_attributes_exist
from sitebuild.steps import ROOT, BuildError
from sitebuild.trimming import glue, sections

GLUE = (
    'var _a=()=>_used();_a.sig="v";var _b=()=>eval("1");_b.sig="v";Module["_a"]=_a;Module["_b"]=_b;'
    "var _used,_spare;function assignWasmExports(wasmExports){"
    '_used=Module["_used"]=wasmExports["used"];_spare=Module["_spare"]=wasmExports["spare"].value>>>0}'
    "var wasmImports={a:_a,b:_b};"
)


@pytest.mark.parametrize("patch", patches.PATCHES, ids=lambda patch: patch.purpose)
def test_a_patch_is_documented_and_fails_if_its_target_is_gone_or_doubled(patch):
    assert patch.purpose.lower() in (ROOT / "docs/build.md").read_text("utf-8").replace("`", "").lower()
    assert (patch.replacement or patch.target) in patches.read_patched_source(patch.file)
    for changed in ("", patch.target * 2):
        with pytest.raises(BuildError, match=patch.purpose):
            patches.apply_patch(patch, changed)


def test_an_export_is_kept_if_any_script_names_it():
    assert glue.find_used_exports(GLUE, "", ["used", "spare"]) & {"used", "spare"} == {"used"}
    assert "spare" in glue.find_used_exports(GLUE, "module._spare", ["used", "spare"])


def test_the_glue_lists_only_what_is_used():
    assert glue.strip_unused_symbols(GLUE, "module._a", exports={"used"}, imports={"a"}) == (
        'var _a=()=>_used();_a.sig="v";var _b=()=>globalThis.eval("1");Module["_a"]=_a;'
        'var _used,_spare;function assignWasmExports(wasmExports){_used=Module["_used"]=wasmExports["used"];}'
        "var wasmImports={a:_a};"
    )


@pytest.mark.parametrize("value", [0, 63, 64, 127, 128, 8191, 8192, 3_815_000])
def test_a_number_is_read_back_and_has_no_sign(value):
    encoded = sections.encode_leb128(value)
    assert (sections.read_leb128(BytesIO(encoded)), encoded[-1] & 64) == (value, 0)


def test_what_the_game_takes_from_a_partial_module_is_found_and_required():
    source = "import asyncio\ndef f(socket):\n  from re import sub\n  return asyncio.gone, socket.local"
    code = compile_source(source, "example.py")
    assert list(iter_imports(code)) == ["asyncio", "re", "re.sub"]
    assert list(iter_attribute_reads(code, {"asyncio", "socket"})) == ["asyncio.gone"]
    with pytest.raises(ImportError, match=r"The game uses re\.gone"):
        check_attributes_exist(["re.sub", "re.gone"])


def test_a_compacted_line_table_is_smaller_and_has_the_same_lines():
    source = "def divide(a):\n  try:\n    b = [a, a, a, a, a, a, a, a, a, a]" + "\n" * 5000
    source += "  finally:\n    a = 0\n  return (1 /\n    a)\ndivide(1)"
    original = compile(source, "example.py", "exec")
    compacted = compact_line_tables(original)
    assert len(compacted.co_consts[0].co_linetable) < len(original.co_consts[0].co_linetable) / 2
    with pytest.raises(ZeroDivisionError) as error:
        exec(compacted, {})
    assert [entry.lineno + 1 for entry in error.traceback[1:]] == [5007, 5005]
