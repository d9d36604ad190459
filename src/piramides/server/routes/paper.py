"""Deck files and the printed sheets."""

from fastapi import APIRouter, Request, Response

from piramides import decks
from piramides.art.sheets.edition import Edition, Paper, PyramidSize
from piramides.formats import deck_csv, parse_deck
from piramides.formats.deck_terms import read_colour
from piramides.formats.schema import CardJson, Shape, deck_of
from piramides.rules import STANDARD_DECK, Rules
from piramides.server.replies import reply, words_for
from piramides.server.routes.access import allowances_of
from piramides.server.workers import in_turn

router = APIRouter(prefix="/ui", include_in_schema=False)


class PrintOrder(Shape):
    paper: Paper = "a4"
    backs: bool = False
    save_ink: bool = False
    pyramids: PyramidSize = "normal"
    colours: dict[str, str] | None = None
    deck: list[CardJson] | None = None


@router.get("/deck.csv")
async def get_the_template() -> Response:
    return Response(deck_csv(STANDARD_DECK), media_type="text/csv")


@router.post("/deck")
async def read_a_deck(request: Request) -> Response:
    allowances_of(request).jobs.spend(request)
    data = await request.body()
    deck = await in_turn(lambda: parse_deck(data))
    return reply(
        {
            "cards": [CardJson.of(card).model_dump() for card in deck],
            "most_players": decks.balance(deck).most_players,
            "warnings": [words_for(request).error(one) for one in decks.warnings(deck, Rules())],
        }
    )


@router.post("/print")
async def print_and_play(request: Request, body: PrintOrder) -> Response:
    allowances_of(request).long_jobs.spend(request)
    edition = Edition(
        STANDARD_DECK if body.deck is None else deck_of(body.deck),
        language=words_for(request).language,
        paper=body.paper,
        backs=body.backs,
        save_ink=body.save_ink,
        pyramids=body.pyramids,
        recolouring={read_colour(old): new for old, new in (body.colours or {}).items()},
    )
    pdf = await in_turn(lambda: _print(edition))
    return Response(pdf, media_type="application/pdf")


def _print(edition: Edition) -> bytes:
    from piramides.art.sheets.booklet import booklet  # Slow to import, and seldom needed.

    return booklet(edition).pdf
