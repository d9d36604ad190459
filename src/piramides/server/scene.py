"""A view as JSON. The page knows no rules, so this says all that follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from piramides.art.picture import has_picture
from piramides.locales import printable
from piramides.rules import Card, Move, Place, Turn, View
from piramides.rules.ending import races
from piramides.rules.house_rules import CHOICES

Json = dict[str, Any]

RECENT_MOVES = 20


def public(view: View, recent: int = RECENT_MOVES, told: Sequence[Json] = ()) -> Json:
    """`told` may give the `moves` of the scene one turn before, to save working them out again."""
    history, outcome = view.history, view.outcome
    first = len(history) - 1 if told else max(0, len(history) - recent)
    fresh = [_turn(number, turn) for number, turn in enumerate(history[first:], first + 1)]
    return {
        "turn": None if outcome else view.turn,
        "turns": len(history),
        "towers": view.towers,
        "locked": view.locked,
        "built": history[-1].built.towers if history and history[-1].goal else None,
        "pile_size": view.pile_size,
        "rules": {option: getattr(view.rules, option) for option in CHOICES},
        "scores": [
            {
                "won": ids(won),
                "hand_size": hand_size,
                "races": [
                    {"reason": race.reason, "have": race.have, "need": race.need}
                    for race in races(won, view.rules)
                ],
            }
            for won, hand_size in zip(view.won, view.hand_sizes, strict=True)
        ],
        "moves": [*told, *fresh][-recent:],
        "outcome": asdict(outcome) if outcome else None,
    }


def private(view: View | None) -> Json:
    """What only this seat may know. With no view, the same fields with nothing in them."""
    if view is None:
        return {"hand": [], "legal_moves": [], "lifts": [], "unformed": []}
    moves = view.legal_moves()
    must_form = view.rules.claim == "formed"
    return {
        "hand": ids(view.hand),
        "legal_moves": [str(move) for move in moves],
        "lifts": [lifted[0] for lifted in view.liftable()],
        "unformed": ids(card for card in view.hand if must_form and view.table.shows(card.figure)),
    }


def proposal(view: View, move: Move) -> Json:
    """A move that the view's seat could make, in the form of one that was made."""
    return _turn(len(view.history) + 1, Turn(view.turn, move, view.table))


def cards(deck: Iterable[Card]) -> list[Json]:
    return [
        {
            "id": card.id,
            "frame": card.frame,
            "figure": card.figure,
            "name": {"es": printable(card.name("es")), "en": printable(card.name("en"))},
            "picture": has_picture(card),
        }
        for card in deck
    ]


def ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _turn(number: int, turn: Turn) -> Json:
    entry: Json = {"number": number, "seat": turn.seat, "move": str(turn.move)}
    if isinstance(move := turn.move, Place):
        tower = turn.before.tower_of(move.piece)
        height = tower.index(move.piece)
        left = tower[height - 1] if height else None
        entry |= {"lifted": tower[height:], "left": left, "onto": move.onto, "goal": move.goal}
    return entry
