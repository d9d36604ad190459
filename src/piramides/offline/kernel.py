"""Running the kernel in the browser's own WebAssembly engine."""

import ctypes
from typing import Any, Protocol

from piramides.bots.kernel import module


class Instance(Protocol):
    """The worker's instance of `kernel.wasm`."""

    def block(self, size: int) -> Any:
        """Return that many bytes from `__heap_base`, as a JavaScript buffer."""

    def run(self, name: str) -> int: ...


def use(instance: Instance) -> None:
    def run(name: str, block: ctypes.Structure) -> int:
        data = bytearray(block)
        shared = instance.block(len(data))
        shared.assign(data)
        result = instance.run(name)
        shared.assign_to(data)
        ctypes.memmove(ctypes.byref(block), bytes(data), len(data))
        return result

    module.use(run)
