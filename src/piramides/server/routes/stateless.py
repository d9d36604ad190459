"""What the page asks that concerns no room."""

import asyncio
from functools import cache
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request, Response

from piramides import bots
from piramides.art import pyramid
from piramides.art.palette import PAINTS
from piramides.art.sprite import sprite
from piramides.bots.review import positions
from piramides.formats import Record
from piramides.formats.schema import RulesJson, Shape
from piramides.locales import Language, catalogue, printable, rulebook
from piramides.rules import STANDARD_DECK, GameError, Move, Piece, Place, Size, Table
from piramides.server import scene
from piramides.server.lesson import lesson
from piramides.server.replies import error_body, reply
from piramides.server.routes.access import allowances_of, hub_of
from piramides.server.scene import Json
from piramides.server.workers import in_turn

router = APIRouter(prefix="/ui", include_in_schema=False)

_NOT_FOR_THE_PAGE = ("error.", "help.", "terminal.", "serve.", "print.", "deck.", "lab.")


class Attempt(Shape):
    towers: list[list[str]]
    locked: list[str]
    rules: RulesJson
    move: str


@router.get("/setup")
async def get_the_setup(request: Request) -> Response:
    return reply(
        {
            "deck": scene.cards(STANDARD_DECK),
            "levels": [level for level in bots.LEVELS if level != "random"],
            "goal_seconds": hub_of(request).settings.timing.goal,
            "sections": rulebook.SECTIONS,
            "paints": list(PAINTS),
            "widths": [pyramid.WIDTH[size] for size in Size],
            "heights": [pyramid.HEIGHT[size] for size in Size],
            "rises": [[pyramid.rise(lower, upper) for upper in Size] for lower in Size],
        }
    )


@router.get("/words/{language}")
async def get_the_words(language: Language) -> Response:
    messages = catalogue(language).items()
    return reply({key: text for key, text in messages if not key.startswith(_NOT_FOR_THE_PAGE)})


@router.get("/art.svg")
async def get_the_art() -> Response:
    return Response(sprite(), media_type="image/svg+xml")


@router.post("/why")
async def explain_a_refusal(request: Request, body: Attempt) -> Response:
    """Why a pyramid cannot go there. That depends on nothing secret."""
    standing = [piece for tower in body.towers for piece in tower]
    move = Move.parse(body.move)
    is_a_table = sorted(standing) == sorted(Piece) and {*body.locked} <= {*standing}
    if not is_a_table or not isinstance(move, Place):
        raise GameError("field_invalid", field="move" if is_a_table else "towers")
    towers = tuple(tuple(map(Piece, tower)) for tower in body.towers if tower)
    try:
        Table(towers, tuple(map(Piece, body.locked))).check(move, body.rules.lock)
    except GameError as refusal:
        return reply(error_body(request, refusal))
    return reply(None)


@router.get("/lesson")
async def get_the_lesson() -> Response:
    return reply(_lesson())


@router.post("/replay")
async def replay_a_record(request: Request) -> Response:
    allowances_of(request).long_jobs.spend(request)
    data, most = await request.body(), hub_of(request).settings.limits.moves_in_a_replay
    return reply(await in_turn(lambda: _replay(Record.from_json(data, max_moves=most))))


@router.post("/qr")
async def make_a_qr_code(
    request: Request, text: Annotated[str, Body(embed=True, max_length=400)]
) -> Response:
    allowances_of(request).jobs.spend(request)
    code = await asyncio.to_thread(segno.make_qr, printable(text))
    return reply(["".join(map(str, row)) for row in code.matrix])


@cache
def _lesson() -> Json:
    return _replay(lesson(), learner=0)


def _replay(record: Record, learner: int | None = None) -> Json:
    """Every position of a game: with all hands shown, or as the learner's seat saw it."""
    seats = range(record.game.players)
    scenes = [
        scene.public(game.view(), recent=1)
        | scene.private(None if learner is None else game.view(learner))
        | {"hands": [scene.ids(game.view(n).hand) for n in seats] if learner is None else None}
        for game in positions(record.game)
    ]
    return {
        "seats": [
            {"kind": "bot" if one.is_bot else "human", "name": printable(one.name)}
            | {"level": one.level if one.level in bots.LEVELS else None, "stand_in": False}
            for one in record.players
        ],
        "deck": scene.cards(record.game.deck),
        "scenes": scenes,
    }
