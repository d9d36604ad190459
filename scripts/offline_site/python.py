"""The site's Python: Pyodide, and the bytecode of what runs in it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .paths import CHECKOUT, HERE, PACKAGE, PYODIDE

# Not every host knows that `.mjs` is JavaScript.
SCRIPTS = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
LOCK_INFO = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]


def write_bytecode(app: Path, runtime: Path) -> None:
    """Put our own code with the page, and what seldom changes in `runtime`."""
    runtime.mkdir()
    for name, copy in {**SCRIPTS, "pyodide.asm.wasm": "pyodide.asm.wasm"}.items():
        shutil.copyfile(PYODIDE / name, runtime / copy)
    shutil.copyfile(PACKAGE / "bots/kernel/kernel.wasm", app / "kernel.wasm")
    with tempfile.TemporaryDirectory() as work:
        _fetch_libraries(Path(work, "libraries"))
        shutil.copytree(PACKAGE, Path(work, "ours", "piramides"))
        subprocess.run(["node", HERE / "in-pyodide.js", HERE / "bytecode.py", work], check=True)
        for archive in Path(work).glob("*.zip"):
            shutil.copyfile(
                archive, (app if archive.stem == "piramides" else runtime) / archive.name
            )
        (runtime.parent / "licences.txt").write_text(_licences(Path(work, "libraries")), "utf-8")


def write_list(app: Path, runtime: Path) -> None:
    """Write `python.json`, which tells the worker what to download."""

    def address(path: Path) -> str:
        return Path(os.path.relpath(path, app)).as_posix()

    files = sorted(path for folder in (app, runtime) for path in folder.glob("*.*"))
    listing = {
        "sizes": {address(path): path.stat().st_size for path in files if path.suffix != ".js"},
        "scripts": [address(runtime / name) for name in SCRIPTS.values()],
        "lock": {"info": LOCK_INFO, "packages": {}},
    }
    (app / "python.json").write_text(json.dumps(listing))


def _licences(libraries: Path) -> str:
    """Gather the licences of all that the site hands out."""
    texts = [
        "Pyodide is under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide",
        "Python is under the PSF License: https://docs.python.org/3/license.html",
        f"Pirámides\n\n{(CHECKOUT / 'LICENSE').read_text('utf-8')}",
    ]
    for path in sorted(libraries.glob("*.dist-info/**/LICEN[CS]E*")):
        if path.is_file():
            texts.append(f"{path.relative_to(libraries)}\n\n{path.read_text('utf-8')}")
    return "\n\n".join(texts)


def _fetch_libraries(folder: Path) -> None:
    platform = f"pyemscripten_{LOCK_INFO['abi_version']}_wasm32"
    target = [
        f"--platform={platform}",
        f"--python-version={LOCK_INFO['python']}",
        f"--target={folder}",
    ]
    pinned = ["--no-deps", "--require-hashes", f"--requirement={HERE}/requirements.txt"]
    options = [
        "--quiet",
        "--no-compile",
        "--disable-pip-version-check",
        "--root-user-action=ignore",
    ]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *target, *pinned], check=True)
