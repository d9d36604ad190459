"""The list of everything that the page can ask. Each entry is one call into the layers below.

A call may arrive twice, so each must be safe to repeat. After a change here, `make types` rebuilds
what the page knows of them.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from pydantic.alias_generators import to_snake

from piramides.app import (
    bodies,
    lessons,
    looking_back,
    own_decks,
    printing,
    puzzles,
    reference,
    replays,
    results,
)
from piramides.app.backend import Jobs, Pushes
from piramides.app.dispatch import Call, Context, Handler
from piramides.app.parsing import Unparsed
from piramides.app.policy import Policy
from piramides.art.sprite import sprite
from piramides.formats import deck_file, deck_link, workbook
from piramides.formats.schema import CardJson, RulesJson
from piramides.formats.standings import standings_workbook
from piramides.locales import printable
from piramides.rooms import commands, models, scene_models
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Options
from piramides.rooms.gatherings import models as gatherings
from piramides.rooms.gatherings.commands import RosterCommand
from piramides.rules import STANDARD_DECK

CALLS: dict[str, Call] = {}

_OPTIONS = {"open_hands", "simple", "hints", "turn_seconds"}

_METERED = Policy(cost="jobs")
_JOB = Policy(cost="jobs", is_job=True, seconds=60)
_LONG_JOB = replace(_JOB, cost="long_jobs")
_RECORD_MEGABYTES = 1
"""Several times what the longest game that can be replayed here needs."""
_PHOTO_MEGABYTES = 8
"""Enough for about a hundred photographs, as the page scales them."""


def call(policy: Policy) -> Callable[[Handler], Call]:
    """Add a handler to the list, under its own name."""
    return lambda handler: CALLS.setdefault(handler.__name__, Call.of(handler, policy))


# Changing a room.


async def _give_a_command(context: Context, body: commands.MemberCommand) -> models.State:
    return await context.rooms.run(context.viewer, body)


for _command in get_args(commands.MemberCommand):
    _name = to_snake(_command.__name__)
    _policy = Policy("member", "jobs", refusal_if_repeated=_command.refusal_if_repeated)
    CALLS[_name] = Call(_name, _give_a_command, _policy, _command, models.State)


@call(Policy("member", api="POST /api/rooms/{id}/moves", refusal_if_repeated="stale_version"))
async def make_a_move(context: Context, body: commands.Moving) -> models.State:
    """Play a move. It is checked for the token, then the version, the turn and the rules."""
    return await context.rooms.run(context.viewer, body)


@call(Policy("member", api="POST /api/rooms/{id}/resign"))
async def resign(context: Context, body: bodies.Empty) -> models.State:
    """Give up for good. A token with several seats must add `?seat=N`."""
    return await context.rooms.run(context.viewer, commands.Resigning(seat=context.viewer.seat))


@call(Policy("member", "rooms"))
async def make_a_rematch(context: Context) -> models.State:
    return await context.rooms.rematch(context.viewer)


@call(Policy("member", "rooms", seconds=10))
async def play_on(context: Context, body: bodies.PlayingOn) -> models.Hosting:
    return await context.rooms.play_on(context.viewer, body.turns)


@call(Policy("room"))
async def delete_the_room(context: Context) -> None:
    await context.rooms.delete(context.caller.room_id, context.caller.token)


@call(Policy("room", "jobs"))
async def erase_my_name(context: Context) -> None:
    await context.rooms.erase_names(context.caller.room_id, context.caller.token)


# Getting a seat.


@call(Policy(cost="rooms", api="POST /api/rooms", seconds=10))
async def make_a_room(context: Context, body: bodies.NewRoom) -> models.Hosting:
    """Make a room. The token is the host's, and holds every `human` seat."""
    options = Options(
        **body.model_dump(include={*_OPTIONS, "cards_only"}),
        colours=printing.checked_colours(body.colours or {}),
    )
    rules = (body.rules or RulesJson()).rules()
    return await context.rooms.create(body.seats, options, rules, own_decks.chosen_deck(body.deck))


