"""Compiling the kernel once, caching it on disk, and loading it without stalling other threads."""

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
    """Raise `SetupError` if numba cannot be imported."""
    try:
        import_module("numba")
    except Exception as error:  # A broken install can raise any kind of exception.
        raise SetupError("expert_missing", reason=str(error).partition("\n")[0]) from error


def is_loaded() -> bool:
    return _loaded.is_set()


def load() -> None:
    """Block until the kernel can run.

    The first call ever compiles it, which takes some seconds. Later processes take about one.
    """
    with _loading:
        if not is_loaded():
            check_numba()
            compile_to_cache()
            compile_in_this_process()
            _loaded.set()


def load_in_the_background() -> None:
    """Start loading in a thread. A missing numba is reported later, by the next `load`."""

    def load_ignoring_setup_errors() -> None:
        with contextlib.suppress(SetupError):
            load()

    threading.Thread(target=load_ignoring_setup_errors, daemon=True).start()


def compile_to_cache() -> None:
    """Compile the kernel into the disk cache, unless it is there already.

    A child process does the work, since compiling would hold this process's GIL.
    """
    folder = cache_folder()
    if folder is None or (folder / "ready").exists():
        return
    # -P keeps a stray file in the current folder from being imported.
    command = [sys.executable, "-P", "-m", __name__]
    with contextlib.suppress(OSError):
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)


def compile_in_this_process() -> None:
    import_module("piramides.bots.kernel.position").warm_up()


@cache
def cache_folder() -> Path | None:
    """Return the folder for the compiled kernel, or None if it cannot be written.

    Its name is a hash of all the kernel's sources, because numba's own cache misses a change to a
    function in another file.
    """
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
            compile_in_this_process()
            (folder / "ready").touch()


if __name__ == "__main__" and (destination := cache_folder()):
    _compile_into(destination)
