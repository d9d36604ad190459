"""The kernel's functions, as C functions that take the address of a block."""

from collections.abc import Callable
from ctypes import Structure, addressof
from functools import cache
from typing import Any

import numba
import numpy as np

from piramides.bots.kernel.layout import ENTRY_POINTS
from piramides.bots.kernel.source import game, inference, search, solver


@cache
def c_function(name: str) -> Any:
    [module] = [one for one in (game, inference, search, solver) if name in vars(one)]
    function: Callable[[Any], int] = getattr(module, name)
    block = np.dtype(ENTRY_POINTS[name])
    compile_for_c: Any = numba.cfunc

    def entry_point(address: Any) -> int:
        return function(numba.carray(address, 1, block)[0])  # type: ignore[attr-defined]

    return compile_for_c(numba.int32(numba.types.voidptr), error_model="numpy")(entry_point)


def run_natively(name: str, block: Structure) -> int:
    """Do what the module should, but compiled for this computer, so as to compare the two."""
    return int(c_function(name).ctypes(addressof(block)))