@call(Policy(cost="codes"))
async def find_by_code(context: Context, body: bodies.ShortCode) -> results.FoundRoom:
    return results.FoundRoom(id=await context.rooms.find_by_code(body.code))


@call(Policy("room", "joins", api="POST /api/rooms/{id}/join"))
async def join_a_room(context: Context, body: commands.Joining) -> models.Joined:
    """Take the first open seat. The game starts when none is left."""
    return await context.rooms.join(context.caller.room_id, body)


@call(Policy("room", "joins"))
async def claim_a_seat(context: Context, body: commands.SeatClaim) -> models.Joined:
    return await context.rooms.claim_seat(context.caller.room_id, body)


# Gatherings. Each call names one as others name a room.


@call(Policy(cost="rooms", api="POST /api/gatherings", seconds=10))
async def make_a_gathering(context: Context, body: bodies.NewGathering) -> gatherings.Gathered:
    """Make a gathering. The token is the organiser's, who has no seat."""
    options = Options(**body.model_dump(include=_OPTIONS))
    rules, deck = (body.rules or RulesJson()).rules(), own_decks.chosen_deck(body.deck)
    return await context.rooms.gatherings.create(body.table_size, options, rules, deck)


@call(Policy("room", "joins", api="POST /api/gatherings/{id}/join"))
async def join_a_gathering(context: Context, body: commands.Joining) -> gatherings.Admitted:
    """Join the roster. The token also holds the member's seat in each of their rooms."""
    return await context.rooms.gatherings.join(context.caller.room_id, body)


@call(Policy("room", "joins"))
async def claim_a_place(context: Context, body: commands.SeatClaim) -> gatherings.Admitted:
    return await context.rooms.gatherings.claim(context.caller.room_id, body)


@call(Policy("room", api="GET /api/gatherings/{id}"))
async def get_the_gathering(context: Context) -> gatherings.GatheringState:
    """Get the standings, and the room of the token's member in the latest round."""
    caller = context.caller
    return await context.rooms.gatherings.state(caller.room_id, caller.token, context.words)


_DEALING = Policy("room", "rooms", seconds=30, refusal_if_repeated="round_not_over")


@call(replace(_DEALING, api="POST /api/gatherings/{id}/rounds"))
async def begin_a_round(context: Context, body: bodies.Empty) -> gatherings.GatheringState:
    """Seat everyone and deal. It is for the organiser, once every table has ended."""
    await context.rooms.gatherings.begin_a_round(context.caller.room_id, context.caller.token)
    return await _gathering(context)


async def _change_the_roster(context: Context, body: RosterCommand) -> gatherings.GatheringState:
    await context.rooms.gatherings.run(context.caller.room_id, context.caller.token, body)
    return await _gathering(context)


for _command in get_args(RosterCommand):
    _name, _policy = to_snake(_command.__name__), Policy("room", "jobs", seconds=15)
    CALLS[_name] = Call(_name, _change_the_roster, _policy, _command, gatherings.GatheringState)


@call(Policy("room", "jobs", seconds=15))
async def finish_the_gathering(context: Context) -> gatherings.GatheringState:
    await context.rooms.gatherings.finish(context.caller.room_id, context.caller.token)
    return await _gathering(context)


@call(Policy("room", seconds=120))
async def delete_the_gathering(context: Context) -> None:
    await context.rooms.gatherings.delete(context.caller.room_id, context.caller.token)


@call(replace(_JOB, access="room"))
async def get_the_standings(context: Context) -> results.File:
    rows = [
        (one.place, one.name, one.wins, one.goals) for one in (await _gathering(context)).standings
    ]
    job = partial(standings_workbook, rows, context.words)
    return results.File(await context.backend.jobs.run(job), workbook.MEDIA_TYPE)


async def _gathering(context: Context) -> gatherings.GatheringState:
    state: gatherings.GatheringState = await get_the_gathering.handler(context)
    return state


# Looking at a room.


@call(Policy("watcher"))
async def get_the_score(context: Context) -> gatherings.RunningScore:
    return await context.rooms.score(context.viewer)


