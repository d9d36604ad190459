"""The normal bot looks one move ahead: it builds, blocks, and exchanges hopeless cards."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from piramides.bots.distance import Distances
from piramides.bots.suspicion import suspected_cards
from piramides.rules import Card, Exchange, Move, Place, Rules, Table, View
from piramides.rules.ending import races, winning_reason

DECAY = 0.5
"""What a goal's promise is multiplied by for each further move that it needs."""

CAUTION = 0.45
PATIENCE = 30
"""Turns without a goal by which caution is gone. Bots that always block never finish."""

NOISE = 0.01
MOST_SUSPECTS = 12
WINNING_WORTH = 3.0


def choose(view: View, chance: random.Random) -> Move:
    worth = {card: card_worth(card, view.won[view.turn], view.rules) for card in view.hand}
    moves = view.legal_moves()
    if goals := [move for move in moves if isinstance(move, Place) and move.goal]:
        return max(goals, key=lambda move: worth[view.deck.card(str(move.goal))])

    staleness = view.turns_without_goal() / PATIENCE
    caution = CAUTION * max(0.0, 1 - staleness)
    threats = _threats(view).items() if caution else ()
    noise = NOISE * (1 + staleness**2)
    new_card = _promise_of_a_new_card(view) if view.pile_size else 0.0

    options = []
    for move in moves:
        table = view.table.after(move) if isinstance(move, Place) else view.table.unlocked()
        distances = Distances(table, view.rules.claim)
        promises = {card.id: worth[card] * _promise(card, distances) for card in view.hand}
        if isinstance(move, Exchange):
            promises[str(move.card)] = new_card
        options.append((sum(promises.values()) + chance.gauss(0, noise), move, table, distances))

    best, best_value = moves[0], -math.inf
    for promise, move, table, distances in sorted(options, key=lambda option: -option[0]):
        if promise <= best_value:
            break  # Danger only subtracts, so no later move can be better.
        danger = sum(harm * _danger(card, table, distances, view.rules) for card, harm in threats)
        if (value := promise - caution * danger) > best_value:
            best, best_value = move, value
    return best


def card_worth(card: Card, won: Sequence[Card], rules: Rules) -> float:
    """More than 1 when showing the card brings the nearest ending nearer."""
    if winning_reason((*won, card), rules):
        return WINNING_WORTH
    before = min(race.need - race.have for race in races(won, rules))
    after = min(race.need - race.have for race in races((*won, card), rules))
    return 1.4 if after < before else 1.0


def _promise(card: Card, distances: Distances) -> float:
    return DECAY ** distances.to(card.figure)


def _promise_of_a_new_card(view: View) -> float:
    distances = Distances(view.table, view.rules.claim)
    won = view.won[view.turn]
    one_of_each_frame = {card.frame: card for card in view.unseen()}
    worth = {frame: card_worth(card, won, view.rules) for frame, card in one_of_each_frame.items()}
    return fmean(worth[card.frame] * _promise(card, distances) for card in view.unseen())


def _threats(view: View) -> dict[Card, float]:
    """The harm that each suspected card may do. Later seats can be blocked by others."""
    harm: dict[Card, float] = defaultdict(float)
    for wait in range(1, view.players):
        seat = (view.turn + wait) % view.players
        suspects = sorted(suspected_cards(view, seat).items(), key=lambda pair: -pair[1])
        for card, likelihood in suspects[:MOST_SUSPECTS]:
            worth = card_worth(card, view.won[seat], view.rules)
            harm[card] += likelihood * worth / wait / (view.players - 1)
    return harm


def _danger(card: Card, table: Table, distances: Distances, rules: Rules) -> float:
    distance = distances.to(card.figure)
    if distance > 1:
        return 0.2 * DECAY**distance
    bottom, middle, top = card.figure
    finisher = top if table.shows((bottom, middle)) else middle
    is_locked = table.is_locked(table.lifted_with(finisher), rules.lock)
    return 0.3 if is_locked and not table.shows(card.figure) else 1.0
