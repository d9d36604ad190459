"""Reading the table: what a seat can work out about the cards, from its own `View` alone."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from piramides.bots.coach import Hands
from piramides.bots.solver import solve
from piramides.rooms import scene_models
from piramides.rules import Card, Colour, Exchange, Table, Tower, View
from piramides.rules.card_state import HAND_SIZE

FARTHEST = 7
"""The most moves that are looked for. Each one more multiplies the solver's work."""


def read(view: View, open_hands: Hands | None, with_distances: bool) -> scene_models.Reading:
    """List what each tower could become, nearest first. Distances are help, and so optional."""
    buried = _under_the_pile(view)
    unseen = [card for card in view.unseen() if card not in buried]
    distances = _distances(view, unseen) if with_distances else None

    def nearness(card: Card) -> tuple[int, int]:
        moves = (distances[card.id] or FARTHEST + 1) if distances else 0
        return moves, -sum(_joins_in(card, tower) for tower in view.towers)

    unseen.sort(key=nearness)
    frames = [view.winning_frames(seat) for seat in range(view.players)]
    return scene_models.Reading(
        turns=len(view.history),
        towers={
            tower[0].value: [card.id for card in unseen if _could_become(tower, card)]
            for tower in view.towers
        },
        wins_for={card.id: _would_win_with(view, card, open_hands, frames) for card in unseen},
        distances=distances,
        farthest=FARTHEST,
    )


def _could_become(tower: Tower, card: Card) -> bool:
    """Whether the tower has the figure's base, or two of its pyramids already joined."""
    return card.figure[0] in tower or _joins_in(card, tower) > 0


def _joins_in(card: Card, tower: Tower) -> int:
    return len({*pairwise(card.figure)} & {*pairwise(tower)})


def _would_win_with(
    view: View, card: Card, open_hands: Hands | None, frames: Sequence[list[Colour]]
) -> list[int]:
    """List the other seats that may hold this card, and would win by showing it."""
    return [
        seat
        for seat in range(view.players)
        if seat != view.seat
        and (card in open_hands[seat] if open_hands else view.hand_sizes[seat])
        and card.frame in frames[seat]
    ]


def _distances(view: View, unseen: Iterable[Card]) -> dict[str, int | None]:
    """Count each card's fewest moves. The lock counts only for a holder who is sure to be next."""
    free = replace(view.table, locked=())
    is_only_rival_next = view.players == 2 and view.seat is not None and not view.is_on_turn
    own, others = (
        view.table if is_next else free for is_next in (view.is_on_turn, is_only_rival_next)
    )

    def distance(table: Table, card: Card) -> int | None:
        moves = solve(table, [card], view.rules, limit=FARTHEST)
        return None if moves is None else len(moves)

    return {card.id: distance(own, card) for card in view.hand} | {
        card.id: distance(others, card) for card in unseen
    }


def _under_the_pile(view: View) -> list[Card]:
    """List the cards that this seat exchanged, and that nobody can have drawn since."""
    returned = {draw.turn: draw.returned for draw in view.draws}
    pile: list[Card | None] = [None] * (len(view.deck) - HAND_SIZE * view.players)
    for number, turn in enumerate(view.history):
        if isinstance(turn.move, Exchange):
            pile = [*pile[1:], returned.get(number)]
        elif turn.goal:
            pile = pile[1:]
    return [card for card in pile if card]