@call(Policy("watcher", api="GET /api/rooms/{id}"))
async def get_the_state(context: Context) -> models.State:
    """Get the state of the token's seat. With no token, or several seats, get a spectator's."""
    return await context.rooms.state(context.viewer)


@call(Policy("watcher"))
async def poll_the_room(context: Context) -> models.Snapshot:
    return await context.rooms.poll(context.viewer)


@call(Policy())
async def get_the_time(context: Context) -> float:
    """Get the time by which deadlines are kept, in seconds since 1970."""
    return context.rooms.clock.now()


@call(Policy("room"))
async def explain_a_lost_seat(context: Context) -> models.Departure | None:
    return await context.rooms.departure(context.caller.room_id, context.caller.token or "")


@call(Policy("watcher"))
async def get_the_deck(context: Context) -> list[scene_models.Card]:
    return await context.rooms.deck(context.viewer)


@call(Policy("watcher", api="GET /api/rooms/{id}/record"))
async def get_the_record(context: Context) -> results.File:
    """Get the record, once the game is over or has been stopped."""
    record = await context.rooms.record(context.viewer)
    return results.File(record.to_json().encode(), "application/json")


@call(_METERED)
async def summarise_rooms(context: Context, body: bodies.HeldRooms) -> models.Summaries:
    return await context.rooms.summaries(body.tokens)


@call(Policy())
async def explain_a_refusal(context: Context, body: bodies.Attempt) -> results.ErrorMessage | None:
    return reference.why_illegal(body, context.words)


@call(replace(_JOB, access="watcher"))
async def read_the_table(context: Context, body: bodies.Asking) -> scene_models.Reading:
    read = await context.rooms.reader(context.viewer, body.with_distances)
    return await context.backend.jobs.run(read) if body.with_distances else read()


@call(replace(_JOB, access="member"))
async def get_a_hint(context: Context) -> scene_models.Hint:
    return await context.rooms.hint(context.viewer)


@call(replace(_JOB, access="watcher"))
async def look_back(context: Context) -> results.LookBack:
    record, state = (
        await context.rooms.record(context.viewer),
        await context.rooms.state(context.viewer),
    )
    return await context.backend.jobs.run(partial(looking_back.look_back, record, state.mine))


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


@call(_JOB)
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


@call(replace(_JOB, constant="deck.xlsx"))
async def get_the_deck_template(context: Context) -> results.File:
    job = partial(workbook.deck_workbook, STANDARD_DECK, context.words)
    return results.File(await context.backend.jobs.run(job), workbook.MEDIA_TYPE)


@call(replace(_JOB, megabytes=deck_file.MAX_MEGABYTES))
async def read_a_deck(context: Context, body: bytes) -> results.UploadedDeck:
    return await context.backend.jobs.run(partial(own_decks.read, body, context.words))


@call(_METERED)
async def inspect_a_deck(context: Context, body: bodies.DeckAndRules) -> results.DeckReport:
    """Get the faults, the warnings and the balance of a deck, which may be unfinished."""
    return own_decks.inspect(body, context.words)


@call(_LONG_JOB)
async def generate_a_deck(context: Context) -> list[CardJson]:
    return await context.backend.jobs.run(own_decks.generate)


@call(replace(_JOB, megabytes=deck_file.MAX_MEGABYTES))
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


@call(_JOB)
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


@call(replace(_METERED, seconds=15))
async def get_the_push_key(context: Context) -> str:
    return await _pushes(context).public_key()


@call(Policy("member", "jobs", seconds=15))
async def ask_for_pushes(context: Context, body: bodies.PushWish) -> None:
    """Have this device told of what follows the room as it now stands."""
    room, key = (await context.rooms.registry.held(context.viewer.room_id)).room, context.viewer.key
    if not room.options.is_over_days:
        raise RefusedError("not_over_days")
    await _pushes(context).subscribe(room, str(key), body.subscription, context.caller.language)


def _pushes(context: Context) -> Pushes:
    if not context.backend.pushes:
        raise RefusedError("needs_installed_edition")
    return context.backend.pushes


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
