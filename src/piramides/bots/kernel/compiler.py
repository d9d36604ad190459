"""The decorators that compile the kernel, and its shared bit and random-number functions."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.cgutils import true_bit
from numba.extending import intrinsic
from numpy.typing import NDArray

from piramides.bots.kernel.loading import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
RngState = NDArray[np.uint64]
"""The state of a random generator: an array whose first element each draw updates."""

# Turning numba's runtime off saves reference counting, but compiled code then cannot allocate.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_compile: Any = numba.njit


def compiled(function: F) -> F:
    """Compile a function that only other compiled functions call. It is inlined into them."""
    inner = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _compile(**_OPTIONS, **inner)(function))


def entry_point(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk with all that it calls."""
    dispatcher = _compile(**_OPTIONS, no_cfunc_wrapper=True)(function)
    if folder := cache_folder():
        config: Any = numba.config
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            config.CACHE_DIR = usual
    return cast(F, dispatcher)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """Wrap one LLVM instruction on a 64-bit integer as a function for compiled code."""

    def define(_: Any, mask: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, given: emit(builder, given[0])

    return cast(Callable[[int], int], cast(Any, intrinsic)(define))


popcount = _instruction(lambda builder, mask: builder.ctpop(mask))
lowest_set_bit = _instruction(lambda builder, mask: builder.cttz(mask, true_bit))


@compiled
def random_bits(rng: RngState) -> int:
    """Draw 32 random bits with SplitMix64."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (rng[0] ^ (rng[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(32))  # type: ignore[return-value]


@compiled
def random_below(rng: RngState, limit: int) -> int:
    return (random_bits(rng) * limit) >> 32


@compiled
def random_fraction(rng: RngState) -> float:
    return random_bits(rng) / 4294967296.0


@compiled
def random_set_bit(mask: int, rng: RngState) -> int:
    """Pick the index of one of the bitmask's set bits, uniformly at random."""
    for _ in range(random_below(rng, popcount(mask))):
        mask &= mask - 1
    return lowest_set_bit(mask)
