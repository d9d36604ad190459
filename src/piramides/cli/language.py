"""The `--lang` option, which is parsed before the rest of the command line.

Typer stops at an unknown option or command before it handles any option, even an eager one.
Those errors must come out in the chosen language, so `--lang` has a parsing pass of its own.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from piramides.cli.failures import UsageError
from piramides.locales import LANGUAGES, Language

# Typer takes a list of enum members, but not a list of literals.
_Choice = StrEnum("_Choice", LANGUAGES)  # type: ignore[misc]

_first_pass = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@_first_pass.command(
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)
def _parse(
    context: typer.Context,
    # A list, so that every `--lang` is checked and not only the last.
    languages: Annotated[
        list[_Choice] | None, typer.Option("--lang", case_sensitive=False, is_eager=True)
    ] = None,
) -> tuple[str | None, list[str]]:
    return languages[-1].value if languages else None, context.args


def split_language(arguments: Sequence[str]) -> tuple[Language | None, list[str]]:
    """Return the language that the last `--lang` chose, if any, and the other arguments.

    >>> split_language(["play", "--lang=ES", "--seed", "1"])
    ('es', ['play', '--seed', '1'])
    """
    # Typer would drop a `--`, which the second pass needs too.
    end = arguments.index("--") if "--" in arguments else len(arguments)
    try:
        language, rest = _first_pass(arguments[:end], standalone_mode=False)
    except typer.TyperException:
        raise UsageError("option_choice", option="--lang", choices=LANGUAGES) from None
    return language, [*rest, *arguments[end:]]
