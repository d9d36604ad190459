"""Command classes that write `--help` and their usage errors in the chosen language."""

from collections.abc import Sequence
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from piramides.cli.failures import UsageError
from piramides.locales import Words, catalogue

# Typer keeps the types of its context and formatter private, hence the Any below.


class Command(TyperCommand):
    """A command with translated help, and a translated error for an extra argument."""

    allow_extra_args = True  # Typer would refuse them in English, so `parse_args` does it.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            raise UsageError("extra_argument", text=extra[0])
        return []

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


class Group(TyperGroup):
    """A group of commands with translated help, and a translated error for an unknown one."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            raise UsageError("unknown_command", text=args[0], commands=list(self.commands))
        return super().resolve_command(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _write_help(self, ctx, formatter)


def _write_help(command: Command | Group, context: Any, formatter: Any) -> None:
    """Write a command's help from the catalogue.

    A parameter is described by `help.<command path>.<name>`, or failing that by
    `help.option.<name>`.
    """
    words: Words = context.obj
    path = ".".join(context.command_path.split())

    def section(key: str, rows: Sequence[tuple[str, str]]) -> None:
        if rows:
            with formatter.section(words(f"help.{key}")):
                formatter.write_dl(rows)

    def description(name: str | None) -> str:
        specific_key = f"help.{path}.{name}"
        return words(
            specific_key if specific_key in catalogue(words.language) else f"help.option.{name}"
        )

    def label(parameter: Any) -> str:
        metavar = parameter.metavar or ""
        value = words(f"help.value.{metavar}") if metavar.isalpha() else metavar
        if isinstance(parameter, TyperArgument):
            return value
        return f"{', '.join(parameter.opts + parameter.secondary_opts)} {value}".strip()

    shown = [parameter for parameter in command.params if not getattr(parameter, "hidden", False)]
    arguments = [parameter for parameter in shown if isinstance(parameter, TyperArgument)]
    commands = list(command.commands) if isinstance(command, Group) else []
    usage = [label(one) if one.required else f"[{label(one)}]" for one in arguments]
    usage += [words("help.value.command")] * bool(commands) + [words("help.value.options")]
    formatter.write_usage(context.command_path, " ".join(usage), f"{words('help.usage')}: ")
    formatter.write_paragraph()
    formatter.write_text(words(f"help.{path}"))
    section("commands", [(name, words(f"help.{path}.{name}")) for name in commands])
    section("arguments", [(label(one), description(one.name)) for one in arguments])
    options = [(label(one), description(one.name)) for one in shown if one not in arguments]
    section(
        "options",
        [*options, ("--lang es|en", description("lang")), ("-h, --help", description("help"))],
    )
