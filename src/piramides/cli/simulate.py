"""`piramides simulate`: play many games between bots and report the statistics."""

import json
import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table as Grid
from rich.text import Text

from piramides.cli import options
from piramides.cli.failures import UsageError
from piramides.cli.seats import read_seat
from piramides.formats import write_file
from piramides.formats.files import check_file_type
from piramides.lab import running, tables
from piramides.lab.entrants import Entrant
from piramides.lab.findings import Json, findings
from piramides.lab.plan import Plan, Variant
from piramides.lab.tally import Tally
from piramides.locales import Words
from piramides.rules import Rules
from piramides.rules.house_rules import HOUSE_RULES
from piramides.terminal import Screen


def _count_option(name: str) -> Any:
    return typer.Option(name, min=1, metavar="count")


def _path_option(name: str, kind: str = "file") -> Any:
    return typer.Option(name, metavar=kind, readable=False)


@options.with_house_rules
def simulate(
    context: typer.Context,
    seats: Annotated[list[str] | None, typer.Argument(metavar="seats")] = None,
    games: Annotated[int, _count_option("--games")] = 500,
    players: Annotated[int | None, typer.Option("--players", min=2, max=5, metavar="2..5")] = None,
    seed: options.SeedOption = None,
    jobs: Annotated[int | None, _count_option("--jobs")] = None,
    scheduler: Annotated[str | None, typer.Option("--scheduler", metavar="address")] = None,
    max_turns: Annotated[int, _count_option("--max-turns")] = 400,
    as_json: options.JsonOption = False,
    report: Annotated[Path | None, _path_option("--report")] = None,
    records: Annotated[Path | None, _path_option("--records", "folder")] = None,
    force: options.ForceOption = False,
    deck: options.DeckOption = None,
    *,
    rules: Rules,
    vs_deck: Annotated[Path | None, _path_option("--vs-deck")] = None,
    vs_rules: Annotated[list[str] | None, typer.Option("--vs-rules", metavar="pairs")] = None,
) -> None:
    words: Words = context.obj
    variants = [_variant(deck, rules, words)]
    if vs_deck or vs_rules:
        changed = _changed_rules(rules, ",".join(vs_rules or []))
        variants.append(_variant(vs_deck or deck, changed, words))
    entrants = [_entrant(text) for text in seats or ["bot:normal"]]
    if players and players < len(entrants):
        raise UsageError("players_mismatch", seats=players, count=len(entrants))
    seated = tuple(islice(cycle(entrants), players or max(2, len(entrants))))
    seed = secrets.randbelow(10**6) if seed is None else seed
    plan = Plan(seated, tuple(variants), games, seed, max_turns, keeps_records=bool(records))
    plan.check()
    _prepare_outputs(report, records, force)

    found = findings(plan, _run(plan, jobs, scheduler, records, words))
    if report and found["games"]:
        from piramides.lab.report import report as page  # Matplotlib is slow to import.

        write_file(report, page(found, words).encode())
    if as_json:
        print(json.dumps(found, indent=2))
    elif found["games"]:
        _show(found, Screen(words.language))
    if found["interrupted"]:
        raise KeyboardInterrupt


def _run(
    plan: Plan, jobs: int | None, scheduler: str | None, records: Path | None, words: Words
) -> list[Tally]:
    """Play the plan's games and return a tally for each variant. Ctrl-C keeps those so far."""
    tallies, console = [Tally() for _ in plan.variants], Console(stderr=True)
    workers = running.dask_workers(scheduler) if scheduler else running.local_workers(plan, jobs)
    progress = Progress(console=console, transient=True, disable=not console.is_terminal)
    with suppress(KeyboardInterrupt), _terminating_as_ctrl_c(), workers as pool, progress:
        bar = progress.add_task(words("lab.games"), total=plan.games)
        for batch in running.batches(plan, pool):
            for tally, more in zip(tallies, batch.tallies, strict=True):
                tally.add(more)
            for name, text in batch.records.items():
                write_file(Path(records or "", name), text.encode())
            progress.advance(bar, batch.tallies[0].lengths.total())
    return tallies


@contextmanager
def _terminating_as_ctrl_c() -> Iterator[None]:
    """Treat SIGTERM as Ctrl-C, so that the workers are stopped and the games so far reported."""
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


def _prepare_outputs(report: Path | None, records: Path | None, force: bool) -> None:
    """Check the report file and create the records folder, so a bad path fails before the run."""
    if report:
        options.refuse_to_overwrite(report, force)
        check_file_type(report, ".html")
        existed = report.exists()
        report.open("a").close()
        if not existed:
            report.unlink()
    if records:
        records.mkdir(parents=True, exist_ok=True)
        for earlier in islice(records.glob("game-*.json"), 1):
            options.refuse_to_overwrite(earlier, force)


def _entrant(text: str) -> Entrant:
    player = read_seat(text)
    if player.level is None:
        raise UsageError("only_bots", text=text)
    if player.seconds:
        raise UsageError("no_seconds")
    return Entrant(player.level, player.playouts)


def _variant(deck: Path | None, rules: Rules, words: Words) -> Variant:
    return Variant(options.chosen_deck(deck, words, rules), rules, deck.name if deck else None)


def _changed_rules(rules: Rules, text: str) -> Rules:
    """Return the rules with the changes of `--vs-rules`, such as `goals=3,lock=unit`."""
    changes: dict[str, Any] = {}
    for pair in filter(None, text.lower().replace(" ", "").replace("-", "_").split(",")):
        option, _, value = pair.partition("=")
        if option not in HOUSE_RULES:
            raise UsageError("bad_vs_rules")
        spellings = {str(one).lower(): one for one in HOUSE_RULES[option].values}
        changes[option] = spellings.get(value, value)
    return replace(rules, **changes)


def _show(found: Json, screen: Screen) -> None:
    screen.show(*tables.introduction(found, screen.words))
    for section in tables.sections(found, screen.words):
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False)
        grid.add_column(section.title, overflow="fold")
        for heading in section.headings[1:]:
            grid.add_column(heading, justify="right")
        for row in section.rows:
            grid.add_row(*map(Text, row))
        screen.show("", grid)
        if section.note:
            screen.show("", section.note)
