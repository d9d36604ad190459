"""Telling the user which optional extra to install when an import fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from piramides.locales import Words


@contextmanager
def requires_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ImportError(Words()("error.missing_extra", extra=extra), name=error.name) from error
