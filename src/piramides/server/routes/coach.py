"""Hints during a game, and the review after it."""

from collections.abc import AsyncIterator
from functools import partial

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from piramides.bots import coach, review
from piramides.bots.kernel import loading
from piramides.formats import Record
from piramides.rules import Game
from piramides.server import scene
from piramides.server.errors import RefusedError
from piramides.server.replies import reply
from piramides.server.rooms import commands
from piramides.server.rooms.thinking import Thinking
from piramides.server.routes.access import Member, allowances_of, hub_of
from piramides.server.scene import Json
from piramides.server.workers import in_turn

router = APIRouter(prefix="/ui", include_in_schema=False)


@router.post("/rooms/{id}/hint")
async def give_a_hint(request: Request, visit: Member) -> Response:
    room = visit.live.room
    commands.check_turn(room, visit.key)
    if not room.allows_hints:
        raise RefusedError("hints_off", 403)
    allowances_of(request).jobs.spend(request)
    view = room.game.view(room.game.turn)
    hint = await visit.hub.thinking.search(lambda seconds: coach.hint(view, seconds=seconds))
    return reply(_hint(hint, room.game))


@router.post("/review")
async def review_a_record(request: Request) -> Response:
    """A line of JSON for each turn as it is judged, and a last one with the result."""
    allowances_of(request).long_jobs.spend(request)
    hub, data = hub_of(request), await request.body()
    most = hub.settings.limits.moves_in_a_review
    game = (await in_turn(lambda: Record.from_json(data, max_moves=most))).game
    await in_turn(loading.check_numba)
    headers = {"X-Accel-Buffering": "no"}  # Or nginx would hold the progress back.
    return StreamingResponse(_progress(game, hub.thinking), 200, headers, "application/x-ndjson")


async def _progress(game: Game, thinking: Thinking) -> AsyncIterator[bytes]:
    played = [*game.moves, None]

    def judge(now: Game, _seconds: float) -> review.Moment:
        return review.judge(now, played[len(now.history)])

    moments, positions = [], []
    for number, now in enumerate(review.positions(game)):
        moments.append(await thinking.search(partial(judge, now)))
        positions.append(now)
        yield orjson.dumps({"done": number, "total": len(game.history)}) + b"\n"
    turning_points = [
        {"seat": one.seat, "loss": one.loss, **_hint(one.better, positions[one.turn])}
        for one in review.turning_points(moments)
        if one.better
    ]
    chances = [moment.chances for moment in moments]
    yield orjson.dumps({"chances": chances, "turning_points": turning_points}) + b"\n"


def _hint(hint: coach.Hint, game: Game) -> Json:
    view = game.view(game.turn)
    return {
        "turns": len(view.history),
        "turn": scene.proposal(view, hint.move),
        "why": hint.why,
        "card": hint.card and hint.card.id,
        "rival": hint.rival,
    }
