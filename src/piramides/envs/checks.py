"""What each environment checks first: that its extra is installed, and its options."""

from collections.abc import Iterator
from contextlib import contextmanager

from piramides.locales import Words
from piramides.rules import SetupError


@contextmanager
def requires_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ImportError(Words()("error.missing_extra", extra=extra), name=error.name) from error


def check_options(max_turns: int, render_mode: str | None = None) -> None:
    if render_mode not in (None, "ansi"):
        raise SetupError("field_choice", field="render_mode", choices=["ansi", "None"])
    if max_turns < 1:
        raise SetupError("option_count", option="max_turns")
