"""Build steps that run only when their inputs have changed."""

import hashlib
import shutil
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD_DIRECTORY = ROOT / ".build"
MAX_CACHED_RESULTS = 6


class BuildError(Exception):
    """A failure that the person running the build can act on."""


@contextmanager
def exit_on_build_error() -> Iterator[None]:
    """Print a BuildError or OSError without a traceback, and exit with status 2."""
    try:
        yield
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def find_sources(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())


def hash_inputs(inputs: Iterable[Path | str | bytes]) -> str:
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            item = item.relative_to(ROOT).as_posix().encode() + b"\0" + item.read_bytes()
        digest.update(hashlib.sha256(item.encode() if isinstance(item, str) else item).digest())
    return digest.hexdigest()[:12]


def run_cached_step(name: str, inputs: Iterable[Path | str], write_output: Callable[[Path], None]) -> Path:
    """Return the directory that `write_output` fills, cached by the hash of `inputs`.

    The output is renamed into the cache, so an interrupted or concurrent build leaves no partial result.
    """
    result = BUILD_DIRECTORY / name / hash_inputs(inputs)
    if not result.is_dir():
        temporary_directory = BUILD_DIRECTORY / "temporary" / uuid.uuid4().hex[:8]
        temporary_directory.mkdir(parents=True)
        result.parent.mkdir(exist_ok=True)
        try:
            write_output(temporary_directory)
            _evict_old_results(result.parent)
            temporary_directory.rename(result)
        except OSError:
            if not result.is_dir():
                raise
        finally:
            shutil.rmtree(temporary_directory, ignore_errors=True)
    return result


def _evict_old_results(directory: Path) -> None:
    for result in sorted(directory.iterdir(), key=lambda path: -path.stat().st_mtime)[
        MAX_CACHED_RESULTS - 1 :
    ]:
        shutil.rmtree(result, ignore_errors=True)


def run_command(purpose: str, command: Sequence[Path | str], directory: Path = ROOT) -> None:
    """Run `command` in `directory`. If it fails, raise BuildError with its output and `purpose`."""
    process = subprocess.run(
        command,
        cwd=directory,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        raise BuildError(f"{process.stdout[-4000:].strip()}\n\nCould not {purpose}. The cause is above.")
