"""The game on PyScript and Pyodide as they are published: no snapshot, no trimming and no patch."""

import shutil
import zipfile
from pathlib import Path

from sitebuild.libraries import read_library_sources
from sitebuild.steps import ROOT, find_sources, run_cached_step
from sitebuild.tools import install_node_modules

_PAGE = """<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Double Six on stock PyScript</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="game.css">
<div id="game" class="game" data-testid="game" tabindex="-1">Loading…</div>
<script type="importmap">
{"imports": {"morphdom": "./morphdom.js", "qr/decode.js": "./decode.js"}}
</script>
<script type="module">
import { morphChildren } from "./morph.js";
const [links, offlineReady] = [{ site: "", oneFile: "" }, new Promise(() => {})];
const loadQrDecoder = () => import("./qr-decoder.js");
window.doubleSix = { morphChildren, links, offlineReady, loadQrDecoder, isThrowQueued: false };
</script>
<script type="module" src="pyscript/core.js"></script>
<script type="py" config="pyscript.toml">
from game.browser.main import start
start()
</script>
</html>
"""


def copy_runtime(directory: Path) -> None:
    shutil.copytree(install_node_modules() / "@pyscript/core/dist", directory / "pyscript")
    shutil.copytree(install_node_modules() / "pyodide", directory / "pyodide")


def _write_stock_site(directory: Path) -> None:
    copy_runtime(directory)
    from sitebuild.styles import build_game_style  # needs the build's tools, which `copy_runtime` installed

    shutil.copy(install_node_modules() / "morphdom/dist/morphdom-esm.js", directory / "morphdom.js")
    shutil.copy(install_node_modules() / "qr/index.js", directory / "index.js")
    shutil.copy(install_node_modules() / "qr/decode.js", directory / "decode.js")
    for name in ("morph.js", "qr-decoder.js"):
        shutil.copy(ROOT / "assets/scripts" / name, directory)
    (directory / "index.html").write_text(_PAGE, "utf-8")
    (directory / "game.css").write_text(build_game_style(), "utf-8")
    with zipfile.ZipFile(directory / "sources.zip", "w") as archive:
        for path in find_sources("game/**/*.py"):
            archive.write(path, path.relative_to(ROOT))
        for name, source in read_library_sources().items():
            archive.writestr(name, source)
    settings = (ROOT / "pyscript.toml").read_text("utf-8")
    settings = settings.replace('"double-six://interpreter"', '"./pyodide/pyodide.mjs"')
    (directory / "pyscript.toml").write_text(f'{settings}\n[files]\n"sources.zip" = "./*"\n', "utf-8")


def build_stock_site() -> Path:
    inputs = find_sources("*.toml", "package-lock.json", "assets/s*/*", "game/**/*.py", "sitebuild/*.py")
    return run_cached_step("stock", inputs, _write_stock_site)
