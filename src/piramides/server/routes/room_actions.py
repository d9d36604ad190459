"""What the page does to a room, besides moving."""

import re
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from pydantic import Field

from piramides.formats.schema import Shape
from piramides.server import scene
from piramides.server.errors import RefusedError
from piramides.server.replies import reply
from piramides.server.rooms import commands, take_back, tokens
from piramides.server.rooms.state import seat_list
from piramides.server.routes.access import Anyone, Member, allowances_of, check_bots, hub_of
from piramides.server.routes.shapes import Joined

router = APIRouter(prefix="/ui", include_in_schema=False)

Number = Annotated[int, Body(embed=True, strict=True)]


class BotSeating(Shape):
    seat: int
    level: str


class Answer(Shape):
    turns: int
    agree: bool


class Claim(Shape):
    secret: str
    request_id: str | None = None


class RoomList(Shape):
    ids: list[str] = Field(max_length=20)


@router.get("/rooms/{id}/deck")
async def get_the_deck(visit: Anyone) -> Response:
    return reply(scene.cards(visit.live.room.game.deck))


@router.post("/rooms/{id}/bot")
async def seat_a_bot(visit: Member, body: BotSeating) -> Response:
    await check_bots([body.level])
    return await visit.do(lambda room: commands.seat_a_bot(room, visit.key, body.seat, body.level))


@router.post("/rooms/{id}/take-back")
async def ask_to_take_back(request: Request, visit: Member, version: Number) -> Response:
    allowances_of(request).jobs.spend(request)
    return await visit.do(lambda room: take_back.ask(room, visit.key, version))


@router.post("/rooms/{id}/answer")
async def answer_a_take_back(visit: Member, body: Answer) -> Response:
    return await visit.do(lambda room: take_back.answer(room, visit.key, body.turns, body.agree))


@router.post("/rooms/{id}/leave")
async def leave(request: Request, visit: Member) -> Response:
    allowances_of(request).jobs.spend(request)
    key = visit.key
    for _ in visit.live.room.seats_of(key):
        await visit.hub.change(visit.live, lambda room: commands.leave(room, key))
    return visit.state()


@router.post("/rooms/{id}/stand-in")
async def call_a_stand_in(visit: Member) -> Response:
    return await visit.do(lambda room: commands.stand_in(room, visit.key, visit.live.is_overdue()))


@router.post("/rooms/{id}/transfer")
async def offer_a_seat(request: Request, visit: Member, number: Number) -> dict[str, str]:
    allowances_of(request).jobs.spend(request)
    secret = tokens.new_token()
    await visit.do(lambda room: commands.offer_transfer(room, visit.key, number, secret))
    return {"secret": secret}


@router.post("/rooms/{id}/claim")
async def claim_a_seat(request: Request, id: str, body: Claim) -> Joined:
    hub = hub_of(request)
    with allowances_of(request).joins.spent_on_failure(request):
        live = await hub.open(id)
        token = tokens.token_for_request(
            live.room.salt + tokens.key_of(body.secret), body.request_id
        )
        key, lifetime = tokens.key_of(token), hub.settings.timing.transfer
        await hub.change(
            live, lambda room: commands.accept_transfer(room, key, body.secret, lifetime)
        )
    return Joined(seat=live.room.seats_of(key)[0], token=token)


@router.post("/rooms/{id}/stop")
async def stop(visit: Member) -> Response:
    return await visit.do(lambda room: commands.stop(room, visit.key))


@router.post("/rooms/{id}/rematch")
async def rematch(request: Request, visit: Member) -> Response:
    allowances_of(request).rooms.spend(request)
    await visit.hub.rematch(visit.live)
    return visit.state()


@router.delete("/rooms/{id}")
async def delete(visit: Member) -> Response:
    commands.check_host(visit.live.room, visit.key)
    await visit.hub.delete(visit.live.room.id)
    return reply({})


@router.post("/codes")
async def find_by_code(request: Request, code: Annotated[str, Body(embed=True)]) -> dict[str, str]:
    with allowances_of(request).codes.spent_on_failure(request):
        room_id = await hub_of(request).store.room_with_code(re.sub("[^0-9]", "", code))
        if room_id is None:
            raise RefusedError("no_such_code", 404)
    return {"id": room_id}


@router.post("/summaries")
async def summarise(request: Request, body: RoomList) -> Response:
    """For the list of games. It takes no token, so looking at it is not being present."""
    allowances_of(request).jobs.spend(request)
    summaries = []
    for room_id in body.ids:
        try:
            room = (await hub_of(request).open(room_id)).room
        except RefusedError as refusal:
            if refusal.status == 404:
                continue
            raise
        view = room.game.view()
        summaries.append(
            {
                "id": room.id,
                "status": room.status,
                "seats": seat_list(room),
                "goals": [len(won) for won in view.won],
            }
        )
    return reply(summaries)
