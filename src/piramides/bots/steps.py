"""Searches that pause between the kernel's batches, so that one thread can do other work too."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Work that yields wherever it can pause, and returns its result. A deadline runs on meanwhile."""


def finish(steps: Steps[T]) -> T:
    """Run the steps without a pause, and return their result."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
