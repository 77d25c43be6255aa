"""The built site, as files."""

import gzip
import re
import shutil
import subprocess
import sys

import pytest

from sitebuild.policy import compute_integrity
from sitebuild.site import copy_site
from sitebuild.steps import ROOT, BuildError
from sitebuild.tools import install_node_modules


def get_gzipped_size(paths):
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)


def test_a_first_visit_is_a_smaller_download_than_stock_pyodide_alone(built_site):
    excluded = re.compile(r"-(?!en)[a-z]{2}[.-]|^double-six")  # other languages, and the one-file edition
    site_paths = [path for path in built_site.rglob("*.*") if not excluded.search(path.name)]
    stock = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
    assert get_gzipped_size(site_paths) < get_gzipped_size(
        install_node_modules() / "pyodide" / name for name in stock
    )


def test_the_download_before_the_first_frame_is_within_its_budget(built_site):
    patterns = ("index.html", "runtime/*.zst", "runtime/*.js")
    paths = [path for pattern in patterns for path in built_site.glob(pattern)]
    assert get_gzipped_size(path for path in paths if "qr-decoder" not in path.name) < 3_600_000


def test_the_embed_script_and_the_one_file_edition_are_small(built_site):
    assert get_gzipped_size([built_site / "embed.js"]) < 5_000
    assert (built_site / "double-six.html").stat().st_size < 10_000_000


def test_both_editions_carry_the_licences(built_site):
    for name in ("notices.txt", "double-six.html"):
        text = (built_site / name).read_text("utf-8")
        for licence in (
            "The Double Six authors",
            "Mozilla Public",
            "Apache License",
            "PYTHON SOFTWARE",
            "morphdom",
        ):
            assert licence in text


def test_build_creates_the_output_directory_and_can_overwrite_it(built_site, tmp_path):
    for _ in range(2):
        subprocess.run([sys.executable, ROOT / "serve.py", "--build", "new/site"], cwd=tmp_path, check=True)
    assert (tmp_path / "new/site/index.html").read_bytes() == (built_site / "index.html").read_bytes()


def test_build_does_not_overwrite_user_files(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(BuildError, match=r"index\.html is not from an earlier build"):
        copy_site(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my home page"]


def test_a_copy_of_the_one_file_edition_does_not_mark_a_directory_as_a_build(built_site, tmp_path):
    shutil.copy(built_site / "double-six.html", tmp_path)
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(BuildError, match=r"index\.html is not from an earlier build"):
        copy_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "my home page"


@pytest.mark.parametrize("name", ["index.html", "sw.js", "double-six.html", "icon.svg"])
def test_build_keeps_a_file_that_was_replaced_after_the_last_build(tmp_path, name):
    copy_site(tmp_path)
    (tmp_path / name).write_text("my own file")
    with pytest.raises(BuildError, match="is not from an earlier build"):
        copy_site(tmp_path)
    assert (tmp_path / name).read_text() == "my own file"


def test_build_replaces_an_earlier_version(built_site, tmp_path):
    copy_site(tmp_path)
    (tmp_path / "index.html").write_text("earlier version")
    for name in ("sw.js", "double-six.html"):
        with (tmp_path / name).open("a") as file:
            file.write(compute_integrity(b"earlier version"))
    copy_site(tmp_path)
    for name in ("index.html", "sw.js", "double-six.html"):
        assert (tmp_path / name).read_bytes() == (built_site / name).read_bytes()
