"""The calls about a gathering. Each names one as others name a room."""

from dataclasses import replace
from functools import partial
from typing import get_args

from pydantic.alias_generators import to_snake

from piramides.app import bodies, own_decks, results
from piramides.app.dispatch import CALLS, Call, Context, call
from piramides.app.policy import JOB, Policy
from piramides.formats import workbook
from piramides.formats.schema import RulesJson
from piramides.formats.standings import standings_workbook
from piramides.rooms import commands
from piramides.rooms.events import Options
from piramides.rooms.gatherings.commands import RosterCommand
from piramides.rooms.gatherings.models import Admitted, Gathered, GatheringState


@call(Policy(cost="rooms", api="POST /api/gatherings", seconds=10))
async def make_a_gathering(context: Context, body: bodies.NewGathering) -> Gathered:
    """Make a gathering. The token is the organiser's, who has no seat."""
    options = Options(**body.model_dump(include=bodies.OPTIONS))
    rules, deck = (body.rules or RulesJson()).rules(), own_decks.chosen_deck(body.deck)
    return await context.rooms.gatherings.create(body.table_size, options, rules, deck)


@call(Policy("room", "joins", api="POST /api/gatherings/{id}/join"))
async def join_a_gathering(context: Context, body: commands.Joining) -> Admitted:
    """Join the roster. The token also holds the member's seat in each of their rooms."""
    return await context.rooms.gatherings.join(context.caller.room_id, body)


@call(Policy("room", "joins"))
async def claim_a_place(context: Context, body: commands.SeatClaim) -> Admitted:
    return await context.rooms.gatherings.claim(context.caller.room_id, body)


@call(Policy("room", api="GET /api/gatherings/{id}"))
async def get_the_gathering(context: Context) -> GatheringState:
    """Get the standings, and the room of the token's member in the latest round."""
    return await _gathering(context)


_DEALING = Policy("room", "rooms", seconds=30, refusal_if_repeated="round_not_over")


@call(replace(_DEALING, api="POST /api/gatherings/{id}/rounds"))
async def begin_a_round(context: Context, body: bodies.Empty) -> GatheringState:
    """Seat everyone and deal. It is for the organiser, once every table has ended."""
    await context.rooms.gatherings.begin_a_round(context.caller.room_id, context.caller.token)
    return await _gathering(context)


async def _change_the_roster(context: Context, body: RosterCommand) -> GatheringState:
    await context.rooms.gatherings.run(context.caller.room_id, context.caller.token, body)
    return await _gathering(context)


for _command in get_args(RosterCommand):
    _name, _policy = to_snake(_command.__name__), Policy("room", "jobs", seconds=15)
    CALLS[_name] = Call(_name, _change_the_roster, _policy, _command, GatheringState)


@call(Policy("room", "jobs", seconds=15))
async def finish_the_gathering(context: Context) -> GatheringState:
    await context.rooms.gatherings.finish(context.caller.room_id, context.caller.token)
    return await _gathering(context)


@call(Policy("room", seconds=120))
async def delete_the_gathering(context: Context) -> None:
    await context.rooms.gatherings.delete(context.caller.room_id, context.caller.token)


@call(replace(JOB, access="room"))
async def get_the_standings(context: Context) -> results.File:
    rows = [
        (one.place, one.name, one.wins, one.goals) for one in (await _gathering(context)).standings
    ]
    job = partial(standings_workbook, rows, context.words)
    return results.File(await context.backend.jobs.run(job), workbook.MEDIA_TYPE)


async def _gathering(context: Context) -> GatheringState:
    caller = context.caller
    return await context.rooms.gatherings.state(caller.room_id, caller.token, context.words)
