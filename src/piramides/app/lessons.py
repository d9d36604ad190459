"""The lessons' games. They are played on the real rules, so they cannot teach a wrong move."""

from dataclasses import replace
from functools import reduce

from piramides.formats import Player, Record
from piramides.rules import STANDARD_DECK, Game, Piece, Rules, Table

_LEARNER_AND_BOT = (Player(), Player(level="scripted"))
_BEFORE_A_THREAT = "b3, g3 r2, y2, g1, k1 k2 k3, r1 r3, y1 y3, b1 b2, g2"


def basics() -> Record:
    return _record(
        "traffic-light toucan boat", "y3-g3 b3-t y2-b3 k3-t r1-k3 k2-t r3-y3 b2-t x:boat"
    )


def for_children() -> Record:
    rules = Rules(goals=2, claim="standing", start="loose")
    moves = "y3-g3 g1-y1 r3-y3 g1-t k1-b2 y2-k2 r1-k1"
    return _record("traffic-light boat bee", moves, rules=rules)


def tactics() -> dict[str, Record]:
    """Return a short game for each tactic. `web/screens/lesson-steps.js` points the way in them."""
    return {
        "block": _record("taxi candle island lighthouse", "r2-b3 g1-r2", _BEFORE_A_THREAT, first=1),
        "lock": _record("taxi candle island lighthouse", "r2-b3 y2-b2", _BEFORE_A_THREAT, first=1),
        "double": _record(
            "lighthouse whale taxi",
            "r2-b3 g1-r2 b1-k2",
            "b2 k2 r2, b3, y2, b1, g1, k1 k3, r1 r3, y1 y3, g2 g3",
        ),
        "trio": _record(
            "campfire island boat",
            "g1-y1 b3-t r2-k3",
            "g3 r2 y1, g1, k3, b1 b2 b3, r1 r3, y2 y3, k1 k2, g2",
        ),
        "exchange": _record(
            "traffic-light rocket volcano",
            "x:volcano",
            "k2 k1 y1 g1 b1, r2 g2 y2 b2 r1, k3 b3 y3, g3, r3",
        ),
    }


def _record(
    cards: str, moves: str, towers: str = "", first: int = 0, rules: Rules | None = None
) -> Record:
    """Deal these cards first, set the towers up from the bottom, and play the moves."""
    dealt = cards.split()
    order = [*dealt, *(card.id for card in STANDARD_DECK if card.id not in dealt)]
    game = Game.new(order=order, first=first, rules=rules)
    if towers:
        table = Table(tuple(sorted(tuple(map(Piece, one.split())) for one in towers.split(","))))
        game = replace(game, table=table)
    return Record(_LEARNER_AND_BOT, reduce(Game.play, moves.split(), game))
