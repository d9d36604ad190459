"""The list of commands, and the one place where an error becomes a message."""

import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from piramides.cli import backups, deck, desktop, play, printing, puzzle, replay, serve, simulate
from piramides.cli.failures import UsageError, explain
from piramides.cli.help import Command, Group
from piramides.cli.language import split_language
from piramides.locales import Words, system_language
from piramides.rules import GameError

app = typer.Typer(
    cls=Group,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command(cls=Command)(serve.serve)
app.command(cls=Command)(play.play)
app.command(cls=Command)(puzzle.puzzle)
app.command(cls=Command)(replay.replay)
app.command("print", cls=Command)(printing.print_and_play)
app.command(cls=Command)(simulate.simulate)
app.command(cls=Command)(backups.backup)
app.command(cls=Command)(backups.restore)

deck_app = typer.Typer(cls=Group)
app.add_typer(deck_app, name="deck")
for command in (deck.export, deck.check, deck.generate):
    deck_app.command(cls=Command)(command)


@deck_app.callback(invoke_without_command=True)
def _before_a_deck_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        raise UsageError("missing_command", commands=["export", "check", "generate"])


@app.callback(invoke_without_command=True)
def _before_any_command(
    context: typer.Context, show_version: Annotated[bool, typer.Option("--version")] = False
) -> None:
    if show_version:
        print(f"Pirámides {version('piramides')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        desktop.open_in_browser(context.obj)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its status.

    Each command finds the `Words` of the chosen language in `context.obj`.
    """
    _tolerate_any_streams()
    words = Words(system_language())
    try:
        language, rest = split_language(sys.argv[1:] if arguments is None else arguments)
        words = Words(language or words.language)
        status = app(rest, prog_name="piramides", obj=words, standalone_mode=False)
        sys.stdout.flush()
    except typer.Abort:
        raise KeyboardInterrupt from None
    except BrokenPipeError:
        # The reader closed the pipe, as `head` does. Python's flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except (GameError, OSError, typer.TyperException) as error:
        print(explain(error, words), file=sys.stderr)
        status = 2 if isinstance(error, UsageError | typer.TyperException) else 1
    return status or 0


def _tolerate_any_streams() -> None:
    """Make the standard streams replace what they cannot encode, and stand in for closed ones."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
