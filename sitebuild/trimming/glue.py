"""Strips the C symbols, SDL and OpenGL that Emscripten's JavaScript exposes for dynamic linking."""

import re
from collections.abc import Collection

_WASM_EXPORT = re.compile(
    r'(?:\w+=)+Module\["\w+"\]=(?:\w+=)?wasmExports\["(?P<name>\w+)"\](?:\.value>>>0)?(?:;|(?=\}))'
)
_WRAPPED_EXPORT = re.compile(r'wasmExports\["(?P<name>\w+)"\]=makeWrapper_\w+\(wasmExports\["\w+"\]\);')
_DECLARATIONS = re.compile(r"var [\w,]+;(?=function assignWasmExports)")
_MODULE_PROPERTY = re.compile(r'(?<=[;}])Module\["(?P<name>[\w$]+)"\]=(?P=name);')
_SIGNATURE = re.compile(r'(?<=[;}])(?P<name>[\w$]+)\.sig="\w*";')
_IMPORTS = re.compile(r"(?<=var wasmImports=\{)[^}]*")


def find_used_exports(glue: str, callers: str, exports: Collection[str]) -> set[str]:
    """Return the `exports` that `glue` or `callers` references, outside the generated symbol lists."""
    for pattern in (_WASM_EXPORT, _WRAPPED_EXPORT, _DECLARATIONS, _MODULE_PROPERTY, _IMPORTS):
        glue = pattern.sub("", glue)
    code = glue + callers
    identifiers, members = (
        set(re.findall(r"\w+", code)),
        set(re.findall(r'(?:"|exports\.|Exports\.)(\w+)', code)),
    )
    return {name for name in exports if f"_{name}" in identifiers or name in members} | {
        "__indirect_function_table"
    }


def strip_unused_symbols(glue: str, callers: str, exports: Collection[str], imports: Collection[str]) -> str:
    """Remove all but `exports` and `imports` from `glue`, so that Terser can drop unreachable functions."""

    def filter_matches(pattern: re.Pattern[str], names: Collection[str], text: str) -> str:
        return pattern.sub(lambda match: match[0] if match["name"] in names else "", text)

    glue = filter_matches(_WRAPPED_EXPORT, exports, filter_matches(_WASM_EXPORT, exports, glue))
    retained_imports = [
        entry for entry in _IMPORTS.findall(glue)[0].split(",") if entry.split(":")[0] in imports
    ]
    glue = _IMPORTS.sub(",".join(retained_imports), glue)
    glue = filter_matches(_SIGNATURE, {entry.split(":")[-1] for entry in retained_imports}, glue)
    properties = set(re.findall(r'[."]([\w$]+)', _MODULE_PROPERTY.sub("", glue) + callers))
    # A direct eval could name any variable. The page's policy forbids eval of either kind.
    return re.sub(r"\beval\(", "globalThis.eval(", filter_matches(_MODULE_PROPERTY, properties, glue))
