"""The calls that need no room: constants, lessons, puzzles, records, decks and the network."""

from dataclasses import replace
from functools import partial

from piramides.app import (
    bodies,
    lessons,
    own_decks,
    printing,
    puzzles,
    reference,
    replays,
    results,
)
from piramides.app.backend import Jobs
from piramides.app.dispatch import Context, call
from piramides.app.parsing import Unparsed
from piramides.app.policy import JOB, Policy
from piramides.art.sprite import sprite
from piramides.formats import deck_file, deck_link, workbook
from piramides.formats.schema import CardJson
from piramides.locales import printable
from piramides.rooms import scene_models
from piramides.rooms.errors import RefusedError
from piramides.rules import STANDARD_DECK

_METERED = Policy(cost="jobs")
_LONG_JOB = replace(JOB, cost="long_jobs")
_RECORD_MEGABYTES = 1
"""Several times what the longest game that can be replayed here needs."""
_PHOTO_MEGABYTES = 8
"""Enough for about a hundred photographs, as the page scales them."""


# What the page starts with.


@call(Policy(constant="setup.json"))
async def get_the_setup(context: Context) -> results.Setup:
    return reference.setup(context.rooms.timing)


@call(Policy(constant="words.json", seconds=10))
async def get_the_words(context: Context) -> dict[str, str]:
    return reference.page_messages(context.caller.language)


@call(Policy(constant="art.svg", seconds=15))
async def get_the_art(context: Context) -> results.File:
    return results.File(sprite().encode(), "image/svg+xml")


# Lessons and puzzles.


@call(Policy(constant="lesson.json"))
async def get_the_lesson(context: Context) -> results.Replay:
    return replays.replay(lessons.basics(), seat=0)


@call(Policy(constant="childrens-lesson.json"))
async def get_the_childrens_lesson(context: Context) -> results.Replay:
    return replays.replay(lessons.for_children(), seat=0)


@call(Policy(constant="tactics.json"))
async def get_the_tactics(context: Context) -> list[results.Replay]:
    return [replays.replay(record, seat=0) for record in lessons.tactics().values()]


@call(Policy(constant="puzzles.json"))
async def list_the_puzzles(context: Context) -> list[results.Chapter]:
    return puzzles.chapters()


@call(_METERED)
async def play_a_puzzle(context: Context, body: bodies.PuzzleAttempt) -> results.PuzzlePosition:
    return puzzles.position(body)


@call(JOB)
async def hint_at_a_puzzle(
    context: Context, body: bodies.PuzzleAttempt
) -> scene_models.Turn | None:
    """Get the next move of a shortest way on, or None if no short way is left."""
    return await context.backend.jobs.run(partial(puzzles.hint, body))


# Records.


@call(replace(_LONG_JOB, megabytes=_RECORD_MEGABYTES))
async def replay_a_record(context: Context, body: bytes) -> results.Encoded[results.Replay]:
    jobs, most = context.backend.jobs, context.backend.moves_in_a_replay
    return await jobs.run(partial(replays.replay_of_file, body, most))


@call(replace(_LONG_JOB, megabytes=_RECORD_MEGABYTES, seconds=600))
async def review_a_record(context: Context, body: bytes) -> replays.ReviewStream:
    jobs, most = context.backend.jobs, context.backend.moves_in_a_review
    return replays.review_stream(
        await jobs.run(partial(replays.record_to_review, body, most)), jobs
    )


# Decks and printing.


@call(replace(JOB, constant="deck.xlsx"))
async def get_the_deck_template(context: Context) -> results.File:
    job = partial(workbook.deck_workbook, STANDARD_DECK, context.words)
    return results.File(await context.backend.jobs.run(job), workbook.MEDIA_TYPE)


@call(replace(JOB, megabytes=deck_file.MAX_MEGABYTES))
async def read_a_deck(context: Context, body: bytes) -> results.UploadedDeck:
    return await context.backend.jobs.run(partial(own_decks.read, body, context.words))


@call(_METERED)
async def inspect_a_deck(context: Context, body: bodies.DeckAndRules) -> results.DeckReport:
    """Get the faults, the warnings and the balance of a deck, which may be unfinished."""
    return own_decks.inspect(body, context.words)


@call(_LONG_JOB)
async def generate_a_deck(context: Context) -> list[CardJson]:
    return await context.backend.jobs.run(own_decks.generate)


@call(replace(JOB, megabytes=deck_file.MAX_MEGABYTES))
async def write_a_deck(context: Context, body: Unparsed[own_decks.DeckWithImages]) -> results.File:
    return await context.backend.jobs.run(partial(own_decks.write, body, context.words))


@call(_METERED)
async def link_a_deck(context: Context, body: deck_link.NamedDeck) -> results.DeckLink:
    return own_decks.link(body)


@call(_METERED)
async def open_a_deck_link(context: Context, body: bytes) -> deck_link.NamedDeck:
    return deck_link.unpack(body)


@call(_LONG_JOB)
async def draw_the_cards(
    context: Context, body: Unparsed[bodies.PrintOrder]
) -> list[results.PrintSample]:
    """Get each card's printed face, for a backend that cannot make a PDF."""
    return await context.backend.jobs.run(partial(printing.faces, body, context.words))


@call(JOB)
async def preview_a_print(
    context: Context, body: Unparsed[bodies.PrintOrder]
) -> results.PrintPreview:
    return await _printing(context).run(partial(printing.preview, body, context.words))


@call(replace(_LONG_JOB, megabytes=_PHOTO_MEGABYTES, seconds=120))
async def print_and_play(context: Context, body: Unparsed[bodies.PrintOrder]) -> results.File:
    return await _printing(context).run(partial(printing.pdf, body, context.words))


def _printing(context: Context) -> Jobs:
    if not context.backend.can_print:
        raise RefusedError("needs_installed_edition")
    return context.backend.jobs


# Other devices.


@call(Policy())
async def describe_the_network(context: Context) -> results.Network:
    return context.backend.network.describe(context.caller.is_owner)


@call(Policy())
async def switch_the_network(context: Context, body: bodies.Switch) -> results.Network:
    return await context.backend.network.switch(body.is_open, context.caller.is_owner)


@call(Policy(is_job=True, seconds=45))
async def switch_the_tunnel(context: Context, body: bodies.Switch) -> results.Network:
    return await context.backend.network.switch_tunnel(body.is_open, context.caller.is_owner)


@call(_METERED)
async def make_a_qr_code(context: Context, body: bodies.QrText) -> list[str]:
    """Get the rows of a QR code, with 1 for each dark square."""
    import segno  # Few pages ask, and it would slow the browser's start.

    # Choosing the best of eight masks is most of the work, and any of them can be scanned.
    code = segno.make_qr(printable(body.text), mask=0)
    return ["".join(map(str, row)) for row in code.matrix]
