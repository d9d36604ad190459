"""Compiling the kernel once, and out of everyone's way."""

import contextlib
import hashlib
import os
import subprocess
import sys
import tempfile
import threading
from functools import cache
from importlib import import_module, metadata
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from piramides.rules import SetupError

_loading = threading.Lock()
_loaded = threading.Event()


def check_numba() -> None:
    try:
        import_module("numba")
    except Exception as error:  # A broken install raises all sorts.
        raise SetupError("expert_missing", reason=str(error).partition("\n")[0]) from error


def is_loaded() -> bool:
    return _loaded.is_set()


def load() -> None:
    """Returns when the kernel can run: some seconds the first time ever, and then about one."""
    with _loading:
        if not is_loaded():
            check_numba()
            fill_the_cache()
            compile_here()
            _loaded.set()


def load_in_the_background() -> None:
    def quietly() -> None:
        with contextlib.suppress(SetupError):
            load()

    threading.Thread(target=quietly, daemon=True).start()


def fill_the_cache() -> None:
    """In another process, since compiling would hold this one's interpreter."""
    folder = cache_folder()
    if folder is None or (folder / "ready").exists():
        return
    # -P keeps a stray file in the current folder from being imported.
    command = [sys.executable, "-P", "-m", __name__]
    with contextlib.suppress(OSError):
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)


def compile_here() -> None:
    import_module("piramides.bots.kernel.position").warm_up()


@cache
def cache_folder() -> Path | None:
    """Named for all the sources: numba misses a change to a function in another file."""
    here = Path(__file__).parent
    digest = hashlib.sha256(f"{here} {sys.version}".encode())
    with contextlib.suppress(metadata.PackageNotFoundError):
        digest.update(metadata.version("numba").encode())
    for source in sorted(here.glob("*.py")):
        digest.update(source.read_bytes() + str(source.stat().st_mtime).encode())
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("piramides", appauthor=False)
    folder = Path(base, f"kernel-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None  # With nowhere to write, each process compiles for itself.
    return folder


def _compile_into(folder: Path) -> None:
    with FileLock(folder / "lock"):
        if not (folder / "ready").exists():
            compile_here()
            (folder / "ready").touch()


if __name__ == "__main__" and (destination := cache_folder()):
    _compile_into(destination)
