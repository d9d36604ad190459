"""Options that several commands share, and the functions that read them."""

import sys
from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from piramides import decks
from piramides.cli.failures import UsageError
from piramides.formats import load_deck_file
from piramides.locales import Words
from piramides.rules import STANDARD_DECK, Deck, GameError, Rules
from piramides.rules.house_rules import HOUSE_RULES, HouseRule

# Help and errors are worded from the metavar: `a|b`, `1..5`, or a key under `help.value`.
# `readable=False` turns off Typer's check of a file, whose error is in English only.
DeckOption = Annotated[Path | None, typer.Option("--deck", metavar="file", readable=False)]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="number")]
ForceOption = Annotated[bool, typer.Option("--force")]
JsonOption = Annotated[bool, typer.Option("--json")]
FileArgument = Annotated[Path, typer.Argument(metavar="file", readable=False)]


def with_house_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each house rule, in place of its keyword parameter `rules`."""

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        flags = {name: arguments.pop(name) for name in HOUSE_RULES}
        given = {name: value for name, value in flags.items() if value is not None}
        command(**arguments, rules=Rules(**given))

    parameters: list[Parameter] = []
    for parameter in signature(command).parameters.values():
        parameters += map(_flag, HOUSE_RULES.values()) if parameter.name == "rules" else [parameter]
    with_flags.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return with_flags


def _flag(rule: HouseRule) -> Parameter:
    """Make the parameter from which Typer builds a house rule's flag. Left out, it is None."""
    name = rule.name.replace("_", "-")
    if rule.annotation is bool:
        option = typer.Option(f"--{name}/--no-{name}")
    elif numbers := [value for value in rule.values if isinstance(value, int)]:
        least, most = min(numbers), max(numbers)
        option = typer.Option(f"--{name}", min=least, max=most, metavar=f"{least}..{most}")
    else:
        option = typer.Option(f"--{name}", metavar="|".join(map(str, rule.values)))
    optional = rule.annotation | None
    annotation = Annotated[optional, option]  # type: ignore[valid-type]
    return Parameter(rule.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def has_house_rule_flags(context: typer.Context) -> bool:
    """Whether the command line sets any house rule, even to its default."""
    return any(context.params[name] is not None for name in HOUSE_RULES)


def chosen_deck(path: Path | None, words: Words, rules: Rules | None = None) -> Deck:
    """Load the deck, and print its warnings. Those about its cards need the rules of a game."""
    if path is None:
        return STANDARD_DECK
    file = load_deck_file(path)
    warn(path, [*file.warnings, *(decks.warnings(file.deck, rules) if rules else ())], words)
    return file.deck


def warn(file: Path | None, warnings: Iterable[GameError], words: Words) -> None:
    for warning in warnings:
        print(words("error.in_file", file=file, cause=warning), file=sys.stderr)


def refuse_to_overwrite(path: Path, force: bool, code: str = "file_exists") -> None:
    """Raise a `UsageError` with this code if the file has content, unless `force` is set."""
    if not force and path.is_file() and path.stat().st_size:
        raise UsageError(code, file=path)
