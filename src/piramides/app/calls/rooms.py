"""The calls that make, change or show a room."""

from dataclasses import replace
from functools import partial
from typing import get_args

from pydantic.alias_generators import to_snake

from piramides.app import bodies, looking_back, own_decks, printing, reference, results
from piramides.app.backend import Pushes
from piramides.app.dispatch import CALLS, Call, Context, call
from piramides.app.policy import JOB, Policy
from piramides.formats.schema import RulesJson
from piramides.rooms import commands, models, scene_models
from piramides.rooms.errors import RefusedError
from piramides.rooms.events import Options
from piramides.rooms.gatherings.models import RunningScore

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
        **body.model_dump(include={*bodies.OPTIONS, "cards_only"}),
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


# Looking at a room.


@call(Policy("watcher"))
async def get_the_score(context: Context) -> RunningScore:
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


@call(Policy(cost="jobs"))
async def summarise_rooms(context: Context, body: bodies.HeldRooms) -> models.Summaries:
    return await context.rooms.summaries(body.tokens)


@call(Policy())
async def explain_a_refusal(context: Context, body: bodies.Attempt) -> results.ErrorMessage | None:
    return reference.why_illegal(body, context.words)


@call(replace(JOB, access="watcher"))
async def read_the_table(context: Context, body: bodies.Asking) -> scene_models.Reading:
    read = await context.rooms.reader(context.viewer, body.with_distances)
    return await context.backend.jobs.run(read) if body.with_distances else read()


@call(replace(JOB, access="member"))
async def get_a_hint(context: Context) -> scene_models.Hint:
    return await context.rooms.hint(context.viewer)


@call(replace(JOB, access="watcher"))
async def look_back(context: Context) -> results.LookBack:
    record, state = (
        await context.rooms.record(context.viewer),
        await context.rooms.state(context.viewer),
    )
    return await context.backend.jobs.run(partial(looking_back.look_back, record, state.mine))


# Being told while away.


@call(Policy(cost="jobs", seconds=15))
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
