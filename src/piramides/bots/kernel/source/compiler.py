"""The decorators that compile the kernel, and its bit, number and random functions."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from piramides.bots.kernel.layout import Rng

F = TypeVar("F", bound=Callable[..., Any])

# The arrays in the structures.
Ints: TypeAlias = Any
Floats: TypeAlias = Any

# With numba's runtime off there is no reference counting, and with numpy's errors no raising.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_compile: Any = numba.njit


def inlined(function: F) -> F:
    """Compile a small or hot function into each of its callers."""
    return cast(F, _compile(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function))


def compiled(function: F) -> F:
    """Compile a function, and leave inlining to LLVM. A smaller module loads sooner."""
    return cast(F, _compile(**_OPTIONS, no_cpython_wrapper=True)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """Wrap one LLVM instruction on a 64-bit integer as a function for compiled code."""

    def define(_: Any, mask: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, given: emit(builder, given[0])

    return cast(Callable[[int], int], cast(Any, intrinsic)(define))


popcount = _instruction(lambda builder, mask: builder.ctpop(mask))
lowest_set_bit = _instruction(lambda builder, mask: builder.cttz(mask, ir.IntType(1)(1)))


@inlined
def power(base: float, exponent: int) -> float:
    result = 1.0
    for _ in range(abs(exponent)):
        result *= base
    return result if exponent >= 0 else 1 / result


@inlined
def exp(x: float) -> float:
    """Approximate e to the x as a Taylor series of x / 32, squared five times."""
    y = max(x, -30.0) / 32
    result = 1 + y * (1 + y * (1 / 2 + y * (1 / 6 + y * (1 / 24))))
    for _ in range(5):
        result *= result
    return result


@inlined
def times_the_odds(probability: float, factor: float) -> float:
    return probability * factor / (probability * factor + (1 - probability))


@inlined
def random_bits(rng: Rng) -> int:
    """Draw 32 random bits with SplitMix64."""
    rng.state += np.uint64(0x9E3779B97F4A7C15)
    mixed = (rng.state ^ (rng.state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(32))  # type: ignore[return-value]


@inlined
def random_below(rng: Rng, limit: int) -> int:
    return (random_bits(rng) * limit) >> 32


@inlined
def random_fraction(rng: Rng) -> float:
    return random_bits(rng) / 4294967296.0


@inlined
def random_set_bit(mask: int, rng: Rng) -> int:
    """Pick the index of one of the bitmask's set bits, uniformly at random."""
    for _ in range(random_below(rng, popcount(mask))):
        mask &= mask - 1
    return lowest_set_bit(mask)
