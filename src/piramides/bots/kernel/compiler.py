"""How the kernel's functions are compiled, and the bit tricks that they share."""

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
Dice = NDArray[np.uint64]
"""One word of random state, passed explicitly."""

# Without its runtime, numba cannot allocate, and counts no references.
_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_compile: Any = numba.njit


def compiled(function: F) -> F:
    """For what only other compiled functions call."""
    inner = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, _compile(**_OPTIONS, **inner)(function))


def entry_point(function: F) -> F:
    """For what Python calls. It is cached, with all that it calls."""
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
    def define(_: Any, mask: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, given: emit(builder, given[0])

    return cast(Callable[[int], int], cast(Any, intrinsic)(define))


count = _instruction(lambda builder, mask: builder.ctpop(mask))
lowest = _instruction(lambda builder, mask: builder.cttz(mask, true_bit))


@compiled
def roll(dice: Dice) -> int:
    """32 random bits, by SplitMix64."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (dice[0] ^ (dice[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(32))  # type: ignore[return-value]


@compiled
def below(dice: Dice, limit: int) -> int:
    return (roll(dice) * limit) >> 32


@compiled
def fraction(dice: Dice) -> float:
    return roll(dice) / 4294967296.0


@compiled
def any_of(mask: int, dice: Dice) -> int:
    for _ in range(below(dice, count(mask))):
        mask &= mask - 1
    return lowest(mask)
