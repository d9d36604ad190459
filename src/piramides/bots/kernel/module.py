"""Running `kernel.wasm`, with wasmtime unless the backend brings a runner of its own."""

import atexit
import ctypes
import threading
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

from piramides.bots.kernel import layout
from piramides.rules import SetupError

Runner = Callable[[str, ctypes.Structure], int]
"""Copies a block to the module's `__heap_base`, calls a function on it, and copies it back."""


def module_bytes() -> bytes:
    return files(__package__).joinpath("kernel.wasm").read_bytes()


class Wasmtime(threading.local):
    """A `Runner` with an instance for each thread. A call releases the interpreter's lock."""

    _exports: Any = None

    def __call__(self, name: str, block: ctypes.Structure) -> int:
        if self._exports is None:
            self._instantiate()
        size = ctypes.sizeof(block)
        ctypes.memmove(self._address, ctypes.byref(block), size)
        result: int = self._exports[name](self._store, self._offset)
        ctypes.memmove(ctypes.byref(block), self._address, size)
        return result

    def _instantiate(self) -> None:
        try:
            import wasmtime

            with _compiling:
                engine, module = _compiled()
            self._store = wasmtime.Store(engine)
            exports: Any = wasmtime.Instance(self._store, module, []).exports(self._store)
        except Exception as error:  # A broken install can raise any kind.
            raise SetupError("expert_missing", reason=str(error).partition("\n")[0]) from error
        self._offset = exports["__heap_base"].value(self._store)
        memory = exports["memory"].data_ptr(self._store)  # It has a fixed size, so it never moves.
        self._address = ctypes.addressof(memory.contents) + self._offset
        self._exports = exports


_compiling = threading.Lock()


@cache
def _compiled() -> tuple[Any, Any]:
    import wasmtime

    # Left until Python takes its modules apart, wasmtime's objects print errors as they are freed.
    atexit.register(_compiled.cache_clear)
    atexit.register(lambda: vars(run).clear())
    engine = wasmtime.Engine()
    return engine, wasmtime.Module(engine, module_bytes())


run: Runner = Wasmtime()
"""Call it as `module.run`, since a backend may replace it."""


def load() -> None:
    """Get the kernel ready now, or raise a `SetupError` that says why it cannot run."""
    run("list_moves", layout.Play(game=layout.Game(winner=0)))


def use(runner: Runner) -> None:
    """Run the kernel with this from now on."""
    global run
    run = runner
