"""Determinization: completing a view into a whole game that could be the real one."""

import random
from dataclasses import dataclass

from piramides.rules.card_state import HAND_SIZE
from piramides.rules.game import Game
from piramides.rules.move import Exchange
from piramides.rules.trail import Ids, Trail, follow_cards
from piramides.rules.view import View


def possible_game(view: View, chance: random.Random) -> Game:
    """Deal the unseen cards at random, in a way that agrees with all that the seat has seen.

    `chance` is the random generator. The result is a whole game, whose order and moves replay.

    >>> view = Game.new(seed=7).play("r3-g3").view(0)
    >>> possible_game(view, random.Random(1)).view(0) == view
    True
    """
    deal = _search(view, follow_cards(view), chance)
    game = Game.new(
        view.players, order=deal.cards, deck=view.deck, rules=view.rules, first=view.first
    )
    returned = iter(deal.queue[len(view.deck) :])
    for turn in view.history:
        exchanged = isinstance(turn.move, Exchange)
        game = game.play(Exchange(deal.cards[next(returned)]) if exchanged else turn.move)
    return game


@dataclass(slots=True)
class _Deal:
    """A guess at the game so far. A *slot* is a place in the shuffled order: a face-down card."""

    options: list[Ids]
    """The cards that each slot may still be."""

    cards: list[str]
    """One way to give each slot a different card."""

    hands: list[list[int]]
    queue: list[int]
    swaps_done: int = 0

    def match_cards(self, rng: random.Random) -> bool:
        """Give each slot one of its options, by bipartite matching. Return False if none fits."""
        misfits = [slot for slot, card in enumerate(self.cards) if card not in self.options[slot]]
        holder = {card: slot for slot, card in enumerate(self.cards) if slot not in misfits}

        def find_card(slot: int, tried: set[str]) -> bool:
            options = sorted(self.options[slot] - tried)
            rng.shuffle(options)
            tried.update(options)
            for card in sorted(options, key=holder.__contains__):
                if card not in holder or find_card(holder[card], tried):
                    holder[card], self.cards[slot] = slot, card
                    return True
            return False

        return all(find_card(slot, set()) for slot in misfits)


def _search(view: View, trail: Trail, rng: random.Random) -> _Deal:
    """Guess which slot left the hand at each swap, by randomized backtracking."""
    slots = list(range(len(view.deck)))
    start = _Deal(
        options=trail.at_position[: len(slots)],
        cards=rng.sample([card.id for card in view.deck], len(slots)),
        hands=[slots[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(view.players)],
        queue=slots,
    )
    if not start.match_cards(rng):
        raise ValueError("no game gives this view")
    path = [start]
    while path[-1].swaps_done < len(trail.swaps):
        if deal := _after_next_swap(path[-1], trail, rng):
            path.append(deal)
        else:
            # The bad guess may be a whole trip through the pile ago, so sometimes go far back.
            steps_back = int(3 * rng.paretovariate(1.2))
            del path[max(1, len(path) - steps_back) :]
    return path[-1]


def _after_next_swap(deal: _Deal, trail: Trail, rng: random.Random) -> _Deal | None:
    """Try each slot of the hand as the one that left. Return the first guess that can be true."""
    index = deal.swaps_done
    swap = trail.swaps[index]
    hand = deal.hands[swap.seat]
    drawn = [] if swap.drawn_from is None else [deal.queue[swap.drawn_from]]
    for leaver in rng.sample(hand, len(hand)):
        options, hands = deal.options.copy(), deal.hands.copy()
        hands[swap.seat] = [slot for slot in hand if slot != leaver] + drawn
        options[leaver] &= trail.leaving[index]
        for slot in hands[swap.seat]:
            options[slot] &= trail.staying[index]
        queue = deal.queue if swap.returned_to is None else [*deal.queue, leaver]
        guess = _Deal(options, deal.cards.copy(), hands, queue, index + 1)
        if guess.match_cards(rng):
            return guess
    return None
