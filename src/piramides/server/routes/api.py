"""The promised HTTP routes."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from piramides.formats import clean_name
from piramides.formats.record import RecordJson
from piramides.formats.schema import RulesJson, deck_of, in_field
from piramides.locales import printable
from piramides.rules import STANDARD_DECK, Deck
from piramides.server.errors import RefusedError
from piramides.server.rooms import commands, tokens
from piramides.server.rooms.events import Options, Seat
from piramides.server.routes import shapes
from piramides.server.routes.access import Anyone, Member, allowances_of, check_bots, hub_of

router = APIRouter(responses={"4XX": {"model": shapes.Error}, 503: {"model": shapes.Error}})


@router.post("/api/rooms/{id}/moves", response_model=shapes.State)
async def make_a_move(visit: Member, body: shapes.Moving) -> Response:
    """Refusals, in this order: 401 bad token, 409 stale version, 403 not your turn, 422 illegal."""
    try:
        return await visit.do(lambda room: commands.move(room, visit.key, body.version, body.move))
    finally:
        # Only now, or the return itself would make the move's version stale.
        await visit.hub.give_seats_back(visit.live, visit.key)


@router.get("/api/rooms/{id}", response_model=shapes.State)
async def get_the_state(visit: Anyone) -> Response:
    """With a token, that seat's state. With none, or with several seats, a spectator's."""
    if visit.viewer.key:
        await visit.hub.arrive(visit.live, visit.key)
    return visit.state()


@router.post("/api/rooms")
async def make_a_room(request: Request, body: shapes.NewRoom) -> shapes.Hosting:
    """The token is the host's, and holds every `human` seat."""
    hub, token = hub_of(request), tokens.new_token()
    key = tokens.key_of(token)
    seats = []
    for number, seat in enumerate(body.seats):
        with in_field(f"seats[{number}]"):
            seats.append(_seat(seat, key))
    options = Options(**body.model_dump(include=set(Options.model_fields)))
    rules = (body.rules or RulesJson()).rules()
    deck = STANDARD_DECK if body.deck is None else _as_text(deck_of(body.deck))
    made = commands.create(seats, key, options, rules, deck, hub.settings.dealer)
    await check_bots(seat.level for seat in seats)
    allowances_of(request).rooms.spend(request)
    live = await hub.create(made)
    await hub.arrive(live, key)
    return shapes.Hosting(id=live.room.id, token=token)


@router.post("/api/rooms/{id}/join")
async def join_a_room(request: Request, id: str, body: shapes.Joining) -> shapes.Joined:
    """Takes the first open seat. The game starts when none is left."""
    hub = hub_of(request)
    with allowances_of(request).joins.spent_on_failure(request):
        live = await hub.open(id)
        token = tokens.token_for_request(live.room.salt, body.request_id)
        key = tokens.key_of(token)
        await hub.change(live, lambda room: commands.join(room, key, body.name))
    seat = live.room.seats_of(key)[0]
    await hub.arrive(live, key)
    return shapes.Joined(seat=seat, token=token)


@router.get("/api/rooms/{id}/record", response_model=RecordJson)
async def get_the_record(visit: Anyone) -> Response:
    """Only once the game is over or has been stopped."""
    if not visit.live.room.has_ended:
        raise RefusedError("not_over", 409)
    return Response(visit.live.room.record().to_json(), media_type="application/json")


@router.get("/healthz")
async def check_health(request: Request) -> dict[str, str]:
    """200 when the store answers."""
    await hub_of(request).store.check()
    return {"app": "piramides", "status": "ok"}


def _seat(seat: shapes.NewSeat, host: str) -> Seat:
    if seat.kind == "bot":
        return commands.bot_seat(seat.level, seat.name)
    return Seat(name=clean_name(seat.name), key=host) if seat.kind == "human" else Seat()


def _as_text(deck: Deck) -> Deck:
    return Deck(
        replace(card, name_es=printable(card.name_es), name_en=printable(card.name_en))
        for card in deck
    )
