"""What a seat knows and believes of the hidden cards."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from piramides.bots.kernel import encoding, layout, module
from piramides.bots.kernel.layout import NO_CARD, SEATS, TURNS_PER_CALL, UNKNOWN
from piramides.rules import Card, Exchange, View
from piramides.rules.card_state import HAND_SIZE

SeenTurn = tuple[int, int, int, int, int]
"""The fields of a `layout.SeenTurn`."""


@dataclass(frozen=True, slots=True)
class Knowledge:
    """Cards are packed, or `UNKNOWN`."""

    hands: list[list[int]]
    pile: list[int]
    unplaced: list[int]
    """The cards that are in the `UNKNOWN` places."""

    beliefs: list[list[float]]
    """By seat and index in the deck, the probability that an unplaced card is in that hand."""


def infer(view: View, model: layout.OpponentModel, seats: Iterable[int] | None = None) -> Knowledge:
    """Estimate who holds what from the history. If `seats` is given, only their moves count."""
    cards, size = encoding.pack_cards(view.deck), len(view.deck)
    turns, pile = seen_turns_and_pile(view)
    hands = [[UNKNOWN] * count for count in view.hand_sizes]
    if view.seat is not None:
        hands[view.seat] = [cards[card.id] for card in view.hand]
    unplaced = [cards[card.id] for card in view.unseen() if cards[card.id] not in pile]

    job = before_the_first_turn(view, model)
    if seats is not None:
        job.weighed_seats = sum(1 << seat for seat in seats)
    job.turns_left = len(turns)
    for start in range(0, len(turns), TURNS_PER_CALL):
        batch = turns[start : start + TURNS_PER_CALL]
        job.turns[: len(batch)] = batch
        module.run("update_beliefs", job)

    for card in unplaced:
        job.is_unplaced[card >> 16] = 1
    job.unknown_cards[: view.players] = [hand.count(UNKNOWN) for hand in hands]
    job.unknown_cards[SEATS] = pile.count(UNKNOWN)
    module.run("balance_beliefs", job)
    beliefs = [job.beliefs[seat][:size] for seat in range(view.players)]
    return Knowledge(hands, pile, unplaced, beliefs)


def with_open_hands(view: View, hands: Sequence[Sequence[Card]]) -> Knowledge:
    """Return the knowledge of someone who sees every hand. Only the pile's order is hidden."""
    cards = encoding.pack_cards(view.deck)
    in_hands = {card for hand in hands for card in hand}
    return Knowledge(
        hands=[[cards[card.id] for card in hand] for hand in hands],
        pile=[UNKNOWN] * view.pile_size,
        unplaced=[cards[card.id] for card in view.unseen() if card not in in_hands],
        beliefs=[[float(card in hand) for card in view.deck] for hand in hands],
    )


def before_the_first_turn(view: View, model: layout.OpponentModel) -> layout.Inference:
    table, size = view.history[0].before if view.history else view.table, len(view.deck)
    job = layout.Inference(
        game=encoding.empty_game(table, view.rules, view.players),
        deck=tuple(encoding.pack_cards(view.deck).values()),
        deck_size=size,
        observer=layout.NOBODY if view.seat is None else view.seat,
        weighed_seats=-1,
        model=model,
    )
    own = {card.id for card in view.dealt}
    job.drawable[:size] = drawable = [float(card.id not in own) for card in view.deck]
    for seat in {*range(view.players)} - {view.seat}:
        job.beliefs[seat][:size] = [one * HAND_SIZE / (size - len(own)) for one in drawable]
    return job


def seen_turns_and_pile(view: View) -> tuple[list[SeenTurn], list[int]]:
    """Follow the cards through the history. The only known ones in the pile are the seat's own."""
    cards = encoding.pack_cards(view.deck)
    pile = deque([UNKNOWN] * (len(view.deck) - HAND_SIZE * view.players))
    own_draws = {draw.turn: draw for draw in view.draws}
    sizes, turns = [HAND_SIZE] * view.players, []
    for number, turn in enumerate(view.history):
        card_out = card_in = NO_CARD
        if turn.goal or isinstance(turn.move, Exchange):
            own = own_draws.get(number)
            outgoing = turn.goal or (own and own.returned)
            card_out = cards[outgoing.id] >> 16 if outgoing else UNKNOWN
            if pile:
                top = pile.popleft()
                top = cards[own.card.id] if own else top
                card_in = UNKNOWN if top == UNKNOWN else top >> 16
            else:
                sizes[turn.seat] -= 1
            if not turn.goal:
                pile.append(cards[outgoing.id] if outgoing else UNKNOWN)
        turns.append(
            (turn.seat, encoding.pack_move(turn.move), card_out, card_in, sizes[turn.seat])
        )
    return turns, list(pile)[: view.pile_size]
