"""Saying what to install."""

from collections.abc import Iterator
from contextlib import contextmanager

from piramides.locales import Words


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ImportError(Words()("error.missing_extra", extra=extra), name=error.name) from error
