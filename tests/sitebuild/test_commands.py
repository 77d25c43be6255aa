"""serve.py, and the `double-six` command that the wheel installs."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from game.cli.server import SiteHandler, SiteServer
from sitebuild.runtime import build_standard_library, build_trimmed_pyodide
from sitebuild.steps import BUILD_DIRECTORY, ROOT

SERVE = [sys.executable, ROOT / "serve.py"]
fetch = build_opener(ProxyHandler({})).open


@contextmanager
def start_server(command, **options):
    command = [*command, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield next(word for line in server.stdout for word in line.split() if word.startswith("http:"))
        finally:
            server.terminate()


def test_serve_serves_the_site_and_a_busy_port_gets_one_line(built_site):
    with start_server(SERVE) as url:
        assert url.startswith("http://127.0.0.1:")
        assert fetch(url).read() == (built_site / "index.html").read_bytes()
        assert fetch(f"{url}sw.js").headers["Content-Type"] == "text/javascript"
        port = str(urlsplit(url).port)
        second = subprocess.run([*SERVE, "--port", port], capture_output=True, text=True)
    assert second.returncode == 2
    assert second.stderr.startswith(f"cannot serve on port {port}")
    assert "saved matches by port" in second.stderr
    assert second.stderr.count("\n") == 1


def test_the_server_starts_without_a_dns_lookup(monkeypatch):
    monkeypatch.delattr("socket.getfqdn")
    with SiteServer(("127.0.0.1", 0), SiteHandler) as server:
        assert server.server_address[1] > 0


@pytest.mark.parametrize("script", ["serve.py", "run_tests.py", "game/__main__.py"])
def test_an_older_python_gets_one_line(script):
    program = f"import runpy, sys; sys.version_info = (3, 14, 0); runpy.run_path({script!r})"
    process = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (1, "Double Six needs Python 3.15 or later.\n")


@pytest.mark.parametrize("port", ["65536", "eighty", "-1"])
def test_a_bad_port_gets_one_line(port):
    process = subprocess.run([*SERVE, f"--port={port}"], capture_output=True, text=True)
    assert (process.returncode, process.stderr.count("\n")) == (2, 1)
    assert "not a number from 0 to 65535" in process.stderr


def test_a_wheel_built_from_a_git_url_works_outside_the_checkout(built_site, tmp_path):
    def run_command(*command, cwd=tmp_path, **options):
        return subprocess.run(
            command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True, **options
        ).stdout

    clone = shutil.copytree(ROOT, tmp_path / "clone", ignore=shutil.ignore_patterns(".build", ".git"))
    run_command("git", "init", cwd=clone)
    run_command("git", "config", "core.compression", "0", cwd=clone)
    run_command("git", "add", ".", cwd=clone)
    # This run has already done the slowest steps. The build reuses a result only if its inputs are equal.
    for result in (build_trimmed_pyodide(), build_standard_library(), BUILD_DIRECTORY / "snapshot"):
        copied_result = shutil.copytree(result, clone / result.relative_to(ROOT))
        run_command("git", "add", "--force", copied_result, cwd=clone)
    run_command(
        "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "test", cwd=clone
    )
    clean_environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    run_command(sys.executable, "-m", "pip", "wheel", f"git+{clone.as_uri()}", env=clean_environment)
    (wheel,) = tmp_path.glob("*.whl")
    run_command(
        sys.executable, "-m", "pip", "install", "--no-index", "--no-user", "--target", "installed", wheel
    )

    command = shutil.which("double-six", path=tmp_path / "installed/bin")
    installed_environment = clean_environment | {"PYTHONPATH": str(tmp_path / "installed")}
    position = run_command(command, "score", "darts", "--json", input="66", env=installed_environment)
    assert json.loads(position)["scores"] == [251, 301]
    with start_server([command], cwd=tmp_path, env=installed_environment) as url:
        scripts = (f"runtime/{path.name}" for path in built_site.glob("runtime/*.js"))
        for name in ("index.html", "embed.js", "darts.html", *scripts):
            assert fetch(url + name).status == 200
        (snapshot,) = (tmp_path / "installed").glob("game/site/runtime/*.snapshot.zst")
        assert snapshot.name in fetch(url).read().decode()
        assert fetch(f"{url}runtime/{snapshot.name}").read() == snapshot.read_bytes()
    (metadata,) = (tmp_path / "installed").glob("*.dist-info/METADATA")
    assert "License-Expression: MIT AND Apache-2.0" in metadata.read_text("utf-8")
